package outdir

import (
	"bytes"
	"errors"
	"hash/crc32"
	"io"
	"os"
	"path"
	"slices"
	"syscall"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/sweep/sweep/internal/atomicfile"
)

// exists reports whether anything is at path, even a broken symbolic link.
func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// regularSize returns the size of a regular file. For anything else, a symbolic link included, ok is false.
func regularSize(path string) (size int64, ok bool) {
	info, err := os.Lstat(path)
	if err != nil || !info.Mode().IsRegular() {
		return 0, false
	}
	return info.Size(), true
}

// copyFile writes the contents of the file at path to w.
func copyFile(w io.Writer, path string) error {
	file, err := atomicfile.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(w, file)
	return err
}

// fileChecksum returns the CRC-32 of a regular file. If there is none, or it cannot be read, ok is false.
func fileChecksum(path string) (checksum uint32, ok bool) {
	if _, ok := regularSize(path); !ok {
		return 0, false
	}
	hash := crc32.NewIEEE()
	err := copyFile(hash, path)
	return hash.Sum32(), err == nil
}

// hasContents reports whether path is a regular file with exactly these contents, which have size bytes.
func hasContents(path string, contents io.Reader, size int64) bool {
	actual, ok := regularSize(path)
	return ok && actual == size && copyFile(&compareWriter{want: contents}, path) == nil
}

// sameContents reports whether two paths are regular files with the same contents.
func sameContents(a, b string) bool {
	size, ok := regularSize(a)
	if !ok {
		return false
	}
	file, err := atomicfile.Open(a)
	if err != nil {
		return false
	}
	defer file.Close()
	return hasContents(b, file, size)
}

// A compareWriter fails as soon as what is written to it differs from what it reads from want.
type compareWriter struct {
	want   io.Reader
	buffer []byte
}

func (w *compareWriter) Write(part []byte) (int, error) {
	w.buffer = slices.Grow(w.buffer[:0], len(part))[:len(part)]
	if _, err := io.ReadFull(w.want, w.buffer); err != nil || !bytes.Equal(w.buffer, part) {
		return 0, errors.New("the contents differ")
	}
	return len(part), nil
}

// removeFile deletes a file of a report, and the subfolders that this leaves empty.
// The caller must know that it is a regular file, since a folder would go with all that it holds.
func (d Dir) removeFile(folder, name string) error {
	err := robustio.RemoveAll(d.path(folder, name))
	for parent := path.Dir(name); parent != "."; parent = path.Dir(parent) {
		syscall.Rmdir(d.path(folder, parent)) // fails unless it is empty, and not a link
	}
	return err
}
