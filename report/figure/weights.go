package figure

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/nn"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
)

var (
	weightsShape = newShapeOption("`[rows, columns]` of the input: shows the learnt weights of each unit of the first layer as an image.")

	weightsKind = &kind{onlyFor(run.NetworkTasks, checked(diagramOfRuns("weights", "Each layer's weights and biases before and after training, a row for each unit. Those of a linear or logistic regression are bars.",
		scaleOption, weightsShape), checkWeights)), drawWeights}
)

func checkWeights(f *manifest.Figure, runs []*run.Run) *diag.Error {
	if !f.Has(weightsShape) {
		return nil
	}
	return checkShape(f, weightsShape, runs)
}

// What a page can show of a large network.
const (
	maxLayersShown = 6
	maxMatrixSide  = 40
)

// shownLayers keeps the first layers and the last.
func (s *scene) shownLayers(depth int) (layers []int) {
	for l := 1; l <= depth; l++ {
		if l < maxLayersShown || l == depth {
			layers = append(layers, l)
		}
	}
	if len(layers) < depth {
		s.note("Shows the first %d layers and the last.", maxLayersShown-1)
	}
	return layers
}

func drawWeights(s *scene) *drawing {
	d := &drawing{description: s.say("The weight matrices before and after training")}
	s.numbers.start(s.Keys, "when", "parameter", "unit", "input", "value")
	if s.spec.Has(weightsShape) {
		s.templates(d)
	} else if !slices.ContainsFunc(s.chosen, func(o experiment.Outcome) bool { return len(o.Hidden) > 0 || o.Shape.Classes > 2 }) {
		return s.coefficients(d)
	} else {
		s.matrices(d)
	}
	d.Bar = &canvas.ColorBar{Axis: s.signedAxis("value"),
		Bands: ramp(63, func(t float64) color.NRGBA { return s.theme.DivergingColor(2*t - 1) })}
	return d
}

// templates shows what each unit of the first layer looks for.
func (s *scene) templates(d *drawing) {
	d.description = s.say("The weights of each unit of the first layer, as an image")
	subjects := s.subjects(6)
	var strips []strip
	width := 1
	for _, subject := range subjects {
		W, row := s.result(subject.Outcome).Final.W(1), subject.strip()
		rows, columns := imageShape(s.spec, weightsShape, subject.Run)
		units := min(W.Rows, max(10, 32/len(subjects)))
		if units < W.Rows {
			s.note("Shows the first %d units of a wider layer.", units)
		}
		if subject.Standardize {
			s.note("The weights multiply standardised inputs.")
		}
		for i := range units {
			scale := s.scale(subject.Outcome, "value")
			scale.Add(W.Row(i)...)
			p := imagePanel(rows, columns, func(j int) color.NRGBA { return s.theme.DivergingColor(W.Row(i)[j] / reach(scale)) }, thinBorder(s.theme))
			p.Title = s.say("unit %d", i+1)
			if classes := s.shownClasses(s.data(subject.Outcome)); len(subject.Hidden) == 0 && len(classes) > 0 {
				p.Title = classes[len(classes)-W.Rows+i] // a lone output is that of the second class
			}
			for j, x := range W.Row(i) {
				s.numbers.add(subject.Run, run.TextValue("after"), run.TextValue("W1"), run.IntValue(i+1), run.IntValue(j+1), run.RealValue(x))
			}
			row.panels = append(row.panels, p)
		}
		lines := (units + maxPerSide - 1) / maxPerSide
		strips, width = append(strips, row), max(width, (units+lines-1)/lines)
	}
	stack(&d.Figure, strips, width, 1.6)
	planeShape(&d.Figure)
}

func (s *scene) matrices(d *drawing) {
	var strips []strip
	for _, subject := range s.subjects(6) {
		result, row := s.result(subject.Outcome), subject.strip()
		for _, l := range s.shownLayers(result.Final.Depth()) {
			row.panels = append(row.panels, s.matrixPanel(subject.Outcome, result.Init, l, "before"), s.matrixPanel(subject.Outcome, result.Final, l, "after"))
		}
		strips = append(strips, row)
	}
	stack(&d.Figure, strips, 6, 2.6)
	if d.PanelAspect = 0.55; len(d.Panels) == d.Columns { // a single row can be taller
		d.PanelAspect = 0.85
	}
}

func (s *scene) matrixPanel(o experiment.Outcome, w nn.Weights, l int, when words.English) *canvas.Panel {
	W := w.W(l)
	// The bias, and any gain, stand in columns after the inputs.
	vectors := slices.DeleteFunc(w.Parameters(), func(p nn.Parameter) bool { return p.Layer != l || p.Kind == nn.Weight })
	all, symbols := slices.Clone(W.Data), []string{"b", "γ"}[:len(vectors)]
	for _, p := range vectors {
		all = append(all, p.Data...)
	}
	rows, inputs := min(W.Rows, maxMatrixSide), min(W.Cols, maxMatrixSide)
	if rows < W.Rows || inputs < W.Cols {
		s.note("Shows the first %d rows and columns of a larger matrix.", maxMatrixSide)
	}
	largest := 0.0
	for _, x := range all {
		largest = max(largest, math.Abs(x))
	}
	scale := s.scale(o, "value")
	scale.Add(largest)
	var cells []cell
	var values []float64
	for i := range rows {
		for j := range inputs + len(vectors) {
			name, input, x := fmt.Sprint("W", l), run.IntValue(j+1), W.Row(i)[min(j, inputs-1)]
			if j >= inputs {
				name, input, x = vectors[j-inputs].Name(), run.Value{}, vectors[j-inputs].Row(i)[0]
			}
			s.numbers.add(o.Run, run.TextValue(string(when)), run.TextValue(name), run.IntValue(i+1), input, run.RealValue(x))
			cells = append(cells, cell{column: j, row: rows - 1 - i, text: short(x, 2)})
			values = append(values, x)
		}
	}
	unitNames := numbered(rows)
	slices.Reverse(unitNames)
	return &canvas.Panel{
		Title: s.say([]words.English{"W%d and b%[1]d %s", "W%d, b%[1]d and γ%[1]d %s"}[len(vectors)-1], l, when), Subtitle: s.say("largest size %s", short(largest, 3)),
		X: canvas.Categories(s.say("input"), append(numbered(inputs), symbols...)), Y: canvas.Categories(s.say("unit"), unitNames),
		Frameless: true, Draw: func(a *canvas.Area) {
			for i, x := range values {
				cells[i].fill = a.DivergingColor(x / reach(scale))
			}
			drawCells(a, cells, evenEdges)
		},
	}
}

func numbered(n int) []string {
	names := make([]string, n)
	for i := range names {
		names[i] = fmt.Sprint(i + 1)
	}
	return names
}
