package outdir

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/sweep/sweep/internal/atomicfile"
)

const (
	stagingPrefix = ".sweep-staging-"
	// abandonedAfter is far longer than any call holds a draft.
	abandonedAfter = 24 * time.Hour
)

// A Staging is the new files of one experiment, not yet in place. It is safe for concurrent use.
type Staging struct {
	dir             Dir
	folder, staging string

	mutex  sync.Mutex
	count  int
	staged map[string]stagedFile
}

type stagedFile struct {
	path     string // "" if the file in place is already the same
	checksum uint32
}

// Begin starts a draft of a folder. The caller must call [Staging.Discard] at the end.
func (d Dir) Begin(folder string) (*Staging, error) {
	err := os.MkdirAll(string(d), 0o777)
	draft := &Staging{dir: d, folder: folder, staged: map[string]stagedFile{}}
	if err == nil {
		draft.staging, err = os.MkdirTemp(string(d), stagingPrefix)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot write to %s: %w", d, cause(err))
	}
	return draft, nil
}

// cause leaves out the name of a temporary file, which means nothing to a user.
func cause(err error) error {
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		return path.Err
	}
	if link, ok := errors.AsType[*os.LinkError](err); ok {
		return link.Err
	}
	return err
}

// Prepare checks that the folder can be written, and clears what killed calls left behind.
func (d Dir) Prepare() error {
	draft, err := d.Begin("")
	if err != nil {
		return err
	}
	draft.Discard()
	entries, err := os.ReadDir(string(d))
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), stagingPrefix) {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > abandonedAfter {
			os.RemoveAll(d.path(entry.Name()))
		}
	}
	return err
}

// Discard removes whatever was not moved into place.
func (d *Staging) Discard() { os.RemoveAll(d.staging) }

// Add stages a file. One that is already in place is left alone, and keeps its date.
func (d *Staging) Add(name string, contents []byte) error {
	if !needsMark(name, contents) && holds(d.dir.path(d.folder, name), bytes.NewReader(contents), int64(len(contents))) {
		d.note(name, stagedFile{checksum: crc32.ChecksumIEEE(contents)})
		return nil
	}
	return d.Stream(name, func(w io.Writer) error {
		_, err := w.Write(contents)
		return err
	})
}

// Stream is [Staging.Add] for a file that may be too large to hold in memory.
func (d *Staging) Stream(name string, write func(io.Writer) error) error {
	staged, err := d.stageMarked(name, write)
	if err != nil {
		return d.failed(name, err)
	}
	if sameFiles(staged.path, d.dir.path(d.folder, name)) { // which spares the commit a copy of it
		os.Remove(staged.path)
		staged.path = ""
	}
	d.note(name, staged)
	return nil
}

func (d *Staging) failed(name string, err error) error {
	return cannotWrite(d.dir.path(d.folder, name), err)
}

func cannotWrite(path string, err error) error {
	return fmt.Errorf("cannot write %s: %w", path, cause(err))
}

func (d *Staging) note(name string, file stagedFile) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.staged[name] = file
}

func (d *Staging) stage(write func(io.Writer) error) (stagedFile, error) {
	d.mutex.Lock()
	d.count++
	path := filepath.Join(d.staging, strconv.Itoa(d.count))
	d.mutex.Unlock()
	file, err := os.Create(path)
	if err != nil {
		return stagedFile{}, err
	}
	checksum := crc32.NewIEEE()
	buffered := bufio.NewWriterSize(io.MultiWriter(file, checksum), 64<<10)
	if err = write(buffered); err == nil {
		err = buffered.Flush()
	}
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	return stagedFile{path, checksum.Sum32()}, err
}

// Keep writes an executable file within the folder, unless it is there. Its name
// must follow from its contents, so that a file of that name is already right.
func (d Dir) Keep(path string, contents []byte) error {
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	if err := atomicfile.WriteFile(path, contents, 0o777); err != nil {
		return cannotWrite(path, err)
	}
	return nil
}
