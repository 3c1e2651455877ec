package canvas

import (
	"testing"

	"gonum.org/v1/plot/vg"
)

func TestAnAxisOfSharesEndsJustAbove100Percent(t *testing.T) {
	t.Parallel()
	for _, low := range []float64{0, 0.5, 0.99} {
		a := Axis{Percent: true}
		a.FitLimits(Extent{Min: low, Max: 1}, 0.1)
		if above := (a.Max - 1) / (a.Max - a.Min); above <= 0 || above > 0.03 {
			t.Errorf("for shares from %g the axis runs from %g to %g", low, a.Min, a.Max)
		}
	}
}

func TestRectanglesOverlapOnlyIfTheyShareAPoint(t *testing.T) {
	t.Parallel()
	size := vg.Point{X: 2, Y: 2}
	for _, x := range []vg.Length{-3, -1, 1, 3} {
		for _, y := range []vg.Length{-3, -1, 1, 3} {
			want := x*x == 1 && y*y == 1
			if overlap(rectangleAt(vg.Point{}, size), rectangleAt(vg.Point{X: x, Y: y}, size)) != want {
				t.Errorf("shifted by (%g, %g), overlap is not %t", x, y, want)
			}
		}
	}
}
