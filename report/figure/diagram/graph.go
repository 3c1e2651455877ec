package diagram

import (
	"slices"
	"unicode/utf8"

	"gonum.org/v1/plot/vg"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/expr"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/figure/paint"
	"github.com/sweep/sweep/report/figure/scene"
)

var (
	expressionOption = &manifest.Option{
		Name:     "expression",
		Doc:      "With `+ - * / ^`, brackets, the activations, `exp`, `log`, `sqrt`, `abs`, `sin`, `cos`, `floor`, `min` and `max`.",
		Form:     manifest.Prose,
		Required: true,
	}
	valuesOption = &manifest.Option{
		Name:  "values",
		Doc:   "A number for each variable, as in `{x: 1, w: 0.5}`.",
		Form:  manifest.Named,
		Field: run.Field{Kind: run.Real, Range: run.AnyNumber},
	}
	showOption = manifest.ChoiceOption("show", "How much of the computation to write in.",
		"gradients", "values", "structure")
)

// Graph is the kind of figure that shows an expression as a computational graph.
var Graph = &scene.Kind{
	FigureKind: manifest.FigureKind{
		Name:    "graph",
		Doc:     "An expression as a computational graph, with nodes u1, u2, … in order of evaluation, values forward and gradients backward.",
		Options: []*manifest.Option{expressionOption, valuesOption, showOption},
		Check: func(f *manifest.Figure, _ []*run.Run) *diag.Error {
			_, err := evaluate(f)
			return err
		},
	},
	Draw: drawGraph,
}

// linesShown is how many of a node's texts each value of `show` writes: its formula, its value and its gradient.
var linesShown = map[string]int{"structure": 1, "values": 2, "gradients": 3}

func drawGraph(s *scene.Scene) *scene.Drawing {
	c, err := evaluate(s.Spec)
	if err != nil {
		scene.Abort(err)
	}
	c.writeCSV(&s.CSV)
	show := s.Spec.Choice(showOption)
	if c.values == nil {
		show = "structure"
	}
	lines := linesShown[show]

	d := &scene.Drawing{Description: s.Say("The computational graph of %s", s.Spec.Text(expressionOption, ""))}
	header := []string{s.Say("node"), s.Say("value"), s.Say("gradient")}
	d.PageTable = [][]string{header[:lines]}
	for _, i := range c.tableOrder() {
		d.PageTable = append(d.PageTable, c.texts(s.Locale, i)[:lines])
	}

	boxes := make([][]string, len(c.Nodes))
	for i := range boxes {
		texts := c.texts(s.Locale, i)
		if show == "gradients" && texts[1] != "" {
			texts[1] = "→ " + texts[1]
			texts[2] = "← " + c.gradientSum(i) + texts[2]
		}
		boxes[i] = texts[:lines]
	}
	layout := layOutGraph(c.Graph)
	d.Panels = []*canvas.Panel{paint.BlankPanel(func(a *canvas.Area) { drawNodes(a, c.Graph, layout, boxes) })}
	d.Columns = 1
	scale := float64(s.Theme.FontSize) / 11.5
	longest := 0
	for _, text := range slices.Concat(boxes...) {
		longest = max(longest, utf8.RuneCountInString(text))
	}
	inches := min(max(1.6, 0.1*float64(longest)), 2.6) // of a column
	d.Width = min(max(4, inches*scale*float64(layout.columns)), 36)
	d.PanelAspect = min(scale*(0.3+0.2*float64(lines))*layout.rows/d.Width, 3)

	switch show {
	case "values":
		s.Note("Each box holds a node and its value.")
	case "gradients":
		s.Note("Each box holds a node, its value (→, computed forward) and the derivative of %s by it (←, computed backward).",
			c.Nodes[len(c.Nodes)-1].Name)
	}
	return d
}

// drawNodes draws a graph's edges, and each node as a box with its lines of text.
func drawNodes(a *canvas.Area, g *expr.Graph, layout *graphLayout, boxes [][]string) {
	size := a.Box.Size()
	pitch := vg.Point{X: size.X / vg.Length(layout.columns), Y: size.Y / vg.Length(layout.rows)}
	half := vg.Point{X: 0.385 * pitch.X, Y: 0.42 * pitch.Y} // of a box
	centre := func(p position) vg.Point {
		return vg.Point{
			X: a.Box.Min.X + (vg.Length(p.column)+0.5)*pitch.X,
			Y: a.Box.Max.Y - (vg.Length(p.row)+0.5)*pitch.Y,
		}
	}

	for _, e := range layout.edges {
		var points []vg.Point
		for _, p := range e.path {
			points = append(points, centre(p).Sub(vg.Point{X: half.X}), centre(p).Add(vg.Point{X: half.X}))
		}
		points = points[1 : len(points)-1] // from the right of the first box to the left of the last
		points[len(points)-1].Y -= vg.Length(e.port) * half.Y
		a.Arrow(points, min(0.45*a.FontSize, 0.07*pitch.X))
	}

	style := canvas.Style{Size: a.FontSize, Bold: true}.Centred()
	for _, lines := range boxes {
		style = a.ShrinkToFit(style, vg.Point{X: 1.85 * half.X, Y: 1.9 * half.Y / vg.Length(len(lines))}, lines...)
	}
	for i, n := range g.Nodes {
		at := centre(layout.nodes[i])
		fill := canvas.White
		if n.Op != nil {
			fill = canvas.Mix(canvas.White, canvas.Faint, 0.7)
		}
		box := half
		if n.Constant { // it has one line of text
			box.Y = min(half.Y, style.Size)
		}
		a.Node(vg.Rectangle{Min: at.Sub(box), Max: at.Add(box)}, 0.25*min(half.X, half.Y), fill)
		lines := lists.Filter(boxes[i], func(text string) bool { return text != "" })
		for k, text := range lines {
			style.Bold = k == 0
			style.Color = canvas.Ink
			if k > 0 && !a.Grey {
				style.Color = a.ClassPen(2-k, 2).Color
			}
			rise := 1.25 * style.Size * (vg.Length(len(lines)-1)/2 - vg.Length(k))
			a.DrawText(text, style, at.Add(vg.Point{Y: rise}))
		}
	}
}
