package store

import (
	"bytes"
	"encoding/binary"
	"os"
	"slices"
	"time"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/lists"
)

// Refs are a report's references to the cache: the runs and figures that [Store.Prune] must keep for it.
type Refs struct {
	Runs        []run.ID
	figureFiles []string // their names in the figures folder
}

// RefsTo returns the references to some runs, and to the figures that [Store.PutFigure] stores under these names.
func RefsTo(runs []run.ID, figureNames []string) Refs {
	return Refs{Runs: runs, figureFiles: lists.Map(figureNames, hashName)}
}

// A file of references has a header, the figures' file names, and the runs' IDs. The
// header is the number of figures as a little-endian word, and then bytes that are not read.
const refsHeaderBytes = wordBytes + 24

// SetRefs stores the references of the report in a folder.
func (s *Store) SetRefs(folder string, refs Refs) error {
	contents := make([]byte, refsHeaderBytes)
	binary.LittleEndian.PutUint64(contents, uint64(len(refs.figureFiles)))
	for _, name := range refs.figureFiles {
		contents = append(contents, name...)
	}
	contents = appendIDs(contents, refs.Runs)

	path := s.hashedPath(refsFolder, folder)
	if old, _ := readVerified(path, nil); bytes.Equal(old, contents) {
		return nil
	}
	return writeWithChecksum(path, nil, contents)
}

// Refs returns what [Store.SetRefs] last stored for a folder. They are empty if that is missing or damaged.
func (s *Store) Refs(folder string) Refs {
	contents, _ := readVerified(s.hashedPath(refsFolder, folder), nil)
	if len(contents) < refsHeaderBytes {
		return Refs{}
	}
	figures := binary.LittleEndian.Uint64(contents)
	body := contents[refsHeaderBytes:]
	if figures > uint64(len(body)/hashDigits) {
		return Refs{}
	}
	runsStart := int(figures) * hashDigits
	refs := Refs{Runs: parseIDs(body[runsStart:])}
	for name := range slices.Chunk(body[:runsStart], hashDigits) {
		refs.figureFiles = append(refs.figureFiles, string(name))
	}
	return refs
}

// PinDays is how many days a pin lasts, if it is never undone.
const PinDays = 30

// Pin keeps runs from being pruned before their report is written: until [Store.Unpin]
// is called with the same ones, in any process, or for [PinDays].
func (s *Store) Pin(runs []run.ID) error {
	contents := appendIDs(nil, runs)
	path := s.hashedPath(pinsFolder, string(contents))
	now := time.Now()
	if err := os.Chtimes(path, now, now); err == nil { // another shard has pinned them, and this renews the pin
		return nil
	}
	return writeWithChecksum(path, nil, contents)
}

// Unpin undoes [Store.Pin].
func (s *Store) Unpin(runs []run.ID) {
	contents := appendIDs(nil, runs)
	robustio.RemoveAll(s.hashedPath(pinsFolder, string(contents))) // if this fails, the pin expires
}

func appendIDs(out []byte, ids []run.ID) []byte {
	out = slices.Grow(out, len(ids)*idBytes)
	for _, id := range ids {
		out = append(out, id[:]...)
	}
	return out
}

func parseIDs(contents []byte) []run.ID {
	ids := make([]run.ID, len(contents)/idBytes)
	for i := range ids {
		ids[i] = run.ID(contents[i*idBytes:])
	}
	return ids
}
