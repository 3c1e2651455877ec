package canvas

import (
	"math"
	"testing"
)

type matrix [3][3]float64

// apply multiplies a colour by the matrix, and keeps each channel between 0 and 1.
func (m matrix) apply(c [3]float64) (result [3]float64) {
	for i, row := range m {
		result[i] = min(1, max(0, row[0]*c[0]+row[1]*c[1]+row[2]*c[2]))
	}
	return result
}

// visions are Machado, Oliveira and Fernandes's (2009) matrices on linear RGB.
var visions = map[string]matrix{
	"normal":       {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
	"protanopia":   {{0.152286, 1.052583, -0.204868}, {0.114503, 0.786281, 0.099216}, {-0.003882, -0.048116, 1.051998}},
	"deuteranopia": {{0.367322, 0.860646, -0.227968}, {0.280085, 0.672501, 0.047413}, {-0.011820, 0.042940, 0.968881}},
	"tritanopia":   {{1.255528, -0.076749, -0.178779}, {-0.078411, 0.930809, 0.147602}, {0.004733, 0.691367, 0.303900}},
}

// toXYZ converts linear RGB to CIE XYZ, relative to white.
var toXYZ = matrix{{0.4339, 0.3762, 0.1899}, {0.2126, 0.7152, 0.0722}, {0.0177, 0.1095, 0.8728}}

// cielab returns a pen's colour as one kind of vision sees it. The first number is its lightness.
func cielab(pen Pen, vision matrix) [3]float64 {
	linear := func(channel uint8) float64 {
		if channel <= 10 {
			return float64(channel) / 255 / 12.92
		}
		return math.Pow((float64(channel)/255+0.055)/1.055, 2.4)
	}
	f := func(x float64) float64 {
		if x <= 0.008856 {
			return 7.787*x + 16./116
		}
		return math.Cbrt(x)
	}
	xyz := toXYZ.apply(vision.apply([3]float64{linear(pen.Color.R), linear(pen.Color.G), linear(pen.Color.B)}))
	return [3]float64{116*f(xyz[1]) - 16, 500 * (f(xyz[0]) - f(xyz[1])), 200 * (f(xyz[1]) - f(xyz[2]))}
}

// A difference of about 2 can just be seen between patches; thin lines need several times that.
func TestOrderedColoursCanBeToldApart(t *testing.T) {
	t.Parallel()
	theme := NewTheme("report", nil)
	lightness := func(pen Pen) float64 { return cielab(pen, visions["normal"])[0] }
	for name, vision := range visions {
		distance := func(p, q Pen) float64 {
			a, b := cielab(p, vision), cielab(q, vision)
			return math.Hypot(a[0]-b[0], math.Hypot(a[1]-b[1], a[2]-b[2]))
		}
		if d := distance(theme.SeriesPen(0, 2), theme.SeriesPen(1, 2)); d < 40 {
			t.Errorf("%s: the first two series are %.0f apart", name, d)
		}
		for n := 2; n <= MaxSeries; n++ {
			for i := range n {
				for j := range i {
					lighter, darker := theme.OrderedPen(i, n), theme.OrderedPen(j, n)
					d := distance(lighter, darker)
					if d < 10 || lightness(lighter) <= lightness(darker) || lightness(lighter) > 78 {
						t.Errorf("%s: %d and %d of %d are %.1f apart, at a lightness of %.0f",
							name, j, i, n, d, lightness(lighter))
					}
				}
			}
		}
	}
}
