package figure_test

// This file tests the small signs by which a reader tells what a figure shows.

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/internal/testkit"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/canvas/canvastest"
)

const sumOfSquares = "base: {objective: x^2 + y^2, start: {x: 1, y: 0.5}, optimizer: gd, iterations: 60, record_every: 1}\n"

func crossesOf(p *panel) []canvastest.Dot {
	return lists.Filter(p.Dots, func(dot canvastest.Dot) bool { return dot.Marker == canvas.Cross })
}

func TestASummaryMarksWhereRunsDiverged(t *testing.T) {
	t.Parallel()
	r := drawingOf(t, sumOfSquares+"sweep: {learning_rate: [0.01, 0.1, 1e9]}\nfigures: [{kind: summary, y: cost}]")
	p := r.Panels[0]
	crosses := crossesOf(p)
	if len(crosses) != 1 || p.X.Position(crosses[0].At.X) < 0.7 {
		t.Errorf("the crosses are %v", crosses)
	}
	wantText(t, r.Text(), "diverged")
}

func TestSingleRunsOnLinesLieOnTheirTicks(t *testing.T) {
	t.Parallel()
	r := drawingOf(t, "base: {iterations: 3}\nsweep: {hidden: [1, 2, 3, 5, 50], init: [he, xavier, zeros]}\n"+
		"figures: [{kind: summary, x: hidden, color: init, y: cost}]")
	for _, dot := range r.Panels[0].Dots {
		if math.Abs(dot.At.X-math.Round(dot.At.X)) > 1e-6 {
			t.Errorf("a run is drawn at %g", dot.At.X)
		}
	}
}

func TestOnlyACoveredLayerLineHasLargerDots(t *testing.T) {
	t.Parallel()
	for sweep, want := range map[string]int{"init_scale: [0.01, 1]": 1, "learning_rate: [1e-9, 1e-8]": 2} {
		r := drawingOf(t, "base: {hidden: [4, 4, 4], iterations: 1}\nsweep: {"+sweep+"}\nfigures: [layers]")
		radii := map[float64]bool{}
		for _, dot := range r.Panels[0].Dots {
			radii[float64(dot.Radius)] = true
		}
		if len(radii) != want {
			t.Errorf("with %s the dots have the radii %v", sweep, radii)
		}
	}
}

func TestAGraphHasArrowsOnlyBesideGradients(t *testing.T) {
	t.Parallel()
	for show, want := range map[string]bool{"values": false, "gradients": true} {
		r := drawingOf(t, "figures: [{kind: graph, expression: a*b, values: {a: 2, b: 3}, show: "+show+"}]")
		if strings.Contains(r.Text(), "→ 6") != want {
			t.Errorf("with %s the graph says %q", show, r.Text())
		}
	}
}

func TestAPathThatRunsAwayEndsWhereItLeavesThePanel(t *testing.T) {
	t.Parallel()
	r := drawingOf(t, sumOfSquares+"sweep: {learning_rate: [1.1]}\nfigures: [{kind: landscape, xlim: [-3, 3], ylim: [-3, 3]}]")
	p := r.Panels[0]
	crosses := crossesOf(p)
	// x is (−1.2)ⁿ, so the seventh step goes from 2.99 to −3.58.
	if len(crosses) != 1 || !near(p, crosses[0].At, point{X: -3, Y: -1.5}) {
		t.Errorf("the path ends at %v", crosses)
	}
	if !slices.ContainsFunc(pointsOf(p), func(at point) bool { return near(p, at, point{X: 2.985984, Y: 1.492992}) }) {
		t.Error("the path lacks its last point inside the panel")
	}
}

func TestAMapOfAgreementSaysWhenItLeavesRepeatsOut(t *testing.T) {
	t.Parallel()
	for last, want := range map[string]string{"4": "4 repeats", "40": "30 of 40 repeats"} {
		r := drawingOf(t, "base: {iterations: 0, samples: 20}\nsweep: {seed: {from: 1, to: "+last+"}}\n"+
			"figures: [{kind: boundaries, repeats: agreement}]")
		if got := r.Panels[0].Subtitle; got != want {
			t.Errorf("the panel says %q, not %q", got, want)
		}
	}
}

func TestOtherColumnsOfATableGetTheirOwnPanelOfData(t *testing.T) {
	t.Parallel()
	table := testkit.DataFile(t, "a,b,c,class", 40, func(i int, random *rand.Rand) string {
		return fmt.Sprintf("%g,%g,%g,%d", random.Float64(), random.Float64(), random.Float64(), i%2)
	})
	for text, want := range map[string]int{
		"base: {iterations: 0, " + table + "}\nsweep: {features: [[a, b], [a, c]]}": 2,
		"base: {iterations: 0}\nsweep: {features: [[x1, x2], [x1^2, x2^2]]}":        1,
	} {
		if r := drawingOf(t, text+"\nfigures: [data]"); len(r.Panels) != want {
			t.Errorf("%s has %d panels, not %d", text, len(r.Panels), want)
		}
	}
}
