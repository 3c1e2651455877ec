package store

// GetFigure returns the figure that was last put under a name, if it was put with this key, and otherwise nil.
func (s *Store) GetFigure(name string, key []byte) []byte {
	contents, _ := readVerified(s.hashedPath(figuresFolder, name), key) // one that cannot be read is drawn again
	return contents
}

// PutFigure stores a figure under a name, with a key that stands for all that it depends on.
// It replaces any figure of that name, so that redrawing does not grow the cache.
func (s *Store) PutFigure(name string, key, contents []byte) error {
	return writeWithChecksum(s.hashedPath(figuresFolder, name), key, contents)
}
