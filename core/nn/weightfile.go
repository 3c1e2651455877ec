package nn

import (
	"bytes"
	"errors"
	"io"
	"maps"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/internal/humanize"
)

// A WeightFile holds the matrices of a JSON file of weights, by name. Their shapes have not been checked.
type WeightFile map[string][][]float64

// Members are those of a JSON object, by name, with their values still as JSON.
type Members map[string][]byte

// ParseWeightFile reads what [Weights.AppendJSON] writes, or a whole line of
// results, whose "params" it takes. A flat list stands for a column.
func ParseWeightFile(text []byte) (WeightFile, error) {
	file, _, err := ParseWeightsAndMembers(text)
	return file, err
}

// ParseWeightsAndMembers is [ParseWeightFile], and also returns any members that stand beside "params".
func ParseWeightsAndMembers(text []byte) (WeightFile, Members, error) {
	file, others, err := ReadParams(bytes.NewReader(text))
	if err != nil || file != nil {
		return file, others, err
	}
	file, err = readMatrices(newDecoder(bytes.NewReader(text)))
	return file, nil, err
}

// ReadParams reads a JSON object, and returns the matrices under its "params", or nil if it has no such member.
// Their text, which may be hundreds of megabytes, is never held whole, as encoding/json would hold it.
// It returns the other members too, and after an error those that came before it.
func ReadParams(text io.Reader) (params WeightFile, others Members, err error) {
	lines := &lineCounter{source: text}
	decoder := newDecoder(lines)
	others = Members{}
	err = readObject(decoder, func(name string) (err error) {
		if name == "params" {
			params, err = readMatrices(decoder)
			return err
		}
		value, err := decoder.ReadValue()
		if err == nil {
			others[name] = value.Clone()
		}
		return err
	})
	if err == nil {
		err = readEnd(decoder)
	}
	if syntax, isMalformed := errors.AsType[*jsontext.SyntacticError](err); isMalformed {
		unread := decoder.UnreadBuffer()
		afterError := unread[min(max(0, int(syntax.ByteOffset-decoder.InputOffset())), len(unread)):]
		line := 1 + lines.newlines - bytes.Count(afterError, []byte("\n"))
		err = diag.Newf("line %d is not valid JSON: %v", line, syntax.Err).
			Hint("JSON has no NaN or Infinity, no comma before a closing bracket, and only double quotes")
	}
	return params, others, err
}

// newDecoder returns a decoder that accepts all that encoding/json does.
func newDecoder(text io.Reader) *jsontext.Decoder {
	return jsontext.NewDecoder(text, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}

// A lineCounter counts the newlines that are read through it.
type lineCounter struct {
	source   io.Reader
	newlines int
}

func (c *lineCounter) Read(p []byte) (int, error) {
	n, err := c.source.Read(p)
	c.newlines += bytes.Count(p[:n], []byte("\n"))
	return n, err
}

// readObject reads a JSON object. It calls readValue at each member's value, with its name.
func readObject(decoder *jsontext.Decoder, readValue func(name string) error) error {
	token, err := decoder.ReadToken()
	if err == io.EOF || err == nil && token.Kind() != '{' {
		return diag.Newf(`expected an object such as {"W1": [[…]], "b1": [[…]]}`)
	}
	for err == nil {
		token, err = decoder.ReadToken()
		if err != nil || token.Kind() == '}' {
			break
		}
		err = readValue(token.String())
	}
	return err
}

// readEnd refuses anything more in the text.
func readEnd(decoder *jsontext.Decoder) error {
	_, err := decoder.ReadToken()
	switch err {
	case io.EOF:
		return nil
	case nil:
		return &jsontext.SyntacticError{ByteOffset: decoder.InputOffset(), Err: errors.New("more follows the object")}
	}
	return err
}

// readMatrices reads a JSON object whose members are matrices.
func readMatrices(decoder *jsontext.Decoder) (WeightFile, error) {
	file := WeightFile{}
	err := readObject(decoder, func(name string) (err error) {
		file[name], err = readMatrix(decoder, name)
		return err
	})
	return file, err
}

// readMatrix reads a JSON list of rows of equal length, or a flat list as one column.
func readMatrix(decoder *jsontext.Decoder, name string) (rows [][]float64, err error) {
	notMatrix := diag.Newf("%s is not a list of rows of finite numbers", name)
	readList := func(readItem func() error) error {
		token, err := decoder.ReadToken()
		if err == nil && token.Kind() != '[' {
			return notMatrix
		}
		for err == nil && decoder.PeekKind() != ']' {
			err = readItem()
		}
		if err == nil {
			_, err = decoder.ReadToken() // the closing bracket
		}
		return err
	}

	var row []float64
	readNumber := func() error {
		value, err := decoder.ReadValue()
		if err != nil {
			return err
		}
		x, err := strconv.ParseFloat(string(value), 64)
		if err != nil {
			return notMatrix
		}
		row = append(row, x)
		return nil
	}
	readRow := func() (err error) {
		row = row[:0]
		if decoder.PeekKind() == '[' {
			err = readList(readNumber)
		} else {
			err = readNumber()
		}
		rows = append(rows, slices.Clone(row))
		if err == nil && len(row) != len(rows[0]) {
			return diag.Newf("row %d of %s has %s, but row 1 has %d",
				len(rows), name, humanize.Count(len(row), "number"), len(rows[0]))
		}
		return err
	}

	err = readList(readRow)
	if err == nil && rows == nil {
		return nil, notMatrix
	}
	return rows, err
}

// Check returns an error unless the file holds exactly the parameters of an architecture.
func (f WeightFile) Check(a Architecture) error {
	var names []string
	for p := range a.Shapes {
		name := p.Name()
		names = append(names, name)
		found, present := f[name]
		if !present {
			return diag.Newf("%s is missing; the network needs one of shape (%d, %d)", name, p.Rows, p.Cols)
		}
		if len(found) != p.Rows || len(found[0]) != p.Cols {
			return diag.Newf("%s has shape (%d, %d), but the network needs (%d, %d)",
				name, len(found), len(found[0]), p.Rows, p.Cols).
				Hint("a matrix has a row for each unit and a column for each input; the layer sizes are %v", a.Sizes)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(f)) {
		if !slices.Contains(names, name) {
			return diag.Newf("%s belongs to no layer: the network has only %s", name, humanize.List(names, 8))
		}
	}
	return nil
}

// Weights returns the contents of a file that passed [WeightFile.Check].
func (f WeightFile) Weights(a Architecture) Weights {
	w := NewWeights(a)
	for _, p := range w.Parameters() {
		for i, row := range f[p.Name()] {
			copy(p.Row(i), row)
		}
	}
	return w
}
