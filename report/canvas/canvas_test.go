package canvas

import (
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
)

var plainDigits = strings.NewReplacer("−", "-", ",", "", "⁻", "-", "⁰", "0", "¹", "1", "²", "2", "³", "3", "⁴", "4", "⁵", "5", "⁶", "6", "⁷", "7", "⁸", "8", "⁹", "9")

// readLabel reads a tick label as a person would.
func readLabel(label string) (float64, error) {
	label, percent := strings.CutSuffix(label, "%")
	mantissa, exponent := label, 0
	if at := strings.IndexAny(label, "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"); at >= 0 {
		exponent, _ = strconv.Atoi(plainDigits.Replace(label[at:]))
		if mantissa = strings.TrimSuffix(label[:at], "×10"); mantissa == label[:at] {
			mantissa = strings.TrimSuffix(mantissa, "0")
		}
	}
	if percent {
		exponent -= 2
	}
	return strconv.ParseFloat(plainDigits.Replace(mantissa)+"e"+strconv.Itoa(exponent), 64)
}

func TestEveryTickLabelIsItsValue(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 20_000 {
		scale := math.Pow(10, []float64{1, 8, 300}[trial%3]*(2*random.Float64()-1))
		low := scale * random.NormFloat64()
		a := Axis{Log: trial%4 == 0, Whole: trial%7 == 0 && scale > 1}
		var e Extent
		switch e.Add(low); trial % 5 {
		case 0: // flat
		case 1: // a plateau
			e.Add(low * (1 + math.Pow(10, -16*random.Float64())))
		case 2:
			a.Percent, e = !a.Whole, Extent{}
			e.Add(random.Float64(), random.Float64())
		default:
			e.Add(random.NormFloat64() * math.Pow(10, 20*random.Float64()))
		}
		a.Cover(e, 0.04)
		n := 2 + random.IntN(7)
		ticks := a.Ticks(n)
		if len(ticks) < 2 && !a.Whole || len(ticks) > 2*n+2 {
			t.Fatalf("%+v has the ticks %v for %d", a, ticks, n)
		}
		for i, tick := range ticks {
			value, err := readLabel(tick.Label)
			if position := a.Position(value); err != nil || value != tick.Value || !(position >= 0 && position <= 1) || i > 0 && value <= ticks[i-1].Value {
				t.Fatalf("%+v: the tick at %v reads %q", a, tick.Value, tick.Label)
			}
		}
	}
}

func area(r Region) (total float64) {
	for _, loop := range r {
		for i, a := range loop {
			b := loop[(i+1)%len(loop)]
			total += float64(a.u*b.v-b.u*a.v) / 2
		}
	}
	return total
}

func TestRegionsHaveTheRightArea(t *testing.T) {
	for name, c := range map[string]struct {
		f     func(u, v float64) float64
		area  float64
		loops int
	}{
		"half":       {func(u, v float64) float64 { return u - 0.303 }, 0.697, 1},
		"ring":       {func(u, v float64) float64 { return 0.1 - math.Abs(math.Hypot(u-0.5, v-0.5)-0.3) }, math.Pi * (0.16 - 0.04), 2},
		"everywhere": {func(u, v float64) float64 { return math.Inf(1) }, 1, 1},
		"plateau":    {func(u, v float64) float64 { return 0 }, 0, 0},
		"undefined":  {func(u, v float64) float64 { return math.Sqrt(v-0.505) + 1 }, 0.495, 1},
	} {
		field := Field{N: 101}
		for i := range field.N * field.N {
			field.Values = append(field.Values, c.f(float64(i%field.N)/100, float64(i/field.N)/100))
		}
		if r := field.Above(0); len(r) != c.loops || math.Abs(area(r)-c.area) > 1e-3 { // chords cut a little off a circle
			t.Errorf("%s: %d loops of area %g, want %d of %g", name, len(r), area(r), c.loops, c.area)
		}
	}
}

func TestEmbeddedFontsCoverTheLecture(t *testing.T) {
	text := newTypesetter(new(Fonts))
	for _, r := range "α ŷ x₁ 10⁻³ ∇ ∈ ‖W‖ → g′ é" {
		if found := text.fonts.find(r, false); found != regular() && found != symbols() {
			t.Errorf("%c is missing, or from the system", r)
		}
	}
	const unassigned = '\U000E1234'
	if text.shape("a"+string(unassigned), true); len(text.missing) != 1 || !strings.Contains(MissingMessage(text.missing), "U+E1234") {
		t.Errorf("missing: %q", text.missing)
	}
}

func TestWrappedTextFits(t *testing.T) {
	text, style := newTypesetter(new(Fonts)), Style{Size: 10}
	for _, s := range []string{"a few ordinary words to be broken", strings.Repeat("unbroken", 40), "line\nbreak\tand tab"} {
		if wrapped := text.wrap(s, style, 60, 3); text.width(wrapped, style) > 60 || strings.Count(wrapped, "\n") > 2 || wrapped == "" {
			t.Errorf("%q became %q", s, wrapped)
		}
	}
}
