package figure

import (
	"math"
	"slices"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/nn"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/display"
	"github.com/sweep/sweep/report/experiment"
)

var (
	curveOption = manifest.ChoiceOption("curve", "The area under `precision_recall` is the average precision.", "roc", "precision_recall")

	rocKind = &kind{onlyFor(run.Classification, checked(ofRuns("roc",
		"What each threshold on the probability gives on the held-out set, with the area under the curve. Past two classes, a curve for each against the rest.",
		curveOption, colorOption), checkROC)), drawROC}
)

func checkROC(f *manifest.Figure, runs []*run.Run) *diag.Error {
	if f.Has(colorOption) && slices.ContainsFunc(runs, func(r *run.Run) bool { return r.Shape.Classes > 2 }) {
		return f.Errorf(colorOption, "with more than two classes, the colours tell the classes apart").Hint("use `rows` or `columns`")
	}
	return nil
}

// A tradeoff is a curve with a point for each threshold, from the highest down.
type tradeoff struct {
	thresholds, xs, ys []float64
	area, share        float64 // share is that of the class among the examples
	name               string
	pen                canvas.Pen
}

// newTradeoff takes the sorted probabilities of the examples in a class, and of the others.
func newTradeoff(own, others []float64, precisionRecall bool) *tradeoff {
	positives, negatives := float64(len(own)), float64(len(others))
	t := &tradeoff{share: positives / (positives + negatives), thresholds: []float64{math.Inf(1)}, xs: []float64{0}, ys: []float64{0}}
	for len(own)+len(others) > 0 {
		threshold := slices.Max(slices.Concat(own[max(0, len(own)-1):], others[max(0, len(others)-1):]))
		missed, _ := slices.BinarySearch(own, threshold)
		rejected, _ := slices.BinarySearch(others, threshold)
		own, others = own[:missed], others[:rejected]
		hits, alarms, last := positives-float64(missed), negatives-float64(rejected), len(t.xs)-1
		x, y := alarms/negatives, hits/positives
		height := (y + t.ys[last]) / 2
		if precisionRecall {
			x, y = hits/positives, hits/(hits+alarms)
			height = y
		}
		t.area += (x - t.xs[last]) * height
		t.thresholds, t.xs, t.ys = append(t.thresholds, threshold), append(t.xs, x), append(t.ys, y)
	}
	if precisionRecall {
		t.ys[0] = 1
	}
	t.thresholds, t.xs, t.ys = experiment.EvenlySpaced(t.thresholds, maxPoints), experiment.EvenlySpaced(t.xs, maxPoints), experiment.EvenlySpaced(t.ys, maxPoints)
	return t
}

// tradeoffs has a curve for each output of the median repeat. Its folds are pooled, since
// one fold has few rows, and other rows than the fold that is another curve's median.
func (s *scene) tradeoffs(repeats experiment.Outcomes, precisionRecall bool) (curves []*tradeoff) {
	o := repeats.MedianRepeat()
	data, split := s.data(o), o.EvaluationSplit()
	var folds []*nn.Predictions
	for _, fold := range repeats {
		if slices.ContainsFunc(s.Keys, func(k run.Key) bool { return k.Setting != run.Lookup("fold") && k.Of(fold.Run) != k.Of(o.Run) }) {
			continue
		}
		p := s.network(fold, s.result(fold).Final).Predict(&s.data(fold).Sets[split])
		if fold.Diverged() || slices.ContainsFunc(p.A.Data, math.IsNaN) {
			s.note("A diverged run has no curve.")
			return nil
		}
		folds = append(folds, p)
	}
	if len(folds) < len(repeats) {
		s.note("Each curve is that of the repeat of median cost.")
	}
	if len(folds) > 1 {
		s.note("Each curve pools the validation rows of all folds.")
	}
	p := folds[0]
	for output := range min(p.A.Rows, canvas.MaxSeries) {
		class := output
		if p.Output == nn.Sigmoid {
			class = 1
		}
		var own, others []float64
		for _, fold := range folds {
			in, out := fold.SortedProbabilities(output)
			own, others = append(own, in...), append(others, out...)
		}
		slices.Sort(own)
		slices.Sort(others)
		if len(own) == 0 || len(others) == 0 {
			s.note("A class that all of the %s set has, or none, has no curve.", split.Title())
			continue
		}
		t := newTradeoff(own, others, precisionRecall)
		t.name, t.pen = s.className(data, class), s.theme.SeriesPen(class, 0)
		if !s.theme.Grey {
			t.pen.Color, t.pen.Dash = s.theme.ClassPen(class, 0).Color, class/10
		}
		s.numbers.addRows(o.Run, len(t.thresholds), func(yield func([]run.Value) bool) {
			set, name := run.TextValue(string(split.Title())), run.TextValue(data.Classes[class])
			for i, threshold := range t.thresholds {
				if !yield([]run.Value{set, name, finite(threshold), finite(t.xs[i]), finite(t.ys[i]), finite(t.area)}) {
					return
				}
			}
		})
		curves = append(curves, t)
	}
	if p.A.Rows > canvas.MaxSeries {
		s.note("Shows the first %d of %s.", canvas.MaxSeries, s.locale.Count(p.A.Rows, "class"))
	}
	return curves
}

