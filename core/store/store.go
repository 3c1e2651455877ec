// Package store is the cache: it keeps finished runs, and drawn figures, on disk.
//
// Runs are gathered into files called packs. A pack is written under another name, renamed, and never changed,
// and each of its entries carries a checksum, so a run is either whole or ignored. No locks are needed: at
// worst a run is kept twice, or trained again. Choosing what to run is the job of package batch.
package store

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"path/filepath"
	"sync"
	"time"

	"github.com/sweep/sweep/core/run"
)

// Folder is the cache's name within a results folder.
const Folder = ".cache"

// The folders within the cache.
const (
	packsFolder   = "packs"
	figuresFolder = "figures"
	refsFolder    = "uses"
	pinsFolder    = "holds"
)

// A Store is the cache of one results folder. It is safe for concurrent use, and needs no closing.
type Store struct {
	dir string

	mutex sync.Mutex
	// locations has the runs that this store has saved or found. One that has since vanished has the zero location.
	locations map[run.ID]location

	pending    packBuilder // the runs that are saved but not yet written
	flushTimer *time.Timer // set while there are pending runs
	smallPacks []packName  // those that this store wrote, and will merge
	writeErr   error       // of the last write that failed

	readers    map[packName]*packReader // the packs that are kept open for [Store.Load]
	readBuffer []byte                   // shared by those
}

// New returns the cache of a results folder, without touching the disk.
func New(resultsDir string) *Store {
	return &Store{dir: filepath.Join(resultsDir, Folder), locations: map[run.ID]location{}}
}

// hashDigits is the length of what [hashName] returns.
const hashDigits = 24

// hashName turns any text into a file name.
func hashName(text string) string {
	digest := sha256.Sum256([]byte(text))
	return hex.EncodeToString(digest[:hashDigits/2])
}

// hashedPath is the path of the file, in one of the cache's folders, that is named by the hash of a text.
func (s *Store) hashedPath(folder, text string) string {
	return filepath.Join(s.dir, folder, hashName(text))
}

func (s *Store) packPath(name packName) string {
	return filepath.Join(s.dir, packsFolder, string(name))
}

// writeError says that err came from writing to the cache. It is nil if err is.
func writeError(err error) error {
	if err != nil {
		return fmt.Errorf("cannot write to the cache: %w", err)
	}
	return nil
}
