package figure_test

// The kinds that draw the data, and what a network predicts for it.

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
)

// inPlane places rows by their first two columns.
func inPlane(rows []example) func(j int) point {
	return func(j int) point { return point{X: rows[j].x[0], Y: rows[j].x[1]} }
}

func testData(t *testing.T) {
	e, r := trainAndRecord(t, classifier(t, 3, "features: [u, v]")+"figures: [data, {kind: data, name: test, points: test}]")
	m := modelAt(t, e, e.Outcomes[0], 0)
	wantAxisLabels(t, r.Panels[0], "u", "v")
	wantNumber(t, r.Panels[0].Subtitle, float64(len(m.train)))
	wantClassDots(t, r, r.Panels[0], m, m.train, inPlane(m.train))
	r = record(t, e, e.Figures[1])
	wantClassDots(t, r, r.Panels[0], m, m.test, inPlane(m.test))
}

// classOfShade returns the class whose colour in the legend a shade is a tint of.
func classOfShade(t *testing.T, r *recording, classes int, shade color.NRGBA) int {
	fromWhite := func(c color.NRGBA) []float64 {
		return []float64{255 - float64(c.R), 255 - float64(c.G), 255 - float64(c.B)}
	}
	likeness := lists.Map(classNames[:classes], func(name string) float64 {
		ink := fromWhite(legendEntry(t, r, name).Pen.Color)
		return dot(ink, fromWhite(shade)) / math.Sqrt(dot(ink, ink))
	})
	return slices.Index(likeness, slices.Max(likeness))
}

// lead is by how much the likeliest class at a point is ahead of the next.
func lead(m *model, at point) float64 {
	p := slices.Sorted(slices.Values(m.probabilities([]float64{at.X, at.Y})))
	return p[len(p)-1] - p[len(p)-2]
}

// wantRegions checks that the plane has the colour of the predicted class, but for points close to a boundary.
func wantRegions(t *testing.T, r *recording, p *panel, m *model, colorAt func(point) color.NRGBA) {
	t.Helper()
	for _, at := range samplePoints(p) {
		want, _ := m.predictClass([]float64{at.X, at.Y})
		if got := classOfShade(t, r, m.classes, colorAt(at)); got != want && lead(m, at) > 0.2 {
			t.Fatalf("%v has the colour of class %d, want %d", at, got, want)
		}
	}
}

func wantBoundaries(t *testing.T, r *recording, p *panel, m *model) {
	t.Helper()
	wantAxisLabels(t, p, "u", "v")
	wantRegions(t, r, p, m, p.ColorAt)
	wantContour(t, p, legendEntry(t, r, "decision boundary").Pen, func(at point) float64 { return lead(m, at) })
	scores := strings.Split(p.Subtitle, " · ")
	wantText(t, scores[0], "train")
	wantNumber(t, scores[0], m.accuracy(m.train))
	wantText(t, scores[1], "val")
	wantNumber(t, scores[1], m.accuracy(m.val))
}

func testBoundaries(t *testing.T) {
	e, r := trainAndRecord(t, classifier(t, 3, "features: [u, v]")+
		"sweep: {hidden: [2, 3], seed: [1, 2, 3]}\nfigures: [boundaries]")
	for _, width := range []int{2, 3} {
		repeats := modelsAt(t, e, lastStep, func(o experiment.Outcome) bool { return o.Hidden[0] == width })
		costs := lists.Map(repeats, (*model).trainCost)
		m := repeats[slices.Index(costs, median(costs))]
		p := panelTitled(t, r, fmt.Sprint(width))
		wantBoundaries(t, r, p, m)
		wantClassDots(t, r, p, m, m.train, inPlane(m.train))
	}

	e, r = trainAndRecord(t, classifier(t, 2, "features: [u, v], hidden: 3")+"figures: [{kind: boundaries, at: [2, 20]}]")
	wantText(t, r.Figure.Bar.Axis.Label, "probability of bee")
	for i, step := range []int{2, 20} {
		p, m := r.Panels[i], modelAt(t, e, e.Outcomes[0], step)
		wantNumber(t, p.Title, float64(step))
		wantBoundaries(t, r, p, m)
		for _, at := range samplePoints(p) {
			wantBarColor(t, r, p.ColorAt(at), m.probabilities([]float64{at.X, at.Y})[1])
		}
	}
}

func testAnimation(t *testing.T) {
	const dpi = 50
	e, r := trainAndRecord(t, classifier(t, 3, "features: [u, v], hidden: 3")+
		fmt.Sprintf("figures: [{kind: animation, frames: 3, points: none, dpi: %d}]", dpi))
	plane, progress := r.Panels[0], r.Panels[1]
	wantBoundaries(t, r, plane, modelAt(t, e, e.Outcomes[0], lastStep))
	wantNumber(t, progress.Title, lastStep)
	var costs []point
	for step := 0; step <= lastStep; step += 10 {
		costs = append(costs, point{X: float64(step), Y: modelAt(t, e, e.Outcomes[0], step).trainCost()})
	}
	wantLine(t, progress, canvas.Pen{Color: progress.Lines[0].Color}, costs)
	cursor := []point{{X: lastStep, Y: progress.Y.Min}, {X: lastStep, Y: progress.Y.Max}}
	wantLine(t, progress, canvas.Pen{Color: canvas.Ink}, cursor)

	// The other frames exist only as pixels, with the layout of the last.
	for _, frame := range render(t, e, e.Figures[0]).Frames {
		picture := decode(frame.Contents)
		wantRegions(t, r, plane, modelAt(t, e, e.Outcomes[0], frame.Step), func(at point) color.NRGBA {
			x := float64(plane.Box.Min.X) + plane.X.Position(at.X)*float64(plane.Box.Size().X)
			y := float64(plane.Box.Min.Y) + plane.Y.Position(at.Y)*float64(plane.Box.Size().Y)
			return color.NRGBA(picture.RGBAAt(int(x*dpi/72), int((float64(r.Page.Y)-y)*dpi/72)))
		})
	}
}

