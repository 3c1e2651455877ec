package figure_test

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/internal/testkit"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/canvas/canvastest"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure"
)

func anyRun(experiment.Outcome) bool { return true }

func TestCurvesTakeAnyColumnAsX(t *testing.T) {
	t.Parallel()
	e, r := trainAndRecord(t, classifier(t, 3, "learning_rate: 0.001, schedule: 10^(step/15)")+
		"figures: [{kind: curves, x: learning_rate, y: train_cost}]")
	var want []point
	for step := 0; step <= lastStep; step += 10 {
		rate := 0.001 * math.Pow(10, float64(step)/15)
		want = append(want, point{X: rate, Y: modelAt(t, e, e.Outcomes[0], step).trainCost()})
	}
	p := r.Panels[0]
	wantAxisLabels(t, p, "learning rate α (log scale)", "cost")
	wantLine(t, p, canvas.NewTheme("report", nil).SeriesPen(0, 1), want)
	wantRefused(t, "base: {}\nfigures: [{kind: curves, x: val_cost}]", "val_cost needs")
	wantRefused(t, "figures: [{kind: curves, x: epok}]", "epoch")
}

func TestAnEnsembleOfClassifiersAveragesTheirProbabilities(t *testing.T) {
	t.Parallel()
	for _, classes := range []int{2, 3} {
		e, r := trainAndRecord(t, classifier(t, classes, "features: [u, v], learning_rate: 0.1")+
			"sweep: {seed: [1, 2, 3]}\nfigures: [{kind: boundaries, repeats: mean}]")
		members := modelsAt(t, e, lastStep, anyRun)
		// predict also says by how much the class's mean probability leads.
		predict := func(x ...float64) (class int, lead float64) {
			means := make([]float64, classes)
			for c := range means {
				means[c] = mean(lists.Map(members, func(m *model) float64 { return m.probabilities(x)[c] }))
			}
			sorted := slices.Sorted(slices.Values(means))
			return slices.Index(means, sorted[classes-1]), sorted[classes-1] - sorted[classes-2]
		}
		p := r.Panels[0]
		for _, line := range linesOf(t, p, legendEntry(t, r, "decision boundary").Pen) {
			for _, at := range line.Points {
				if _, lead := predict(at.X, at.Y); lead > 0.005 {
					t.Fatalf("%d classes: the boundary goes through %v, where one leads by %g", classes, at, lead)
				}
			}
		}
		right := lists.Filter(members[0].val, func(row example) bool {
			class, _ := predict(row.x...)
			return class == int(row.y)
		})
		score, count, _ := strings.Cut(p.Subtitle, "\n")
		wantNumber(t, score, float64(len(right))/float64(len(members[0].val)))
		wantText(t, count, "mean of 3 repeats")
	}
}

func TestAnEnsembleOfRegressionsIsScoredOnlyOnCommonData(t *testing.T) {
	t.Parallel()
	const figures = "\nfigures: [{kind: fit, repeats: mean, ylim: [-20, 20]}]"
	for _, key := range []string{"seed", "data_seed"} {
		e, r := trainAndRecord(t, regression("hidden: 3")+"sweep: {"+key+": [1, 2, 3]}"+figures)
		members := modelsAt(t, e, lastStep, anyRun)
		predict := func(x float64) float64 {
			return mean(lists.Map(members, func(m *model) float64 { return m.predictTarget(x) }))
		}
		p := r.Panels[0]
		wantCurve(t, p, legendEntry(t, r, "prediction").Pen, predict)
		score, _, scored := strings.Cut(p.Subtitle, "\n")
		if scored != (key == "seed") {
			t.Fatalf("over %s, the subtitle is %q", key, p.Subtitle)
		}
		if scored {
			squares := lists.Map(members[0].test, func(row example) float64 { return math.Pow(predict(row.x[0])-row.y, 2) })
			wantNumber(t, score, math.Sqrt(mean(squares)))
		}
	}
}

