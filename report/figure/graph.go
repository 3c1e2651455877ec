package figure

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/expr"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/report/canvas"
)

var (
	expressionOption = &manifest.Option{Name: "expression", Form: manifest.Prose, Required: true,
		Doc: "With `+ - * / ^`, brackets, the activations, `exp`, `log`, `sqrt`, `abs`, `sin`, `cos`, `floor`, `min` and `max`."}
	valuesOption = &manifest.Option{Name: "values", Doc: "A number for each variable, as in `{x: 1, w: 0.5}`.", Form: manifest.Named,
		Field: run.Field{Kind: run.Real, Range: run.AnyNumber}}
	showOption = manifest.ChoiceOption("show", "How much of the computation to write in.", "gradients", "values", "structure")

	graphKind = &kind{manifest.FigureKind{Name: "graph", Doc: "An expression as a computational graph, with nodes u1, u2, … in order of evaluation, values forward and gradients backward.",
		Options: []*manifest.Option{expressionOption, valuesOption, showOption},
		Check:   func(f *manifest.Figure, _ []*run.Run) *diag.Error { _, err := evaluate(f); return err }}, drawGraph}
)

// MaxGraphNodes is the most that a figure of a graph can show.
const MaxGraphNodes = 100

// A computation is a graph with its numbers, which are nil if the manifest gives no values.
type computation struct {
	*expr.Graph
	values, gradients []float64
}

var (
	nodeName     = regexp.MustCompile(`^u\d+$`)
	variableName = regexp.MustCompile(`[\pL_][\pL\pM\pN_]*`)
)

func evaluate(f *manifest.Figure) (*computation, *diag.Error) {
	text, given := f.Text(expressionOption, ""), map[string]float64{}
	var names []string
	for pair := range slices.Chunk(f.Values(valuesOption), 2) {
		names, given[pair[0].Text] = append(names, pair[0].Text), pair[1].Real
	}
	symbolic := names == nil && f.Text(showOption, "structure") == "structure"
	if symbolic {
		names = variableName.FindAllString(text, -1)
	}
	parsed, err := expr.Parse(text, names)
	if err != nil {
		unparsed := diag.At(f.Errorf(expressionOption, "").Span, err)
		if strings.HasPrefix(unparsed.Message, "unknown name") && !strings.HasPrefix(unparsed.Advice, "did you") {
			unparsed.Hint("give it a number under `values`")
		}
		return nil, unparsed
	}
	c := &computation{Graph: parsed}
	if len(c.Nodes) > MaxGraphNodes {
		return nil, f.Errorf(expressionOption, "the graph has %d nodes; a figure can show %d", len(c.Nodes), MaxGraphNodes)
	}
	values := make([]float64, len(c.Nodes))
	for i, n := range c.Nodes {
		if values[i] = given[n.Name]; n.IsVariable() && nodeName.MatchString(n.Name) {
			return nil, f.Errorf(expressionOption, "%s is the name of a node; choose another for the variable", n.Name)
		}
	}
	if symbolic && slices.ContainsFunc(c.Nodes, func(n expr.Node) bool { return n.IsVariable() }) {
		return c, nil
	}
	c.Forward(values)
	if i := slices.IndexFunc(values, func(x float64) bool { return !kernel.Finite(x) }); i >= 0 {
		return nil, f.Errorf(expressionOption, "%s is not a finite number at these values", c.formula(i))
	}
	c.values, c.gradients = values, c.Backward(values)
	return c, nil
}

// formula is "u1 = x1 × w1", or the name of an input.
func (c *computation) formula(i int) string {
	n := c.Nodes[i]
	if n.Op == nil {
		return minus(n.Name)
	}
	var operands []string
	for _, input := range n.Inputs {
		name := minus(c.Nodes[input].Name)
		if strings.HasPrefix(name, "−") && n.Op.Symbol != n.Op.Name {
			name = "(" + name + ")"
		}
		operands = append(operands, name)
	}
	switch {
	case n.Op.Symbol == n.Op.Name:
		return n.Name + " = " + n.Op.Name + "(" + strings.Join(operands, ", ") + ")"
	case len(operands) == 2:
		return n.Name + " = " + strings.Join(operands, " "+n.Op.Symbol+" ")
	}
	return n.Name + " = " + n.Op.Symbol + operands[0]
}

// texts returns the lines of a node's box: its formula, value and gradient.
func (c *computation) texts(locale words.Locale, i int) (lines [3]string) {
	lines[0] = c.formula(i)
	if c.values != nil && !c.Nodes[i].Constant {
		lines[1], lines[2] = rounded(c.values, i), locale.Say("undefined")
		if kernel.Finite(c.gradients[i]) {
			lines[2] = rounded(c.gradients, i)
		}
	}
	return lines
}

// rounded writes what rounding leaves of a zero, as in 0.5 − 0.6 + 0.1, as "≈ 0". The CSV has every digit.
func rounded(numbers []float64, i int) string {
	if size := math.Abs(numbers[i]); size > 0 && size < 1e-15 && slices.ContainsFunc(numbers, func(x float64) bool { return math.Abs(x) > 0.01 }) {
		return "≈ 0"
	}
	return short(numbers[i], 4)
}

