package figure_test

import (
	"fmt"
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/internal/testkit"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/canvas/canvastest"
	"github.com/sweep/sweep/report/canvas/typeset"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure"
)

// The weights say class 1 wherever x2 > 0, so the top must be blue and the bottom red.
func TestFieldIsTheRightWayUp(t *testing.T) {
	t.Parallel()
	weights := filepath.Join(t.TempDir(), "w.json")
	testkit.Must(0, os.WriteFile(weights, []byte(`{"W1": [[0, 9]], "b1": [0]}`), 0o666))
	e := testkit.Train(t, fmt.Sprintf("base: {hidden: 0, iterations: 0, init: %q}\n", weights)+
		"figures: [{kind: boundaries, points: none, dpi: 50}]")
	picture := decode(file(render(t, e, e.Figures[0]), ".png"))
	size := picture.Rect.Size()
	top, bottom := picture.RGBAAt(size.X/2, size.Y/4), picture.RGBAAt(size.X/2, 2*size.Y/3)
	if top.B <= top.R || bottom.R <= bottom.B {
		t.Error("the classes are on the wrong sides")
	}
}

// hasColor reports whether any line or dot of a panel has a colour.
func hasColor(p *panel, c color.NRGBA) bool {
	return slices.ContainsFunc(p.Lines, func(line canvastest.Line) bool { return line.Color == c }) ||
		slices.ContainsFunc(p.Dots, func(dot canvastest.Dot) bool { return dot.Color == c })
}

func TestAValueKeepsItsColour(t *testing.T) {
	t.Parallel()
	e := testkit.Train(t, `
base: {iterations: 100}
sweep: {hidden: [2, 3, 4]}
figures: [{kind: curves, where: {hidden: [3, 4]}}, {name: alone, kind: curves, where: {hidden: 4}}]`)
	theme := canvas.NewTheme("report", nil)
	for _, spec := range e.Figures {
		p := record(t, e, spec).Panels[0]
		hasTwo, hasFour := hasColor(p, theme.OrderedPen(0, 3).Color), hasColor(p, theme.OrderedPen(2, 3).Color)
		if hasTwo || !hasFour {
			t.Errorf("%s: the colour of 2 units is there: %v; that of 4 units: %v", spec.Name, hasTwo, hasFour)
		}
	}
}

func TestGraphOfTheLecture(t *testing.T) {
	t.Parallel()
	p := textOf(t, `figures: [{kind: graph, expression: "sigmoid((x1*w1 + x2*w2 + b)*w3 + x3)",
  values: {x1: 1, x2: 2, x3: 0.5, w1: 0.5, w2: -0.3, w3: 2, b: 0.1}}]`)
	rounded := func(cell string) string {
		if x, err := strconv.ParseFloat(cell, 64); err == nil {
			return fmt.Sprintf("%.4f", x)
		}
		return cell
	}
	got := lists.Map(csvRows(file(p, ".csv")), func(row []string) string { return strings.Join(lists.Map(row, rounded), ",") })
	for _, want := range []string{
		"node,op,inputs,value,gradient",
		"w2,input,,-0.3000,0.9400",
		"u1,multiply,x1 w1,0.5000,0.4700",
		"u7,sigmoid,u6,0.6225,1.0000",
	} {
		if !slices.Contains(got, want) || len(got) != 15 {
			t.Errorf("%q lacks %q", got, want)
		}
	}
}

func TestActivationTableTellsTheGELUsApart(t *testing.T) {
	t.Parallel()
	rows := textOf(t, "figures: [{kind: activations, functions: [gelu, gelu_tanh]}]").Table
	wantText(t, fmt.Sprint(rows[1]), "[gelu −0.0455 −0.1587 −0.1543 0.0000 0.3457 0.8413 1.9545]")
	wantText(t, fmt.Sprint(rows[3]), "[gelu_tanh −0.0454 −0.1588 −0.1543 0.0000 0.3457 0.8412 1.9546]")
}

func TestCurveNumbersAreMediansOverRepeats(t *testing.T) {
	t.Parallel()
	e := trainForText(t, "base: {iterations: 100}\nsweep: {seed: [1, 2, 3]}\nfigures: [curves]")
	costs := lists.Map(e.Outcomes, func(o experiment.Outcome) float64 { return o.Get(run.Cost) })
	got := string(file(render(t, e, e.Figures[0]), ".csv"))
	want := fmt.Sprintf("cost,100,3,%v,%v,%v,0,0\n", median(costs), slices.Min(costs), slices.Max(costs))
	if !strings.HasSuffix(got, want) {
		t.Errorf("got %s, want it to end with %s", got, want)
	}
}

func TestDefaultFiguresFitTheSweep(t *testing.T) {
	t.Parallel()
	check := func(text, want string) {
		var names []string
		e := trainForText(t, text)
		for _, spec := range figure.For(e) {
			names = append(names, render(t, e, spec).Name)
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
	check("base: {iterations: 1}", "cost boundaries")
	check("base: {iterations: 1}\nsweep: {seed: [1, 2]}", "cost boundaries accuracy")
	check("base: {iterations: 1}\nsweep: {hidden: [1, 2], l2: [0, 1]}", "cost boundaries accuracy heatmap")
	check("base: {iterations: 1, formula: x}\nsweep: {hidden: [1, 2]}", "cost fit rmse")
	check("base: {iterations: 1, formula: x1 + x3, folds: 2}", "cost predictions rmse")
	check("base: {iterations: 9, objective: x^2, start: {x: 1}, schedule: cosine}", "cost schedule landscape")
	check("base: {iterations: 1, batch_norm: true}", "cost boundaries flow")
	check("base: {iterations: 1}\ncases: {a: {}, b: {formula: x}, c: {objective: x^2, start: {x: 1}}}", "cost final_cost")
	check("base: {iterations: 1, gradient_check: true, features: x1}", "cost confusion gradient_check")
}

func TestAPanicWhileDrawingIsAnError(t *testing.T) {
	t.Parallel()
	e := testkit.Train(t, "base: {iterations: 1}\nfigures: [boundaries]")
	e.Runs[0].Features = "x1" // after the check, so that there is no plane
	_, err := figure.Render(t.Context(), e, e.Figures[0], canvas.NewTheme("report", new(typeset.Fonts)))
	if err == nil || !strings.Contains(err.Error(), "internal error") {
		t.Errorf("got %v", err)
	}
}
