package canvas

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
)

// Ticks returns at most about n ticks. Each is a short decimal, and its label is
// written from the same digits as its value, so a label cannot be false.
func (a *Axis) Ticks(n int) []plot.Tick {
	n = max(n, 2)
	if a.Hidden {
		return nil
	}
	if a.Names != nil {
		return a.nameTicks(n)
	}
	if a.Log {
		if ticks := a.logTicks(n); len(ticks) >= 2 {
			return ticks
		}
	}
	return a.linearTicks(n)
}

// nameTicks labels every slot, or every few if there are more than n.
func (a *Axis) nameTicks(n int) (ticks []plot.Tick) {
	first := max(0, math.Ceil(a.Min))
	last := min(float64(len(a.Names)-1), math.Floor(a.Max))
	stride := math.Ceil((last - first + 1) / float64(n))
	for i := first; i <= last; i += stride {
		ticks = append(ticks, plot.Tick{Value: i, Label: a.Names[int(i)]})
	}
	return ticks
}

// A decimal is digits·10^exponent.
type decimal struct {
	digits   int64
	exponent int
}

// value returns the nearest float. One that is too large is infinite, and so off the axis.
func (d decimal) value() float64 {
	x, _ := strconv.ParseFloat(fmt.Sprintf("%de%d", d.digits, d.exponent), 64)
	return x
}

// allowsTick reports whether x is within the limits, and not a percentage past 100.
func (a *Axis) allowsTick(x float64) bool {
	if a.Percent && math.Abs(x) > 1 {
		return false
	}
	return x >= a.Min && x <= a.Max
}

// linearTicks returns the multiples of a round step.
func (a *Axis) linearTicks(n int) (ticks []plot.Tick) {
	size := max(math.Abs(a.Min), math.Abs(a.Max))
	scientific := size >= 1e7 || size < 1e-4
	leastStep := max((a.Max-a.Min)/float64(n), size*1e-15, 1e-307)
	if a.Integer {
		leastStep = max(leastStep, 1)
	}
	// Take the finest step that is wide enough, or a finer one while there are too few ticks.
	exponent := int(math.Floor(math.Log10(leastStep)))
	for _, step := range []decimal{
		{digits: 1, exponent: exponent + 1},
		{digits: 5, exponent: exponent},
		{digits: 2, exponent: exponent},
		{digits: 1, exponent: exponent},
		{digits: 5, exponent: exponent - 1},
	} {
		if len(ticks) >= 2 && step.value() < leastStep || a.Integer && step.exponent < 0 {
			break
		}
		ticks = nil
		for k := int64(math.Floor(a.Min / step.value())); float64(k) <= math.Ceil(a.Max/step.value()); k++ {
			d := decimal{digits: k * step.digits, exponent: step.exponent}
			if a.allowsTick(d.value()) {
				ticks = append(ticks, plot.Tick{Value: d.value(), Label: a.tickLabel(d, scientific)})
			}
		}
	}
	return ticks
}

// logTicks returns powers of ten: every few of them on a long axis, and with some multiples on a short one.
func (a *Axis) logTicks(n int) (ticks []plot.Tick) {
	first, last := int(math.Floor(math.Log10(a.Min))), int(math.Ceil(math.Log10(a.Max)))
	scientific := first < -4 || last > 6
	decades := math.Log10(a.Max) - math.Log10(a.Min)
	var stride int
	strides := []int{1, 2, 5, 10, 20, 50, 100, 200}
	for i := range strides {
		stride = strides[i]
		next := float64(strides[min(i+1, len(strides)-1)])
		ticksAtNext := math.Floor(math.Log10(a.Max)/next) - math.Ceil(math.Log10(a.Min)/next) + 1
		if decades/float64(stride) <= float64(n) || ticksAtNext < 2 { // one tick gives no scale
			break
		}
	}
	multiples := []int64{1}
	if 3*decades <= float64(n)+1 {
		multiples = []int64{1, 2, 5}
	} else if 2*decades <= float64(n) && decades < 3 {
		multiples = []int64{1, 3}
	}
	for exponent := first; exponent <= last; exponent++ {
		if exponent%stride != 0 || a.Integer && exponent < 0 {
			continue
		}
		for _, multiple := range multiples {
			d := decimal{digits: multiple, exponent: exponent}
			if a.allowsTick(d.value()) {
				ticks = append(ticks, plot.Tick{Value: d.value(), Label: a.tickLabel(d, scientific)})
			}
		}
	}
	return ticks
}

// tickLabel writes a decimal with its sign, and as a percentage if the axis has those.
func (a *Axis) tickLabel(d decimal, scientific bool) string {
	var sign, suffix string
	if d.digits < 0 {
		sign = "−"
		d.digits = -d.digits
	}
	if a.Percent {
		suffix = "%"
		d.exponent += 2
	}
	switch {
	case d.digits == 0 && (scientific || d.exponent >= 0):
		return "0" + suffix
	case scientific:
		return sign + d.scientific() + suffix
	}
	return sign + d.positional() + suffix
}

var superscripts = strings.NewReplacer(
	"-", "⁻", "0", "⁰", "1", "¹", "2", "²", "3", "³", "4", "⁴",
	"5", "⁵", "6", "⁶", "7", "⁷", "8", "⁸", "9", "⁹",
)

// scientific writes a positive decimal as 2.5×10⁻³, as 10⁴, or as a single digit.
func (d decimal) scientific() string {
	digits := strconv.FormatInt(d.digits, 10)
	if len(digits) == 1 && d.exponent == 0 {
		return digits
	}
	power := "10" + superscripts.Replace(strconv.Itoa(d.exponent+len(digits)-1))
	mantissa := strings.TrimRight(digits[:1]+"."+digits[1:], "0")
	mantissa = strings.TrimSuffix(mantissa, ".")
	if mantissa == "1" {
		return power
	}
	return mantissa + "×" + power
}

// positional writes a decimal that is not negative as 25,000 or 0.0025.
func (d decimal) positional() string {
	digits := strconv.FormatInt(d.digits, 10)
	if d.exponent >= 0 {
		digits += strings.Repeat("0", d.exponent)
		for i := len(digits) - 3; i > 0; i -= 3 {
			digits = digits[:i] + "," + digits[i:]
		}
		return digits
	}
	digits = strings.Repeat("0", max(0, 1-d.exponent-len(digits))) + digits
	point := len(digits) + d.exponent
	return digits[:point] + "." + digits[point:]
}
