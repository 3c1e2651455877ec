package inside

import (
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot/vg"

	"github.com/sweep/sweep/core/analysis"
	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/nn"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/figure/paint"
	"github.com/sweep/sweep/report/figure/scene"
)

// Network is the kind of figure that shows a network as nodes and edges.
var Network = &scene.Kind{
	FigureKind: manifest.FigureKind{
		Name:    "network",
		Doc:     "The trained network as nodes and edges, with each weight's size as width and its sign as colour.",
		OfRuns:  true,
		Tasks:   run.NetworkTasks,
		Options: scene.WithPanels(scene.ScaleOption),
	},
	Draw: drawNetwork,
}

// maxNodes is how many units of a layer are drawn.
const maxNodes = 12

func drawNetwork(s *scene.Scene) *scene.Drawing {
	d := &scene.Drawing{Description: s.Say("A diagram of the network, with its weights as edges")}
	scales := s.NewScales()
	s.ConfigurationFacets().Draw(&d.Figure, 4, func(f scene.Facet) *canvas.Panel {
		o, repeat := s.MedianRepeat(f.Runs)
		w := s.Result(o).Final
		if slices.Max(w.Sizes) > maxNodes {
			s.Note("Draws the first %d units of a wider layer.", maxNodes)
		}
		if w.BatchNorm {
			s.Note("Batch norm rescales each hidden unit, so only the edges into one unit can be compared.")
		}
		largest := 0.0
		for l := 1; l <= w.Depth(); l++ {
			largest = max(largest, analysis.MaxAbs(w.W(l).Data))
		}
		scale := scales.Of(o, weightValue)
		scale.Add(largest)

		inputs, outputs := nodeLabels(s, s.Data(o))
		p := paint.BlankPanel(func(a *canvas.Area) {
			layout := newNodeLayout(a, w.Sizes, inputs, outputs)
			layout.drawEdges(w, scale.MaxAbs())
			layout.drawNodes(s.Locale)
			layout.drawLabels(inputs, outputs)
		})
		p.Subtitle = scene.JoinTitles(s.Say("widest edge: %s", scene.FormatNumber(largest, 3)), repeat)
		if o.Diverged() {
			p.Subtitle = scene.JoinTitles(s.DivergedAt(o), p.Subtitle)
		}
		return p
	})
	d.PanelAspect = 0.75
	if len(d.Panels) == 1 {
		d.Width = 8
		d.PanelAspect = 0.55
	}
	d.Legend = []canvas.LegendEntry{
		s.Entry("positive weight", edgePen(s.Theme, 0.6)),
		s.Entry("negative weight", edgePen(s.Theme, -0.6)),
	}
	d.LegendBelow = true
	return d
}

// nodeLabels names the inputs and the outputs that are drawn.
func nodeLabels(s *scene.Scene, data *dataset.Data) (inputs, outputs []string) {
	const width = 20
	for _, name := range data.Features[:min(maxNodes, len(data.Features))] {
		inputs = append(inputs, humanize.Truncate(s.ColumnLabel(name), width))
	}
	switch len(data.Classes) {
	case 0:
		outputs = []string{humanize.Truncate(s.Locale.DisplayName(data.LabelName()), width)}
	case 2:
		outputs = []string{"P(" + humanize.Truncate(s.ClassLabel(data, 1), width-4) + ")"}
	default:
		for class := range min(maxNodes, len(data.Classes)) {
			outputs = append(outputs, humanize.Truncate(s.ClassLabel(data, class), width))
		}
	}
	return inputs, outputs
}

// edgePen draws a weight, given as a signed share of the largest.
func edgePen(theme canvas.Theme, share float64) canvas.Pen {
	size := math.Abs(share)
	pen := canvas.Pen{Color: theme.DivergingColor(math.Copysign(1, share)), Width: theme.LineWidth * vg.Length(0.15+2.2*size)}
	if theme.Grey {
		pen.Color = canvas.Ink
		if share < 0 {
			pen.Dash = 2
		}
	}
	if share == 0 {
		pen.Color = canvas.Rule
	}
	pen.Color = canvas.Translucent(pen.Color, 0.35+0.55*size)
	return pen
}

