package encode

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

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
	// Gaps are the cells that were listed as missing values. It is nil for the usual words.
	Gaps []string `json:"gaps"`
	// RowNames is whether the training file's first column had no cell in the header, as R writes it.
	// It is nil in a model that does not say.
	RowNames *bool `json:"row_names,omitempty"`
}

// A Column has either numbers, and so a median to fill its gaps, or categories.
type Column struct {
	Name     string   `json:"name"`
	Position int      `json:"position"` // in the training file, from 1
	Median   *float64 `json:"median,omitempty"`
	Range    *Range   `json:"range,omitempty"`
	NumberSyntax
	Categories []string `json:"categories,omitempty"` // "" is a gap; a number is written plainly, as 3 or 0.5
}

func (c *Column) isNumeric() bool { return c.Median != nil }

// A Term is a numeric input: (the product of its factors − mean) / scale.
type Term struct {
	Factors []string `json:"factors"` // each a column's name, or an expression over columns
	Scaling
}

// FitEncoder returns the saved form of a transform of rows that have the named columns,
// with the median and the range that each column of numbers has in the training rows.
func FitEncoder(t *Transform, label Label, columns []string, trainingRows []int32, row func(int32) []float64) *Encoder {
	e := &Encoder{Terms: []Term{}, Label: label, Width: max(len(columns), label.Position)}
	numeric := t.Features.Columns()
	medians := Medians(numeric, trainingRows, row)
	ranges := ranges(numeric, trainingRows, row)
	for k, i := range numeric {
		e.Columns = append(e.Columns, Column{Name: columns[i], Position: i + 1, Median: &medians[k], Range: ranges[k]})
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

// SetSyntax records how the training file was written, so that new files are read alike.
func (e *Encoder) SetSyntax(t *tabular.Table) {
	e.Gaps = t.Gaps.List()
	e.RowNames = new(t.Names[0] == tabular.RowNamesColumn)
	for i, c := range e.Columns {
		e.Columns[i].NumberSyntax = syntaxOf(&t.Columns[c.Position-1])
	}
	e.Label.NumberSyntax = syntaxOf(&t.Columns[e.Label.Position-1])
}

// HasPlainSyntax reports whether the training file had the usual gaps, and no units or thousands separators.
func (e *Encoder) HasPlainSyntax() bool {
	isPlain := func(s NumberSyntax) bool { return s.Unit == "" && !s.Thousands }
	return e.Gaps == nil && isPlain(e.Label.NumberSyntax) &&
		lists.All(e.Columns, func(c Column) bool { return isPlain(c.NumberSyntax) })
}

// Inputs is how many inputs the encoder gives.
func (e *Encoder) Inputs() int {
	n := len(e.Terms)
	for _, c := range e.Columns {
		n += len(c.Categories)
	}
	return n
}

// ParseEncoder reads an encoder's JSON, and refuses one that lacks a part or whose parts do not fit together.
func ParseEncoder(text []byte) (*Encoder, error) {
	e := new(Encoder)
	// Any other part that is absent gets a value that Check refuses, but 0 is a valid mean.
	type mean struct{ Mean *float64 }
	var means struct {
		Terms []mean
		Label mean
	}
	if err := cmp.Or(json.Unmarshal(text, e), json.Unmarshal(text, &means)); err != nil {
		return nil, err
	}
	if i := slices.Index(means.Terms, mean{}); i >= 0 {
		return nil, fmt.Errorf("term %d has no mean", i+1)
	}
	if e.Label.Scaling != nil && means.Label.Mean == nil {
		return nil, errors.New("the label has no mean")
	}
	return e, e.Check()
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
	if label.Positive != "" && !slices.Contains(label.Classes, label.Positive) {
		return fmt.Errorf("the positive class, %q, is none of the classes", label.Positive)
	}
	if slices.Contains(e.namesWithLabel(), "") {
		return errors.New("a column or the label has no name")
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
