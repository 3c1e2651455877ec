// Package userfile reads the files that users name, with a limit on their size and errors that say what to try.
package userfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/internal/lists"
)

// Open opens a file for reading. It refuses one that is larger than maxBytes, and
// anything but a regular file, since reading a pipe or a device may never end.
func Open(path string, maxBytes int) (*os.File, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, notFoundError(path)
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, diag.Newf("%s is not a regular file", path)
	case info.Size() > int64(maxBytes):
		size := humanize.Count(int(info.Size()), "byte")
		return nil, diag.Newf("%s has %s, over the limit of %s MiB", path, size, humanize.Int(maxBytes>>20))
	}
	return os.Open(path)
}

// Read returns a file's contents. It refuses the same files as [Open].
func Read(path string, maxBytes int) ([]byte, error) {
	file, err := Open(path, maxBytes)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(file)
}

// notFoundError says that a file is missing, and suggests one in the same folder whose name is nearly the same.
func notFoundError(path string) error {
	err := diag.Newf("there is no file %s", path)
	entries, _ := os.ReadDir(filepath.Dir(path)) // without them there is just no suggestion
	names := lists.Map(entries, fs.DirEntry.Name)
	if nearest, found := diag.Nearest(filepath.Base(path), names); found {
		err.Hint("did you mean %q?", nearest)
	}
	return err
}

// DecodeText turns a file's bytes, in UTF-8 or as a byte-order mark says, into text with \n line ends.
// Invalid UTF-8 is left in, so that the caller can report its position.
func DecodeText(raw []byte) string {
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(decoded))
}
