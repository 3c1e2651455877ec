package canvas

import (
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
)

var plainDigits = strings.NewReplacer(
	"−", "-", ",", "", "⁻", "-",
	"⁰", "0", "¹", "1", "²", "2", "³", "3", "⁴", "4", "⁵", "5", "⁶", "6", "⁷", "7", "⁸", "8", "⁹", "9",
)

// readLabel reads a tick label as a person would.
func readLabel(label string) (float64, error) {
	mantissa, percent := strings.CutSuffix(label, "%")
	exponent := 0
	if at := strings.IndexAny(mantissa, "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"); at >= 0 {
		exponent, _ = strconv.Atoi(plainDigits.Replace(mantissa[at:]))
		factor, hasFactor := strings.CutSuffix(mantissa[:at], "×10")
		if !hasFactor {
			factor = strings.TrimSuffix(factor, "0") // 10³ is 1 × 10³
		}
		mantissa = factor
	}
	if percent {
		exponent -= 2
	}
	return strconv.ParseFloat(plainDigits.Replace(mantissa)+"e"+strconv.Itoa(exponent), 64)
}

// randomAxis covers values of any size. The trial's number chooses the kind of axis and of values.
func randomAxis(random *rand.Rand, trial int) Axis {
	scale := math.Pow(10, []float64{1, 8, 300}[trial%3]*(2*random.Float64()-1))
	first := scale * random.NormFloat64()
	a := Axis{Log: trial%4 == 0, Integer: trial%7 == 0 && scale > 1}
	var e Extent
	switch trial % 5 {
	case 0: // flat
		e.Add(first)
	case 1: // nearly flat
		e.Add(first, first*(1+math.Pow(10, -16*random.Float64())))
	case 2:
		a.Percent = !a.Integer
		e.Add(random.Float64(), random.Float64())
	default:
		e.Add(first, random.NormFloat64()*math.Pow(10, 20*random.Float64()))
	}
	a.FitLimits(e, 0.04)
	return a
}

func TestEveryTickLabelIsItsValue(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 20_000 {
		a := randomAxis(random, trial)
		n := 2 + random.IntN(7)
		ticks := a.Ticks(n)
		if len(ticks) < 2 && !a.Integer || len(ticks) > 2*n+2 {
			t.Fatalf("%+v has the ticks %v for %d", a, ticks, n)
		}
		for i, tick := range ticks {
			value, err := readLabel(tick.Label)
			onAxis := a.Position(value) >= 0 && a.Position(value) <= 1
			inOrder := i == 0 || value > ticks[i-1].Value
			if err != nil || value != tick.Value || !onAxis || !inOrder {
				t.Fatalf("%+v: the tick at %v reads %q", a, tick.Value, tick.Label)
			}
		}
	}
}
