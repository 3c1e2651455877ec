package figure_test

import (
	"math"
	"slices"
	"strconv"
	"testing"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/internal/testkit"
)

func TestFiguresFollowThePositiveClassAndTheThreshold(t *testing.T) {
	t.Parallel()
	const threshold = 0.42
	e, roc := trainAndRecord(t, classifier(t, 2, "features: [u, v], hidden: 3, threshold: 0.42, positive: "+classNames[0])+
		"figures: [roc, {kind: roc, name: pr, curve: precision_recall}, boundaries, confusion]")
	o := e.Outcomes[0]
	m := modelAt(t, e, o, lastStep)
	probability := func(x []float64) float64 { return m.probabilities(x)[0] }
	var counts [2][2]float64 // by the true class and the answer
	for _, row := range m.val {
		answer := 1
		if probability(row.x) > threshold {
			answer = 0
		}
		counts[int(row.y)][answer]++
	}
	if !slices.ContainsFunc(m.val, func(row example) bool { return probability(row.x) > threshold && probability(row.x) < 0.5 }) {
		t.Fatal("the threshold changes no answer")
	}
	recall := counts[0][0] / (counts[0][0] + counts[0][1])
	precision := counts[0][0] / (counts[0][0] + counts[1][0])
	falsePositiveRate := counts[1][0] / (counts[1][0] + counts[1][1])

	wantText(t, roc.Text(), "finding "+classNames[0], "threshold 0.42")
	wantNumber(t, legendEntry(t, roc, "area").Label, o.Get(run.AUC.On(o.EvaluationSplit())))
	for p, want := range map[*panel]point{
		roc.Panels[0]:                        {X: falsePositiveRate, Y: recall},
		record(t, e, e.Figures[1]).Panels[0]: {X: recall, Y: precision},
	} {
		curve := p.Lines[len(p.Lines)-1].Points
		isOnCurve := slices.ContainsFunc(curve, func(at point) bool { return near(p, at, want) })
		if len(p.Dots) != 1 || !near(p, p.Dots[0].At, want) || !isOnCurve {
			t.Errorf("got the dots %v, want %v, on %v", p.Dots, want, curve)
		}
	}
	highest := slices.Max(lists.Map(m.val, func(row example) float64 { return probability(row.x) }))
	first := column(render(t, e, e.Figures[0]), "threshold")[1] // after the origin
	if got := testkit.Must(strconv.ParseFloat(first, 64)); math.Abs(got-highest) > 1e-6 {
		t.Errorf("the first threshold is %v, want %v", got, highest)
	}

	boundaries := record(t, e, e.Figures[2])
	wantText(t, boundaries.Text(), "probability of "+classNames[0]+" is 0.42")
	for _, line := range linesOf(t, boundaries.Panels[0], legendEntry(t, boundaries, "decision boundary").Pen) {
		for _, at := range line.Points {
			if got := probability([]float64{at.X, at.Y}); math.Abs(got-threshold) > 0.005 { // it is traced on a grid
				t.Fatalf("the boundary goes through %v, where the probability is %v", at, got)
			}
		}
	}

	if got := numberColumn(render(t, e, e.Figures[3]), "count"); !slices.Equal(got, append(counts[0][:], counts[1][:]...)) {
		t.Errorf("the confusion matrix is %v, want %v", got, counts)
	}
}

func TestAFigureOfRecallNamesItsClass(t *testing.T) {
	t.Parallel()
	manifest := "base: {iterations: 1, " + testkit.RareRing(t) + "}\nsweep: {hidden: [1, 2]}\nfigures: [{kind: summary, y: test_recall}]"
	wantText(t, drawingOf(t, manifest).Text(), `positive class, "true"`)
}
