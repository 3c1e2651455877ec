package figure

import (
	"cmp"
	"image/color"
	"slices"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/nn"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/display"
	"github.com/sweep/sweep/report/experiment"
)

var (
	examplesShape = newShapeOption("`[rows, columns]` of an image. Default: the square that fits.")
	onlyOption    = manifest.ChoiceOption("only", "`wrong` shows the mistakes, the most confident first.", "all", "wrong")

	examplesKind = &kind{onlyFor(run.Classification, checked(diagramOfRuns("examples",
		"Held-out rows as images, each with its predicted class, the probability of that, and its true class.", examplesShape, onlyOption),
		func(f *manifest.Figure, runs []*run.Run) *diag.Error { return checkShape(f, examplesShape, runs) })), drawExamples}
)

func drawExamples(s *scene) *drawing {
	d := &drawing{description: s.say("Examples as images, with their true and predicted classes")}
	s.numbers.start(s.Keys, "set", "example", "true", "predicted", "probability")
	subjects := s.subjects(6)
	var strips []strip
	for _, subject := range subjects {
		strips = append(strips, s.exampleStrip(subject, maxPerSide*max(1, 3/len(subjects))))
	}
	stack(&d.Figure, strips, maxPerSide, 1.4)
	planeShape(&d.Figure)
	return d
}

// confidence is the probability of the predicted class.
func confidence(p *nn.Predictions, j int) float64 {
	if p.Output == nn.Sigmoid {
		return max(p.A.Data[j], 1-p.A.Data[j])
	}
	return p.A.Row(p.Class(j))[j]
}

func (s *scene) exampleStrip(subject subject, limit int) strip {
	o, split := subject.Outcome, subject.EvaluationSplit()
	data := s.data(o)
	set := &data.Sets[split]
	p := s.network(o, s.result(o).Final).Predict(set)
	wrong := func(j int) bool { return p.Class(j) != int(p.Y[j]) }
	var all, mistakes []int
	for j := range set.Len() {
		all = append(all, j)
		if wrong(j) {
			mistakes = append(mistakes, j)
		}
	}
	chosen := experiment.EvenlySpaced(all, limit)
	if s.spec.Choice(onlyOption) == "wrong" {
		slices.SortStableFunc(mistakes, func(a, b int) int { return cmp.Compare(confidence(p, b), confidence(p, a)) })
		chosen = mistakes[:min(limit, len(mistakes))]
		if len(chosen) < len(mistakes) {
			s.note("Shows the %d most confident mistakes.", limit)
		}
	}
	var inks canvas.Extent
	images := make([][]float64, len(chosen))
	for i := range data.Features {
		values := data.UnscaledFeature(set, i)
		inks.Add(values...)
		for k, j := range chosen {
			images[k] = append(images[k], values[j])
		}
	}
	row := subject.strip()
	row.heading = joined(" · ", row.heading, s.say("%s wrong of %s", diag.Grouped(len(mistakes)), s.locale.Count(set.Len(), examplesOf[split])))
	rows, columns := imageShape(s.spec, examplesShape, o.Run)
	for k, j := range chosen {
		truth, predicted, probability := data.Classes[int(p.Y[j])], data.Classes[p.Class(j)], finite(confidence(p, j))
		border := thinBorder(s.theme)
		if wrong(j) && s.spec.Choice(onlyOption) != "wrong" {
			border = canvas.Pen{Color: s.theme.ClassPen(0, 2).Color, Width: 1.3 * s.theme.LineWidth}
			s.note("A heavy border marks a mistake.")
		}
		panel := imagePanel(rows, columns, func(i int) color.NRGBA {
			return canvas.Mix(canvas.White, canvas.Ink, (images[k][i]-inks.Min)/cmp.Or(inks.Max-inks.Min, 1))
		}, border)
		panel.Title, panel.Subtitle = s.say("overflows"), s.say("true: %s", data.ClassName(int(p.Y[j])))
		if probability.IsNumber() {
			panel.Title = s.say("%s (%s)", data.ClassName(p.Class(j)), display.Percent(probability.Real, 0))
			s.numbers.add(o.Run, run.TextValue(string(split.Title())), run.IntValue(j+1), run.TextValue(truth), run.TextValue(predicted), probability)
		}
		row.panels = append(row.panels, panel)
	}
	s.note("Above each image are the predicted class and its probability.")
	if len(chosen) == 0 {
		row.panels = append(row.panels, imagePanel(1, 1, func(int) color.NRGBA { return canvas.White }, thinBorder(s.theme)))
		row.panels[0].Title = s.say("no mistakes")
	}
	return row
}
