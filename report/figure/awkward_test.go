package figure_test

import (
	"bytes"
	"image/color"
	"math"
	"testing"

	"github.com/sweep/sweep/internal/testkit"
	"github.com/sweep/sweep/report/canvas"
)

func TestEveryKindDrawsAwkwardRegressions(t *testing.T) {
	t.Parallel()
	for name, base := range map[string]string{
		"diverged":         "formula: x, optimizer: gd, learning_rate: 50, activation: linear",
		"diverged at once": "formula: x1*x2, init_scale: 1e300, hidden: [3, 3], activation: linear",
		"constant":         "formula: 0*x, noise: 0, iterations: 3",
		"undefined":        "formula: log(x), features: sqrt(x), samples: 2, iterations: 3",
		"batch norm":       "formula: x1*x2, batch_norm: true, hidden: [3, 9], folds: 2, patience: 1, epochs: 9",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			wantSoundFigures(t, "formats: svg\nbase: {"+base+"}\nsweep: {data_seed: [1, 2]}"+regressionFigures())
		})
	}
}

func TestEveryKindDrawsAwkwardResults(t *testing.T) {
	t.Parallel()
	const svg = "formats: svg\n"
	for name, text := range map[string]string{
		"flat":             svg + "base: {init: zeros, iterations: 200}",
		"all diverged":     svg + "base: {activation: linear, learning_rate: 50}\nsweep: {hidden: [2, 4], seed: [1, 2]}",
		"diverged at once": svg + "base: {activation: linear, init_scale: 1e300, hidden: [3, 3], dataset: spiral}",
		"no iterations":    "formats: pdf\nstyle: slides\nbase: {iterations: 0}",
		"huge weights": svg + "base: {init_scale: 1e150, iterations: 20, hidden: [3, 3]}\n" +
			"sweep: {activation: [tanh, relu]}",
		"two samples":        svg + "style: print\nbase: {samples: 2, iterations: 20}",
		"undefined features": svg + "base: {dataset: xor, features: [sqrt(x1 + 1), log(x2 + 1)], iterations: 20}",
		"many classes":       "base: {dataset: blobs, classes: 50, hidden: [50, 2, 2, 2, 2, 2, 2, 2], iterations: 2}",
		"200 configurations": "base: {iterations: 5, samples: 20}\nsweep: {hidden: {from: 0, to: 19}, l2: {from: 0, to: 9}}",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			wantSoundFigures(t, text+classifierFigures())
		})
	}
}

// wantSoundFigures checks that each figure shows data or says why not, in its place and with finite numbers.
func wantSoundFigures(t *testing.T, text string) {
	e := testkit.Train(t, text)
	for _, spec := range e.Figures {
		p := render(t, e, spec)
		if shareOfPixels(decode(file(p, ".png")), func(c color.NRGBA) bool { return c != canvas.White }) < 0.005 {
			t.Errorf("%s is blank", spec.Name)
		}
		r := record(t, e, spec)
		for _, contents := range [][]byte{file(p, ".svg"), file(p, ".csv"), []byte(r.Text())} {
			if bytes.Contains(contents, []byte("NaN")) || bytes.Contains(contents, []byte("Inf")) {
				t.Errorf("%s holds a number that is not finite", spec.Name)
			}
		}
		marks := 0
		for _, panel := range r.Panels {
			points := pointsOf(panel)
			marks += len(points)
			for _, at := range points {
				if !onAxis(&panel.X, at.X) || !onAxis(&panel.Y, at.Y) {
					t.Errorf("%s has a mark at %v, outside its axes %+v and %+v", spec.Name, at, panel.X, panel.Y)
					break
				}
			}
		}
		leftOutByLimits := spec.Name == "limits"
		if marks == 0 && p.Note == "" && !leftOutByLimits {
			t.Errorf("%s has only its axes, and no note that says why", spec.Name)
		}
	}
}

// pointsOf lists the places of all of a panel's marks.
func pointsOf(p *panel) (points []point) {
	for _, line := range p.Lines {
		points = append(points, line.Points...)
	}
	for _, fill := range p.Fills {
		for _, loop := range fill.Loops {
			points = append(points, loop...)
		}
	}
	for _, dot := range p.Dots {
		points = append(points, dot.At)
	}
	for _, text := range p.Texts {
		points = append(points, text.At)
	}
	return points
}

// onAxis allows a little for labels that hang over the ends.
func onAxis(axis *canvas.Axis, value float64) bool { return math.Abs(axis.Position(value)-0.5) <= 0.55 }
