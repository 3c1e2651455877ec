// Package tabulartest writes small data files for tests.
package tabulartest

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/klauspost/compress/gzip"
)

// Must returns the value, and panics on an error.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Save writes a temporary file, and returns its path.
func Save(t testing.TB, text string) string {
	path := filepath.Join(t.TempDir(), "f.csv")
	Must(0, os.WriteFile(path, []byte(text), 0o666))
	return path
}

// Lines returns a header, and a line for each of some rows.
func Lines(header string, rows int, row func(i int) string) string {
	lines := []string{header}
	for i := range rows {
		lines = append(lines, row(i))
	}
	return strings.Join(lines, "\n")
}

// Gzip compresses a text.
func Gzip(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	Must(w.Write([]byte(text)))
	Must(0, w.Close())
	return packed.String()
}
