// Package dataset makes labelled examples: generated as the course and
// scikit-learn generate them, or read from a file as people really save one.
package dataset

import (
	"strings"
	"sync"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/parallel"
)

// MaxClasses is the most classes that a dataset may have.
const MaxClasses = 1000

// MaxCategories is the most categories that a column may be set to have.
const MaxCategories = 1000

// MaxInputs is the most inputs that products and categories may come to.
const MaxInputs = 100_000

// DefaultTestFraction is the share of a file's rows that is held out unless a manifest says otherwise.
const DefaultTestFraction = 0.25

// A Spec is everything that decides a dataset. Equal specs give equal data.
type Spec struct {
	Seed        uint32
	Task        Task
	Features    Names // empty for every usable column
	Degree      int   // of the features' products; 0 is as 1
	Standardize bool
	LabelNoise  float64

	ValFraction float64
	Folds, Fold int // the fold counts from 1
	Stratify    bool
	Samples     int // to generate; or the most training rows to keep of a file, with 0 for all

	Generator            string
	TestSamples, Classes int
	Noise, Factor        float64
	Formula              string
	Domain               [2]float64

	Table               *Table // nil for generated data
	Label               string
	TestFraction        float64
	Categorical, Ignore Names
	Missing             Gaps
	MergeLabels         Merging
}

// A Task says whether the label is a class or a quantity.
type Task int8

// The values of task.
const (
	TaskByData Task = iota
	Classify
	Regress
)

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

// Data is a dataset ready for training. It is shared between runs, so read-only.
type Data struct {
	Sets     [Splits]Set
	Features []string
	Classes  []string     // nil for a regression
	Plane    *Plane       // nil unless the features come from one or two columns of numbers
	Formula  *Formula     // nil unless the target comes from one
	File     *FileSummary // nil for generated data

	spec    Spec
	from    *source
	binding *binding

	rows     kernel.Matrix
	makeRows sync.Once
}

// TrainingRows is the training set's [labelled.Set.Transposed], made on first use.
func (d *Data) TrainingRows(pool *parallel.Pool) *kernel.Matrix {
	d.makeRows.Do(func() { d.rows = d.Sets[Train].Transposed(pool) })
	return &d.rows
}

// Shape is the size of a dataset.
type Shape struct {
	Features, Classes int // a regression has no classes
	Rows              [Splits]int
	// The features come from two columns of numbers, or from one.
	Planar, OneColumn bool
}

// Shape returns the size of d.
func (d *Data) Shape() Shape {
	shape := Shape{Features: len(d.Features), Classes: len(d.Classes)}
	if d.Plane != nil {
		shape.Planar, shape.OneColumn = d.Plane.Axes == 2, d.Plane.Axes == 1
	}
	for split := range Splits {
		shape.Rows[split] = d.Sets[split].Len()
	}
	return shape
}

// shapeOf is the shape that some numeric features and some indicators of categories give.
func (s Spec) shapeOf(features featureList, indicators, classes int, sizes [Splits]int) (Shape, error) {
	inputs := countProducts(len(features), s.Degree) + float64(indicators)
	if inputs > MaxInputs {
		return Shape{}, problem("degree", diag.Newf("the network would have more than %s", diag.Count(MaxInputs, "input")).
			Hint("lower `degree`, or list fewer columns under `features`"))
	}
	axes := planeAxes(features, indicators)
	return Shape{int(inputs), classes, sizes, axes == 2, axes == 1}, nil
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

// Shape finds the size of the dataset without making it. Each of its errors is a [*Problem].
func (s Spec) Shape() (Shape, error) {
	if s.Table != nil {
		return s.tableShape()
	}
	return s.generatedShape()
}

// Build makes the dataset. Each of its errors is a [*Problem].
func (s Spec) Build() (*Data, error) {
	if s.Table != nil {
		return s.fromTable()
	}
	return s.generate()
}
