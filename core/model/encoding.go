package model

import (
	"io"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/sweep/sweep/core/tabular"
	"github.com/sweep/sweep/internal/userfile"
)

// isUTF8UnlikeTraining reports whether a table is in UTF-8, where the training file was not.
// Most other encodings accept any bytes, so reading it as in training would garble it without an error.
func (m *Model) isUTF8UnlikeTraining(table tabular.File) bool {
	trained, err := htmlindex.Get(m.settings.Encoding)
	if err != nil || trained == unicode.UTF8 || !isUTF8BeyondASCII(table.Path) {
		return false
	}
	// A few characters of GBK may be valid UTF-8 by chance. Then the model's categories tell.
	asInTraining := table
	asInTraining.Encoding = m.settings.Encoding
	return m.knownCategories(table) >= m.knownCategories(asInTraining)
}

// knownCategories counts the cells at the start of a table that the model knows. It is −1 if the columns do not match.
func (m *Model) knownCategories(table tabular.File) int {
	stream, err := m.encoder.Open(table)
	if err != nil {
		return -1
	}
	defer stream.Close()
	return stream.KnownCategories()
}

// isUTF8BeyondASCII reports whether a file, plain or gzipped, is all valid UTF-8 and not all ASCII.
// It is false for a file that cannot be read; reading its rows will say why.
func isUTF8BeyondASCII(path string) bool {
	file, err := userfile.Open(path, math.MaxInt)
	if err != nil {
		return false
	}
	defer file.Close()
	var contents io.Reader = io.NewSectionReader(file, 0, math.MaxInt64)
	if unpacked, err := gzip.NewReader(file); err == nil {
		contents = unpacked
	}

	valid := transform.NewReader(contents, encoding.UTF8Validator)
	buffer := make([]byte, 4096)
	isBeyondASCII := false
	for {
		n, err := valid.Read(buffer)
		isBeyondASCII = isBeyondASCII || slices.ContainsFunc(buffer[:n], func(b byte) bool { return b >= utf8.RuneSelf })
		if err != nil {
			return isBeyondASCII && err == io.EOF
		}
	}
}
