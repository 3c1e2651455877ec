package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/words"
)

// A Stream reads a file of new rows for an [Encoder], in constant memory.
type Stream struct {
	// Header names the file's columns. If it has no header, they are named as in training, or else x1, x2, ….
	Header []string
	// HasLabel reports whether the label's column is among them.
	HasLabel bool

	encoder *Encoder
	binding *binding
	source  *rowSource
	columns []streamColumn // those of the encoder
	label   streamColumn
}

// A streamColumn reads one column of the file, and counts what it cannot take as it is.
type streamColumn struct {
	name     string
	place    int
	doubtful mark
	codes    map[string]int // of categories or classes, from 1; nil for numbers

	gaps, unseen int
	firstUnseen  string
}

// A Block is some consecutive rows. It is the caller's to keep.
type Block struct {
	Cells [][]string // of each row, as they were written
	// Set has the inputs, with the bits that training would give them. Where the truth is known, Y is as in training too.
	Set Set
	// Truth is each row's class, counted from 0, or its quantity in the data's units. It is NaN where that is not known.
	Truth []float64
}

// Open matches a file's columns to the encoder's: by name, or by position if it has no header. The label may be there or not.
func (e *Encoder) Open(f File) (*Stream, error) {
	b, err := e.bind()
	if err != nil {
		return nil, err
	}
	names := append(e.columnNames(), e.Label.Name)
	source, err := openFile(f, math.MaxInt, names)
	if err != nil {
		return nil, err
	}
	source.keepsEmpty = true
	s := &Stream{Header: slices.Clone(source.names), encoder: e, binding: b, source: source}
	places, err := s.match(names)
	if err != nil {
		source.close()
		return nil, err
	}
	isComma := s.decimalMarks(places)
	for i, c := range e.Columns {
		s.columns = append(s.columns, streamColumn{name: c.Name, place: places[i], doubtful: doubtful(isComma(places[i], c.DecimalComma))})
		if c.Median == nil {
			s.columns[i].codes = placesFromOne(c.Categories)
		}
	}
	label := places[len(e.Columns)]
	s.HasLabel, s.label = label >= 0, streamColumn{name: e.Label.Name, place: label, doubtful: doubtful(isComma(label, e.Label.DecimalComma))}
	if e.Label.Classes != nil {
		s.label.codes = placesFromOne(e.Label.Classes)
	}
	return s, nil
}

// Close closes the file.
func (s *Stream) Close() error { return s.source.close() }

// match finds the place of each of the encoder's columns, and then of the label.
func (s *Stream) match(names []string) (places []int, err error) {
	e, source := s.encoder, s.source
	places = matchNames(names, source.names)
	nameless := !slices.ContainsFunc(e.Columns, func(c Column) bool { return c.Name != fmt.Sprint("x", c.Position) })
	if source.header.row > 0 && !(nameless && slices.Max(places) < 0) {
		var lacking []string
		for i, c := range e.Columns {
			if places[i] < 0 {
				lacking = append(lacking, c.Name)
			}
		}
		if lacking == nil {
			return places, nil
		}
		absent := diag.Newf("%s has no column %s, which the model needs", source.path, several(lacking, spelt))
		if nearest, found := diag.Nearest(lacking[0], source.names); found && !slices.Contains(names, nearest) {
			return nil, absent.Hint("if %q is that column, rename it", nearest)
		}
		return nil, absent.Hint("its columns are %s", diag.Several(source.names, 20))
	}
	if source.width != e.Width && source.width != e.Width-1 {
		return nil, diag.Newf("%s has %s and does not name them, and the model was trained on %d with the label", source.path, diag.Count(source.width, "column"), e.Width).
			Hint("add a header that names %s", several(e.columnNames(), spelt))
	}
	places[len(e.Columns)] = -1
	if source.width == e.Width {
		places[len(e.Columns)] = e.Label.Position - 1
	}
	for i, c := range e.Columns {
		places[i] = c.Position - 1
		if source.width < e.Width && c.Position > e.Label.Position {
			places[i]--
		}
	}
	for i, place := range places {
		if place >= 0 && source.header.row == 0 {
			s.Header[place] = names[i]
		}
	}
	source.remarks = append(source.remarks, words.Verbatim("The columns were matched by position, since the training file or this one does not name them."))
	return places, nil
}

