package store

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io/fs"
	"slices"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/sweep/sweep/internal/atomicfile"
)

// formatTag is in every file of the cache. It changes with the layout of any of them, so that old files are ignored.
const formatTag = "sweep cache 2\n"

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// appendChecksum appends the checksum of out[start:] to out.
func appendChecksum(out []byte, start int) []byte {
	return binary.LittleEndian.AppendUint32(out, crc32.Checksum(out[start:], castagnoli))
}

// verify checks that data starts with prefix and ends with its own checksum.
// It returns what lies between the two, or nil if either is wrong.
func verify(data, prefix []byte) []byte {
	end := len(data) - crc32.Size
	if end < len(prefix) || !bytes.HasPrefix(data, prefix) {
		return nil
	}
	if crc32.Checksum(data[:end], castagnoli) != binary.LittleEndian.Uint32(data[end:]) {
		return nil
	}
	return data[len(prefix):end]
}

// writeWithChecksum writes a figure, a report's references or a pin. The file
// has the format tag, the key, the contents, and a checksum of all three.
func writeWithChecksum(path string, key, contents []byte) error {
	data := slices.Concat([]byte(formatTag), key, contents)
	return writeError(atomicfile.WriteFile(path, appendChecksum(data, 0), 0o666))
}

// readVerified returns the contents that [writeWithChecksum] wrote. They are nil, with
// no error, if the file is missing or damaged, or has another key or format.
func readVerified(path string, key []byte) ([]byte, error) {
	data, err := robustio.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return verify(data, append([]byte(formatTag), key...)), nil
}
