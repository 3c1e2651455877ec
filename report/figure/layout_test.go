package figure_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"

	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/internal/testkit"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/canvas/canvastest"
	"github.com/sweep/sweep/report/figure"
)

var pictures = flag.String("pictures", "", "a folder for the figures that the layout test draws")

// A specimen is a figure as a lecturer would ask for it.
type specimen struct {
	name, options string
	// least is the share of its ceiling that a figure of several panels or of a fixed aspect must reach.
	// Zero asks for half the page.
	least float64
}

const specimenRuns = "base: {iterations: 200, samples: 60, learning_rate: 1}\n" +
	"sweep: {hidden: [2, 3, 4, 8], seed: [1, 2]}\n"

var specimens = []specimen{
	{name: "curves", options: "kind: curves"},
	{name: "dashes", options: `kind: curves, y: [train_cost, test_cost], where: {hidden: 4}, ` +
		`ylabel: '$J(\theta)$', marks: [{y: 0.1, text: Bayes}, {x: 50, text: stop}]`},
	{name: "right", options: "kind: curves, legend: right"},
	{name: "below", options: "kind: curves, legend: below"},
	{name: "summary", options: "kind: summary"},
	{name: "heatmap", options: "kind: heatmap"},
	{name: "lying", options: "kind: heatmap, legend: below"},
	{name: "network", options: "kind: network, where: {hidden: 3, seed: 1}"},
	{name: "graph", options: "kind: graph, expression: 'w*x + b', values: {w: 2, x: 1, b: 0}"},
	{name: "activations", options: "kind: activations, functions: [tanh, relu]"},
	{name: "layers", options: "kind: layers", least: 0.45},
	{name: "scatter", options: "kind: scatter, x: train_acc, y: test_acc"},
	{name: "parallel", options: "kind: parallel"},
	{name: "roc", options: "kind: roc, where: {seed: 1}"},
	{name: "landscape", options: "kind: landscape, where: {hidden: 3, seed: 1}", least: 0.44},
	{name: "embedding", options: "kind: embedding, where: {hidden: 3, seed: 1}", least: 0.28},
	{name: "panels", options: "kind: curves, columns: hidden", least: 0.48},
	{name: "boundary", options: "kind: boundaries, where: {hidden: 4, seed: 1}", least: 0.35},
	{name: "boundaries", options: "kind: boundaries", least: 0.15},
	{name: "data", options: "kind: data", least: 0.44},
	{name: "confusion", options: "kind: confusion, where: {hidden: 4, seed: 1}", least: 0.42},
	{name: "units", options: "kind: units, where: {hidden: 3, seed: 1}", least: 0.3},
	{name: "weights", options: "kind: weights, where: {hidden: 3, seed: 1}", least: 0.3},
	{name: "flow", options: "kind: flow, where: {hidden: 3, seed: 1}", least: 0.25},
	{name: "animation", options: "kind: animation, frames: 2, where: {hidden: 3, seed: 1}", least: 0.4},
}

const specimenTitle = "What a wider layer learns"

func TestThePlotHasItsShareAndNothingOverlaps(t *testing.T) {
	t.Parallel()
	for _, style := range []string{"slides", "report", "print"} {
		t.Run(style, func(t *testing.T) {
			t.Parallel()
			e := testkit.Train(t, specimenRuns+"style: "+style)
			for _, s := range specimens {
				for i, size := range []string{"3, 2.4", "4, 3", "4, 6", "6.5, 4", "10, 3", "13.33, 7.5"} {
					options := fmt.Sprintf("name: %s-%s-%d, size: [%s], title: %s", style, s.name, i, size, specimenTitle)
					spec := testkit.Parse(t, specimenRuns+"figures: [{"+options+", "+s.options+"}]").Figures[0]
					wantGoodLayout(t, spec.Name, figure.Lay(t.Context(), e, spec), s.least)
				}
			}
		})
	}
}

func wantGoodLayout(t *testing.T, name string, laidOut canvas.LaidOut, least float64) {
	r := canvastest.Record(laidOut)
	share, ceiling := dataShare(r)
	measured := fmt.Sprintf("%s: the plot has %.2f of a possible %.2f, with text of %.1f pt", name, share, ceiling, r.FontSize)
	if *pictures != "" {
		png := laidOut.EncodePNG(int(500 * vg.Inch / r.Page.X))
		testkit.Must(0, os.WriteFile(filepath.Join(*pictures, name+".png"), png, 0o666))
		t.Log(measured)
	}
	if least == 0 && share < 0.5 || share < least*ceiling || r.FontSize < canvas.MinFontSize {
		t.Error(measured)
	}
	for _, fault := range textFaults(r) {
		t.Errorf("%s: %s", name, fault)
	}
}

// dataShare returns the share of the page that the data takes, and the share that it could take without any text.
func dataShare(r *recording) (share, ceiling float64) {
	columns := r.Figure.Columns
	rows := (len(r.Figure.Panels) + columns - 1) / columns
	page := r.Page.X * r.Page.Y
	for _, p := range r.Panels {
		share += float64(p.Box.Size().X * p.Box.Size().Y / page)
		width, height := r.Page.X/vg.Length(columns), r.Page.Y/vg.Length(rows)
		if p.Aspect > 0 {
			width = min(width, height/vg.Length(p.Aspect))
			height = width * vg.Length(p.Aspect)
		}
		ceiling += float64(width * height / page)
	}
	return share, ceiling
}

// textFaults lists text that leaves the page or meets other text, and a title that stands apart.
func textFaults(r *recording) (faults []string) {
	offPage := func(p vg.Point) bool { return p.X < 0 || p.Y < 0 || p.X > r.Page.X || p.Y > r.Page.Y }
	titleBottom := r.Page.Y
	restTop := r.Panels[0].Box.Max.Y
	texts := r.AllTexts()
	for i, a := range texts {
		if slices.ContainsFunc(a.Corners[:], offPage) {
			faults = append(faults, fmt.Sprintf("%q leaves the page", a.Text))
		}
		for _, b := range texts[:i] {
			if !hasSeparatingSide(a.Corners, b.Corners) && !hasSeparatingSide(b.Corners, a.Corners) {
				faults = append(faults, fmt.Sprintf("%q overlaps %q", a.Text, b.Text))
			}
		}
		if strings.ReplaceAll(a.Text, "\n", " ") == specimenTitle {
			titleBottom = a.Corners[0].Y
		} else {
			restTop = max(restTop, a.Corners[2].Y)
		}
	}
	if gap := titleBottom - restTop; gap < 0 || gap > 1.5*r.FontSize {
		faults = append(faults, fmt.Sprintf("the title is %.0f pt from the rest", gap))
	}
	return faults
}

// hasSeparatingSide reports whether one of a's sides has all of b beyond it.
func hasSeparatingSide(a, b [4]vg.Point) bool {
	for i, from := range a {
		side := a[(i+1)%4].Sub(from)
		outwards := vg.Point{X: side.Y, Y: -side.X}
		if lists.All(b[:], func(p vg.Point) bool { return p.Sub(from).Dot(outwards) >= 0 }) {
			return true
		}
	}
	return false
}