// decimalMarks says whether a column has decimal commas: as the file's first rows show, or else as it had in training.
func (s *Stream) decimalMarks(places []int) func(place int, inTraining bool) bool {
	var inFile [markKinds]bool
	hasPoint := map[int]bool{}
	for i, place := range places {
		if i < len(s.encoder.Columns) && s.encoder.Columns[i].Median == nil || i == len(s.encoder.Columns) && s.encoder.Label.Classes != nil {
			continue
		}
		for _, r := range s.source.sample {
			if place >= 0 && place < len(r.cells) {
				_, m, ok := parseNumber(r.cells[place])
				inFile[m], hasPoint[place] = inFile[m] || ok, hasPoint[place] || ok && m == decimalPoint
			}
		}
	}
	return func(place int, inTraining bool) bool {
		return !hasPoint[place] && (inFile[decimalComma] || inTraining && !inFile[decimalPoint])
	}
}

// Blocks yields every row once, in order. It ends at an error, which names the cell.
func (s *Stream) Blocks() iter.Seq2[*Block, error] {
	const blockCells = 1 << 15
	width, used := s.source.width, len(s.columns)
	size := max(64, blockCells/max(width, s.encoder.Inputs())) &^ 63
	return func(yield func(*Block, error) bool) {
		values, places := make([]float64, size*used), make([]int, 0, size)
		var block *Block
		var cells []string
		flush := func() bool {
			err := s.encode(block, values, places)
			full := block
			block, places = nil, places[:0]
			if err != nil {
				full = nil
			}
			return yield(full, err) && err == nil
		}
		for r, err := range s.source.rows() {
			if block == nil {
				block, cells = &Block{Cells: make([][]string, 0, size), Truth: make([]float64, 0, size)}, make([]string, 0, size*width)
			}
			if err == nil {
				err = s.read(r, values[len(places)*used:], block)
			}
			if err != nil {
				yield(nil, err)
				return
			}
			cells, places = append(cells, r.cells...), append(places, r.row)
			block.Cells = append(block.Cells, slices.Clip(cells[len(cells)-width:]))
			if len(places) == size && !flush() {
				return
			}
		}
		if block != nil {
			flush()
		}
	}
}

// read fills in a row's values, and adds its truth to the block.
func (s *Stream) read(r record, values []float64, block *Block) (err error) {
	for i := range s.columns {
		c := &s.columns[i]
		if c.codes != nil {
			values[i], err = c.category(r.cells[c.place])
		} else {
			values[i], err = c.number(r.cells[c.place])
		}
		if err != nil {
			return s.placed(err, r, c)
		}
	}
	truth := math.NaN()
	if s.HasLabel && s.label.codes != nil {
		truth = s.class(r.cells[s.label.place])
	} else if s.HasLabel {
		if truth, err = s.label.number(r.cells[s.label.place]); err != nil { // which is no reason not to predict
			truth = math.NaN()
			s.label.noteUnseen(r.cells[s.label.place])
		}
	}
	block.Truth = append(block.Truth, truth)
	return nil
}

var errAmbiguous, errWord = errors.New("a doubtful mark"), errors.New("not a number")

func (s *Stream) placed(err error, r record, c *streamColumn) error {
	place, text := fmt.Sprintf("%s, row %d, column %d (%s)", s.source.path, r.row, c.place+1, c.name), strings.TrimSpace(r.cells[c.place])
	switch {
	case err == errAmbiguous:
		return ambiguous(place, text)
	case !isText(text):
		return notText(place)
	}
	return diag.Newf("%s: %s", place, notNumber(text, "the model")).Hint("correct the cell, or empty it")
}

func (c *streamColumn) number(text string) (float64, error) {
	x, m, ok := parsePlain(text)
	if !ok {
		text = strings.TrimSpace(text)
		x, m, ok = parseNumber(text)
	}
	switch {
	case ok && m == c.doubtful:
		return 0, errAmbiguous
	case ok:
		return x, nil
	case isMissingNumber(text):
		c.gaps++
		return math.NaN(), nil
	}
	return 0, errWord
}

