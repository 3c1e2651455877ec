// Package dataset makes labelled examples: generated as the course and
// scikit-learn generate them, or read from a file as people really save one.
package dataset

import (
	"strings"

	"sweep/core/diag"
	"sweep/core/kernel"
)

// MaxClasses is the most classes that a dataset may have.
const MaxClasses = 1000

// DefaultTestFraction is the share of a file's rows that is held out unless a manifest says otherwise.
const DefaultTestFraction = 0.25

// A Spec is everything that decides a dataset. Equal specs give equal data.
type Spec struct {
	Seed        uint32
	Features    Names // empty for every usable column
	Standardize bool

	Generator                     string
	Samples, TestSamples, Classes int
	Noise, Factor                 float64

	Table        *Table // nil for generated data
	Label        string
	TestFraction float64
	DropMissing  bool
	MergeLabels  Merging
}

// Names is a list of names that can be compared with ==.
type Names string

// JoinNames packs names, none of which may hold a zero byte.
func JoinNames(names []string) Names { return Names(strings.Join(names, "\x00")) }

// List unpacks the names.
func (n Names) List() []string {
	if n == "" {
		return nil
	}
	return strings.Split(string(n), "\x00")
}

// A Set holds examples as the lecture does, one to a column. Below the features
// X has a row of ones, which the biases multiply; its padding is zero.
type Set struct {
	X kernel.Matrix // (features + 1, m)
	Y []float64     // the class of each example, counted from 0; padded
}

// NewSet returns m examples whose features and classes are zero.
func NewSet(features, m int) Set {
	s := Set{kernel.NewMatrix(features+1, m), kernel.Aligned(m)}
	for j := range m {
		s.Ones()[j] = 1
	}
	return s
}

// Len is the number of examples.
func (s *Set) Len() int { return s.X.Cols }

// Ones is the last row of X, padded: 1 for each example, and then 0.
func (s *Set) Ones() []float64 { return s.X.PaddedRow(s.X.Rows - 1) }

// Gather fills s with the chosen examples of another set, one for each of its own.
func (s *Set) Gather(from *Set, chosen []int32) {
	gather := func(dst, src []float64) {
		dst = dst[:len(chosen)]
		for j, example := range chosen {
			dst[j] = src[example]
		}
	}
	for i := range s.X.Rows - 1 {
		gather(s.X.Row(i), from.X.Row(i))
	}
	gather(s.Y, from.Y)
}

// Data is a dataset ready for training. It is shared between runs, so read-only.
type Data struct {
	Sets     [Splits]Set
	Features []string
	Classes  []string
	Plane    *Plane       // nil unless the features come from two columns
	File     *FileSummary // nil for generated data
	Encoder  *Encoder
}

// Shape is the size of a dataset.
type Shape struct {
	Features, Classes int
	Rows              [Splits]int
	Planar            bool
}

// Shape returns the size of d.
func (d *Data) Shape() Shape {
	shape := Shape{Features: len(d.Features), Classes: len(d.Classes), Planar: d.Plane != nil}
	for split := range Splits {
		shape.Rows[split] = d.Sets[split].Len()
	}
	return shape
}

// AllRows is the number of rows in all the sets together.
func (s Shape) AllRows() (rows int) {
	for _, n := range s.Rows {
		rows += n
	}
	return rows
}

// Bytes is about how much memory a dataset of this shape takes.
func (s Shape) Bytes() int { return 8 * (s.Features + 4) * (s.AllRows() + int(Splits)*kernel.Lanes) }

// A Problem is an error in the data, with the setting that is nearest to its cause.
type Problem struct {
	Setting string
	Err     error
}

func (p *Problem) Error() string { return p.Err.Error() }
func (p *Problem) Unwrap() error { return p.Err }

func problem(setting string, err *diag.Error) error { return &Problem{setting, err} }

// Shape finds the size of the dataset without making it. Its errors are of type [*Problem].
func (s Spec) Shape() (Shape, error) {
	if s.Table != nil {
		return s.tableShape()
	}
	return s.generatedShape()
}

// Build makes the dataset. Its errors are of type [*Problem].
func (s Spec) Build() (*Data, error) {
	if s.Table != nil {
		return s.fromTable()
	}
	return s.generate()
}