// A nodeLayout places a network's units in a panel, with a column for each layer.
type nodeLayout struct {
	area              *canvas.Area
	sizes             []int
	labelStyle        canvas.Style
	left              vg.Length // of the inputs' centres
	layerGap, unitGap vg.Length
	radius            vg.Length
}

func newNodeLayout(a *canvas.Area, sizes []int, inputs, outputs []string) nodeLayout {
	size := a.Box.Size()
	n := nodeLayout{area: a, sizes: sizes}
	n.unitGap = min((size.Y-1.6*a.FontSize)/vg.Length(min(slices.Max(sizes), maxNodes)), 4.5*a.FontSize)
	n.labelStyle = a.ShrinkToFit(a.SmallStyle(), vg.Point{X: 0.24 * size.X, Y: n.unitGap}, slices.Concat(inputs, outputs)...)
	margin := func(labels []string) vg.Length {
		var widest vg.Length
		for _, label := range labels {
			widest = max(widest, a.TextSize(label, n.labelStyle).X)
		}
		return widest + 1.6*a.FontSize
	}
	n.left = a.Box.Min.X + margin(inputs)
	n.layerGap = (a.Box.Max.X - margin(outputs) - n.left) / vg.Length(n.depth())
	n.radius = min(0.34*n.unitGap, 0.25*n.layerGap, a.FontSize)
	return n
}

func (n nodeLayout) depth() int { return len(n.sizes) - 1 }

// shown is how many units of a layer are drawn.
func (n nodeLayout) shown(layer int) int { return min(n.sizes[layer], maxNodes) }

func (n nodeLayout) centre(layer, unit int) vg.Point {
	a := n.area
	middle := a.Box.Min.Y + a.Box.Size().Y/2 + 0.8*a.FontSize
	return vg.Point{
		X: n.left + vg.Length(layer)*n.layerGap,
		Y: middle + n.unitGap*(vg.Length(n.shown(layer)-1)/2-vg.Length(unit)),
	}
}

func (n nodeLayout) drawEdges(w nn.Weights, largest float64) {
	a := n.area
	for l := 1; l <= n.depth(); l++ {
		W := w.W(l)
		for i := range n.shown(l) {
			for j := range n.shown(l - 1) {
				a.Segment(n.centre(l-1, j), n.centre(l, i), edgePen(a.Theme, W.Row(i)[j]/largest))
			}
		}
	}
}

// drawNodes draws the units, and under each layer says how many it has.
func (n nodeLayout) drawNodes(locale words.Locale) {
	a := n.area
	corner := vg.Point{X: n.radius, Y: n.radius}
	for l, units := range n.sizes {
		for i := range n.shown(l) {
			centre := n.centre(l, i)
			a.Node(vg.Rectangle{Min: centre.Sub(corner), Max: centre.Add(corner)}, n.radius, canvas.White)
		}
		caption := locale.Count(units, "unit")
		switch {
		case n.depth() > 8:
			caption = strconv.Itoa(units)
		case l == 0:
			caption = locale.Count(units, "input")
		case l == n.depth():
			caption = locale.Count(units, "output")
		}
		style := canvas.Style{Size: n.labelStyle.Size, Color: canvas.Muted, AlignX: 0.5}
		style = a.ShrinkToFit(style, vg.Point{X: 0.9 * n.layerGap, Y: 2 * a.FontSize}, caption)
		a.DrawText(caption, style, vg.Point{X: n.centre(l, 0).X, Y: a.Box.Min.Y})
	}
}

func (n nodeLayout) drawLabels(inputs, outputs []string) {
	a := n.area
	gap := vg.Point{X: n.radius + 0.3*a.FontSize}
	style := n.labelStyle
	style.AlignY = 0.5
	for i, label := range outputs {
		a.DrawText(label, style, n.centre(n.depth(), i).Add(gap))
	}
	style.AlignX = 1
	for i, label := range inputs {
		a.DrawText(label, style, n.centre(0, i).Sub(gap))
	}
}
