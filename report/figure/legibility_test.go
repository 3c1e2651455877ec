package figure_test

// This file tests the defaults that keep one run, line, band or class from hiding the others.

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"

	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/internal/testkit"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/canvas/canvastest"
)

// parabola descends x², which shrinks at a rate under 1, grows at one over 1, and overflows at 1e9.
const parabola = "base: {objective: x^2, start: {x: 1}, optimizer: gd, iterations: 60, record_every: 1}\n"

func TestAFailedRunLeavesTheAxisToTheOthers(t *testing.T) {
	t.Parallel()
	r := drawingOf(t, parabola+"sweep: {learning_rate: [0.01, 1.1, 1e9]}\nfigures: [curves]")
	p := r.Panels[0]
	if p.Y.Max > 2 {
		t.Errorf("the axis reaches %g, for a good run that starts at 1", p.Y.Max)
	}
	exit := legendEntry(t, r, "off the scale").Pen
	exit.Color = legendEntry(t, r, "1.1").Pen.Color
	if at := dotsOf(p, exit); len(at) != 1 || at[0].X > 2 {
		t.Errorf("the unstable run leaves at %v", at)
	}

	for _, text := range []string{
		"sweep: {learning_rate: [1.1]}\nfigures: [curves]",
		"sweep: {learning_rate: [0.01, 1.1]}\nfigures: [{kind: curves, columns: learning_rate}]",
	} {
		if top := drawingOf(t, parabola+text).Panels[0].Y.Max; top < 1e9 {
			t.Errorf("%s: a run that has a panel to itself is cut at %g", text, top)
		}
	}
}

func TestARateFinderShowsTheFallAndNotTheExplosion(t *testing.T) {
	t.Parallel()
	text := strings.Replace(parabola, "optimizer: gd", "optimizer: gd, learning_rate: 1e-3, schedule: 10^(5*progress)", 1)
	if top := drawingOf(t, text+"figures: [{kind: curves, x: learning_rate, log_y: false}]").Panels[0].Y.Max; top > 2 {
		t.Errorf("the axis reaches %g, for a cost that starts at 1", top)
	}
}

func widestLine(t *testing.T, p *panel, pen canvas.Pen) vg.Length {
	return slices.Max(lists.Map(linesOf(t, p, pen), func(l canvastest.Line) vg.Length { return l.Width }))
}

func TestALineUnderAnotherShowsOnBothSides(t *testing.T) {
	t.Parallel()
	triplets := parabola + "cases: {one: {learning_rate: 0.01}, two: {learning_rate: 0.01001}," +
		" three: {learning_rate: 0.01002}, apart: {learning_rate: 0.003}}\nfigures: [curves]"
	for text, fromTheTop := range map[string][]string{
		triplets: {"one", "two", "three"},
		"figures: [{kind: activations, functions: [relu, leaky_relu]}]": {"relu", "leaky"},
	} {
		r := drawingOf(t, text)
		p := r.Panels[0]
		widths := lists.Map(fromTheTop, func(name string) vg.Length { return widestLine(t, p, legendEntry(t, r, name).Pen) })
		for i := 1; i < len(widths); i++ {
			if widths[i] < widths[i-1]+widths[0] || p.Dots != nil {
				t.Errorf("%q have the widths %v, and %d dots", fromTheTop, widths, len(p.Dots))
			}
		}
		if text == triplets && widestLine(t, p, legendEntry(t, r, "apart").Pen) != widths[0] {
			t.Error("a line that nothing covers is wider too")
		}
	}
}

func TestBandsThatWouldPileUpBecomeBars(t *testing.T) {
	t.Parallel()
	for rates, wantBands := range map[string]int{"1, 1.1": 2, "1, 1.1, 1.2": 0} {
		r := drawingOf(t, "base: {iterations: 40, samples: 40, init_scale: 1}\n"+
			"sweep: {learning_rate: ["+rates+"], seed: [1, 2, 3]}\nfigures: [curves]")
		p := r.Panels[0]
		bars := lists.Filter(p.Lines, func(l canvastest.Line) bool { return l.Points[0].X == l.Points[1].X })
		if len(p.Fills) != wantBands || (bars != nil) != (wantBands == 0) {
			t.Errorf("rates %s: there are %d bands and %d bars", rates, len(p.Fills), len(bars))
		}
	}
}

