package figure

import (
	"cmp"

	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
)

var scaleOption = manifest.ChoiceOption("scale", "`shared` puts the panels that are compared on one scale; `own` fits each to its values.", "shared", "own")

func (s *scene) ownScales() bool { return s.spec.Choice(scaleOption) == "own" }

// scale returns the extent that all panels of some quantity widen, and then draw on.
func (s *scene) scale(o experiment.Outcome, quantity string) *canvas.Extent {
	if s.ownScales() {
		return new(canvas.Extent)
	}
	if o.Diverged() { // its huge values would flatten all others
		s.note("The panels of a diverged run have scales of their own.")
		return new(canvas.Extent)
	}
	if s.scales[quantity] == nil {
		s.scales[quantity] = new(canvas.Extent)
	}
	return s.scales[quantity]
}

// later puts work off until every panel is made, and the scales are known.
func (s *scene) later(work func()) { s.deferred = append(s.deferred, work) }

// reach is the largest size in an extent, or 1 if it holds only zeros.
func reach(e *canvas.Extent) float64 { return min(cmp.Or(max(-e.Min, e.Max), 1), 1e300) }

// signedAxis is the axis of a colour bar for a quantity's scale.
func (s *scene) signedAxis(quantity words.English) canvas.Axis {
	if shared := s.scales[string(quantity)]; shared != nil {
		return canvas.Axis{Label: s.say(quantity), Min: -reach(shared), Max: reach(shared)}
	}
	return canvas.Axis{Label: s.say("%s over the largest in its panel", quantity), Min: -1, Max: 1}
}
