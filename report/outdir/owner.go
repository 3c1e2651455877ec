package outdir

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sweep/sweep/core/manifest"
)

// This file tells sweep's files from the user's.

// survey lists what a commit will change, the page last, and returns the folder's record.
// It fails if the draft would replace a file that is not on that record.
func (d *Staging) survey() (changes []*change, old record, err error) {
	// A call beside this one records its files before it moves them, so what is
	// seen between two readings of the record is on one of them.
	earlier, err := d.dir.readRecord(d.folder)
	if err != nil {
		return nil, old, err
	}
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(d.staged)), func(name string) bool { return name == indexName })
	for _, name := range append(names, indexName) {
		if d.staged[name].path == "" {
			continue
		}
		c, err := d.prepare(name)
		if err != nil {
			return nil, old, err
		}
		changes = append(changes, c)
	}
	if old, err = d.dir.readRecord(d.folder); err != nil {
		return nil, old, err
	}
	for _, c := range changes {
		plain, sum := c.previous.path != "", c.previous.checksum
		if !c.occupied || plain && sum == c.next.checksum {
			continue
		}
		recorded := c.name
		if _, listed := old.Files[c.name]; !listed {
			recorded = d.otherSpelling(c.name, maps.Keys(old.Files))
		}
		if recorded == "" {
			return nil, old, foreign(d.dir.path(d.folder, c.name))
		}
		c.edited = !plain || !old.wrote(recorded, sum) && !earlier.wrote(recorded, sum)
	}
	return changes, old, nil
}

// wrote reports whether a file with this checksum is as sweep left it.
func (r record) wrote(name string, sum uint32) bool {
	written, listed := r.Files[name]
	coming, begun := r.Coming[name]
	return listed && sum == written || begun && sum == coming
}

// otherSpelling finds a file under another letter case, where the file system ignores that, or returns "".
func (d *Staging) otherSpelling(name string, others iter.Seq[string]) string {
	info, _ := os.Lstat(d.dir.path(d.folder, name)) // nil is the same as nothing
	key := manifest.FileKey(name)
	for other := range others {
		if manifest.FileKey(other) != key {
			continue
		}
		if otherInfo, _ := os.Lstat(d.dir.path(d.folder, other)); os.SameFile(info, otherInfo) {
			return other
		}
	}
	return ""
}

func foreign(path string) error {
	return fmt.Errorf("%s was not written by sweep, so it is left as it is\n  move it away, or choose another --out", path)
}

// setAside renames summary.md to summary.edited.md or, if that is taken, to summary.edited-2.md and so on.
func setAside(path string) (keptAs string, err error) {
	extension := filepath.Ext(path)
	stem := strings.TrimSuffix(path, extension) + ".edited"
	keptAs = stem + extension
	for n := 2; ; n++ {
		if _, err := os.Lstat(keptAs); err != nil {
			break
		}
		keptAs = fmt.Sprintf("%s-%d%s", stem, n, extension)
	}
	if err := os.Rename(path, keptAs); err != nil {
		return "", err
	}
	return keptAs, nil
}

func keptWarning(path, keptAs string) string {
	return fmt.Sprintf("%s was changed after sweep wrote it; your copy is now %s", path, keptAs)
}

func copyFile(w io.Writer, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(w, file)
	return err
}

func checksumOf(path string) (sum uint32, ok bool) {
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return 0, false
	}
	checksum := crc32.NewIEEE()
	err := copyFile(checksum, path)
	return checksum.Sum32(), err == nil
}

// holds reports whether a plain file has just these contents.
func holds(path string, contents io.Reader, size int64) bool {
	info, err := os.Lstat(path)
	return err == nil && info.Mode().IsRegular() && info.Size() == size && copyFile(&comparer{other: contents}, path) == nil
}

func sameFiles(a, b string) bool {
	file, err := os.Open(a)
	if err != nil {
		return false
	}
	defer file.Close()
	info, err := file.Stat()
	return err == nil && holds(b, file, info.Size())
}

// A comparer fails as soon as what is written to it differs from what it reads.
type comparer struct {
	other  io.Reader
	buffer []byte
}

func (c *comparer) Write(part []byte) (int, error) {
	c.buffer = slices.Grow(c.buffer[:0], len(part))[:len(part)]
	if _, err := io.ReadFull(c.other, c.buffer); err != nil || !bytes.Equal(c.buffer, part) {
		return 0, errors.New("they differ")
	}
	return len(part), nil
}
