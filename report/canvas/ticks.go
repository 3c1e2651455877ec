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
		var ticks []plot.Tick
		first, last := max(0, math.Ceil(a.Min)), min(float64(len(a.Names)-1), math.Floor(a.Max))
		for i := first; i <= last; i += math.Ceil((last - first + 1) / float64(n)) {
			ticks = append(ticks, plot.Tick{Value: i, Label: a.Names[int(i)]})
		}
		return ticks
	}
	if a.Log {
		if ticks := a.logTicks(n); len(ticks) >= 2 {
			return ticks
		}
	}
	return a.linearTicks(n)
}

// A decimal is digits·10^exponent.
type decimal struct {
	digits   int64
	exponent int
}

func (d decimal) value() float64 {
	x, _ := strconv.ParseFloat(fmt.Sprintf("%de%d", d.digits, d.exponent), 64) // too large is infinite, and off the axis
	return x
}

func (a *Axis) holds(x float64) bool {
	return x >= a.Min && x <= a.Max && !(a.Percent && (x > 1 || x < -1))
}

func (a *Axis) linearTicks(n int) (ticks []plot.Tick) {
	size := max(math.Abs(a.Min), math.Abs(a.Max))
	rough := max((a.Max-a.Min)/float64(n), size*1e-15, 1e-307)
	if a.Whole {
		rough = max(rough, 1)
	}
	// From the first round step that is wide enough, back to finer ones while there are too few ticks.
	exponent := int(math.Floor(math.Log10(rough)))
	steps := []decimal{{1, exponent + 1}, {5, exponent}, {2, exponent}, {1, exponent}, {5, exponent - 1}}
	for _, step := range steps {
		if len(ticks) >= 2 && step.value() < rough || a.Whole && step.exponent < 0 {
			break
		}
		ticks = nil
		for k := int64(math.Floor(a.Min / step.value())); float64(k) <= math.Ceil(a.Max/step.value()); k++ {
			if d := (decimal{k * step.digits, step.exponent}); a.holds(d.value()) {
				ticks = append(ticks, plot.Tick{Value: d.value(), Label: a.write(d, size >= 1e7 || size < 1e-4)})
			}
		}
	}
	return ticks
}

func (a *Axis) logTicks(n int) (ticks []plot.Tick) {
	first, last := int(math.Floor(math.Log10(a.Min))), int(math.Ceil(math.Log10(a.Max)))
	decades := math.Log10(a.Max) - math.Log10(a.Min)
	stride, multiples := 1, []int64{1}
	for _, s := range []int{1, 2, 5, 10, 20, 50, 100, 200} {
		if stride = s; decades/float64(s) <= float64(n) {
			break
		}
	}
	if 3*decades <= float64(n)+1 {
		multiples = []int64{1, 2, 5}
	} else if 2*decades <= float64(n) && decades < 3 {
		multiples = []int64{1, 3}
	}
	for exponent := first; exponent <= last; exponent++ {
		for _, m := range multiples {
			if d := (decimal{m, exponent}); exponent%stride == 0 && a.holds(d.value()) && !(a.Whole && exponent < 0) {
				ticks = append(ticks, plot.Tick{Value: d.value(), Label: a.write(d, first < -4 || last > 6)})
			}
		}
	}
	return ticks
}

var superscripts = strings.NewReplacer("-", "⁻", "0", "⁰", "1", "¹", "2", "²", "3", "³", "4", "⁴", "5", "⁵", "6", "⁶", "7", "⁷", "8", "⁸", "9", "⁹")

func (a *Axis) write(d decimal, scientific bool) string {
	sign, suffix := "", ""
	if d.digits < 0 {
		sign, d.digits = "−", -d.digits
	}
	if a.Percent {
		suffix, d.exponent = "%", d.exponent+2
	}
	digits := strconv.FormatInt(d.digits, 10)
	switch {
	case d.digits == 0 && (scientific || d.exponent >= 0):
		return "0" + suffix
	case scientific && d.exponent+len(digits) == 1 && len(digits) == 1:
		return sign + digits + suffix
	case scientific:
		power := "10" + superscripts.Replace(strconv.Itoa(d.exponent+len(digits)-1))
		mantissa := strings.TrimRight(strings.TrimRight(digits[:1]+"."+digits[1:], "0"), ".")
		return sign + strings.TrimPrefix(mantissa+"×", "1×") + power + suffix
	case d.exponent >= 0:
		digits += strings.Repeat("0", d.exponent)
		for i := len(digits) - 3; i > 0; i -= 3 {
			digits = digits[:i] + "," + digits[i:]
		}
		return sign + digits + suffix
	}
	digits = strings.Repeat("0", max(0, 1-d.exponent-len(digits))) + digits
	point := len(digits) + d.exponent
	return sign + digits[:point] + "." + digits[point:] + suffix
}