func rmse(m *model, rows []example) float64 {
	squares := lists.Map(rows, func(row example) float64 { return math.Pow(row.y-m.predictTarget(row.x...), 2) })
	return math.Sqrt(mean(squares))
}

func testFit(t *testing.T) {
	e, r := trainAndRecord(t, regression("hidden: 3")+
		"sweep: {seed: [1, 2, 3]}\nfigures: [{kind: fit, where: {seed: 1}}, {kind: fit, name: all, repeats: all}]")
	repeats := modelsAt(t, e, lastStep, func(experiment.Outcome) bool { return true })
	p, m := r.Panels[0], repeats[0]
	wantAxisLabels(t, p, "x", "y")
	wantCurve(t, p, legendEntry(t, r, "prediction").Pen, func(x float64) float64 { return m.predictTarget(x) })
	wantCurve(t, p, legendEntry(t, r, "true").Pen, trueCurve)
	rows := lists.Map(m.train, func(row example) point { return point{X: row.x[0], Y: row.y} })
	wantDots(t, p, p.Dots[0].Pen, rows)
	train, test, _ := strings.Cut(p.Subtitle, " · test")
	wantNumber(t, train, rmse(m, m.train))
	wantNumber(t, test, rmse(m, m.test))

	r = record(t, e, e.Figures[1])
	wantCurve(t, r.Panels[0], legendEntry(t, r, "their mean").Pen, func(x float64) float64 {
		return mean(lists.Map(repeats, func(m *model) float64 { return m.predictTarget(x) }))
	})

	e, r = trainAndRecord(t, "base: {formula: 3*x1 - x2^2, samples: 30, hidden: 3, activation: tanh, iterations: 30}\n"+
		"figures: [fit]")
	p, m = r.Panels[0], modelAt(t, e, e.Outcomes[0], 30)
	for _, at := range samplePoints(p) {
		wantBarColor(t, r, p.ColorAt(at), m.predictTarget(at.X, at.Y))
	}
}

func wantPredictions(t *testing.T, r *recording, m *model, rows []example, set string) {
	t.Helper()
	p := r.Panels[0]
	wantAxisLabels(t, p, "true y", "predicted y")
	wantDots(t, p, p.Dots[0].Pen, lists.Map(rows, func(row example) point {
		return point{X: row.y, Y: m.predictTarget(row.x...)}
	}))
	wantCurve(t, p, legendEntry(t, r, "no error").Pen, func(x float64) float64 { return x })
	score, _, _ := strings.Cut(p.Subtitle, " · ")
	wantText(t, score, set+" RMSE")
	wantNumber(t, score, rmse(m, rows))
}

func testPredictions(t *testing.T) {
	e, r := trainAndRecord(t, regression("hidden: 3, val_fraction: 0.3")+
		"figures: [predictions, {kind: predictions, name: residuals, residuals: true}]")
	m := modelAt(t, e, e.Outcomes[0], lastStep)
	wantPredictions(t, r, m, m.val, "validation")

	r = record(t, e, e.Figures[1])
	p := r.Panels[0]
	wantAxisLabels(t, p, "predicted y", "true − predicted")
	wantDots(t, p, p.Dots[0].Pen, lists.Map(m.val, func(row example) point {
		predicted := m.predictTarget(row.x...)
		return point{X: predicted, Y: row.y - predicted}
	}))
	wantCurve(t, p, legendEntry(t, r, "no error").Pen, func(float64) float64 { return 0 })
}

func testBiasVariance(t *testing.T) {
	e, r := trainAndRecord(t, regression("seed: 1")+
		"sweep: {hidden: [2, 5], data_seed: [1, 5, 9]}\nfigures: [{kind: bias_variance, x: hidden}]")
	p := r.Panels[0]
	wantAxisLabels(t, p, "hidden units", "squared error")
	parts := map[string][]point{}
	for _, width := range []int{2, 5} {
		repeats := modelsAt(t, e, lastStep, func(o experiment.Outcome) bool { return o.Hidden[0] == width })
		const samples, noise = 1000, 0.5 * 0.5
		var bias, squaredError float64
		for j := range samples {
			x := -1 + 3*(float64(j)+0.5)/samples
			errors := lists.Map(repeats, func(m *model) float64 { return m.predictTarget(x) - trueCurve(x) })
			// Errors on different training sets are independent, so the mean of their products estimates bias².
			bias += (errors[0]*errors[1] + errors[0]*errors[2] + errors[1]*errors[2]) / 3 / samples
			squaredError += dot(errors, errors) / 3 / samples
		}
		sizes := map[string]float64{
			"bias²":    bias,
			"variance": squaredError - bias,
			"noise":    noise,
			"total":    squaredError + noise,
		}
		for name, size := range sizes {
			parts[name] = append(parts[name], point{X: slot(t, p.X, fmt.Sprint(width)), Y: size})
		}
	}
	for name, points := range parts {
		wantDots(t, p, legendEntry(t, r, name).Pen, points)
		wantLine(t, p, legendEntry(t, r, name).Pen, points)
	}
}
