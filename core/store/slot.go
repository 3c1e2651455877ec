package store

import (
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"
	"slices"

	"github.com/sweep/sweep/internal/whole"
)

// A figure has a file to itself: the format, a key, the contents, and a checksum of all three.

func hashed(name string) string {
	digest := sha256.Sum256([]byte(name))
	return hex.EncodeToString(digest[:12])
}

func (s *Store) slotPath(slot string) string { return filepath.Join(s.dir, "figures", hashed(slot)) }

// Recall returns what was last kept in a slot, if it was kept with this key.
func (s *Store) Recall(slot string, key []byte) []byte { return readSealed(s.slotPath(slot), key) }

// Keep replaces the contents of a slot, so that redrawing a figure does not grow the cache.
func (s *Store) Keep(slot string, key, contents []byte) error {
	return writeSealed(s.slotPath(slot), key, contents)
}

func readSealed(path string, key []byte) []byte {
	sealed, _ := os.ReadFile(path) // what cannot be read is not sound
	return unseal(sealed, append([]byte(format), key...))
}

func writeSealed(path string, key, contents []byte) error {
	return cannotWrite(whole.WriteFile(path, seal(slices.Concat([]byte(format), key, contents), 0), 0o666))
}
