package figure

import (
	"cmp"
	"slices"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/nn"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
)

var (
	embeddingLayer = &manifest.Option{Name: "layer", Doc: "A hidden layer, or a list; 0 is the input. Default: all of them, or with `at` the last.",
		Form: manifest.Several, Field: run.Field{Kind: run.Integer, Range: run.Range{Max: run.MaxLayers}}}

	embeddingKind = &kind{onlyFor(run.Classification, checked(diagramOfRuns("embedding",
		"The training set as each layer sees it; past two units, in its principal plane. A last hidden layer of two units gets the decision boundary too.",
		embeddingLayer, atOption, manifest.XLabel, manifest.YLabel, manifest.XLim, manifest.YLim), checkEmbedding)), drawEmbedding}
)

func checkEmbedding(f *manifest.Figure, runs []*run.Run) *diag.Error {
	for _, layer := range f.Values(embeddingLayer) {
		if !slices.ContainsFunc(runs, func(r *run.Run) bool { return len(r.Hidden) >= int(layer.Int) }) {
			return f.Errorf(embeddingLayer, "none of these networks has a hidden layer %d", layer.Int)
		}
	}
	return checkSteps(f, runs)
}

func (s *scene) embeddedLayers(o experiment.Outcome) (layers []int) {
	for _, layer := range s.spec.Values(embeddingLayer) {
		layers = append(layers, min(int(layer.Int), len(o.Hidden)))
	}
	switch {
	case layers != nil:
		return slices.Compact(layers)
	case s.spec.Has(atOption):
		return []int{len(o.Hidden)}
	}
	return append([]int{0}, s.shownLayers(len(o.Hidden))...)
}

func drawEmbedding(s *scene) *drawing {
	d := &drawing{description: s.say("The training examples as the layers see them")}
	s.numbers.start(s.Keys, "step", "layer", "example", "class", "x", "y")
	var strips []strip
	var shown []*dataset.Data
	var boundary bool
	for _, subject := range s.subjects(6) {
		row, steps := subject.strip(), atMost(s, s.steps(subject.Outcome), maxPerSide, "step")
		for i, w := range s.weightsAt(subject.Outcome, steps) {
			for _, layer := range s.embeddedLayers(subject.Outcome) {
				p, divided := s.embeddingPanel(subject.Outcome, w, steps[i], layer)
				if s.spec.Has(atOption) {
					p.Title, p.Subtitle = s.stepTitle(steps[i]), s.locale.Join(", ", p.Title, p.Subtitle)
				}
				row.panels, boundary = append(row.panels, p), boundary || divided
			}
		}
		strips, shown = append(strips, row), append(shown, s.data(subject.Outcome))
	}
	stack(&d.Figure, strips, 4, 3.4)
	d.Legend = s.classLegend(shown)
	if boundary {
		d.Legend = append(d.Legend, canvas.LegendEntry{Label: s.say("decision boundary"), Pen: borderPen(s.theme)})
	}
	planeShape(&d.Figure)
	return d
}

// activations returns a layer's outputs for some training examples, which are in order. Layer 0 is the input.
func (s *scene) activations(o experiment.Outcome, w nn.Weights, layer int, examples []int) (points [][]float64) {
	train := &s.data(o).Sets[dataset.Train]
	for block := range s.network(o, w).Inspect(train) {
		A, first := &train.X, 0
		if layer > 0 {
			A, first = block.A(layer), block.First
		}
		for len(points) < len(examples) && examples[len(points)] < block.First+block.Len {
			point := make([]float64, w.Sizes[layer])
			for i := range point {
				point[i] = A.Row(i)[examples[len(points)]-first]
			}
			points = append(points, point)
		}
	}
	return points
}

// embeddingPanel also reports whether it has a decision boundary.
func (s *scene) embeddingPanel(o experiment.Outcome, w nn.Weights, step, layer int) (*canvas.Panel, bool) {
	data, units := s.data(o), w.Sizes[layer]
	train := &data.Sets[dataset.Train]
	examples := make([]int, min(train.Len(), maxPoints))
	for i := range examples {
		examples[i] = i * train.Len() / len(examples)
	}
	if len(examples) < train.Len() {
		s.note("Draws %s of the %s.", diag.Grouped(maxPoints), s.locale.Count(train.Len(), "point"))
	}
	points := s.activations(o, w, layer, examples)
	title, noun, labels := s.say("layer %d", layer), words.Noun("unit"), [2]string{s.say("unit %d", 1), s.say("unit %d", 2)}
	if layer == 0 {
		title, noun, labels = s.say("input"), "feature", [2]string{s.columnLabel(data.Features[0]), s.columnLabel(data.Features[min(1, units-1)])}
		if o.Standardize {
			noun = "standardised feature"
		}
	}
	c := axisSection(make([]float64, units), 0, 1)
	if units > 2 {
		mean := make([]float64, units)
		for _, point := range points {
			addScaled(mean, 1/float64(len(points)), point)
		}
		var shares [2]float64
		c, shares = principalSection(points, mean)
		labels = s.directionLabels(shares)
		s.note("Past two units, the axes are the principal directions, each with its share of the variance.")
	}
	v := &view{data: data, mostClasses: s.mostClasses(), aspect: 0.8}
	var extents [2]canvas.Extent
	for i, point := range points {
		x, y := c.project(point)
		class := train.Y[examples[i]]
		s.numbers.add(o.Run, run.IntValue(step), run.IntValue(layer), run.IntValue(examples[i]+1), run.TextValue(data.Classes[int(class)]), finite(x), finite(y))
		if units == 1 {
			y = class
		}
		if kernel.Finite(x) && kernel.Finite(y) {
			v.points[0], v.points[1], v.labels = append(v.points[0], x), append(v.points[1], y), append(v.labels, class)
			extents[0].Add(x)
			extents[1].Add(y)
		} else {
			s.note("Values that overflow are left out.")
		}
	}
	v.x = s.axis(horizontal, canvas.Axis{Label: labels[0]}, extents[0], 0.06)
	if units == 1 {
		v.y = s.categories(vertical, "", s.shownClasses(data))
	} else {
		v.y = s.axis(vertical, canvas.Axis{Label: labels[1]}, extents[1], 0.06)
		v.aspect = s.equalise(&v.x, &v.y)
	}
	var t *territory
	if units == 2 && layer == len(o.Hidden) {
		t = predictions(s.theme, v.lastLayer(w))
	}
	p := v.panel(cmp.Or(t, new(territory)).draw)
	p.Title, p.Subtitle = title, s.locale.Count(units, noun)
	return p, t != nil
}

// lastLayer evaluates the output's logits over a plane of its two inputs.
func (v *view) lastLayer(w nn.Weights) (logits []canvas.Field) {
	v.n = 60
	W := w.W(w.Depth())
	for i, b := range w.B(w.Depth()) {
		f := canvas.Field{N: v.n, Values: make([]float64, v.n*v.n)}
		for j := range f.Values {
			x, y := v.gridPoint(j)
			f.Values[j] = inner(W.Row(i), []float64{x, y}) + b
		}
		logits = append(logits, f)
	}
	return logits
}
