package canvas

import (
	"math"
	"slices"

	"gonum.org/v1/plot"
)

// An Axis maps values to positions from 0 to 1.
type Axis struct {
	Label    string
	Min, Max float64
	Log      bool

	Percent bool     // the values are fractions, and the ticks show them as percentages
	Integer bool     // the ticks are integers
	Names   []string // of the values 0, 1, …, in place of numbers
	Hidden  bool     // no ticks

	// OffScale labels the bands beyond Max, for what has no number: "never".
	OffScale []string

	Guides []Guide
}

// Categories returns an axis with a slot for each name.
func Categories(label string, names []string) Axis {
	return Axis{Label: label, Min: -0.5, Max: float64(len(names)) - 0.5, Names: names}
}

// An Extent is the range of the values added to it. The zero value is empty.
type Extent struct {
	Min, Max, MinPositive float64
	hasValues             bool
}

// Add widens the extent to the finite values among xs.
func (e *Extent) Add(xs ...float64) {
	for _, x := range xs {
		if math.IsNaN(x) || math.IsInf(x, 0) {
			continue
		}
		if !e.hasValues {
			*e = Extent{Min: x, Max: x, MinPositive: e.MinPositive, hasValues: true}
		}
		e.Min, e.Max = min(e.Min, x), max(e.Max, x)
		if x > 0 && (e.MinPositive == 0 || x < e.MinPositive) {
			e.MinPositive = x
		}
	}
}

// maxLimit bounds the limits of an axis, so that its width is finite.
const maxLimit = 1e307

// FitLimits sets the axis's limits to hold an extent, with a margin as a share of its width.
// An extent that is empty or flat gets sensible limits too, so that rounding noise is not magnified.
func (a *Axis) FitLimits(e Extent, margin float64) {
	if a.Log {
		a.Min, a.Max = logLimits(e, margin)
	} else {
		a.Min, a.Max = a.linearLimits(e, margin)
	}
	if a.Percent {
		a.Max = min(a.Max, 1+0.03*(1-a.Min))
	}
}

func (a *Axis) linearLimits(e Extent, margin float64) (from, to float64) {
	low, high := max(e.Min, -maxLimit), min(e.Max, maxLimit)
	size := max(math.Abs(low), math.Abs(high))
	pad := margin * (high - low)
	if size < 1e-290 {
		pad = 1
	} else if high-low < 1e-6*size {
		pad = 0.1 * size
	}
	if a.Integer && high-low < 1 {
		pad = max(pad, 1)
	}
	from, to = low-pad, high+pad
	if (a.Percent || a.Integer) && low >= 0 { // keep negative ticks off the axis
		from = max(from, -0.04*to)
	}
	return from, to
}

func logLimits(e Extent, margin float64) (from, to float64) {
	if e.MinPositive == 0 {
		e.MinPositive, e.Max = 1, 1
	}
	low := math.Log10(min(max(e.MinPositive, 1e-300), maxLimit))
	high := math.Log10(min(max(e.Max, 1e-300), maxLimit))
	pad := margin * (high - low)
	if high-low < 1e-6 {
		pad = 0.3
	}
	return math.Pow(10, max(low-pad, -305)), math.Pow(10, min(high+pad, 308))
}

// offScaleShare is how much of an axis each off-scale band takes.
const offScaleShare = 0.09

// scaleShare is how much of the axis is left for numbers.
func (a *Axis) scaleShare() float64 { return 1 - offScaleShare*float64(len(a.OffScale)) }

// Position is where x lies, from 0 to 1, or NaN if it has no place. Far outside the axis it is
// capped, since clipping a line loses precision otherwise.
func (a *Axis) Position(x float64) float64 {
	for band := range a.OffScale {
		if x == offScaleSentinel(band) {
			return a.scaleShare() + offScaleShare*(float64(band)+0.5)
		}
	}
	var scale plot.Normalizer = plot.LinearScale{}
	if a.Log {
		if !(x > 0) {
			return math.NaN()
		}
		scale = plot.LogScale{}
	}
	return min(max(scale.Normalize(a.Min, a.Max, x), -1e4), 1e4) * a.scaleShare()
}

// Normalize makes the axis the [plot.Normalizer] of its own range.
func (a *Axis) Normalize(_, _, x float64) float64 { return a.Position(x) }

// Value is the inverse of Position, on an axis without off-scale bands.
func (a *Axis) Value(position float64) float64 {
	if a.Log {
		return math.Exp(math.Log(a.Min) + position*(math.Log(a.Max)-math.Log(a.Min)))
	}
	return a.Min + position*(a.Max-a.Min)
}

// OffScaleValue returns the value whose position is in the off-scale band with a label.
func (a *Axis) OffScaleValue(label string) float64 {
	return offScaleSentinel(slices.Index(a.OffScale, label))
}

// offScaleSentinel is the number that stands for an off-scale band. It is beyond the limits of any axis.
func offScaleSentinel(band int) float64 { return math.MaxFloat64 / (1.1 + 0.01*float64(band)) }

// sameLabels reports whether two axes have the same label and ticks.
func (a *Axis) sameLabels(b *Axis) bool {
	return a.Label == b.Label && a.Min == b.Min && a.Max == b.Max && a.Log == b.Log && a.Hidden == b.Hidden &&
		slices.Equal(a.Names, b.Names) && slices.Equal(a.OffScale, b.OffScale)
}
