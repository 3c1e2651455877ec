package canvas

import (
	"math"
	"testing"
)

// signedArea is positive for loops that have their inside on the left.
func signedArea(r Region) (total float64) {
	for _, loop := range r {
		for i, a := range loop {
			b := loop[(i+1)%len(loop)]
			total += float64(a.u*b.v-b.u*a.v) / 2
		}
	}
	return total
}

func TestRegionsHaveTheRightArea(t *testing.T) {
	t.Parallel()
	ring := func(u, v float64) float64 { return 0.1 - math.Abs(math.Hypot(u-0.5, v-0.5)-0.3) }
	for name, c := range map[string]struct {
		f     func(u, v float64) float64
		area  float64
		loops int
	}{
		"half":       {f: func(u, v float64) float64 { return u - 0.303 }, area: 0.697, loops: 1},
		"ring":       {f: ring, area: math.Pi * (0.16 - 0.04), loops: 2},
		"everywhere": {f: func(u, v float64) float64 { return math.Inf(1) }, area: 1, loops: 1},
		"plateau":    {f: func(u, v float64) float64 { return 0 }, area: 0, loops: 0},
		"undefined":  {f: func(u, v float64) float64 { return math.Sqrt(v-0.505) + 1 }, area: 0.495, loops: 1},
	} {
		field := Field{N: 101}
		for row := range field.N {
			for column := range field.N {
				field.Values = append(field.Values, c.f(float64(column)/100, float64(row)/100))
			}
		}
		region := field.Above(0)
		area := signedArea(region)
		if len(region) != c.loops || math.Abs(area-c.area) > 1e-3 { // chords cut a little off a circle
			t.Errorf("%s: %d loops of area %g, want %d of %g", name, len(region), area, c.loops, c.area)
		}
	}
}
