package scene

import (
	"cmp"
	"iter"
	"math"

	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/display"
	"github.com/sweep/sweep/report/figure/paint"
)

// An Extremum is the least or the greatest point of a series, which one of the manifest's marks asks to ring.
type Extremum struct {
	mark     manifest.Mark
	x, y     float64
	text     string
	labelled bool
}

var extremumWords = map[string]words.English{"min": "min", "max": "max"}

// isBeatenBy reports whether y is further in the mark's direction. Of equal values the earlier stands.
func (e *Extremum) isBeatenBy(y float64) bool {
	switch {
	case !kernel.Finite(y):
		return false
	case math.IsNaN(e.y):
		return true
	case e.mark.Key == "min":
		return y < e.y
	}
	return y > e.y
}

// Extrema finds the points that the manifest marks on one series of a quantity.
func (s *Scene) Extrema(q *run.Quantity, points iter.Seq2[float64, float64]) []*Extremum {
	var extrema []*Extremum
	for _, m := range s.Spec.MarksAt("min", "max") {
		if m.Quantity != q.Name {
			continue
		}
		e := &Extremum{mark: m, y: math.NaN()}
		for x, y := range points {
			if kernel.Finite(x) && e.isBeatenBy(y) {
				e.x, e.y = x, y
			}
		}
		if math.IsNaN(e.y) {
			s.Note("Where %s has no value, its %s is not marked.", q.DisplayName(s.Locale), extremumWords[m.Key])
			continue
		}
		value := FormatNumber(e.y, 3)
		if q.Unit == run.Fraction {
			value = display.Percent(e.y, 1)
		}
		e.text = cmp.Or(m.Text, s.Say(extremumWords[m.Key])+" "+value)
		extrema = append(extrema, e)
	}
	return extrema
}

// LabelMostExtreme chooses, among the extrema of one panel, the one that carries each mark's label.
func LabelMostExtreme(extrema []*Extremum) {
	type markID struct{ key, quantity string }
	chosen := map[markID]*Extremum{}
	for _, e := range extrema {
		id := markID{key: e.mark.Key, quantity: e.mark.Quantity}
		if chosen[id] == nil || chosen[id].isBeatenBy(e.y) {
			chosen[id] = e
		}
	}
	for _, e := range chosen {
		e.labelled = true
	}
}

// NoteExtremaOutside says which extrema the axes leave out.
func (s *Scene) NoteExtremaOutside(extrema []*Extremum, x, y *canvas.Axis) {
	for _, e := range extrema {
		if !paint.InUnitSquare(x.Position(e.x), y.Position(e.y)) {
			s.Note("The axes leave out a %s of %s.", extremumWords[e.mark.Key], words.Name(e.mark.Quantity))
		}
	}
}

// DrawExtrema rings the extrema, shifted to the right by a share of the panel's width.
func DrawExtrema(a *canvas.Area, extrema []*Extremum, pen canvas.Pen, shift float64) {
	for _, e := range extrema {
		text := ""
		if e.labelled {
			text = e.text
		}
		a.Ring(a.AtPosition(a.X.Position(e.x)+shift, a.Y.Position(e.y)), pen, text)
	}
}