func drawROC(s *scene) *drawing {
	d, precisionRecall := &drawing{description: s.say("ROC curves")}, s.spec.Choice(curveOption) != "roc"
	labels, columns := [2]words.English{"false positive rate", "true positive rate"}, [2]string{"false_positive_rate", "true_positive_rate"}
	if precisionRecall {
		d.description, labels, columns = s.say("Precision against recall"), [2]words.English{"recall", "precision"}, [2]string{"recall", "precision"}
	}
	s.numbers.start(s.Keys, "set", "class", "threshold", columns[0], columns[1], "area")
	colorKeys, rest := s.coloring()
	byClass := s.mostClasses() > 2
	if byClass {
		colorKeys, rest = nil, slices.Concat(rest, colorKeys)
	}
	g, pen, chance := s.facets(rest...), s.linePens(colorKeys), canvas.Pen{Color: canvas.Rule, Width: 0.6 * s.theme.LineWidth, Dash: 1}
	g.place(&d.Figure, 3.6, func(f facet) *canvas.Panel {
		var curves []*tradeoff
		var sets, areas []string
		for _, repeats := range atMost(s, ordered(f.runs, colorKeys), canvas.MaxSeries, "line") {
			o := repeats[0]
			for _, t := range s.tradeoffs(repeats, precisionRecall) {
				set := o.EvaluationSplit().SetName().In(s.locale)
				if !byClass {
					set = s.say("%s, finding %s", set, t.name)
					t.name, t.pen = s.label(o, colorKeys), pen(o)
				}
				entry := canvas.LegendEntry{Label: t.name, Pen: t.pen}
				if len(g.facets) == 1 {
					entry.Label = s.locale.Join(": ", t.name, s.say("area %s", areaText(t.area)))
				}
				if entry.Label != "" && !slices.Contains(d.Legend, entry) {
					d.Legend = append(d.Legend, entry)
				}
				curves, sets, areas = append(curves, t), append(sets, set), append(areas, areaText(t.area))
			}
		}
		p := &canvas.Panel{Subtitle: s.locale.Join("; ", slices.Compact(sets)...), Aspect: s.square(), Grid: true}
		if len(g.facets) > 1 && len(areas) > 4 {
			p.Subtitle += "\n" + s.say("areas %s to %s", slices.Min(areas), slices.Max(areas))
		} else if len(g.facets) > 1 && areas != nil {
			p.Subtitle += "\n" + s.say("area %s", s.locale.List(areas, len(areas)))
		}
		p.Draw = func(a *canvas.Area) {
			for _, t := range curves {
				if precisionRecall {
					a.Line([]float64{1e-9, 1}, []float64{t.share, t.share}, chance)
				}
			}
			if !precisionRecall {
				a.Line([]float64{1e-9, 1}, []float64{1e-9, 1}, chance)
			}
			for _, t := range slices.Backward(curves) {
				t.draw(a, precisionRecall)
			}
		}
		return p
	})
	var unit canvas.Extent
	unit.Add(0, 1e-3, 1)
	d.setAxes(s.axis(horizontal, canvas.Axis{Label: s.say(labels[0]), Percent: true}, unit, 0.02), s.axis(vertical, canvas.Axis{Label: s.say(labels[1]), Percent: true}, unit, 0.02))
	d.Legend, d.PanelAspect = append(d.Legend, canvas.LegendEntry{Label: s.say("guessing"), Pen: chance}), 1
	if len(g.facets) == 1 {
		d.Width = 8
	}
	return d
}

// areaText is 1 only for a perfect curve.
func areaText(area float64) string {
	if area > 1-1e-12 {
		return "1"
	}
	return display.Significant(min(area, 0.9999), 4)
}

// draw joins precisions by steps, as their area counts them: a slope between two would promise too much.
func (t *tradeoff) draw(a *canvas.Area, steps bool) {
	var xs, ys []float64
	for i := range t.xs {
		if steps && i > 0 {
			xs, ys = append(xs, t.xs[i-1]), append(ys, t.ys[i])
		}
		xs, ys = append(xs, t.xs[i]), append(ys, t.ys[i])
	}
	a.Line(xs, ys, t.pen)
}
