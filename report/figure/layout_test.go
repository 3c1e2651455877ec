package figure_test

import (
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"

	"github.com/sweep/sweep/internal/testkit"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/canvas/canvastest"
	"github.com/sweep/sweep/report/figure"
)

var pictures = flag.String("pictures", "", "a folder for the figures that the layout test draws")

// A specimen is a figure as a lecturer would ask for it.
type specimen struct {
	name, options string
	// least is the share of its ceiling that a figure of several panels or of a fixed aspect must reach. Zero asks for half the page.
	least float64
}

const specimenRuns = "base: {iterations: 200, samples: 60, learning_rate: 1}\nsweep: {hidden: [2, 3, 4, 8], seed: [1, 2]}\n"

var specimens = []specimen{
	{"curves", "kind: curves", 0},
	{"dashes", `kind: curves, y: [train_cost, test_cost], where: {hidden: 4}, ylabel: '$J(\theta)$', marks: [{y: 0.1, text: Bayes}, {x: 50, text: stop}]`, 0},
	{"right", "kind: curves, legend: right", 0},
	{"below", "kind: curves, legend: below", 0},
	{"summary", "kind: summary", 0},
	{"heatmap", "kind: heatmap", 0},
	{"lying", "kind: heatmap, legend: below", 0},
	{"network", "kind: network, where: {hidden: 3, seed: 1}", 0},
	{"graph", "kind: graph, expression: 'w*x + b', values: {w: 2, x: 1, b: 0}", 0},
	{"activations", "kind: activations, functions: [tanh, relu]", 0},
	{"layers", "kind: layers", 0.45},
	{"scatter", "kind: scatter, x: train_acc, y: test_acc", 0},
	{"parallel", "kind: parallel", 0},
	{"roc", "kind: roc, where: {seed: 1}", 0},
	{"landscape", "kind: landscape, where: {hidden: 3, seed: 1}", 0.44},
	{"embedding", "kind: embedding, where: {hidden: 3, seed: 1}", 0.28},
	{"panels", "kind: curves, columns: hidden", 0.48},
	{"boundary", "kind: boundaries, where: {hidden: 4, seed: 1}", 0.35},
	{"boundaries", "kind: boundaries", 0.15},
	{"data", "kind: data", 0.44},
	{"confusion", "kind: confusion, where: {hidden: 4, seed: 1}", 0.42},
	{"units", "kind: units, where: {hidden: 3, seed: 1}", 0.3},
	{"weights", "kind: weights, where: {hidden: 3, seed: 1}", 0.3},
	{"flow", "kind: flow, where: {hidden: 3, seed: 1}", 0.25},
	{"animation", "kind: animation, frames: 2, where: {hidden: 3, seed: 1}", 0.4},
}

func TestThePlotHasItsShareAndNothingOverlaps(t *testing.T) {
	const title = "What a wider layer learns"
	for _, style := range []string{"slides", "report", "print"} {
		t.Run(style, func(t *testing.T) {
			t.Parallel()
			sizes := []string{"3, 2.4", "4, 3", "4, 6", "6.5, 4", "10, 3", "13.33, 7.5"}
			var figures []string
			for _, s := range specimens {
				for i, size := range sizes {
					figures = append(figures, fmt.Sprintf("{name: %s-%d, size: [%s], title: %s, %s}", s.name, i, size, title, s.options))
				}
			}
			e := testkit.Train(t, specimenRuns+"style: "+style)
			for i, options := range figures {
				spec := testkit.Must(testkit.Loader().Parse("test.yaml", []byte(specimenRuns+"figures: ["+options+"]"))).Figures[0]
				plate, want := figure.Lay(t.Context(), e, spec), specimens[i/len(sizes)]
				s := canvastest.Record(plate)
				share, ceiling := dataShare(s)
				if *pictures != "" {
					testkit.Must(0, os.WriteFile(filepath.Join(*pictures, style+"-"+spec.Name+".png"), plate.PNG(int(500*vg.Inch/s.Page.X), 1), 0o666))
					t.Logf("%s %s: %.2f of %.2f, in type of %.1f", style, spec.Name, share, ceiling, s.FontSize)
				}
				if want.least == 0 && share < 0.5 || share < want.least*ceiling || s.FontSize < canvas.LegibleType {
					t.Errorf("%s: the plot has %.2f of a possible %.2f, with type of %.1f pt", spec.Name, share, ceiling, s.FontSize)
				}
				for _, fault := range faults(s, title) {
					t.Errorf("%s: %s", spec.Name, fault)
				}
			}
		})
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

// faults lists text that leaves the page or meets other text, and a title that stands apart.
func faults(s *recording, title string) (found []string) {
	titleBottom, restTop := s.Page.Y, s.Panels[0].Box.Max.Y
	texts := s.AllTexts()
	for i, a := range texts {
		if slices.ContainsFunc(a.Corners[:], func(p vg.Point) bool { return p.X < 0 || p.Y < 0 || p.X > s.Page.X || p.Y > s.Page.Y }) {
			found = append(found, fmt.Sprintf("%q leaves the page", a.Text))
		}
		for _, b := range texts[:i] {
			if !parted(a.Corners, b.Corners) && !parted(b.Corners, a.Corners) {
				found = append(found, fmt.Sprintf("%q overlaps %q", a.Text, b.Text))
			}
		}
		if strings.ReplaceAll(a.Text, "\n", " ") == title {
			titleBottom = a.Corners[0].Y
		} else {
			restTop = max(restTop, a.Corners[2].Y)
		}
	}
	if gap := titleBottom - restTop; title != "" && (gap < 0 || gap > 1.5*s.FontSize) {
		found = append(found, fmt.Sprintf("the title is %.0f pt from the rest", gap))
	}
	return found
}

// parted reports whether one of a's sides has all of b beyond it.
func parted(a, b [4]vg.Point) bool {
	for i, from := range a {
		side, nearest := a[(i+1)%4].Sub(from), math.Inf(1)
		for _, p := range b {
			nearest = min(nearest, float64(p.Sub(from).Dot(vg.Point{X: side.Y, Y: -side.X})))
		}
		if nearest >= 0 {
			return true
		}
	}
	return false
}
