package dataset

import (
	"errors"
	"fmt"
	"slices"
)

// An Encoder is all that turns a raw row into a network's inputs, and an output into a class or a quantity.
// Its JSON keeps every bit, and is a stored format, which docs/data.md describes.
//
// The inputs are the terms, and then a 0 or 1 for each category of each column, in order.
type Encoder struct {
	Columns []Column `json:"columns"` // those that are read
	Terms   []Term   `json:"terms"`
	Label   Label    `json:"label"`
	// Width is how many columns the training file had, used or not.
	Width int `json:"width"`
}

// A Column has either numbers, and so a median to fill its gaps, or categories.
type Column struct {
	Name         string   `json:"name"`
	Position     int      `json:"position"` // in the training file, from 1
	Median       *float64 `json:"median,omitempty"`
	DecimalComma bool     `json:"decimal_comma,omitempty"` // so 1,234 is a little over 1
	Categories   []string `json:"categories,omitempty"`    // "" is a gap; a number is written plainly, as 3 or 0.5
}

// A Term is a numeric input: (the product of its factors − mean) / scale.
type Term struct {
	Factors []string `json:"factors"` // each a column's name, or an expression over columns
	Scaling
}

// A Label is what is predicted: one of some classes, or else a quantity, which is output × scale + mean.
type Label struct {
	Name      string            `json:"name"`
	Position  int               `json:"position"`
	Classes   []string          `json:"classes,omitempty"`
	Spellings map[string]string `json:"spellings,omitempty"` // the class of each other spelling that was merged
	*Scaling
	DecimalComma bool `json:"decimal_comma,omitempty"`
}

// Encoder returns what was learnt from the training rows. It takes every column's median, so keep the result.
func (d *Data) Encoder() *Encoder {
	from, b := d.from, d.binding
	e := &Encoder{Terms: []Term{}, Label: from.label, Width: max(len(from.columns), from.label.Position)}
	numeric, commas := b.features.used(), map[int]bool{}
	if t := d.spec.Table; t != nil && d.Classes == nil {
		commas = t.decimalCommas(append(slices.Clone(numeric), e.Label.Position-1))
		e.Label.DecimalComma = commas[e.Label.Position-1]
	} else if t != nil {
		commas = t.decimalCommas(numeric)
	}
	medians := from.medians(numeric)
	for k, i := range numeric {
		e.Columns = append(e.Columns, Column{Name: from.columns[i], Position: i + 1, Median: &medians[k], DecimalComma: commas[i]})
	}
	for _, c := range b.codings {
		e.Columns = append(e.Columns, Column{Name: from.columns[c.column], Position: c.column + 1, Categories: c.names})
	}
	for i, factors := range b.products {
		term := Term{Scaling: b.scalings[i]}
		for _, k := range factors {
			term.Factors = append(term.Factors, b.features[k].name)
		}
		e.Terms = append(e.Terms, term)
	}
	return e
}

// Inputs is how many inputs the encoder gives.
func (e *Encoder) Inputs() int {
	n := len(e.Terms)
	for _, c := range e.Columns {
		n += len(c.Categories)
	}
	return n
}

// Check finds damage in an encoder that was read from JSON.
func (e *Encoder) Check() error {
	_, err := e.bind()
	return err
}

func (e *Encoder) columnNames() []string {
	names := make([]string, len(e.Columns))
	for i, c := range e.Columns {
		names[i] = c.Name
	}
	return names
}

// bind is for rows that have a cell for each of the encoder's columns: a number, NaN, or the place of a category.
func (e *Encoder) bind() (*binding, error) {
	switch l := e.Label; {
	case l.Classes == nil && (l.Scaling == nil || l.Scale <= 0) || l.Classes != nil && (len(l.Classes) < 2 || l.Scaling != nil):
		return nil, errors.New("the label needs either two or more classes, or a mean and a scale above 0")
	case e.Inputs() == 0 || e.Inputs() > MaxInputs || e.Width > MaxColumns || len(e.Columns) >= e.Width || l.Position < 1 || l.Position > e.Width:
		return nil, errors.New("the number of inputs, the width or the label's position is out of range")
	}
	b := &binding{fillers: make([]float64, len(e.Columns))}
	for i, c := range e.Columns {
		switch {
		case (c.Median == nil) == (len(c.Categories) == 0) || c.Position < 1 || c.Position > e.Width || c.Position == e.Label.Position:
			return nil, fmt.Errorf("the column %q needs a position of its own, and either a median or categories", c.Name)
		case c.Median != nil:
			b.fillers[i] = *c.Median
		default:
			b.codings = append(b.codings, coding{i, c.Categories, func(cell float64) int { return int(cell) }})
		}
	}
	var features []string // each is a term by itself before any product
	for i := 0; i < len(e.Terms) && len(e.Terms[i].Factors) == 1; i++ {
		features = append(features, e.Terms[i].Factors[0])
	}
	place := placesFromOne(features)
	for i, term := range e.Terms {
		var factors []int
		for _, name := range term.Factors {
			factors = append(factors, place[name]-1)
		}
		if factors == nil || slices.Contains(factors, -1) || term.Scale <= 0 {
			return nil, fmt.Errorf("term %d needs a scale above 0, and factors that are terms themselves", i+1)
		}
		b.products, b.scalings = append(b.products, factors), append(b.scalings, term.Scaling)
	}
	var err error
	b.features, err = parseFeatures(features, e.columnNames())
	if err == nil && slices.ContainsFunc(b.features.used(), func(i int) bool { return e.Columns[i].Median == nil }) {
		err = errors.New("a term uses a column of categories")
	}
	return b, err
}
