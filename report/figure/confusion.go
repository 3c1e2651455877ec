package figure

import (
	"cmp"
	"slices"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/display"
)

var confusionKind = &kind{checked(onlyFor(run.Classification, ofRuns("confusion", "How often each true class gets each prediction, on the validation set, or else the test set, or else the training set.")),
	func(f *manifest.Figure, _ []*run.Run) *diag.Error {
		return cmp.Or(horizontal.refuseLog(f, "classes"), vertical.refuseLog(f, "classes"))
	}), drawConfusion}

func drawConfusion(s *scene) *drawing {
	d := &drawing{description: s.say("A confusion matrix: predicted against true class")}
	s.numbers.start(s.Keys, "set", "true", "predicted", "count")
	g := s.configurations()
	g.place(&d.Figure, 3.4, s.confusionPanel)
	d.PanelAspect = 1
	d.Bar = &canvas.ColorBar{Axis: canvas.Axis{Label: s.say("share of the true class"), Max: 1, Percent: true}, Bands: ramp(50, s.theme.DensityColor)}
	return d
}

func (s *scene) confusionPanel(f facet) *canvas.Panel {
	o, repeat := s.representative(f.runs)
	data, w := s.data(o), s.result(o).Final
	set, setName := &data.Sets[s.scored(o)], string(s.scored(o).Title())
	names := data.Classes[:min(len(data.Classes), maxMatrixSide)]
	if len(names) < len(data.Classes) {
		s.note("Shows the first %d of %s.", len(names), s.locale.Count(len(data.Classes), "class"))
	}
	counts, totals := map[[2]int]int{}, make([]int, len(data.Classes))
	network := s.network(o, w)
	for block := range network.Inspect(set) {
		for j := range block.Len {
			class := int(set.Y[block.First+j])
			counts[[2]int{class, o.Head().PredictedClass(block.A(w.Depth()), j)}]++
			totals[class]++
		}
	}
	score := network.Evaluate(set)
	var cells []cell
	for class := range names {
		for predicted := range names {
			count := counts[[2]int{class, predicted}]
			if kernel.Finite(score.Cost) {
				s.numbers.add(o.Run, run.TextValue(setName), run.TextValue(names[class]), run.TextValue(names[predicted]), run.IntValue(count))
			}
			cells = append(cells, cell{column: predicted, row: len(names) - 1 - class, text: diag.Grouped(count),
				fill: s.theme.DensityColor(float64(count) / float64(max(1, totals[class])))})
		}
	}
	subtitle := s.say("%[1]s of %[2]s", display.Percent(score.Accuracy, 1), s.locale.Count(set.Len(), examplesOf[s.scored(o)]))
	if o.Diverged() {
		subtitle = s.divergedAt(o)
		s.note("A diverged run is drawn with its last finite weights.")
	}
	topDown := s.shownClasses(data)[:len(names)]
	slices.Reverse(topDown)
	return &canvas.Panel{
		Subtitle: joined("\n", subtitle, repeat), Aspect: s.square(), Frameless: true,
		X: s.categories(horizontal, s.say("predicted class"), s.shownClasses(data)[:len(names)]), Y: s.categories(vertical, s.say("true class"), topDown),
		Draw: func(a *canvas.Area) {
			if kernel.Finite(score.Cost) {
				drawCells(a, cells, evenEdges)
			} else {
				a.Remark(s.say("the output overflows"))
			}
		},
	}
}
