package figure

import (
	"fmt"

	"sweep/core/diag"
	"sweep/core/manifest"
	"sweep/core/run"
	"sweep/report/canvas"
)

var (
	curvesY = &manifest.Option{Name: "y", Doc: "What to plot, or a list. Default: `cost`.", Form: manifest.Several,
		Field: run.Field{Kind: run.Text, Choices: historyNames()}}
	colorOption = manifest.KeyOption("color", "The setting, or `case`, that colours tell apart. Default: whatever varies.")

	curvesKind = &kind{checked(ofRuns("curves",
		"The history against the step. Repeats make a median line in a band from least to greatest; a cross marks divergence.",
		curvesY, colorOption), checkCurves), drawCurves}
)

func historyNames() (names []string) {
	for _, c := range run.Columns[1:] {
		names = append(names, c.Name)
	}
	return names
}

func checkCurves(f *manifest.Figure, runs []*run.Run) *diag.Error {
	if len(f.Values(curvesY)) > canvas.Dashes {
		return f.Errorf(curvesY, "one figure can tell up to %d quantities apart", canvas.Dashes)
	}
	for _, name := range f.Texts(curvesY) {
		if err := checkMeasured(f, curvesY, &run.ColumnNamed(name).Quantity, runs); err != nil {
			return err
		}
	}
	return nil
}

// stepWindow is the horizontal axis, as far as it is known before any history is read.
func (s *scene) stepWindow() canvas.Axis {
	window := canvas.Axis{Max: 2, Log: horizontal.logarithmic(s.spec)}
	if window.Log {
		window.Min = 1
	}
	for _, o := range s.chosen {
		window.Max = max(window.Max, float64(o.Step()))
	}
	if limits := s.spec.Values(manifest.XLim); limits != nil {
		window.Min, window.Max = limits[0].Real, limits[1].Real
	}
	return window
}

func drawCurves(s *scene) *drawing {
	d, c := new(drawing), s.newChart(s.spec.Texts(curvesY, "cost"), s.spec.Keys(colorOption), s.panelKeys())
	c.window = s.stepWindow()
	s.facets().place(&d.Figure, 3.8, func(f facet) *canvas.Panel {
		lines := c.lines(f.runs)
		return &canvas.Panel{Grid: true, Draw: func(a *canvas.Area) { drawLines(a, lines) }}
	})
	x, y := c.axes()
	x, y = s.axis(horizontal, x, c.x, 0.02), s.axis(vertical, y, c.y, 0.04)
	if x.Log && c.x.Max == 0 {
		s.note("There is only step 0, which a logarithmic axis cannot show.")
	}
	c.markHidden(&x, &y)
	d.setAxes(x, y)
	d.Legend = c.legend()
	plotShape(&d.Figure)
	d.description = fmt.Sprintf("Curves of %s against the iteration", y.Label)
	if c.colorKeys != nil {
		d.description += ", one for each " + keyList(c.colorKeys)
	}
	return d
}
