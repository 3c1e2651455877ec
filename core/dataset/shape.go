package dataset

import (
	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/encode"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/tabular"
	"github.com/sweep/sweep/internal/humanize"
)

// Shape is the size of a dataset.
type Shape struct {
	Features, Classes int // a regression has no classes
	Rows              [Splits]int
	// The features come from two columns of numbers, or from one.
	Planar, OneColumn bool
	// FirstIsPositive is true if precision and recall describe the first of two classes, and not the second.
	FirstIsPositive bool
	// The rows are split by a group, or by a time.
	ByGroup, ByTime bool
}

// Positive is the class, 0 or 1, that precision and recall describe where there are two.
func (s Shape) Positive() int {
	if s.FirstIsPositive {
		return 0
	}
	return 1
}

// Shape returns the size of d.
func (d *Data) Shape() Shape {
	shape := Shape{
		Features:        len(d.Features),
		Classes:         len(d.Classes),
		FirstIsPositive: d.raw.firstIsPositive,
		ByGroup:         d.raw.splitBy.IsGroup(),
		ByTime:          d.raw.splitBy.IsTime(),
	}
	if d.Plane != nil {
		shape.Planar = d.Plane.Axes == 2
		shape.OneColumn = d.Plane.Axes == 1
	}
	for split := range Splits {
		shape.Rows[split] = d.Sets[split].Len()
	}
	return shape
}

// newShape is the shape that some numeric features and some number of categories give.
func (s Spec) newShape(features encode.Features, categories, classes int, rows [Splits]int) (Shape, error) {
	inputs := encode.CountProducts(len(features), s.Degree) + float64(categories)
	if inputs > encode.MaxInputs {
		return Shape{}, tabular.Blame("degree",
			diag.Newf("the network would have more than %s", humanize.Count(encode.MaxInputs, "input")).
				Hint("lower `degree`, or list fewer columns under `features`"))
	}
	axes := planeAxes(features, categories)
	return Shape{Features: int(inputs), Classes: classes, Rows: rows, Planar: axes == 2, OneColumn: axes == 1}, nil
}

// AllRows is the number of rows in all the sets together.
func (s Shape) AllRows() (rows int) {
	for _, n := range s.Rows {
		rows += n
	}
	return rows
}

// Bytes is about how much memory a dataset of this shape takes.
func (s Shape) Bytes() int {
	return 8 * (s.Features + 4) * (s.AllRows() + int(Splits)*kernel.Lanes[float64]())
}
