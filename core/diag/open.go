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
)

// Open opens a file that a user named. It refuses one over limit bytes, and
// anything but a regular file, since reading a pipe or a device may never end.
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
