package encode

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/sweep/sweep/core/tabular"
)

// A Stream reads and encodes a file of new rows for an [Encoder], in constant memory.
type Stream struct {
	// Header names the file's columns. If it has no header, they are named as in training, or else x1, x2, ….
	Header []string

	encoder    *Encoder
	transform  *Transform
	file       *tabular.Reader
	byPosition bool           // the columns could not be matched by name
	inputs     []streamColumn // for each of the encoder's columns
	label      *streamColumn  // nil if the file has no label

	outliers outliers
	// A label that should be a quantity and is not is no reason not to predict.
	badQuantities    int
	firstBadQuantity string
}

// A streamColumn is a column of the file that the model knows. It has one of the two decoders.
type streamColumn struct {
	name       string
	index      int // in the file
	numbers    *numberDecoder
	categories *categoryDecoder

	low, high float64 // a number beyond them is an outlier
}

// Open matches a file's columns to the encoder's: by name, or by position if it has no header.
// The label may be there or not.
func (e *Encoder) Open(f tabular.File) (*Stream, error) {
	transform, err := e.transform()
	if err != nil {
		return nil, err
	}
	if e.Gaps != nil {
		f.Gaps = tabular.ListGaps(e.Gaps)
	}
	file, err := tabular.Open(f, math.MaxInt, e.expectedNames())
	if err != nil {
		return nil, err
	}
	file.KeepEmptyRows = true
	indexes, byPosition, err := e.matchColumns(file)
	if err != nil {
		file.Close()
		return nil, err
	}
	s := &Stream{Header: slices.Clone(file.Names), encoder: e, transform: transform, file: file, byPosition: byPosition}
	s.setColumns(indexes)
	return s, nil
}

// setColumns makes the decoders, given the index in the file of each of the encoder's columns and then of the label.
func (s *Stream) setColumns(indexes []int) {
	numberDecoders := map[int]*numberDecoder{}
	newColumn := func(name string, index int, syntax NumberSyntax, names []string, nameIndex *NameIndex) streamColumn {
		c := streamColumn{name: name, index: index}
		if len(names) > 0 {
			c.categories = &categoryDecoder{
				names:  names,
				index:  nameIndex,
				syntax: syntax,
				parser: s.file.Parser(index),
				cache:  map[string]categoryMatch{},
			}
		} else {
			c.numbers = &numberDecoder{NumberSyntax: syntax, parser: s.file.Parser(index)}
			numberDecoders[index] = c.numbers
		}
		if !s.file.HasHeader() {
			s.Header[index] = name
		}
		return c
	}
	for i, saved := range s.encoder.Columns {
		c := newColumn(saved.Name, indexes[i], saved.NumberSyntax, saved.Categories, newNameIndex(saved.Categories))
		c.low, c.high = saved.Range.farLimits()
		s.inputs = append(s.inputs, c)
	}
	if label, index := &s.encoder.Label, indexes[len(s.inputs)]; index >= 0 {
		s.label = new(newColumn(label.Name, index, label.NumberSyntax, label.Classes, label.ClassIndex()))
	}
	settleSeparators(s.file, numberDecoders)
}

// KnownCategories counts the cells of the file's first rows that are written just as one of their column's categories.
func (s *Stream) KnownCategories() (cells int) {
	for _, c := range s.inputs {
		for _, r := range s.file.Sample {
			if c.categories != nil && c.index < len(r.Cells) && slices.Contains(c.categories.names, r.Cells[c.index]) {
				cells++
			}
		}
	}
	return cells
}

// Close closes the file.
func (s *Stream) Close() error { return s.file.Close() }

// Blocks yields every row once, in order. It ends at an error, which names the cell.
func (s *Stream) Blocks() iter.Seq2[*Block, error] {
	return func(yield func(*Block, error) bool) {
		b := s.newBlockBuilder()
		for record, err := range s.file.Rows() {
			if err == nil {
				err = b.add(record)
			}
			if err != nil {
				yield(nil, err)
				return
			}
			if len(b.rowNumbers) == b.size {
				block, err := b.finish()
				if !yield(block, err) || err != nil {
					return
				}
			}
		}
		if len(b.rowNumbers) > 0 {
			yield(b.finish())
		}
	}
}

// decodeInputs sets the values that [Encoder.transform] takes for a row.
func (s *Stream) decodeInputs(values []float64, r tabular.Record) error {
	place := func(c *streamColumn) string {
		return fmt.Sprintf("%s, row %d, column %d (%s)", s.file.Path, r.Row, c.index+1, c.name)
	}
	for i := range s.inputs {
		c := &s.inputs[i]
		text := r.Cells[c.index]
		if c.categories != nil {
			category := c.categories.decode(text)
			if category < 0 && !tabular.IsText(text) {
				return tabular.EncodingError(place(c))
			}
			values[i] = float64(category)
			continue
		}
		x, ok := c.numbers.decode(text)
		if !ok {
			return c.numbers.cellError(place(c), text)
		}
		if x < c.low || x > c.high {
			s.outliers.add(r.Row, &s.encoder.Columns[i], x)
		}
		values[i] = x
	}
	return nil
}

// decodeTarget returns a row's class or quantity, or NaN.
func (s *Stream) decodeTarget(r tabular.Record) float64 {
	if s.label == nil {
		return math.NaN()
	}
	text := r.Cells[s.label.index]
	if s.label.categories != nil {
		if class := s.label.categories.decode(text); class >= 0 {
			return float64(class)
		}
		return math.NaN()
	}
	if x, ok := s.label.numbers.decode(text); ok {
		return x
	}
	if s.badQuantities == 0 {
		s.firstBadQuantity = strings.Clone(strings.TrimSpace(text))
	}
	s.badQuantities++
	return math.NaN()
}
