package scene

import (
	"math"
	"slices"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/experiment"
)

// Options that several families of kinds have.
var (
	ColorOption = manifest.KeyOption("color", "The setting, or `case`, that colours tell apart. Default: whatever varies.")
	ScaleOption = manifest.ChoiceOption("scale",
		"`shared` puts the panels that are compared on one scale; `own` fits each to its values.", "shared", "own")
	AtOption = &manifest.Option{
		Name:  "at",
		Doc:   "Steps to show, as in `[0, 100, 1000]`. Default: the last.",
		Form:  manifest.Several,
		Field: run.Field{Kind: run.Integer, Range: run.Range{Max: run.MaxIterations}},
	}
)

// WithPanels returns a kind's own options, followed by `rows` and `columns`.
func WithPanels(own ...*manifest.Option) []*manifest.Option {
	return slices.Concat(own, manifest.PanelOptions)
}

// WithPanelsAndAxes is [WithPanels], followed by the options of the axes.
func WithPanelsAndAxes(own ...*manifest.Option) []*manifest.Option {
	return slices.Concat(own, manifest.PanelOptions, manifest.AxisOptions)
}

// Steps returns the steps of `at`, with a run's last step in place of any later one. By default it is only the last.
func (in Input) Steps(o experiment.Outcome) []int {
	if !in.Spec.Has(AtOption) {
		return []int{o.Step()}
	}
	return Distinct(lists.Map(in.Spec.Values(AtOption), func(v run.Value) int { return min(int(v.Int), o.Step()) }))
}

// CheckSteps refuses a step of `at` that no run reaches.
func CheckSteps(f *manifest.Figure, runs []*run.Run) *diag.Error {
	last := 0
	for _, r := range runs {
		last = max(last, r.Iterations)
	}
	for _, v := range f.Values(AtOption) {
		if step := int(v.Int); step > last {
			return f.Errorf(AtOption, "step %s is past the end of training, at %s", humanize.Int(step), humanize.Int(last))
		}
	}
	return nil
}

// NewShapeOption makes the option that gives the rows and columns of an image.
func NewShapeOption(doc string) *manifest.Option {
	return &manifest.Option{
		Name:  "shape",
		Doc:   doc,
		Form:  manifest.Pair,
		Field: run.Field{Kind: run.Integer, Range: run.Range{Min: 1, Max: 1000}},
	}
}

// ImageShape is the rows and columns that an option gives, or else the square that is nearest to a run's inputs.
func ImageShape(f *manifest.Figure, o *manifest.Option, r *run.Run) (rows, columns int) {
	if shape := f.Values(o); shape != nil {
		return int(shape[0].Int), int(shape[1].Int)
	}
	side := int(math.Round(math.Sqrt(float64(r.Shape.Features))))
	return side, side
}

// CheckImageShape refuses an image whose pixels are not as many as a run's inputs.
func CheckImageShape(f *manifest.Figure, o *manifest.Option, runs []*run.Run) *diag.Error {
	for _, r := range runs {
		rows, columns := ImageShape(f, o, r)
		if rows*columns != r.Shape.Features {
			pixels := humanize.Count(rows*columns, "pixel")
			inputs := humanize.Count(r.Shape.Features, "input")
			return f.Errorf(o, "an image of %d × %d has %s, and these runs have %s", rows, columns, pixels, inputs).
				Hint("give shape: [rows, columns], and under `features` only the pixels, row by row")
		}
	}
	return nil
}
