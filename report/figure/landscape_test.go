package figure_test

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sweep/sweep/internal/testkit"
	"github.com/sweep/sweep/report/figure"
)

func reals(p *figure.Picture, name string) (values []float64) {
	for _, cell := range column(p, name) {
		values = append(values, testkit.Must(strconv.ParseFloat(cell, 64)))
	}
	return values
}

func TestAPathIsTheDescentOfItsFormula(t *testing.T) {
	p := only(t, "base: {objective: (20*x^2 + y^2)/2, start: {x: 3, y: 2.5}, learning_rate: 0.09, iterations: 20}\nfigures: [{kind: landscape, x: y, dpi: 20}]")
	across, up, costs := reals(p, "x"), reals(p, "y"), reals(p, "cost")
	if len(costs) != 21 || p.Note != "" {
		t.Fatalf("%d steps, and the note %q", len(costs), p.Note)
	}
	for step := range costs {
		x, y := 3*math.Pow(1-20*0.09, float64(step)), 2.5*math.Pow(1-0.09, float64(step))
		if math.Abs(up[step]-x)+math.Abs(across[step]-y)+math.Abs(costs[step]-(20*x*x+y*y)/2) > 1e-11 {
			t.Errorf("step %d is at (%g, %g), with the cost %g", step, across[step], up[step], costs[step])
		}
	}
}

// The contours are of the function that training descends, whatever goes into it.
func TestALandscapeHasTheRunsOwnCost(t *testing.T) {
	for _, settings := range []string{"l1: 1, l2: 2", "batch_norm: true, batch_size: 8", "loss: mse", "class_weight: balanced, val_fraction: 0.3", "formula: x^2"} {
		e := testkit.Train(t, "base: {samples: 31, iterations: 9, "+settings+"}\nfigures: [{kind: landscape, dpi: 20}, {kind: curves, dpi: 20}]")
		got, want := column(render(t, e, e.Figures[0]), "cost"), column(render(t, e, e.Figures[1]), "median")
		if len(got) != 10 || !sameCell(got[0], want[0]) || !sameCell(got[9], want[len(want)-1]) {
			t.Errorf("%s: got %v, want %v", settings, got, want)
		}
	}
}

func TestALongPathStillZigzags(t *testing.T) {
	p := only(t, "base: {objective: x^2, start: {x: 1}, learning_rate: 1, iterations: 9000}\nfigures: [{kind: landscape, dpi: 20}]")
	xs := reals(p, "x")
	if late := xs[len(xs)-10:]; len(xs) > 2500 || slices.Min(late) != -1 || slices.Max(late) != 1 || !strings.Contains(p.Note, "skips") {
		t.Errorf("%d steps end with %v, under the note %q", len(xs), late, p.Note)
	}
}

func TestALandscapeSaysWhatItHolds(t *testing.T) {
	const line = "base: {formula: 2*x, hidden: 0, iterations: 5, samples: 20}\n"
	for _, c := range []struct {
		manifest, options, note string
		want                    bool
	}{
		{line + "sweep: {optimizer: [gd, adam], data_seed: [1, 2, 3]}", "", "different cost", false},
		{line + "sweep: {l2: [0, 5]}", ", color: l2", "different cost", true},
		{line + "cases: {a: {}, b: {data_seed: 7}}", "", "different cost", true},
		{line, "", "fixed", false},
		{"base: {iterations: 5}", "", "fixed", true},
		{line, ", xlim: [0, 100], ylim: [0, 1]", "different scales", true},
		{line, ", xlim: [-1, 1]", "different scales", false},
	} {
		if note := only(t, c.manifest+"\nfigures: [{kind: landscape, dpi: 20"+c.options+"}]").Note; strings.Contains(note, c.note) != c.want {
			t.Errorf("%s%s\nhas the note %q", c.manifest, c.options, note)
		}
	}
}

func TestAwkwardObjectivesAreDrawn(t *testing.T) {
	e := testkit.Train(t, `
formats: svg
base: {start: {x: 1, y: 1}, iterations: 400, learning_rate: 0.1}
cases:
  undefined: {objective: sqrt(x) + log(y)}
  flat: {objective: 0*x*y}
  diverges: {objective: x^4 + y^4, learning_rate: 9}
  unbounded: {objective: x^2 - 20*y^2}
  huge: {objective: x + y, start: {x: 1e300, y: -1e300}}
  still: {objective: x*y*z, start: {x: 0, y: 0, z: 0}}
  alone: {objective: exp(x^2), start: {x: 3}}
figures: [{kind: landscape, dpi: 20}]`)
	p := render(t, e, e.Figures[0])
	if text := string(file(p, ".svg")) + string(file(p, ".csv")); strings.Contains(text, "NaN") || strings.Contains(text, "Inf") || len(slices.Compact(column(p, "case"))) != 7 {
		t.Error("a case is missing, or a number is not finite")
	}
}

func TestWhatCannotBeDrawnIsRefusedBeforeTraining(t *testing.T) {
	const bowl = "base: {objective: x^2, start: {x: 1}}\n"
	for text, want := range map[string]string{
		"figures: [{kind: landscape, x: 'W1[5,1]'}]":                 "W1[4,2], b1[4], W2[1,4]",
		"figures: [{kind: landscape, x: 'W1[1,3]'}]":                 "no parameter",
		"figures: [{kind: landscape, x: 'b1[0]'}]":                   "no parameter",
		"figures: [{kind: landscape, x: 'b1[1]', y: 'B1[ 1 ]'}]":     "the same parameter",
		bowl + "figures: [{kind: landscape, y: x}]":                  "one variable",
		bowl + "figures: [layers]":                                   "not an `objective`",
		"figures: [{kind: embedding, layer: [1, 2]}]":                "hidden layer 2",
		"figures: [examples]":                                        "2 inputs",
		"figures: [{kind: weights, shape: [2, 2]}]":                  "4 pixels",
		"base: {formula: x}\nfigures: [roc]":                         "needs a classifier",
		"base: {dataset: spiral}\nfigures: [{kind: roc, color: l2}]": "tell the classes apart",
		"figures: [{kind: scatter, y: val_acc}]":                     "validation set",
		"figures: [{kind: scatter, y: activation, log_y: true}]":     "cannot be logarithmic",
		"figures: [{kind: parallel, color: status}]":                 "is a word",
	} {
		if !strings.HasPrefix(text, "base") {
			text = "base: {}\n" + text
		}
		if _, err := testkit.Loader().Parse("test.yaml", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestALargeLandscapeSaysThatItsRowsAreASample(t *testing.T) {
	e := testkit.Train(t, "base: {samples: 20000, hidden: 64, iterations: 20}\nfigures: [{kind: landscape, dpi: 20}, {kind: curves, dpi: 20}]")
	p := render(t, e, e.Figures[0])
	if !strings.Contains(p.Note, "19,455 of the 20,000 training rows") || strings.Join(column(p, "cost"), "") != "" {
		t.Errorf("the note is %q, and the costs are %v", p.Note, column(p, "cost"))
	}
	heights, costs := reals(p, "cost_in_plane"), reals(render(t, e, e.Figures[1]), "median")
	if got, want := heights[len(heights)-1], costs[len(costs)-1]; got == want || math.Abs(got-want) > 0.01*want { // many times the error of the mean
		t.Errorf("the path ends at %g, and the run at %g", got, want)
	}
}
