package figure_test

// The kinds that draw a formula.

import (
	"math"
	"slices"
	"testing"

	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/canvas/canvastest"
)

func testActivations(t *testing.T) {
	_, r := trainAndRecord(t, "figures: [{kind: activations, functions: [sigmoid, tanh, relu]}]")
	values, slopes := panelTitled(t, r, "function"), panelTitled(t, r, "derivative")
	for name, g := range map[string]func(float64) float64{
		"sigmoid": sigmoid,
		"tanh":    math.Tanh,
		"relu":    func(z float64) float64 { return max(z, 0) },
	} {
		const h = 1e-5
		pen := legendEntry(t, r, name).Pen
		wantCurve(t, values, pen, g)
		wantCurve(t, slopes, pen, func(z float64) float64 { return (g(z+h) - g(z-h)) / (2 * h) })
	}
}

func testGraph(t *testing.T) {
	_, r := trainAndRecord(t, "figures: [{kind: graph, expression: sigmoid(w*x + b), values: {w: 2, x: 0.7, b: -0.5}}]")
	p := r.Panels[0]
	output := sigmoid(2*0.7 - 0.5)
	slope := output * (1 - output)
	nodes := map[string]struct {
		value, gradient float64
		inputs          []string
	}{
		"w":                {value: 2, gradient: 0.7 * slope},
		"x":                {value: 0.7, gradient: 2 * slope},
		"b":                {value: -0.5, gradient: slope},
		"u1 = w × x":       {value: 1.4, gradient: slope, inputs: []string{"w", "x"}},
		"u2 = u1 + b":      {value: 0.9, gradient: slope, inputs: []string{"b", "u1 = w × x"}},
		"u3 = sigmoid(u2)": {value: output, gradient: 1, inputs: []string{"u2 = u1 + b"}},
	}
	// linesAt returns the lines of text in the box at a point, from the top.
	linesAt := func(at point) (lines []string) {
		for _, box := range p.Fills {
			for _, text := range p.Texts {
				if box.Contains(at) && box.Contains(text.At) {
					lines = append(lines, text.Text)
				}
			}
		}
		return lines
	}
	inputs := map[string][]string{}
	for _, arrow := range p.Lines {
		from, to := arrow.Points[0], arrow.Points[len(arrow.Points)-1]
		if arrow.Color != canvas.Ink { // the outline of a box
			from.X -= 0.02
			to.X += 0.04 // past the arrow's head
			inputs[linesAt(to)[0]] = append(inputs[linesAt(to)[0]], linesAt(from)[0])
		}
	}
	for name, want := range nodes {
		i := slices.IndexFunc(p.Texts, func(text canvastest.Text) bool { return text.Text == name })
		if i < 0 {
			t.Fatalf("there is no node %q in\n%s", name, r.Text())
		}
		lines := linesAt(p.Texts[i].At)
		wantText(t, lines[1], "→")
		wantNumber(t, lines[1], want.value)
		wantText(t, lines[2], "←")
		wantNumber(t, lines[2], want.gradient)
		if slices.Sort(inputs[name]); !slices.Equal(inputs[name], want.inputs) {
			t.Errorf("the arrows into %s come from %q", name, inputs[name])
		}
	}
}

func testLandscape(t *testing.T) {
	_, r := trainAndRecord(t, "base: {objective: (4*x^2 + y^2)/2, start: {x: 3, y: 2.5}, iterations: 9}\n"+
		"sweep: {learning_rate: [0.1, 0.4]}\nfigures: [landscape]")
	p := r.Panels[0]
	wantAxisLabels(t, p, "x", "y")
	for label, rate := range map[string]float64{"0.1": 0.1, "0.4": 0.4} {
		path := []point{{X: 3, Y: 2.5}}
		for i := range 9 {
			path = append(path, point{X: path[i].X * (1 - 4*rate), Y: path[i].Y * (1 - rate)})
		}
		pen := legendEntry(t, r, label).Pen
		wantLine(t, p, pen, path)
		wantDots(t, p, canvas.Pen{Color: pen.Color, Marker: legendEntry(t, r, "end").Pen.Marker}, path[9:])
		if starts := dotsOf(p, legendEntry(t, r, "start").Pen); !samePoints(p, starts, path[:1]) {
			t.Errorf("the paths start at %v", starts)
		}
	}

	cost := func(at point) float64 { return (4*at.X*at.X + at.Y*at.Y) / 2 }
	var levels []float64
	for _, contour := range linesOf(t, p, canvas.Pen{Color: canvas.Rule}) {
		costs := lists.Map(contour.Points, cost)
		levels = append(levels, mean(costs))
		if slices.Max(costs)-slices.Min(costs) > 0.01 { // the grid is interpolated
			t.Errorf("a contour has costs from %g to %g", slices.Min(costs), slices.Max(costs))
		}
	}
	if len(p.Texts) < 5 {
		t.Errorf("only %d contours have a label", len(p.Texts))
	}
	for _, label := range p.Texts {
		distances := lists.Map(levels, func(level float64) float64 { return math.Abs(level - cost(label.At)) })
		wantNumber(t, label.Text, levels[slices.Index(distances, slices.Min(distances))])
	}
}
