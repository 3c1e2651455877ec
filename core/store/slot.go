package store

import (
	"crypto/sha256"
	"encoding/hex"
	"os"
	"slices"

	"github.com/sweep/sweep/internal/atomicfile"
)

// A figure has a file to itself, as has each list of runs: the format, a key, the contents, and a checksum of all three.

const hashDigits = 24

func hashed(name string) string {
	digest := sha256.Sum256([]byte(name))
	return hex.EncodeToString(digest[:hashDigits/2])
}

// GetFigure returns what was last kept in a slot, if it was kept with this key.
func (s *Store) GetFigure(slot string, key []byte) []byte {
	return readSealed(s.path(figuresFolder, slot), key)
}

// PutFigure replaces the contents of a slot, so that redrawing a figure does not grow the cache.
func (s *Store) PutFigure(slot string, key, contents []byte) error {
	return writeSealed(s.path(figuresFolder, slot), key, contents)
}

func readSealed(path string, key []byte) []byte {
	sealed, _ := os.ReadFile(path) // what cannot be read is not sound
	return unseal(sealed, append([]byte(format), key...))
}

func writeSealed(path string, key, contents []byte) error {
	return cannotWrite(atomicfile.WriteFile(path, seal(slices.Concat([]byte(format), key, contents), 0), 0o666))
}
