// Package inside draws the inside of a network, layer by layer: its weights, activations and gradients.
package inside

import (
	"fmt"
	"image/color"
	"slices"
	"strconv"

	"github.com/sweep/sweep/core/analysis"
	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/nn"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure/paint"
	"github.com/sweep/sweep/report/figure/scene"
)

var weightsShape = scene.NewShapeOption(
	"`[rows, columns]` of the input: shows the learnt weights of each unit of the first layer as an image.")

// Weights is the kind of figure that shows a network's parameters.
var Weights = &scene.Kind{
	FigureKind: manifest.FigureKind{
		Name:    "weights",
		Doc:     "Each layer's weights and biases before and after training, a row for each unit. Those of a linear or logistic regression are bars.",
		OfRuns:  true,
		Tasks:   run.NetworkTasks,
		Options: scene.WithPanels(scene.ScaleOption, weightsShape, weightsX),
		Check:   checkWeights,
	},
	Draw: drawWeights,
}

func checkWeights(f *manifest.Figure, runs []*run.Run) *diag.Error {
	if f.Has(weightsX) {
		return checkPaths(f, runs)
	}
	if !f.Has(weightsShape) {
		return nil
	}
	return scene.CheckImageShape(f, weightsShape, runs)
}

// isOneUnit reports whether a run is a linear or logistic regression, which has one weight for each input.
func isOneUnit(r *run.Run) bool { return len(r.Hidden) == 0 && r.Shape.Classes <= 2 }

// weightValue is the quantity that the panels' scales are of.
const weightValue = "value"

func drawWeights(s *scene.Scene) *scene.Drawing {
	s.CSV.Start(s.Keys, "when", "parameter", "unit", "input", "value")
	scales := s.NewScales()
	var d *scene.Drawing
	switch {
	case s.Spec.Has(weightsX):
		return drawPaths(s, scales)
	case s.Spec.Has(weightsShape):
		d = drawWeightImages(s, scales)
	case lists.All(s.Runs, func(o experiment.Outcome) bool { return isOneUnit(o.Run) }):
		return drawCoefficients(s, scales)
	default:
		d = drawWeightMatrices(s, scales)
	}
	bands := paint.Bands(63, func(position float64) color.NRGBA { return s.Theme.DivergingColor(2*position - 1) })
	d.Bar = &canvas.ColorBar{Axis: scales.SignedAxis(weightValue), Bands: bands}
	return d
}

// drawWeightImages shows what each unit of the first layer looks for.
func drawWeightImages(s *scene.Scene, scales *scene.Scales) *scene.Drawing {
	runs := s.RunCells(6)
	var cells []scene.Cell
	width := 1
	for _, r := range runs {
		W := s.Result(r.Outcome).Final.W(1)
		rows, columns := scene.ImageShape(s.Spec, weightsShape, r.Run)
		classes := s.ClassNames(s.Data(r.Outcome))
		units := min(W.Rows, max(10, 32/len(runs)))
		if units < W.Rows {
			s.Note("Shows the first %d units of a wider layer.", units)
		}
		if r.Standardize {
			s.Note("The weights multiply standardised inputs.")
		}
		for i := range units {
			weights := W.Row(i)
			scale := scales.Of(r.Outcome, weightValue)
			scale.Add(weights...)
			pixel := func(j int) color.NRGBA { return s.Theme.DivergingColor(weights[j] / scale.MaxAbs()) }
			p := paint.ImagePanel(rows, columns, pixel, paint.ThinPen(s.Theme))
			p.Title = s.Say("unit %d", i+1)
			if len(r.Hidden) == 0 && len(classes) > 0 {
				p.Title = classes[len(classes)-W.Rows+i] // a lone output is that of the second class
			}
			for j, x := range weights {
				s.CSV.Add(r.Run, "after", "W1", i+1, j+1, x)
			}
			r.Cell.Panels = append(r.Cell.Panels, p)
		}
		cells = append(cells, r.Cell)
		width = max(width, scene.EvenWidth(units, scene.MaxPerSide))
	}
	d := &scene.Drawing{Description: s.Say("The weights of each unit of the first layer, as an image")}
	scene.Arrange(&d.Figure, cells, width, 1.6)
	d.ShapeByAspect()
	return d
}