func TestDivergenceIsCountedInItsOwnPanel(t *testing.T) {
	t.Parallel()
	r := drawingOf(t, "base: {formula: x, samples: 20, optimizer: gd, activation: linear, iterations: 60}\n"+
		"sweep: {hidden: [2, 3], learning_rate: [0.01, 1e3], seed: [1, 2]}\n"+
		"figures: [{kind: curves, color: hidden, columns: learning_rate}]")
	wantText(t, r.Panels[1].Subtitle, "2 units (2 of 2 diverged)")
	if elsewhere := fmt.Sprint(r.Panels[0].Subtitle, r.Figure.Legend); strings.Contains(elsewhere, " of ") {
		t.Errorf("a count stands where none diverged: %s", elsewhere)
	}
}

func TestPanelsThatAreComparedShowTheSameData(t *testing.T) {
	t.Parallel()
	e, r := trainAndRecord(t, "base: {dataset: moons, noise: 0.3, samples: 20, iterations: 100, init_scale: 1}\n"+
		"sweep: {hidden: [0, 2, 8, 20], data_seed: {from: 1, to: 7}}\nfigures: [boundaries]")
	ownSeeds := map[int64]bool{}
	for _, repeats := range e.Outcomes.GroupBy(e.Varying...) {
		ownSeeds[int64(repeats.MedianRepeat().DataSpec().Seed)] = true
	}
	if len(ownSeeds) == 1 {
		t.Fatal("the median repeats agree anyway")
	}
	seed := regexp.MustCompile(`seed \d`)
	for _, p := range r.Panels {
		if name := seed.FindString(p.Subtitle); name == "" || name != seed.FindString(r.Panels[0].Subtitle) {
			t.Errorf("%q stands beside %q", p.Subtitle, r.Panels[0].Subtitle)
		}
	}
}

func TestARareClassIsDrawnWholeAndOnTop(t *testing.T) {
	t.Parallel()
	file := testkit.DataFile(t, "u,v,kind", 5000, func(i int, random *rand.Rand) string {
		return fmt.Sprintf("%.4f,%.4f,%s", random.Float64(), random.Float64(), map[bool]string{true: "rare", false: "usual"}[i%100 == 0])
	})
	e, r := trainAndRecord(t, "base: {"+file+", label: kind, iterations: 0}\nfigures: [data]")
	rare := lists.Filter(modelAt(t, e, e.Outcomes[0], 0).train, func(row example) bool { return row.y == 0 })
	dots := r.Panels[0].Dots
	color := legendEntry(t, r, "rare").Pen.Color
	for _, dot := range dots[len(dots)-len(rare):] {
		if dot.Color != color || dot.Radius <= dots[0].Radius {
			t.Fatalf("among the top %d dots is %+v", len(rare), dot)
		}
	}
}

func TestANodeThatIsUsedTwiceShowsBothTerms(t *testing.T) {
	t.Parallel()
	wantText(t, drawingOf(t, "figures: [{kind: graph, expression: x^2 + 3*x*y, values: {x: 2, y: -1}}]").Text(), "← 4 − 3 = 1\n", "← 6\n")
}

func TestABriefSpikeDoesNotSetTheAxis(t *testing.T) {
	t.Parallel()
	// One large step makes the cost nine times higher, and the next undoes it.
	const spike = "schedule: '1 + 199*max(0, 1 - abs(step - 5)) + 35*max(0, 1 - abs(step - 6))'"
	cases := "cases: {steady: {learning_rate: 0.02}, spike: {learning_rate: 0.01, " + spike + "}}\n"
	if top := drawingOf(t, parabola+cases+"figures: [curves]").Panels[0].Y.Max; top > 2 {
		t.Errorf("the axis reaches %g", top)
	}
	if top := drawingOf(t, parabola+cases+"figures: [{kind: curves, where: {case: spike}}]").Panels[0].Y.Max; top < 7 {
		t.Errorf("the spike of a lone line is cut at %g", top)
	}
}

func TestASmallLogarithmicAxisHasTwoTicks(t *testing.T) {
	t.Parallel()
	r := drawingOf(t, parabola+"figures: [{kind: curves, ylim: [2e-9, 5e4], log_y: true, size: [3, 1], footnote: false}]")
	wantText(t, r.Text(), "10⁻⁵")
}