func TestARaceShowsEachPathUpToItsFrame(t *testing.T) {
	t.Parallel()
	const bowl = "base: {objective: (4*x^2 + y^2)/2, start: {x: 3, y: 2}, optimizer: gd, iterations: 8}\n"
	e := testkit.Train(t, bowl+"sweep: {learning_rate: [0.1, 0.3]}\nfigures: [{kind: animation, frames: 3}]")
	frames := figure.LayFrames(t.Context(), e, e.Figures[0])
	if len(frames) != 3 {
		t.Fatalf("there are %d frames", len(frames))
	}
	for last, frame := range frames {
		r := canvastest.Record(frame)
		for _, rate := range []float64{0.1, 0.3} {
			var want []point
			for step := 0.0; step <= float64(last); step++ {
				want = append(want, point{X: 3 * math.Pow(1-4*rate, step), Y: 2 * math.Pow(1-rate, step)})
			}
			if last > 0 {
				wantLine(t, r.Panels[0], legendEntry(t, r, fmt.Sprint(rate)).Pen, want)
			}
		}
		wantText(t, r.Panels[1].Title, fmt.Sprint("step ", last))
	}
	wantRefused(t, bowl+"figures: [{kind: animation, points: test}]", "takes no `points`")
}

func TestWeightsAgainstASettingAreTheCoefficientsPaths(t *testing.T) {
	t.Parallel()
	e, r := trainAndRecord(t, classifier(t, 2, "hidden: 0")+"sweep: {l2: [10, 0.1, 1]}\nfigures: [{kind: weights, x: l2}]")
	p := r.Panels[0]
	wantAxisLabels(t, p, "log scale", "weight")
	for j, input := range []string{"u", "v", "w", "z"} {
		var want []point
		for _, l2 := range []float64{0.1, 1, 10} {
			m := modelsAt(t, e, lastStep, func(o experiment.Outcome) bool { return o.L2 == l2 })[0]
			want = append(want, point{X: l2, Y: m.weights[0][0][j]})
		}
		wantLine(t, p, legendEntry(t, r, input).Pen, want)
	}
	wantRefused(t, "sweep: {l2: [0, 1]}\nfigures: [{kind: weights, x: l2}]", "one weight for each input")
	wantRefused(t, "base: {hidden: 0}\nfigures: [{kind: weights, x: l2}]", "no path")

	many := drawingOf(t, "base: {formula: 3*x2 - 2*x9, hidden: 0, iterations: 200}\nsweep: {l1: [0, 0.1, 10]}\n"+
		"figures: [{kind: weights, x: l1}]")
	labels := lists.Map(many.Figure.Legend, func(entry canvas.LegendEntry) string { return entry.Label })
	if !slices.Equal(labels, []string{"x2", "x9", "other inputs"}) || len(many.Panels[0].Lines) != 9 {
		t.Errorf("the legend is %q, for %d lines", labels, len(many.Panels[0].Lines))
	}
}

func TestFlowShowsWhatIsChosenOnOneScale(t *testing.T) {
	t.Parallel()
	e, r := trainAndRecord(t, classifier(t, 3, "hidden: [4, 3]")+"figures: [{kind: flow, show: [A, gradients]}]")
	if len(r.Panels) != 4 {
		t.Fatalf("there are %d panels for two hidden layers", len(r.Panels))
	}
	o := e.Outcomes[0]
	m := modelAt(t, e, o, lastStep)
	for l := 1; l <= 2; l++ {
		_, as := m.layerValues(l)
		for i, values := range [][]float64{as, m.gradient(l)} {
			p := r.Panels[2*i+l-1]
			wantHistogram(t, p, values)
			wantNumber(t, p.Subtitle, scaleOf(values).deviation)
			if first := r.Panels[2*i]; p.X.Min != first.X.Min || p.X.Max != first.X.Max {
				t.Errorf("layer %d has an axis of its own for %s", l, p.X.Label)
			}
		}
	}
}

func TestCalibrationSetsSharesAgainstProbabilities(t *testing.T) {
	t.Parallel()
	for class, name := range classNames[:2] {
		e, r := trainAndRecord(t, classifier(t, 2, "positive: "+name)+"figures: [{kind: roc, curve: calibration}]")
		m := modelAt(t, e, e.Outcomes[0], lastStep)
		probability := func(row example) float64 { return m.probabilities(row.x)[class] }
		rows := slices.SortedFunc(slices.Values(m.val), func(a, b example) int { return cmp.Compare(probability(b), probability(a)) })
		var want []point
		distance := 0.0
		for bin := range slices.Chunk(rows, (len(rows)+1)/2) { // so few rows make two bins
			inClass := lists.Filter(bin, func(row example) bool { return int(row.y) == class })
			at := point{X: mean(lists.Map(bin, probability)), Y: float64(len(inClass)) / float64(len(bin))}
			want = append(want, at)
			distance += math.Abs(at.Y-at.X) * float64(len(bin)) / float64(len(rows))
		}
		entry := legendEntry(t, r, "error")
		wantLine(t, r.Panels[0], entry.Pen, want)
		wantNumber(t, entry.Label, distance)
	}
}
