// Package atomicfile puts a file in place whole or not at all, by writing it under another name and renaming it.
//
// The libraries for this (google/renameio, moby's atomicwriter, natefinch/atomic) all sync each file to
// disk, which takes longer than training a small run. sweep's files can be made again, and the cache's
// carry checksums, so they need no sync. Those that work on Windows also ignore the umask.
//
// Windows refuses to rename, replace or remove a file while another program has it open, and to open one
// that is being replaced. So such files are renamed, read and removed through robustio, which retries
// for two seconds as the go command does, and opened with [Open].
package atomicfile

import (
	"bytes"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/rogpeppe/go-internal/robustio"
)

// TempSuffix ends the name of a file that [WriteFile] has not finished.
const TempSuffix = ".tmp"

// WriteFile is [os.WriteFile] that readers never see half done. It creates the file's folder if need be.
func WriteFile(path string, contents []byte, mode fs.FileMode) error {
	temporary := path + "." + rand.Text() + TempSuffix
	err := os.WriteFile(temporary, contents, mode)
	if errors.Is(err, fs.ErrNotExist) {
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		err = os.WriteFile(temporary, contents, mode)
	}
	if err == nil {
		err = replace(temporary, path)
	}
	if err != nil {
		robustio.RemoveAll(temporary)
	}
	return err
}

// Move renames a finished file to path, and creates that path's folder if need be.
func Move(finished, path string) error {
	// The folder comes first: on macOS, robustio would retry for two seconds before it reported a missing one.
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return replace(finished, path)
}

// replace renames a file. A refusal is no failure if the file at path already has the same contents.
func replace(finished, path string) error {
	err := robustio.Rename(finished, path)
	if err != nil && sameContents(finished, path) {
		robustio.RemoveAll(finished)
		return nil
	}
	return err
}

func sameContents(a, b string) bool {
	first, errA := robustio.ReadFile(a)
	second, errB := robustio.ReadFile(b)
	return errA == nil && errB == nil && bytes.Equal(first, second)
}

// Open is [os.Open] for a file that another process may be replacing. It retries
// the same errors as [robustio.ReadFile], for about as long.
func Open(path string) (*os.File, error) {
	for pause := time.Millisecond; ; pause *= 2 {
		file, err := os.Open(path)
		if !robustio.IsEphemeralError(err) || errors.Is(err, fs.ErrNotExist) || pause > 2*time.Second {
			return file, err
		}
		time.Sleep(pause)
	}
}
