package diag

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/internal/spreadsheet"
)

// Open is now userfile.Open, ReadFile is userfile.Read, and Decode is userfile.DecodeText.
// They cannot forward, since that package imports this one.
func Open(path string, limit int) (*os.File, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, missing(path)
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, Newf("%s is not a regular file", path)
	case info.Size() > int64(limit):
		return nil, Newf("%s has %s, over the limit of %s MiB", path, Count(int(info.Size()), "byte"), Grouped(limit>>20))
	}
	return os.Open(path)
}

// ReadFile reads what [Open] opens.
func ReadFile(path string, limit int) ([]byte, error) {
	file, err := Open(path, limit)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(file)
}

func missing(path string) *Error {
	err := Newf("there is no file %s", path)
	entries, _ := os.ReadDir(filepath.Dir(path)) // only for the suggestion
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	if nearest, found := Nearest(filepath.Base(path), names); found {
		err.Hint("did you mean %q?", nearest)
	}
	return err
}

// Decode turns a file's bytes, in UTF-8 or as a byte-order mark says, into text with \n line ends.
func Decode(raw []byte) string {
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), raw) // bad bytes stay, for the caller to place
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(decoded))
}

//go:fix inline
func Count(n int, noun string) string { return humanize.Count(n, noun) }

//go:fix inline
func Grouped(n int) string { return humanize.Int(n) }

//go:fix inline
func Several(items []string, limit int) string { return humanize.List(items, limit) }

//go:fix inline
func Shorten(text string, width int) string { return humanize.Truncate(text, width) }

//go:fix inline
func Printable(text string) string { return humanize.Printable(text) }

//go:fix inline
func Inert(cell string) string { return spreadsheet.EscapeFormula(cell) }

//go:fix inline
func Each(err error) []error { return Flatten(err) }
