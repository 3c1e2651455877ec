package encode

import (
	"errors"
	"fmt"

	"github.com/sweep/sweep/core/tabular"
	"github.com/sweep/sweep/internal/lists"
)

// An Encoder is all that turns a raw row into a network's inputs, and an output into a class or a quantity.
// Its JSON keeps every bit, and is a stored format, which docs/model.md describes.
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

func (c *Column) isNumeric() bool { return c.Median != nil }

// A Term is a numeric input: (the product of its factors − mean) / scale.
type Term struct {
	Factors []string `json:"factors"` // each a column's name, or an expression over columns
	Scaling
}

// NewEncoder returns the saved form of a transform of rows that have the named columns. There is a
// median for each of t.Features.Columns(), and hasDecimalComma is by the index of the column.
func NewEncoder(t *Transform, label Label, columns []string, medians []float64, hasDecimalComma map[int]bool) *Encoder {
	label.DecimalComma = hasDecimalComma[label.Position-1]
	e := &Encoder{Terms: []Term{}, Label: label, Width: max(len(columns), label.Position)}
	for k, i := range t.Features.Columns() {
		e.Columns = append(e.Columns,
			Column{Name: columns[i], Position: i + 1, Median: &medians[k], DecimalComma: hasDecimalComma[i]})
	}
	for _, oneHot := range t.OneHots {
		i := oneHot.Column
		e.Columns = append(e.Columns, Column{Name: columns[i], Position: i + 1, Categories: oneHot.Categories})
	}
	for i, factors := range t.Products {
		names := lists.Map(factors, func(k int) string { return t.Features[k].Name })
		e.Terms = append(e.Terms, Term{Factors: names, Scaling: t.Scalings[i]})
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
	_, err := e.transform()
	return err
}

func (e *Encoder) columnNames() []string {
	return lists.Map(e.Columns, func(c Column) string { return c.Name })
}

// transform returns the transform of rows that have a value for each of
// the encoder's columns: a number, NaN for a gap, or the index of a category.
func (e *Encoder) transform() (*Transform, error) {
	if err := e.checkLabelAndColumns(); err != nil {
		return nil, err
	}
	t := &Transform{GapFill: make([]float64, len(e.Columns))}
	for i, c := range e.Columns {
		if c.isNumeric() {
			t.GapFill[i] = *c.Median
		} else {
			index := func(value float64) int { return int(value) }
			t.OneHots = append(t.OneHots, OneHot{Column: i, Categories: c.Categories, Index: index})
		}
	}

	var features []string // each is a term by itself before any product
	for i := 0; i < len(e.Terms) && len(e.Terms[i].Factors) == 1; i++ {
		features = append(features, e.Terms[i].Factors[0])
	}
	featureIndex := lists.Indexes(features)
	for i, term := range e.Terms {
		var factors []int
		for _, name := range term.Factors {
			if k, found := featureIndex[name]; found {
				factors = append(factors, k)
			}
		}
		if factors == nil || len(factors) < len(term.Factors) || term.Scale <= 0 {
			return nil, fmt.Errorf("term %d needs a scale above 0, and factors that are terms themselves", i+1)
		}
		t.Products = append(t.Products, factors)
		t.Scalings = append(t.Scalings, term.Scaling)
	}

	var err error
	t.Features, err = ParseFeatures(features, e.columnNames())
	if err != nil {
		return nil, err
	}
	if !lists.All(t.Features.Columns(), func(i int) bool { return e.Columns[i].isNumeric() }) {
		return nil, errors.New("a term uses a column of categories")
	}
	return t, nil
}

func (e *Encoder) checkLabelAndColumns() error {
	label := &e.Label
	isQuantity := label.Classes == nil && label.Scaling != nil && label.Scale > 0
	isClasses := len(label.Classes) >= 2 && label.Scaling == nil
	if !isQuantity && !isClasses {
		return errors.New("the label needs either two or more classes, or a mean and a scale above 0")
	}
	inFile := func(position int) bool { return position >= 1 && position <= e.Width }
	if e.Inputs() == 0 || e.Inputs() > MaxInputs ||
		e.Width > tabular.MaxColumns || len(e.Columns) >= e.Width || !inFile(label.Position) {
		return errors.New("the number of inputs, the width or the label's position is out of range")
	}
	for _, c := range e.Columns {
		hasCategories := len(c.Categories) > 0
		if c.isNumeric() == hasCategories || !inFile(c.Position) || c.Position == label.Position {
			return fmt.Errorf("the column %q needs a position of its own, and either a median or categories", c.Name)
		}
	}
	return nil
}
