package outdir

import (
	"bufio"
	"bytes"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/rogpeppe/go-internal/robustio"
)

// stagingPrefix starts the names of staging folders, and of locks.
const stagingPrefix = ".sweep-staging-"

// A Staging holds the new files of one report in a temporary folder, until
// [Staging.Commit] moves them into place. Files may be added concurrently.
type Staging struct {
	dir       Dir
	folder    string // the report's
	tempDir   string
	tempCount atomic.Int64 // temporary files are named by number

	mutex sync.Mutex
	files map[string]tempFile // by their names in the report
}

// A tempFile is a file in a staging folder.
type tempFile struct {
	path     string // "" if none is needed, because the file in the report already has these contents
	checksum uint32
}

// NewStaging creates a staging folder for the report in folder. The caller must call [Staging.Discard] at the end.
func (d Dir) NewStaging(folder string) (*Staging, error) {
	s := &Staging{dir: d, folder: folder, files: map[string]tempFile{}}
	err := os.MkdirAll(string(d), 0o777)
	if err == nil {
		s.tempDir, err = os.MkdirTemp(string(d), stagingPrefix)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot write to %s: %w", d, withoutPath(err))
	}
	return s, nil
}

// Discard removes the staging folder, with whatever was not moved into place.
func (s *Staging) Discard() { robustio.RemoveAll(s.tempDir) }

// Add stages a file. If the report's file already has these contents, it is left alone and keeps its date.
func (s *Staging) Add(name string, contents []byte) error {
	if !needsBOM(name, contents) && hasContents(s.target(name), bytes.NewReader(contents), int64(len(contents))) {
		s.set(name, tempFile{checksum: crc32.ChecksumIEEE(contents)})
		return nil
	}
	return s.Stream(name, func(w io.Writer) error {
		_, err := w.Write(contents)
		return err
	})
}

// Stream is [Staging.Add] for a file that may be too large to hold in memory.
func (s *Staging) Stream(name string, write func(io.Writer) error) error {
	file, err := s.writeTempWithBOM(name, write)
	if err != nil {
		return writeError(s.target(name), err)
	}
	if sameContents(file.path, s.target(name)) {
		robustio.RemoveAll(file.path)
		file.path = ""
	}
	s.set(name, file)
	return nil
}

// target is the path that a file has in the report's folder.
func (s *Staging) target(name string) string { return s.dir.path(s.folder, name) }

func (s *Staging) set(name string, file tempFile) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.files[name] = file
}

// writeTemp creates a file in the staging folder, and computes its checksum while write fills it.
func (s *Staging) writeTemp(write func(io.Writer) error) (tempFile, error) {
	path := filepath.Join(s.tempDir, strconv.FormatInt(s.tempCount.Add(1), 10))
	file, err := os.Create(path)
	if err != nil {
		return tempFile{}, err
	}
	checksum := crc32.NewIEEE()
	buffered := bufio.NewWriterSize(io.MultiWriter(file, checksum), 64<<10)
	err = write(buffered)
	if err == nil {
		err = buffered.Flush()
	}
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	return tempFile{path: path, checksum: checksum.Sum32()}, err
}
