package inside

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/display"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure/scene"
)

var weightsX = manifest.KeyOption("x",
	"A setting, such as `l1`: shows the path of each coefficient of a linear or logistic regression against it.")

func checkPaths(f *manifest.Figure, runs []*run.Run) *diag.Error {
	k := f.Keys(weightsX)[0]
	switch {
	case f.Has(weightsShape):
		return f.Errorf(weightsShape, "paths against `x` are not images").Hint("remove `shape` or `x`")
	case !lists.All(runs, isOneUnit):
		return f.Errorf(weightsX, "paths need one weight for each input").Hint("use hidden: 0, with a quantity or two classes")
	case lists.All(runs, func(r *run.Run) bool { return k.Of(r) == k.Of(runs[0]) }):
		return f.Errorf(weightsX, "%s has one value in these runs, so there is no path", k.Name()).Hint("list several under `sweep`")
	}
	return nil
}

// A coefficientPath is the weight of one input at each value of a setting.
type coefficientPath struct {
	input       string
	xs, weights []float64
}

// drawPaths draws each coefficient against a setting. The largest get colours and names, and the others are grey.
func drawPaths(s *scene.Scene, scales *scene.Scales) *scene.Drawing {
	k := s.Spec.Keys(weightsX)[0]
	s.Mention(k)
	facets := s.Facets(s.Map(scene.Channels{Axes: []scene.KeyAxis{{Direction: scene.Horizontal, Given: []run.Key{k}}}}))
	x, place := pathAxis(s, k)

	d := &scene.Drawing{Description: s.Say("The weight of each input against %s", s.KeyTitles([]run.Key{k}))}
	var all []coefficientPath
	var named []string // known once every panel has its paths
	grey := canvas.Pen{Color: canvas.Rule, Width: 0.5 * s.Theme.LineWidth}
	facets.Draw(&d.Figure, 4.4, func(f scene.Facet) *canvas.Panel {
		paths := coefficientPaths(s, scene.Ordered(f.Runs, k), place)
		all = append(all, paths...)
		p := &canvas.Panel{X: x, Y: canvas.Axis{Label: s.Say("weight after training")}, Grid: true}
		scale := scales.Of(f.Runs.MedianRepeat(), weightValue)
		scale.Attach(&p.Y)
		scale.Add(0)
		for _, path := range paths {
			scale.Add(path.weights...)
		}
		p.Draw = func(a *canvas.Area) {
			for _, path := range paths {
				if !slices.Contains(named, path.input) {
					a.Line(path.xs, path.weights, grey)
				}
			}
			for _, path := range paths {
				if i := slices.Index(named, path.input); i >= 0 {
					a.Line(path.xs, path.weights, a.SeriesPen(i, len(named)))
				}
			}
		}
		return p
	})
	scales.Fit(scene.Vertical, 0.05)

	named = largestInputs(all)
	for i, input := range named {
		label := humanize.Truncate(s.Locale.DisplayName(input), 24)
		d.Legend = append(d.Legend, canvas.LegendEntry{Label: label, Pen: s.Theme.SeriesPen(i, len(named))})
	}
	if slices.ContainsFunc(all, func(path coefficientPath) bool { return !slices.Contains(named, path.input) }) {
		d.Legend = append(d.Legend, s.Entry("other inputs", grey))
	}
	d.ShapeAsPlots()
	return d
}

// pathAxis returns the axis of a setting, and a run's place on it. Numbers that span decades get a logarithmic axis,
// or, if 0 is among them, even places as names do.
func pathAxis(s *scene.Scene, k run.Key) (x canvas.Axis, place func(experiment.Outcome) float64) {
	title := display.KeyTitle(s.Locale, k)
	if s.Runs.Numeric(k) {
		place = func(o experiment.Outcome) float64 { return k.Of(o.Run).Number() }
		var values canvas.Extent
		values.Add(lists.Map(s.Runs, place)...)
		spansDecades := values.Max > 30*values.MinPositive
		if !spansDecades || values.Min > 0 {
			return s.Axis(scene.Horizontal, canvas.Axis{Label: title, Log: spansDecades}, values, 0.02), place
		}
	}
	nameOf := func(o experiment.Outcome) string { return display.ValueLabel(s.Locale, o.Run, k) }
	names := lists.Map(scene.Ordered(s.Runs, k), func(runs experiment.Outcomes) string { return nameOf(runs[0]) })
	return canvas.Categories(title, names), func(o experiment.Outcome) float64 { return float64(slices.Index(names, nameOf(o))) }
}

// coefficientPaths takes a run from the repeats at each value of the setting, and adds their rows of the CSV file.
func coefficientPaths(s *scene.Scene, values []experiment.Outcomes, place func(experiment.Outcome) float64) []coefficientPath {
	var paths []coefficientPath
	indexes := map[string]int{} // by input, since the runs may differ in their inputs
	for _, repeats := range values {
		o, _ := s.MedianRepeat(repeats)
		if o.Diverged() {
			s.Note("A diverged run has no curve.")
			continue
		}
		if o.Standardize {
			s.Note("The weights multiply standardised inputs.")
		}
		inputs := s.Data(o).Features
		weights := addCoefficients(s, o, s.Result(o).Final, "after", len(inputs))
		for j, input := range inputs {
			if _, known := indexes[input]; !known {
				indexes[input] = len(paths)
				paths = append(paths, coefficientPath{input: input})
			}
			path := &paths[indexes[input]]
			path.xs = append(path.xs, place(o))
			path.weights = append(path.weights, weights[j])
		}
	}
	return paths
}

// largestInputs names a few inputs, by the size of their weights summed along the path, from the largest down.
// Of many inputs, it leaves out those under a fifth of the largest.
func largestInputs(paths []coefficientPath) []string {
	const limit = 6
	sizes := map[string]float64{}
	for _, path := range paths {
		for _, weight := range path.weights {
			sizes[path.input] += math.Abs(weight)
		}
	}
	inputs := slices.Sorted(maps.Keys(sizes))
	slices.SortStableFunc(inputs, func(a, b string) int { return cmp.Compare(sizes[b], sizes[a]) })
	if len(inputs) <= limit {
		return inputs
	}
	return lists.Filter(inputs[:limit], func(input string) bool { return sizes[input] >= sizes[inputs[0]]/5 })
}
