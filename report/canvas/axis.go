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

	Percent, Whole bool     // how the ticks are chosen and written
	Names          []string // of the values 0, 1, …, in place of numbers
	Hidden         bool     // no ticks

	// OffScale are labelled places beyond Max, for what has no number: "never".
	OffScale []string

	Guides []Guide
}

// Categories returns an axis with a slot for each name.
func Categories(label string, names []string) Axis {
	return Axis{Label: label, Min: -0.5, Max: float64(len(names)) - 0.5, Names: names}
}

// largest keeps the width of an axis finite.
const largest = 1e307

// An Extent is the range of the values added to it. The zero value is empty.
type Extent struct {
	Min, Max, MinPositive float64
	filled                bool
}

// Add widens the extent to the finite values among xs.
func (e *Extent) Add(xs ...float64) {
	for _, x := range xs {
		if math.IsNaN(x) || math.IsInf(x, 0) {
			continue
		}
		if !e.filled {
			e.Min, e.Max, e.filled = x, x, true
		}
		e.Min, e.Max = min(e.Min, x), max(e.Max, x)
		if x > 0 && (e.MinPositive == 0 || x < e.MinPositive) {
			e.MinPositive = x
		}
	}
}

// Cover sets the range to hold an extent, with a margin as a share of its width.
// An extent that is empty or flat gets a sensible range too.
func (a *Axis) Cover(e Extent, margin float64) {
	low, high := max(e.Min, -largest), min(e.Max, largest)
	if a.Log {
		if e.MinPositive == 0 {
			e.MinPositive, high = 1, 1
		}
		low, high = math.Log10(min(max(e.MinPositive, 1e-300), largest)), math.Log10(max(high, 1e-300))
	}
	pad := margin * (high - low)
	// Rounding noise on a flat curve should not be blown up into a mountain.
	switch size := max(math.Abs(low), math.Abs(high)); {
	case a.Log && high-low < 1e-6:
		pad = 0.3
	case a.Log:
	case size < 1e-290:
		pad = 1
	case high-low < 1e-6*size:
		pad = 0.1 * size
	}
	if a.Whole && !a.Log && high-low < 1 {
		pad = max(pad, 1)
	}
	a.Min, a.Max = low-pad, high+pad
	if a.Log {
		a.Min, a.Max = math.Pow(10, max(a.Min, -305)), math.Pow(10, min(a.Max, 308))
	}
	if (a.Percent || a.Whole) && !a.Log && low >= 0 {
		a.Min = max(a.Min, -0.04*a.Max)
	}
	if a.Percent {
		a.Max = min(a.Max, 1+0.03*(1-a.Min))
	}
}

const shelfHeight = 0.09

func (a *Axis) dataShare() float64 { return 1 - shelfHeight*float64(len(a.OffScale)) }

// Position is where x lies, or NaN if it has no place. Far outside the axis it is
// capped, since clipping a line loses precision otherwise.
func (a *Axis) Position(x float64) float64 {
	for i := range a.OffScale {
		if x == shelfValue(i) {
			return a.dataShare() + shelfHeight*(float64(i)+0.5)
		}
	}
	var scale plot.Normalizer = plot.LinearScale{}
	if a.Log {
		if !(x > 0) {
			return math.NaN()
		}
		scale = plot.LogScale{}
	}
	return min(max(scale.Normalize(a.Min, a.Max, x), -1e4), 1e4) * a.dataShare()
}

// Normalize makes the axis the [plot.Normalizer] of its own range.
func (a *Axis) Normalize(_, _, x float64) float64 { return a.Position(x) }

// Value undoes Position on an axis without shelves.
func (a *Axis) Value(position float64) float64 {
	if a.Log {
		return math.Exp(math.Log(a.Min) + position*(math.Log(a.Max)-math.Log(a.Min)))
	}
	return a.Min + position*(a.Max-a.Min)
}

// OffScaleValue returns the value that stands for a shelf.
func (a *Axis) OffScaleValue(name string) float64 { return shelfValue(slices.Index(a.OffScale, name)) }

// shelfValue is beyond the range of any axis.
func shelfValue(i int) float64 { return math.MaxFloat64 / (1.1 + 0.01*float64(i)) }

func (a *Axis) equal(b *Axis) bool {
	return a.Label == b.Label && a.Min == b.Min && a.Max == b.Max && a.Log == b.Log && a.Hidden == b.Hidden &&
		slices.Equal(a.Names, b.Names) && slices.Equal(a.OffScale, b.OffScale)
}
