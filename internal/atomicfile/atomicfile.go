// Package atomicfile puts a file in place whole or not at all, by writing it under another name and renaming it.
//
// The libraries for this (google/renameio, moby's atomicwriter, natefinch/atomic) all sync each file to
// disk, which takes longer than training a small run. sweep's files can be made again, and the cache's
// carry checksums, so they need no sync. Those that work on Windows also ignore the umask.
package atomicfile

import (
	"bytes"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// WriteFile is [os.WriteFile] that readers never see half done. It makes the file's folder if need be.
func WriteFile(path string, contents []byte, mode fs.FileMode) error {
	temporary := path + "." + rand.Text() + ".tmp"
	err := inFolder(path, func() error { return os.WriteFile(temporary, contents, mode) })
	if err == nil {
		err = Move(temporary, path)
	}
	if err != nil {
		os.Remove(temporary)
	}
	return err
}

// Move renames a finished file, and makes its folder if need be. Windows refuses to
// replace a file that is open, which is no failure if that has the same bytes.
func Move(finished, path string) error {
	err := inFolder(path, func() error { return os.Rename(finished, path) })
	if err != nil && same(finished, path) {
		os.Remove(finished)
		return nil
	}
	return err
}

func inFolder(path string, create func() error) error {
	if err := create(); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return create()
}

func same(a, b string) bool {
	first, errA := os.ReadFile(a)
	second, errB := os.ReadFile(b)
	return errA == nil && errB == nil && bytes.Equal(first, second)
}
