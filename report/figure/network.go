package figure

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/nn"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/report/canvas"
)

var networkKind = &kind{onlyFor(run.NetworkTasks, diagramOfRuns("network", "The trained network as nodes and edges, with each weight's size as width and its sign as colour.", scaleOption)), drawNetwork}

// maxNodes is how many units of a layer are drawn.
const maxNodes = 12

func drawNetwork(s *scene) *drawing {
	d := &drawing{description: s.say("A diagram of the network, with its weights as edges")}
	s.configurations().place(&d.Figure, 4, func(f facet) *canvas.Panel {
		o, repeat := s.representative(f.runs)
		w, data := s.result(o).Final, s.data(o)
		if slices.Max(w.Sizes) > maxNodes {
			s.note("Draws the first %d units of a wider layer.", maxNodes)
		}
		if w.BatchNorm {
			s.note("Batch norm rescales each hidden unit, so only the edges into one unit can be compared.")
		}
		largest := 0.0
		for l := 1; l <= w.Depth(); l++ {
			largest = max(largest, slices.Max(w.W(l).Data), -slices.Min(w.W(l).Data))
		}
		scale := s.scale(o, "weight")
		scale.Add(largest)
		subtitle := joined(" · ", s.say("widest edge: %s", short(largest, 3)), repeat)
		if o.Diverged() {
			subtitle = joined(" · ", s.divergedAt(o), subtitle)
		}
		return diagram(subtitle, func(a *canvas.Area) { s.drawLayers(a, w, data, reach(scale)) })
	})
	d.PanelAspect = 0.75
	if len(d.Panels) == 1 {
		d.Width, d.PanelAspect = 8, 0.55
	}
	d.Legend = []canvas.LegendEntry{{Label: s.say("positive weight"), Pen: edgePen(s.theme, 0.6)}, {Label: s.say("negative weight"), Pen: edgePen(s.theme, -0.6)}}
	d.LegendBelow = true
	return d
}

// diagram is a panel without axes, on which positions go from 0 to 1.
func diagram(subtitle string, draw func(a *canvas.Area)) *canvas.Panel {
	blank := canvas.Axis{Max: 1, Hidden: true}
	return &canvas.Panel{Subtitle: subtitle, X: blank, Y: blank, Frameless: true, Draw: draw}
}

// edgePen draws a weight, given as a share of the largest.
func edgePen(theme canvas.Theme, share float64) canvas.Pen {
	pen := canvas.Pen{Color: theme.DivergingColor(math.Copysign(1, share)), Width: theme.LineWidth * vg.Length(0.15+2.2*math.Abs(share))}
	if theme.Grey {
		if pen.Color = canvas.Ink; share < 0 {
			pen.Dash = 2
		}
	}
	if share == 0 {
		pen.Color = canvas.Rule
	}
	pen.Color = canvas.Translucent(pen.Color, 0.35+0.55*math.Abs(share))
	return pen
}

func (s *scene) drawLayers(a *canvas.Area, w nn.Weights, data *dataset.Data, largest float64) {
	inputs, outputs := make([]string, min(maxNodes, len(data.Features))), []string{diag.Shorten(s.locale.DisplayName(data.LabelName()), 20)}
	for i := range inputs {
		inputs[i] = diag.Shorten(s.columnLabel(data.Features[i]), 20)
	}
	if len(data.Classes) == 2 {
		outputs[0] = "P(" + diag.Shorten(s.className(data, 1), 16) + ")"
	} else if len(data.Classes) > 2 {
		outputs = nil
		for i := range min(maxNodes, len(data.Classes)) {
			outputs = append(outputs, diag.Shorten(s.className(data, i), 20))
		}
	}
	size := a.Box.Size()
	pitch := min((size.Y-1.6*a.FontSize)/vg.Length(min(slices.Max(w.Sizes), maxNodes)), 4.5*a.FontSize)
	style := a.ShrinkToFit(a.SmallStyle(), vg.Point{X: 0.24 * size.X, Y: pitch}, slices.Concat(inputs, outputs)...)
	widest := func(labels []string) (width vg.Length) {
		for _, label := range labels {
			width = max(width, a.TextSize(label, style).X)
		}
		return width + 1.6*a.FontSize
	}
	left := a.Box.Min.X + widest(inputs)
	step := (a.Box.Max.X - widest(outputs) - left) / vg.Length(w.Depth())
	radius := min(0.34*pitch, 0.25*step, a.FontSize)
	shown := func(l int) int { return min(w.Sizes[l], maxNodes) }
	node := func(l, i int) vg.Point {
		return vg.Point{X: left + vg.Length(l)*step, Y: a.Box.Min.Y + size.Y/2 + 0.8*a.FontSize + pitch*(vg.Length(shown(l)-1)/2-vg.Length(i))}
	}
	for l := 1; l <= w.Depth(); l++ {
		W := w.W(l)
		for i := range shown(l) {
			for j := range shown(l - 1) {
				a.Segment(node(l-1, j), node(l, i), edgePen(a.Theme, W.Row(i)[j]/largest))
			}
		}
	}
	for l, units := range w.Sizes {
		for i := range shown(l) {
			corner := vg.Point{X: radius, Y: radius}
			a.Node(vg.Rectangle{Min: node(l, i).Sub(corner), Max: node(l, i).Add(corner)}, radius, canvas.White)
		}
		caption := s.locale.Count(units, cmp.Or(map[int]words.Noun{0: "input", w.Depth(): "output"}[l], "unit"))
		if w.Depth() > 8 {
			caption = fmt.Sprint(units)
		}
		below := a.ShrinkToFit(canvas.Style{Size: style.Size, Color: canvas.Muted, AlignX: 0.5}, vg.Point{X: 0.9 * step, Y: 2 * a.FontSize}, caption)
		a.DrawText(caption, below, vg.Point{X: node(l, 0).X, Y: a.Box.Min.Y})
	}
	style.AlignY = 0.5
	for i, label := range outputs {
		a.DrawText(label, style, node(w.Depth(), i).Add(vg.Point{X: radius + 0.3*a.FontSize}))
	}
	style.AlignX = 1
	for i, label := range inputs {
		a.DrawText(label, style, node(0, i).Sub(vg.Point{X: radius + 0.3*a.FontSize}))
	}
}