// spelling is a cell as categories and classes are written.
func spelling(text string) string {
	text = strings.TrimSpace(text)
	if x, _, ok := parseNumber(text); ok {
		return categoryName(x, "")
	}
	return categoryName(math.NaN(), text)
}

func (c *streamColumn) category(text string) (float64, error) {
	code := c.codes[text]
	if code == 0 {
		code = c.codes[spelling(text)]
	}
	if code == 0 && !isText(text) {
		return 0, errWord
	} else if code == 0 {
		c.noteUnseen(text)
	}
	return float64(code - 1), nil
}

func (c *streamColumn) noteUnseen(text string) {
	if c.unseen == 0 {
		c.firstUnseen = cmp.Or(strings.Clone(strings.TrimSpace(text)), "(missing)")
	}
	c.unseen++
}

// class takes a label in any spelling that only one class has.
func (s *Stream) class(text string) float64 {
	c, label := &s.label, &s.encoder.Label
	code, known := c.codes[text]
	if !known {
		name := spelling(text)
		code = cmp.Or(c.codes[name], c.codes[label.Spellings[name]])
		for _, foldCase := range []bool{false, true} {
			isSame := func(class string) bool { return labelKey(class, foldCase) == labelKey(name, foldCase) }
			if code == 0 && len(c.codes) < maxWords && count(label.Classes, isSame) == 1 {
				code = slices.IndexFunc(label.Classes, isSame) + 1
			}
		}
		if len(c.codes) < maxWords {
			c.codes[strings.Clone(text)] = code
		}
	}
	switch {
	case code > 0:
		return float64(code - 1)
	case isMissing(strings.TrimSpace(text)):
		c.gaps++
	default:
		c.noteUnseen(text)
	}
	return math.NaN()
}

func (s *Stream) encode(block *Block, values []float64, places []int) error {
	used := len(s.columns)
	block.Set = s.binding.apply(len(places), func(j int) []float64 { return values[j*used:][:used] })
	if i, j, found := firstNotFinite(&block.Set); found {
		return diag.Newf("%s, row %d: the feature %q is not a finite number", s.source.path, places[j], s.binding.features.productName(s.binding.products[i])).
			Hint("correct the value, or remove the row")
	}
	scaling := cmp.Or(s.encoder.Label.Scaling, &unscaled)
	for j, truth := range block.Truth {
		if !math.IsNaN(truth) {
			block.Set.Y[j] = (truth - scaling.Mean) / scaling.Scale
		}
	}
	return nil
}

// Account says in sentences what was skipped, filled or not known in the rows so far. Only the terminal hears them.
func (s *Stream) Account() []string {
	var filled []Tally
	var unseen []string
	for _, c := range s.columns {
		if c.gaps > 0 {
			filled = append(filled, Tally{c.name, c.gaps})
		}
		if c.unseen > 0 {
			unseen = append(unseen, fmt.Sprintf("%s (%s, such as %s)", quoted(c.name), diag.Count(c.unseen, "cell"), quoted(c.firstUnseen)))
		}
	}
	var said sentences
	addIf := func(holds bool, format string, arguments ...any) {
		if holds {
			said.add(words.Verbatim(fmt.Sprintf(format, arguments...)))
		}
	}
	said.add(s.source.remarks...)
	addIf(s.source.skipped != nil, "Skipped as not data: %s.", several(s.source.skipped, SkippedRow.phrase))
	addIf(filled != nil, "Gaps filled with the training rows' median: %s.", several(filled, Tally.phrase))
	addIf(unseen != nil, "A category that no training row had gives all zeros: %s.", diag.Several(unseen, 5))
	addIf(s.label.gaps > 0, "Not scored, for want of a label: %s.", diag.Count(s.label.gaps, "row"))
	addIf(s.label.unseen > 0, "Not scored, since the model knows no such label: %s, such as %s.", diag.Count(s.label.unseen, "row"), quoted(s.label.firstUnseen))
	return words.All(words.Locale{}, said)
}