func (c *computation) tabulate(locale words.Locale, d *drawing, numbers *numbers, shown int) {
	numbers.start(nil, "node", "op", "inputs", "value", "gradient")
	d.table = [][]string{[]string{locale.Say("node"), locale.Say("value"), locale.Say("gradient")}[:shown]}
	for _, operations := range []bool{false, true} {
		for i, n := range c.Nodes {
			if n.Constant || (n.Op != nil) != operations {
				continue
			}
			row := []run.Value{run.TextValue(n.Name), run.TextValue("input"), {}, {}, {}}
			if n.Op != nil {
				var inputs []string
				for _, input := range n.Inputs {
					inputs = append(inputs, c.Nodes[input].Name)
				}
				row[1], row[2] = run.TextValue(n.Op.Name), run.TextValue(strings.Join(inputs, " "))
			}
			if c.values != nil {
				if row[3] = run.RealValue(c.values[i]); kernel.Finite(c.gradients[i]) {
					row[4] = run.RealValue(c.gradients[i])
				}
			}
			numbers.add(nil, row...)
			d.table = append(d.table, new(c.texts(locale, i))[:shown])
		}
	}
}

func drawGraph(s *scene) *drawing {
	c, err := evaluate(s.spec)
	if err != nil {
		panic(abandoned{err})
	}
	shown := 3 - slices.Index(showOption.Choices, s.spec.Choice(showOption))
	if c.values == nil {
		shown = 1
	}
	d := &drawing{description: s.say("The computational graph of %s", s.spec.Text(expressionOption, ""))}
	c.tabulate(s.locale, d, &s.numbers, shown)
	plan := layOutGraph(c.Graph)
	d.Panels = []*canvas.Panel{diagram("", func(a *canvas.Area) { c.draw(s.locale, a, plan, shown) })}
	scale := float64(s.theme.FontSize) / 11.5
	d.Columns, d.Width = 1, min(max(4, 1.6*scale*float64(plan.columns)), 36)
	d.PanelAspect = min(scale*(0.3+0.2*float64(shown))*plan.rows/d.Width, 3)
	last := c.Nodes[len(c.Nodes)-1].Name
	switch shown {
	case 2:
		s.note("Each box holds a node and its value.")
	case 3:
		s.note("Each box holds a node, its value (→, computed forward) and the derivative of %s by it (←, computed backward).", last)
	}
	return d
}

func (c *computation) draw(locale words.Locale, a *canvas.Area, plan *graphPlan, shown int) {
	size := a.Box.Size()
	pitch := vg.Point{X: size.X / vg.Length(plan.columns), Y: size.Y / vg.Length(plan.rows)}
	half := vg.Point{X: 0.385 * pitch.X, Y: 0.42 * pitch.Y}
	centre := func(p spot) vg.Point {
		return vg.Point{X: a.Box.Min.X + (vg.Length(p.column)+0.5)*pitch.X, Y: a.Box.Max.Y - (vg.Length(p.row)+0.5)*pitch.Y}
	}
	style, lines := canvas.Style{Size: a.FontSize}.Centred(), make([][3]string, len(c.Nodes))
	for i := range c.Nodes {
		if lines[i] = c.texts(locale, i); shown == 3 && lines[i][1] != "" {
			lines[i][1], lines[i][2] = "→ "+lines[i][1], "← "+lines[i][2]
		}
		style.Bold = true
		style = a.ShrinkToFit(style, vg.Point{X: 1.85 * half.X, Y: 1.9 * half.Y / vg.Length(shown)}, lines[i][:shown]...)
	}
	for _, edge := range plan.edges {
		var points []vg.Point
		for _, p := range edge.through {
			points = append(points, centre(p).Sub(vg.Point{X: half.X}), centre(p).Add(vg.Point{X: half.X}))
		}
		points = points[1 : len(points)-1]
		points[len(points)-1].Y -= vg.Length(edge.port) * half.Y
		a.Arrow(points, min(0.45*a.FontSize, 0.07*pitch.X))
	}
	for i, n := range c.Nodes {
		at, fill := centre(plan.spots[i]), canvas.White
		if n.Op != nil {
			fill = canvas.Mix(canvas.White, canvas.Faint, 0.7)
		}
		a.Node(vg.Rectangle{Min: at.Sub(half), Max: at.Add(half)}, 0.25*min(half.X, half.Y), fill)
		texts := slices.DeleteFunc(lines[i][:shown], func(text string) bool { return text == "" })
		for k, text := range texts {
			if style.Bold, style.Color = k == 0, canvas.Ink; k > 0 && !a.Grey {
				style.Color = a.ClassPen(2-k, 2).Color
			}
			a.DrawText(text, style, at.Add(vg.Point{Y: 1.25 * style.Size * (vg.Length(len(texts)-1)/2 - vg.Length(k))}))
		}
	}
}
