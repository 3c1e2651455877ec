package figure_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sweep/sweep/internal/testkit"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/canvas/canvastest"
	"github.com/sweep/sweep/report/figure"
)

func lay(t *testing.T, text string) canvas.LaidOut {
	e := testkit.Train(t, text)
	return figure.Lay(t.Context(), e, e.Figures[0])
}

func shows(s *recording, text string) bool {
	return slices.ContainsFunc(s.AllTexts(), func(l canvastest.Text) bool { return strings.Contains(l.Text, text) })
}

func TestALegendInsideCoversNothing(t *testing.T) {
	inside := 0
	for i, options := range []string{"curves", "curves, log_y: true", "curves, y: train_acc", "curves, ylim: [0.55, 0.6]", "summary", "curves, marks: {y: 0.3, text: T}"} {
		text := specimenRuns + "figures: [{size: [6, 4], footnote: false, kind: " + options
		s := canvastest.Record(lay(t, text+"}]"))
		low, high, found := s.LegendFrame()
		if !found {
			continue
		}
		inside++
		bare := lay(t, text+", legend: none}]")
		if canvastest.Record(bare).Panels[0].Box != s.Panels[0].Box {
			t.Fatalf("%d: the legend takes room from the plot", i)
		}
		picture := testkit.Must(png.Decode(bytes.NewReader(bare.PNG(72, 1)))).(*image.RGBA)
		for x := low.X; x < high.X; x++ {
			for y := low.Y; y < high.Y; y++ {
				if c := picture.RGBAAt(int(x), int(float64(s.Page.Y)-y)); c != (color.RGBA{c.R, c.R, c.R, 255}) || c.R < canvas.Faint.R { // it may cover the grid
					t.Fatalf("%s: the legend covers %v", options, c)
				}
			}
		}
	}
	if inside < 4 {
		t.Errorf("only %d legends are inside", inside)
	}
}

func TestLegendsGoWhereTheyAreTold(t *testing.T) {
	for kind, label := range map[string]string{"curves": "8 units", "heatmap": "accuracy"} {
		for _, place := range []string{"right", "below", "none"} {
			s := canvastest.Record(lay(t, specimenRuns+"figures: [{footnote: false, kind: "+kind+", legend: "+place+"}]"))
			got := "none"
			for _, l := range s.AllTexts() {
				switch at := l.Corners[0]; {
				case !strings.Contains(l.Text, label):
				case at.X > s.Panels[0].Box.Max.X:
					got = "right"
				case at.Y < s.Panels[0].Box.Min.Y:
					got = "below"
				default:
					got = "inside"
				}
			}
			if got != place {
				t.Errorf("%s: %s became %s", kind, place, got)
			}
		}
	}
}

func TestTheFootnoteIsDrawnOrLeftToThePage(t *testing.T) {
	for text, drawn := range map[string]bool{
		"figures: [curves]":                                                   true,
		"figures: [{kind: curves, footnote: false}]":                          false,
		"figures: [{kind: curves, size: [3, 2.4], title: T}]":                 false,
		"figures: [{kind: curves, size: [3, 2.4], title: T, footnote: true}]": true,
		"style: slides\nfigures: [curves]":                                    false,
		"style: slides\nfigures: [{kind: curves, footnote: true}]":            true,
	} {
		p := only(t, specimenRuns+text)
		if p.NoteDrawn != drawn || shows(canvastest.Record(lay(t, specimenRuns+text)), "medians") != drawn || !strings.Contains(p.Note, "medians") {
			t.Errorf("%s: drawn is %v, of %q", text, p.NoteDrawn, p.Note)
		}
	}
}

func TestAxesGrowToHoldMarks(t *testing.T) {
	for _, kind := range []string{"curves", "summary", "boundaries", "data", "activations", "flow"} {
		s := canvastest.Record(lay(t, "base: {iterations: 10}\nfigures: [{kind: "+kind+", marks: [{x: 40, text: far}, {y: -20, text: low}]}]"))
		if !shows(s, "far") || !shows(s, "low") || !shows(s, "−20") || !shows(s, "40") {
			t.Errorf("%s shows only %v", kind, s.AllTexts())
		}
	}
}

func TestTheExtremeIsMarked(t *testing.T) {
	for _, kind := range []string{"curves", "summary"} {
		for key, pick := range map[string]func([]float64) float64{"min": slices.Min[[]float64], "max": slices.Max[[]float64]} {
			text := specimenRuns + "figures: [{kind: " + kind + ", y: test_cost, marks: {" + key + ": test_cost}}]"
			var medians []float64
			for _, cell := range column(only(t, text), "median") {
				medians = append(medians, testkit.Must(strconv.ParseFloat(cell, 64)))
			}
			if want := fmt.Sprintf("%s %.3g", key, pick(medians)); !shows(canvastest.Record(lay(t, text)), want) {
				t.Errorf("%s does not show %q", kind, want)
			}
		}
	}
	if p := only(t, specimenRuns+"figures: [{kind: curves, xlim: [0, 20], marks: {min: cost}}]"); !strings.Contains(p.Note, "leave out a min") {
		t.Errorf("the note is %q", p.Note)
	}
}

func TestAMarkWithoutAPlaceIsRefused(t *testing.T) {
	for options, want := range map[string]string{
		"curves, ylim: [0, 1], marks: {y: 2}":   "outside ylim",
		"curves, log_x: true, marks: {x: 0}":    "no place for 0",
		"curves, marks: {min: test_cost}":       "draws cost",
		"curves, marks: {x: 1, y: 1}":           "exactly one",
		"curves, marks: [0.5]":                  "a mark",
		"summary, x: activation, marks: {x: 1}": "no place for a number",
		"confusion, marks: {y: 1}":              "no place for a number",
		"boundaries, marks: {max: cost}":        "no max",
	} {
		_, err := testkit.Loader().Parse("test.yaml", []byte("sweep: {activation: [tanh, relu]}\nfigures: [{kind: "+options+"}]"))
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "test.yaml:2:") {
			t.Errorf("%s: got %v", options, err)
		}
	}
}

func TestOnlyTheManifestWritesMathematics(t *testing.T) {
	path := filepath.Join(t.TempDir(), "prices.csv")
	testkit.Must(0, os.WriteFile(path, []byte("$a$,b,class\n"+strings.Repeat("1,2,$p$\n2,1,$q$\n3,5,$p$\n4,3,$q$\n", 10)), 0o666))
	text := "base: {iterations: 0, dataset: '" + path + "'}\nfigures: [{kind: data, title: '$t_1$', ylabel: '$\\nope$'}]"
	s := canvastest.Record(lay(t, text))
	for _, want := range []string{"$a$", "$p$", `$\nope$`, canvas.Math("$t_1$")} {
		if !shows(s, want) {
			t.Errorf("%q is not among %v", want, s.AllTexts())
		}
	}
	warnings := testkit.Must(testkit.Loader().Parse("test.yaml", []byte(text))).Warnings
	if got := fmt.Sprint(warnings.Err()); !strings.Contains(got, `test.yaml:2:49: this mathematics stays as typed: \nope`) {
		t.Errorf("the warnings are %s", got)
	}
}
