package figure

import (
	"math"
	"slices"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/nn"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/display"
	"github.com/sweep/sweep/report/experiment"
)

var (
	repeatsOption = manifest.ChoiceOption("repeats", "`agreement` maps where the repeats predict the same class.", "median", "agreement")

	boundariesKind = &kind{checked(onlyFor(run.Classification, ofRuns("boundaries",
		"The predicted probability over the plane, the decision boundary, the data and the accuracy: a panel for each configuration, or with `at` a row of steps.",
		atOption, repeatsOption, pointsOption)), checkBoundaries), drawBoundaries}
)

func checkBoundaries(f *manifest.Figure, runs []*run.Run) *diag.Error {
	if f.Choice(repeatsOption) == "agreement" && f.Has(atOption) {
		return f.Errorf(atOption, "a map of agreement shows the end of training, and takes no `at`")
	}
	if err := checkSteps(f, runs); err != nil {
		return err
	}
	return checkPlanar(f, runs)
}

// boundary starts computing the panel of one set of weights.
func (vs *views) boundary(o experiment.Outcome, w nn.Weights) *canvas.Panel {
	v, network := vs.of(o), vs.network(o, w)
	subtitle := vs.scoreLine(o, network, v.data)
	t := background(vs.scene, func() *territory { return predictions(vs.theme, v.outputs(network, w)) })
	p := v.panel(func(a *canvas.Area) { t().draw(a) })
	draw := p.Draw
	p.Subtitle, p.Draw = subtitle, func(a *canvas.Area) {
		draw(a)
		switch empty := !slices.ContainsFunc(t().shades, func(s shade) bool { return s.region != nil }); {
		case empty && t().undefined:
			a.Remark(vs.say("the output overflows"))
		case empty:
			a.Remark(vs.say("undecided everywhere"))
		}
	}
	return p
}

// scoreLine gives the main score on the training set and on the held-out one.
func (s *scene) scoreLine(o experiment.Outcome, network nn.Network, data *dataset.Data) (text string) {
	for _, split := range comparedSets(experiment.Outcomes{o}) {
		score := network.Evaluate(&data.Sets[split])
		value := display.Percent(score.Accuracy, 2)
		if data.Classes == nil {
			value = short(data.TargetScale()*math.Sqrt(2*score.Cost), 3)
		}
		if kernel.Finite(score.Cost) {
			text = joined(" · ", text, s.say(scoreOn[split], value))
		}
	}
	if data.Classes == nil && text != "" {
		return s.say("RMSE: %s", text)
	}
	return text
}

// learnt starts computing the panel of what some weights predict.
func (vs *views) learnt(o experiment.Outcome, step int, w nn.Weights) *canvas.Panel {
	switch {
	case o.Task() == run.Classification:
		return vs.boundary(o, w)
	case o.Shape.OneColumn:
		return vs.fittedCurve(o, step, w)
	}
	return vs.fittedField(o, step, w)
}

func (vs *views) final(f facet) *canvas.Panel {
	o, repeat := vs.representative(f.runs)
	p := vs.learnt(o, o.Step(), vs.result(o).Final)
	if o.Diverged() {
		p.Subtitle = vs.divergedAt(o)
		vs.note("A diverged run is drawn with its last finite weights.")
	}
	p.Subtitle = joined(" · ", p.Subtitle, repeat)
	return p
}

// maxVoters bounds the fields held for one map of agreement.
const maxVoters = 30

func (vs *views) agreementMap(f facet) *canvas.Panel {
	voters := slices.DeleteFunc(slices.Clone(f.runs), func(o experiment.Outcome) bool { return o.Diverged() })
	v := vs.of(f.runs.MedianRepeat())
	if len(voters) == 0 {
		p := v.panel(func(*canvas.Area) {})
		p.Subtitle = vs.say("every repeat diverged")
		return p
	}
	voters = experiment.EvenlySpaced(voters, maxVoters)
	var fields [][]canvas.Field
	for _, o := range voters {
		// Each repeat scales its inputs by its own training set, but all are sampled on one grid.
		w := vs.result(o).Final
		fields = append(fields, leads(v.through(vs.data(o)).outputs(vs.network(o, w), w)))
	}
	t := background(vs.scene, func() *territory { return agreement(vs.theme, fields) })
	p := v.panel(func(a *canvas.Area) { t().draw(a) })
	if p.Subtitle = vs.locale.Count(len(f.runs), "repeat") + vs.divergedNote(f.runs); len(voters)+f.runs.Diverged() < len(f.runs) {
		p.Subtitle = vs.say("%d of %s", len(voters), p.Subtitle)
	}
	return p
}

func (vs *views) filmstrips(f *canvas.Figure) {
	var strips []strip
	for _, subject := range vs.subjects(max(1, 48/len(vs.spec.Values(atOption)))) {
		row, steps := subject.strip(), vs.steps(subject.Outcome)
		for i, w := range vs.weightsAt(subject.Outcome, steps) {
			p := vs.learnt(subject.Outcome, steps[i], w)
			p.Title = vs.stepTitle(steps[i])
			row.panels = append(row.panels, p)
		}
		strips = append(strips, row)
	}
	stack(f, strips, 6, 2.7)
}

// addLegend explains the classes, the boundary and the shades.
func (vs *views) addLegend(f *canvas.Figure) {
	if vs.chosen[0].Task() == run.Regression {
		vs.explainFit(f, true)
		return
	}
	data := vs.datasets()
	f.Legend = append(vs.classLegend(data), canvas.LegendEntry{Label: vs.say("decision boundary"), Pen: borderPen(vs.theme)})
	switch {
	case vs.spec.Choice(repeatsOption) == "agreement":
		f.Legend[len(f.Legend)-1].Label = vs.say("edge of full agreement")
		vs.note("Every repeat predicts the same class in the deepest shades, which the lines bound. The paler the shade, the smaller the majority.")
	case len(f.Legend) == 3:
		f.Bar = probabilityBar(vs.theme, vs.say("probability of %s", f.Legend[1].Label))
	case !vs.theme.Grey:
		vs.note("The colour deepens where the probability of the class passes 0.6, 0.7, 0.8 and 0.9.")
	}
}

func drawBoundaries(s *scene) *drawing {
	if s.spec.Choice(repeatsOption) == "agreement" {
		return s.drawLearnt("Where the repeats agree on the class", (*views).agreementMap)
	}
	return s.drawLearnt("Decision boundaries over the data", (*views).final)
}

// drawLearnt gives each configuration a panel, or with `at` a row of them.
func (s *scene) drawLearnt(description words.English, panel func(vs *views, f facet) *canvas.Panel) *drawing {
	d := &drawing{description: s.say(description)}
	var vs *views
	if s.spec.Has(atOption) {
		vs = s.newViews(4 * len(s.spec.Values(atOption)))
		vs.filmstrips(&d.Figure)
		d.description = s.say("%s, at several steps of training", d.description)
	} else {
		g := s.configurations()
		vs = s.newViews(len(g.facets))
		inches := 2.75
		if len(g.facets) < 4 {
			inches = 3.4
		}
		if s.chosen[0].Shape.OneColumn {
			inches *= 1.2
		}
		g.place(&d.Figure, inches, func(f facet) *canvas.Panel { return panel(vs, f) })
	}
	vs.addLegend(&d.Figure)
	planeShape(&d.Figure)
	return d
}

var scoreOn = [dataset.Splits]words.English{dataset.Train: "train %s", dataset.Val: "val %s", dataset.Test: "test %s"}
