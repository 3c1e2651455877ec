package canvas

import (
	"math"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"
)

func TestLinesBreakWhereTheyMay(t *testing.T) {
	text, style := newTypesetter(new(Fonts)), Style{Size: 10}
	const chinese = "训练损失（交叉熵），随着迭代下降。但是“验证损失”先降、后升：过拟合！"
	for width := vg.Length(45); width < 200; width += 3 {
		wrapped := text.wrap(chinese, style, width, 30)
		for line := range strings.SplitSeq(wrapped, "\n") {
			if runes := []rune(line); strings.ContainsRune("），。”、：！", runes[0]) || strings.ContainsRune("（“", runes[len(runes)-1]) || text.width(line, style) > width {
				t.Errorf("at %v a line is %q", width, line)
			}
		}
		if strings.ReplaceAll(wrapped, "\n", "") != chinese {
			t.Errorf("at %v it became %q", width, wrapped)
		}
		formula := Math(`$a + b + c + d = e_1$`)
		if wrapped := text.wrap("the sum "+formula+" of it", style, width, 9); !strings.Contains(wrapped, formula) {
			t.Errorf("at %v the formula is broken: %q", width, wrapped)
		}
	}
}

// inkOf counts the dark pixels of a text.
func inkOf(text string, bold bool) (ink int) {
	surface := newRaster(400, 200, 72)
	(&Painter{surface: surface, text: newTypesetter(new(Fonts))}).Write(text, Style{Size: 100, Bold: bold}, vg.Point{X: 20, Y: 20})
	for _, value := range surface.pixels() {
		if value > 0 && value < 128 { // Ink is not black, and a row starts with 0
			ink++
		}
	}
	return ink
}

// The second is thickened from TrueType outlines, and the third from PostScript ones, which run the other way.
func TestBoldIsBolderInEveryFont(t *testing.T) {
	for _, text := range []string{"损失", "∇∈", Math("$x$")} {
		if plain, bold := inkOf(text, false), inkOf(text, true); bold < plain*5/4 || plain == 0 {
			t.Errorf("%s has %d pixels, and %d in bold", text, plain, bold)
		}
	}
}

func TestFormulasTakeTheirShape(t *testing.T) {
	text := newTypesetter(new(Fonts))
	ink := func(source string) vg.Rectangle {
		return bounds(text.shape(Math("$"+source+"$"), false).appendTo(nil, func(p vg.Point) vg.Point { return p }))
	}
	x, tall := ink("x"), `\frac{\frac ab}{\frac cd}`
	for name, holds := range map[string]bool{
		"a superscript is raised":  ink("x^2").Max.Y > x.Max.Y+0.3 && ink("x^2").Min.Y == x.Min.Y,
		"a subscript is lowered":   ink("x_2").Min.Y < x.Min.Y-0.1,
		"scripts are stacked":      ink("x_2^2").Max.X < ink("x^2").Max.X+0.01,
		"a hat is over its letter": ink(`\hat x`).Max.Y > x.Max.Y+0.15 && ink(`\hat x`).Max.X < x.Max.X+0.05,
		"a binary minus is spaced": ink("x-x").Max.X > ink("x{-}x").Max.X+0.4,
		"brackets grow":            ink(`\left(`+tall+`\right.`).Size().Y > 1.1*ink("(").Size().Y,
		"a root covers":            ink(`\sqrt{`+tall+`}`).Max.Y > ink(tall).Max.Y,
		"a line makes room":        text.height(Math("$"+tall+"$"), Style{Size: 1}) >= ink(tall).Size().Y,
	} {
		if !holds {
			t.Errorf("not true: %s", name)
		}
	}
	if text.missing != nil {
		t.Errorf("missing: %q", text.missing)
	}
}

// visions are Machado, Oliveira and Fernandes's (2009) matrices on linear RGB.
var visions = map[string][3][3]float64{
	"normal":       {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
	"protanopia":   {{0.152286, 1.052583, -0.204868}, {0.114503, 0.786281, 0.099216}, {-0.003882, -0.048116, 1.051998}},
	"deuteranopia": {{0.367322, 0.860646, -0.227968}, {0.280085, 0.672501, 0.047413}, {-0.011820, 0.042940, 0.968881}},
	"tritanopia":   {{1.255528, -0.076749, -0.178779}, {-0.078411, 0.930809, 0.147602}, {0.004733, 0.691367, 0.303900}},
}

// seen returns a pen's colour in CIELAB.
func seen(pen Pen, vision [3][3]float64) (lab [3]float64) {
	var c [3]float64
	for i, channel := range []uint8{pen.Color.R, pen.Color.G, pen.Color.B} {
		if c[i] = float64(channel) / 255 / 12.92; channel > 10 {
			c[i] = math.Pow((float64(channel)/255+0.055)/1.055, 2.4)
		}
	}
	toXYZOverWhite := [3][3]float64{{0.4339, 0.3762, 0.1899}, {0.2126, 0.7152, 0.0722}, {0.0177, 0.1095, 0.8728}}
	for _, m := range [][3][3]float64{vision, toXYZOverWhite} {
		before := c
		for i, row := range m {
			c[i] = min(1, max(0, row[0]*before[0]+row[1]*before[1]+row[2]*before[2]))
		}
	}
	for i, x := range c {
		if c[i] = math.Cbrt(x); x <= 0.008856 {
			c[i] = 7.787*x + 16./116
		}
	}
	return [3]float64{116*c[1] - 16, 500 * (c[0] - c[1]), 200 * (c[1] - c[2])}
}

// A difference of about 2 can just be seen between patches; thin lines need several times that.
func TestOrderedColoursCanBeToldApart(t *testing.T) {
	theme := NewTheme("report", nil)
	for name, vision := range visions {
		distance := func(p, q Pen) float64 {
			a, b := seen(p, vision), seen(q, vision)
			return math.Hypot(a[0]-b[0], math.Hypot(a[1]-b[1], a[2]-b[2]))
		}
		if d := distance(theme.Series(0, 2), theme.Series(1, 2)); d < 40 {
			t.Errorf("%s: the sets are %.0f apart", name, d)
		}
		for n := 2; n <= MaxSeries; n++ {
			for i := range n {
				pen := theme.Ordered(i, n)
				lightness := seen(pen, visions["normal"])[0]
				for j := range i {
					if other := theme.Ordered(j, n); distance(pen, other) < 10 || lightness <= seen(other, visions["normal"])[0] || lightness > 78 {
						t.Errorf("%s: %d and %d of %d are %.1f apart, at a lightness of %.0f", name, j, i, n, distance(pen, other), lightness)
					}
				}
			}
		}
	}
}
