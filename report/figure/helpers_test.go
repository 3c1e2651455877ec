package figure_test

import (
	"bytes"
	"encoding/csv"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/internal/testkit"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/canvas/typeset"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure"
)

// render draws a figure in the experiment's formats.
func render(t testing.TB, e *experiment.Experiment, spec *manifest.Figure) *figure.Picture {
	t.Helper()
	p, err := figure.Render(t.Context(), e, spec, canvas.NewTheme(e.Style, testkit.Must(typeset.NewFonts(e.Font))))
	if err != nil {
		t.Fatalf("%s: %v", spec.Name, err)
	}
	return p
}

// trainForText trains a manifest whose figures are to have their notes and numbers, but no image files.
func trainForText(t *testing.T, text string) *experiment.Experiment {
	t.Helper()
	e := testkit.Train(t, text)
	e.Formats = nil
	return e
}

// textOf returns the notes and numbers of a manifest's first figure.
func textOf(t *testing.T, text string) *figure.Picture {
	t.Helper()
	e := trainForText(t, text)
	return render(t, e, e.Figures[0])
}

// drawingOf records a manifest's first figure.
func drawingOf(t *testing.T, text string) *recording {
	t.Helper()
	e := testkit.Train(t, text)
	return record(t, e, e.Figures[0])
}

// wantRefused checks that reading a manifest fails with an error that holds some texts.
func wantRefused(t *testing.T, text string, parts ...string) {
	t.Helper()
	_, err := testkit.Loader().Parse("test.yaml", []byte(text))
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("%s: got %v, want %q", text, err, part)
		}
	}
}

// file returns the contents of the figure's file with an extension, or nil.
func file(p *figure.Picture, extension string) []byte {
	for _, f := range p.Files {
		if strings.HasSuffix(f.Name, extension) {
			return f.Contents
		}
	}
	return nil
}

func csvRows(contents []byte) [][]string {
	return testkit.Must(csv.NewReader(bytes.NewReader(contents)).ReadAll())
}

// column returns the cells under a name in the figure's numbers.
func column(p *figure.Picture, name string) []string {
	rows := csvRows(file(p, ".csv"))
	i := slices.Index(rows[0], name)
	return lists.Map(rows[1:], func(row []string) string { return row[i] })
}

func numberColumn(p *figure.Picture, name string) []float64 {
	return lists.Map(column(p, name), func(cell string) float64 { return testkit.Must(strconv.ParseFloat(cell, 64)) })
}

// sameCell reports whether two cells are the same text, or the same number but for rounding.
func sameCell(a, b string) bool {
	x, errX := strconv.ParseFloat(a, 64)
	y, errY := strconv.ParseFloat(b, 64)
	return a == b || errX == nil && errY == nil && math.Abs(x-y) <= 1e-9
}

func decode(contents []byte) *image.RGBA {
	decoded := testkit.Must(png.Decode(bytes.NewReader(contents)))
	if pixels, ok := decoded.(*image.RGBA); ok {
		return pixels
	}
	pixels := image.NewRGBA(decoded.Bounds())
	draw.Draw(pixels, pixels.Rect, decoded, image.Point{}, draw.Src)
	return pixels
}

// shareOfPixels returns the share of a picture for which test is true.
func shareOfPixels(picture *image.RGBA, test func(color.NRGBA) bool) float64 {
	count := 0
	for p := range slices.Chunk(picture.Pix, 4) {
		if test(color.NRGBA{R: p[0], G: p[1], B: p[2], A: p[3]}) {
			count++
		}
	}
	return float64(count) / float64(len(picture.Pix)/4)
}

// figureList returns a manifest's `figures`, each with the given options and few pixels.
func figureList(options []string) string {
	return "\nfigures: [{dpi: 30, " + strings.Join(options, "}, {dpi: 30, ") + "}]"
}

// classifierFigures asks for each kind that draws a classifier, and for the options that change how one is drawn.
func classifierFigures() string {
	options := []string{
		"name: log, kind: curves, log_x: true, log_y: true, y: [cost, test_cost, weight_norm]",
		"name: limits, kind: curves, xlim: [0, 1e-9], ylim: [0.1, 0.2], size: [1, 1]",
		"name: agreement, kind: boundaries, repeats: agreement, points: test",
		"name: filmstrip, kind: boundaries, at: [0], log_x: true",
		"name: steps, kind: summary, y: steps_to_target, log_x: true, rows: activation, columns: hidden",
		"name: against, kind: curves, x: grad_norm",
		"name: ensemble, kind: boundaries, repeats: mean",
		"name: gradients, kind: flow, show: gradients",
		"name: calibration, kind: roc, curve: calibration",
		"name: norms, kind: heatmap, value: weight_norm",
	}
	required := map[string]string{
		"animation": ", frames: 3",
		"examples":  ", shape: [1, 2]",
		"graph":     ", expression: 'x*x + 1', values: {x: 1e150}",
	}
	for _, k := range figure.Kinds() {
		if k.Tasks != run.Regression {
			options = append(options, "kind: "+k.Name+required[k.Name])
		}
	}
	return figureList(options)
}

// regressionFigures is like [classifierFigures], for a formula with several values of data_seed.
func regressionFigures() string {
	return figureList([]string{
		"kind: fit, at: [0]",
		"kind: fit, name: last, log_y: true, points: test",
		"kind: fit, name: ensemble, repeats: mean",
		"kind: predictions",
		"kind: predictions, name: residuals, residuals: true, log_x: true",
		"kind: animation, frames: 2",
		"kind: summary, x: train_rmse",
		"kind: curves, x: epoch, log_x: true, y: [cost, test_rmse, 1/(cost - cost), grad_norm_W1]",
		"kind: bias_variance", "kind: units", "kind: data", "kind: network", "kind: flow", "kind: weights", "kind: heatmap",
	})
}
