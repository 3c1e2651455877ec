package canvas

import "errors"

// EncodeVector fails in a browser. Its engine draws only PNG, and is a smaller download without the other formats.
func (l LaidOut) EncodeVector(string) ([]byte, error) {
	return nil, errors.New("a browser's engine draws only PNG")
}
