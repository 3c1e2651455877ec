package plane

import (
	"cmp"

	"github.com/sweep/sweep/core/analysis"
	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure/scene"
)

var boundariesRepeats = manifest.ChoiceOption("repeats",
	"`agreement` maps where the repeats predict the same class. `mean` draws them as an ensemble, with its score.",
	"median", "agreement", "mean")

// Boundaries is the kind of figure that shows a classifier's decision regions.
var Boundaries = &scene.Kind{
	FigureKind: manifest.FigureKind{
		Name:    "boundaries",
		Doc:     "The predicted probability over the plane, the decision boundary, the data and the accuracy: a panel for each configuration, or with `at` a row of steps.",
		OfRuns:  true,
		Tasks:   run.Classification,
		Options: scene.WithPanelsAndAxes(scene.AtOption, boundariesRepeats, pointsOption),
		Check:   checkBoundaries,
	},
	Draw: drawBoundaries,
}

func checkBoundaries(f *manifest.Figure, runs []*run.Run) *diag.Error {
	if f.Choice(boundariesRepeats) == "agreement" && f.Has(scene.AtOption) {
		return f.Errorf(scene.AtOption, "a map of agreement shows the end of training, and takes no `at`")
	}
	if f.Choice(boundariesRepeats) == "mean" && f.Has(scene.AtOption) {
		return f.Errorf(scene.AtOption, "an ensemble shows the end of training, and takes no `at`")
	}
	return cmp.Or(scene.CheckSteps(f, runs), checkPlanar(f, runs))
}

func drawBoundaries(s *scene.Scene) *scene.Drawing {
	switch s.Spec.Choice(boundariesRepeats) {
	case "mean":
		return predictionFigure{
			description: "The mean prediction of the repeats",
			panel:       (*views).ensemblePanel,
			legend:      (*views).addPredictionLegend,
		}.draw(s)
	case "agreement":
		return predictionFigure{
			description: "Where the repeats agree on the class",
			panel:       (*views).agreementPanel,
			legend:      (*views).addAgreementLegend,
		}.draw(s)
	}
	return predictionFigure{
		description: "Decision boundaries over the data",
		panel:       (*views).finalPanel,
		legend:      (*views).addPredictionLegend,
	}.draw(s)
}

// boundaryPanel starts computing the decision regions of some logits on a run's grid.
func (vs *views) boundaryPanel(o experiment.Outcome, logits func() [][]float64) *canvas.Panel {
	s := vs.s
	v := vs.of(o)
	regions := scene.Background(s, func() *decisionRegions { return probabilityRegions(s.Theme, v, o, logits()) })
	p := v.fieldPanel(func(a *canvas.Area) { regions().draw(a) })
	drawOver(p, func(a *canvas.Area) {
		switch {
		case !regions().isEmpty():
		case regions().overflows:
			a.Remark(s.Say("the output overflows"))
		default:
			a.Remark(s.Say("undecided everywhere"))
		}
	})
	return p
}

// maxVoters bounds the repeats whose logits are held for one map of agreement, or one ensemble.
const maxVoters = 30

// agreementPanel starts computing where the repeats predict the same class.
func (vs *views) agreementPanel(repeats experiment.Outcomes) *canvas.Panel {
	s := vs.s
	v := vs.of(s.TypicalRepeat(repeats))
	voters := experiment.EvenlySpaced(scene.NotDiverged(repeats), maxVoters)
	if len(voters) == 0 {
		p := v.fieldPanel(drawNothing)
		p.Subtitle = s.Say("every repeat diverged")
		return p
	}
	// Each repeat scales its inputs by its own training set, but all are sampled on one grid.
	margins := lists.Map(voters, func(o experiment.Outcome) [][]float64 {
		return analysis.Margins(v.encodedFor(s.Data(o)).logits(o, s.FinalNetwork(o)), o.Head().Threshold)
	})
	regions := scene.Background(s, func() *decisionRegions { return agreementRegions(s.Theme, v, margins) })
	p := v.fieldPanel(func(a *canvas.Area) { regions().draw(a) })
	p.Subtitle = countVoters(s, voters, repeats)
	return p
}

// countVoters is "5 repeats", with how many diverged or were left out.
func countVoters(s *scene.Scene, voters, repeats experiment.Outcomes) string {
	count := s.Locale.Count(len(repeats), "repeat") + s.DivergedSuffix(repeats)
	if len(voters)+repeats.CountDiverged() < len(repeats) {
		return s.Say("%d of %s", len(voters), count)
	}
	return count
}

func (vs *views) addAgreementLegend(f *canvas.Figure) {
	s := vs.s
	f.Legend = append(classLegend(s, vs.datasets()), s.Entry("edge of full agreement", boundaryPen(s.Theme)))
	s.Note("Every repeat predicts the same class in the deepest shades, which the lines bound. The paler the shade, the smaller the majority.")
}
