package figure

import (
	"math"
	"slices"

	"sweep/report/canvas"
)

// guide puts the manifest's marks on an axis, and widens the extent to hold them.
func (s *scene) guide(options axisOptions, a *canvas.Axis, extent *canvas.Extent) {
	for _, m := range s.spec.MarksAt(options.key) {
		a.Guides = append(a.Guides, canvas.Guide{Value: m.Value, Text: m.Text})
		a.Log = a.Log && m.Value > 0 // one that the manifest asks for has been checked
		a.Percent = a.Percent && m.Value >= 0 && m.Value <= 1
		if extent.Add(m.Value); a.Whole && m.Value != math.Trunc(m.Value) {
			a.Whole = false
		}
	}
}

// requireMarks fails a figure that has lost a mark, which its kind's check should have refused.
func (s *scene) requireMarks(f *canvas.Figure) {
	for i, options := range directions {
		for _, m := range s.spec.MarksAt(options.key) {
			if !slices.ContainsFunc(f.Panels, func(p *canvas.Panel) bool { return p != nil && []canvas.Axis{p.X, p.Y}[i].Guides != nil }) {
				panic(abandoned{m.Errorf("the figure has no %s axis of numbers for this mark", m.Key)})
			}
		}
	}
}
