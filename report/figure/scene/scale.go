package scene

import (
	"cmp"

	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
)

// A Scale is the range of a quantity that several panels share. Each panel adds its values and attaches its axis.
// Once all have done so, [Scale.Set] gives them one axis. A scale of colours has no axes.
type Scale struct {
	canvas.Extent
	axes []*canvas.Axis
}

// Attach makes a panel's axis follow the scale.
func (sc *Scale) Attach(axis *canvas.Axis) { sc.axes = append(sc.axes, axis) }

// Set gives an axis to all the panels that are attached.
func (sc *Scale) Set(axis canvas.Axis) {
	for _, attached := range sc.axes {
		*attached = axis
	}
}

// MaxAbs is the largest absolute value on the scale, or 1 if it holds only zeros.
func (sc *Scale) MaxAbs() float64 { return min(cmp.Or(max(-sc.Min, sc.Max), 1), 1e300) }

// Scales are those of a figure whose panels show single runs, and perhaps several quantities.
type Scales struct {
	scene  *Scene
	all    []*Scale
	shared map[string]*Scale // by quantity
}

// NewScales returns scales that follow the option `scale`.
func (s *Scene) NewScales() *Scales { return &Scales{scene: s, shared: map[string]*Scale{}} }

// Own reports whether the manifest asks for a scale for each panel.
func (scales *Scales) Own() bool { return scales.scene.Spec.Choice(ScaleOption) == "own" }

// AreShared reports whether a run's panels share their scales. The huge values of a diverged one would flatten the rest.
func (scales *Scales) AreShared(o experiment.Outcome) bool { return !scales.Own() && !o.Diverged() }

// Of returns the scale of a quantity for one panel of a run.
func (scales *Scales) Of(o experiment.Outcome, quantity string) *Scale {
	if scales.AreShared(o) && scales.shared[quantity] != nil {
		return scales.shared[quantity]
	}
	sc := new(Scale)
	scales.all = append(scales.all, sc)
	if scales.AreShared(o) {
		scales.shared[quantity] = sc
	} else if !scales.Own() {
		scales.scene.Note("The panels of a diverged run have scales of their own.")
	}
	return sc
}

// Fit sets every scale to an axis that holds its values, with the label that its first panel has.
func (scales *Scales) Fit(d Direction, margin float64) {
	for _, sc := range scales.all {
		if len(sc.axes) > 0 {
			sc.Set(scales.scene.Axis(d, *sc.axes[0], sc.Extent, margin))
		}
	}
}

// SignedAxis is the axis of a colour bar for a quantity that is shown on a scale around zero.
func (scales *Scales) SignedAxis(quantity words.English) canvas.Axis {
	s := scales.scene
	if shared := scales.shared[string(quantity)]; shared != nil {
		return canvas.Axis{Label: s.Say(quantity), Min: -shared.MaxAbs(), Max: shared.MaxAbs()}
	}
	return canvas.Axis{Label: s.Say("%s over the largest in its panel", quantity), Min: -1, Max: 1}
}
