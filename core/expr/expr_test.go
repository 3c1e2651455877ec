package expr

import (
	"math"
	"strings"
	"testing"
)

var variables = map[string]float64{"x": 3, "y": -0.5, "x1": 2, "petal width (cm)": 4, "长度": 5}

func parse(t *testing.T, text string) (*Graph, []float64) {
	t.Helper()
	g, err := Parse(text, []string{"x", "y", "x1", "petal width (cm)", "长度"})
	if err != nil {
		t.Fatal(err)
	}
	values := make([]float64, len(g.Nodes))
	for i, n := range g.Nodes {
		values[i] = variables[n.Name]
	}
	return g, values
}

func TestPrecedence(t *testing.T) {
	for text, want := range map[string]float64{
		"-x^2": -9, "2*x^2": 18, "2^x1^x": 256, "x1^-1": 0.5, "(-x)^2": 9, "-2^2": -4, "x - -1": 4, "x**2": 9, "--2": 2,
		"x-1-1": 1, "12/x/2": 2, "1+x*x1": 7, "1e1 × .5 − x": 2, "petal width (cm)^2 + 长度": 21, "ReLU(y) + abs(y)": 0.5,
	} {
		g, values := parse(t, text)
		if g.Forward(values) != want {
			t.Errorf("%s = %g, want %g", text, g.Forward(values), want)
		}
	}
}

// A step of 1e-6 leaves an error near 1e-10 from rounding and 1e-12 from curvature, at these sizes.
func TestGradientsMatchDifferences(t *testing.T) {
	texts := []string{"x*x + x", "x/y - -x", "x^y * y^2", "x^x"}
	for _, f := range functions {
		if f.isMinOrMax() {
			texts = append(texts, f.Name+"(x/4, y) * y", f.Name+"(x, 2*x, 3*y)")
		} else {
			texts = append(texts, f.Name+"(x/4) * y")
		}
	}
	for _, text := range texts {
		g, values := parse(t, text)
		g.Forward(values)
		for i, gradient := range g.Backward(values) {
			if !g.Nodes[i].IsVariable() {
				continue
			}
			at := func(delta float64) float64 {
				values[i] = variables[g.Nodes[i].Name] + delta
				return g.Forward(values)
			}
			if want := (at(1e-6) - at(-1e-6)) / 2e-6; !(math.Abs(gradient-want) < 1e-7) {
				t.Errorf("%s: gradient of %s = %g, want %g", text, g.Nodes[i].Name, gradient, want)
			}
			at(0)
		}
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"2x": "write products in full", "x +": "ends where", "(x": "closing bracket", "sine(x)": `did you mean "sin"`,
		"xx": `unknown name "xx"`, "": "ends where", strings.Repeat("(", 3000): "longer than",
	} {
		if _, err := Parse(text, []string{"x"}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %q", text, err, want)
		}
	}
}