func drawWeightMatrices(s *scene.Scene, scales *scene.Scales) *scene.Drawing {
	var cells []scene.Cell
	for _, r := range s.RunCells(6) {
		result := s.Result(r.Outcome)
		for _, l := range s.ShownLayers(result.Final.Depth()) {
			before := matrixPanel(s, r.Run, result.Init, l, "before", scales.Of(r.Outcome, weightValue))
			after := matrixPanel(s, r.Run, result.Final, l, "after", scales.Of(r.Outcome, weightValue))
			r.Cell.Panels = append(r.Cell.Panels, before, after)
		}
		cells = append(cells, r.Cell)
	}
	d := &scene.Drawing{Description: s.Say("The weight matrices before and after training")}
	scene.Arrange(&d.Figure, cells, 6, 2.6)
	d.PanelAspect = 0.55
	if len(d.Panels) == d.Columns { // a single row can be taller
		d.PanelAspect = 0.85
	}
	return d
}

// matrixPanel shows the W of layer l, with its bias and any γ in columns after the inputs.
func matrixPanel(s *scene.Scene, r *run.Run, w nn.Weights, l int, when words.English, scale *scene.Scale) *canvas.Panel {
	W := w.W(l)
	vectors := lists.Filter(w.Parameters(), func(p nn.Parameter) bool { return p.Layer == l && p.Kind != nn.Weight })
	largest := analysis.MaxAbs(W.Data)
	for _, p := range vectors {
		largest = max(largest, analysis.MaxAbs(p.Data))
	}
	scale.Add(largest)
	units := min(W.Rows, paint.MaxMatrixSide)
	inputs := min(W.Cols, paint.MaxMatrixSide)
	if units < W.Rows || inputs < W.Cols {
		s.Note("Shows the first %d rows and columns of a larger matrix.", paint.MaxMatrixSide)
	}

	var cells []paint.Cell
	var values []float64
	addCell := func(unit, column int, x float64) {
		cells = append(cells, paint.Cell{Column: column, Row: units - 1 - unit, Text: scene.FormatNumber(x, 2)})
		values = append(values, x)
	}
	for i := range units {
		for j, x := range W.Row(i)[:inputs] {
			s.CSV.Add(r, string(when), fmt.Sprint("W", l), i+1, j+1, x)
			addCell(i, j, x)
		}
		for k, p := range vectors {
			s.CSV.Add(r, string(when), p.Name(), i+1, nil, p.Row(i)[0])
			addCell(i, inputs+k, p.Row(i)[0])
		}
	}

	title := words.English("W%d and b%[1]d %s")
	columnNames := append(numbersUpTo(inputs), "b")
	if len(vectors) > 1 {
		title = "W%d, b%[1]d and γ%[1]d %s"
		columnNames = append(columnNames, "γ")
	}
	rowNames := numbersUpTo(units)
	slices.Reverse(rowNames)
	return &canvas.Panel{
		Title:     s.Say(title, l, when),
		Subtitle:  s.Say("largest size %s", scene.FormatNumber(largest, 3)),
		X:         canvas.Categories(s.Say("input"), columnNames),
		Y:         canvas.Categories(s.Say("unit"), rowNames),
		Frameless: true,
		Draw: func(a *canvas.Area) {
			for i, x := range values {
				cells[i].Fill = a.DivergingColor(x / scale.MaxAbs())
			}
			paint.Matrix(a, cells, paint.Edges{X: paint.EvenEdges(len(columnNames)), Y: paint.EvenEdges(units)})
		},
	}
}

// numbersUpTo is "1", "2", …, n.
func numbersUpTo(n int) []string {
	names := make([]string, n)
	for i := range names {
		names[i] = strconv.Itoa(i + 1)
	}
	return names
}
