package encode

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/labelled"
	"github.com/sweep/sweep/core/tabular"
	"github.com/sweep/sweep/internal/lists"
)

// A Stream reads and encodes a file of new rows for an [Encoder], in constant memory.
type Stream struct {
	// Header names the file's columns. If it has no header, they are named as in training, or else x1, x2, ….
	Header []string

	encoder    *Encoder
	transform  *Transform
	file       *tabular.Reader
	byPosition bool             // the columns could not be matched by name
	inputs     []*columnDecoder // for each of the encoder's columns
	label      *columnDecoder   // nil if the file has no label
}

// A Block is some consecutive rows. It is the caller's to keep.
type Block struct {
	Cells [][]string // of each row, as they were written
	// Set has the inputs, with the bits that training would give them. Where the target is known, Y is as in training too.
	Set labelled.Set
	// Targets has each row's class, counted from 0, or its quantity in the data's units. It is NaN where that is not known.
	Targets []float64
}

// Open matches a file's columns to the encoder's: by name, or by position if it has no header.
// The label may be there or not.
func (e *Encoder) Open(f tabular.File) (*Stream, error) {
	transform, err := e.transform()
	if err != nil {
		return nil, err
	}
	file, err := tabular.Open(f, math.MaxInt, e.namesWithLabel())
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
	for i, c := range e.Columns {
		d := &columnDecoder{name: c.Name, index: indexes[i], decimalComma: c.DecimalComma}
		if !c.isNumeric() {
			d.categories = lists.Indexes(c.Categories)
		}
		s.inputs = append(s.inputs, d)
	}
	decoders := slices.Clone(s.inputs)
	if index := indexes[len(e.Columns)]; index >= 0 {
		s.label = &columnDecoder{name: e.Label.Name, index: index, decimalComma: e.Label.DecimalComma}
		if e.Label.Classes != nil {
			s.label.classes = e.Label.ClassIndex()
			s.label.classOfText = lists.Indexes(e.Label.Classes)
		}
		decoders = append(decoders, s.label)
	}
	settleDecimalCommas(decoders, file.Sample)
	if !file.HasHeader() {
		for _, d := range decoders {
			s.Header[d.index] = d.name
		}
	}
	return s, nil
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

// A blockBuilder decodes rows one by one, and encodes them a block at a time.
type blockBuilder struct {
	stream     *Stream
	size       int // the rows of a full block
	block      *Block
	cells      []string  // the memory of block.Cells
	values     []float64 // row by row, for each of the encoder's columns
	rowNumbers []int
}

func (s *Stream) newBlockBuilder() *blockBuilder {
	const blockCells, rowMultiple = 1 << 15, 64
	rows := blockCells / max(len(s.Header), s.encoder.Inputs())
	size := max(1, rows/rowMultiple) * rowMultiple
	return &blockBuilder{stream: s, size: size, values: make([]float64, size*len(s.inputs))}
}

// rowValues returns the decoded values of row j of the block.
func (b *blockBuilder) rowValues(j int) []float64 {
	n := len(b.stream.inputs)
	return b.values[j*n:][:n]
}

// add decodes a row into the block.
func (b *blockBuilder) add(r tabular.Record) error {
	s := b.stream
	if len(b.rowNumbers) == 0 {
		b.block = &Block{Cells: make([][]string, 0, b.size), Targets: make([]float64, 0, b.size)}
		b.cells = make([]string, 0, b.size*len(r.Cells))
	}
	values := b.rowValues(len(b.rowNumbers))
	for i, d := range s.inputs {
		value, ok := d.input(r.Cells[d.index])
		if !ok {
			place := fmt.Sprintf("%s, row %d, column %d (%s)", s.file.Path, r.Row, d.index+1, d.name)
			return cellError(place, r.Cells[d.index])
		}
		values[i] = value
	}
	target := math.NaN()
	if s.label != nil {
		target = s.label.target(r.Cells[s.label.index])
	}
	start := len(b.cells)
	b.cells = append(b.cells, r.Cells...)
	b.block.Cells = append(b.block.Cells, slices.Clip(b.cells[start:]))
	b.block.Targets = append(b.block.Targets, target)
	b.rowNumbers = append(b.rowNumbers, r.Row)
	return nil
}

// finish encodes the rows that were added, and returns their block. The next row starts another.
func (b *blockBuilder) finish() (*Block, error) {
	s, block := b.stream, b.block
	block.Set = s.transform.Apply(len(b.rowNumbers), b.rowValues)
	if input, j, found := FirstNotFinite(&block.Set); found {
		name := s.transform.Features.productName(s.transform.Products[input])
		return nil, diag.Newf("%s, row %d: the feature %q is not a finite number", s.file.Path, b.rowNumbers[j], name).
			Hint("correct the value, or remove the row")
	}
	scaling := cmp.Or(s.encoder.Label.Scaling, &Identity)
	for j, target := range block.Targets {
		if !math.IsNaN(target) {
			block.Set.Y[j] = (target - scaling.Mean) / scaling.Scale
		}
	}
	b.rowNumbers = b.rowNumbers[:0]
	return block, nil
}
