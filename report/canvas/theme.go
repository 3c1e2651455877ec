package canvas

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"

	"github.com/sweep/sweep/report/canvas/typeset"
)

// A Theme is the sizes, colours and fonts of a manifest's style.
type Theme struct {
	FontSize  vg.Length // the size of ordinary text: one em
	LineWidth vg.Length // the width of a curve
	Grey      bool
	Fonts     *typeset.Fonts
}

// NewTheme returns the theme of a style: report, slides or print.
func NewTheme(style string, fonts *typeset.Fonts) Theme {
	switch style {
	case "slides":
		return Theme{FontSize: 16, LineWidth: 2.6, Fonts: fonts}
	case "print":
		return Theme{FontSize: 11, LineWidth: 1.3, Grey: true, Fonts: fonts}
	}
	return Theme{FontSize: 11.5, LineWidth: 1.9, Fonts: fonts}
}

// ForSize returns the theme for a figure of so many inches: a small one gets smaller text.
func (t Theme) ForSize(width, height float64) Theme {
	return t.withFontSize(min(t.FontSize, vg.Length(4*math.Sqrt(width*height))))
}

// withFontSize changes the size of the text, and the width of lines in proportion.
func (t Theme) withFontSize(size vg.Length) Theme {
	t.LineWidth = t.LineWidth * size / t.FontSize
	t.FontSize = size
	return t
}

// rgb returns the opaque colour 0xRRGGBB.
func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

// The neutral colours, which stand for no data.
var (
	White = rgb(0xffffff)
	Ink   = rgb(0x1c1c1c) // nearly black, for text
	Muted = rgb(0x5c5c5c) // dark grey, for notes and axes
	Rule  = rgb(0x999999) // middle grey, for frames
	Faint = rgb(0xe6e6e6) // light grey, for grid lines
)

// The first six series colours and black are Okabe and Ito's. Of the rest, all but the grey are from Paul Tol's muted palette.
// The class colours are sweep's own, apart from ColorBrewer's blue 2166ac and Tol's olive 999933.
var (
	seriesColors = []uint32{
		0x0072b2, 0xe69f00, 0x009e73, 0xd55e00, 0xcc79a7, 0x56b4e9,
		0x332288, 0x000000, 0x999933, 0x882255, 0x888888, 0x44aa99,
	}
	classColors = []uint32{
		0xca3a30, 0x2166ac, 0xd9a514, 0x228877, 0x882299,
		0x55aadd, 0x774411, 0xee7799, 0x999933, 0x444444,
	}
	// Ordered values grow lighter at each step, and neighbours differ in blue against yellow too,
	// which most colour-blind readers see.
	orderedColors = []uint32{
		0x070a1b, 0x20155b, 0x37289b, 0x6c1ec2, 0x88369f, 0xaf3184,
		0xcd2976, 0xcb5248, 0xeb503d, 0xda7a20, 0xf0a13f, 0xecb620,
	}
	viridis = []uint32{0x440154, 0x46327e, 0x365c8d, 0x277f8e, 0x1fa187, 0x4ac16d, 0xa0da39, 0xfde725}
	greys   = []uint32{0x000000, 0x777777, 0x444444}
)

// MaxSeries is how many series have colours of their own.
var MaxSeries = len(seriesColors)

// Mix interpolates between two colours: a at t = 0, and b at t = 1.
func Mix(a, b color.NRGBA, t float64) color.NRGBA {
	blend := func(x, y uint8) uint8 { return uint8(math.Round(float64(x) + t*(float64(y)-float64(x)))) }
	return color.NRGBA{R: blend(a.R, b.R), G: blend(a.G, b.G), B: blend(a.B, b.B), A: 255}
}

// interpolatePalette returns the colour at a fractional index.
func interpolatePalette(palette []uint32, index float64) color.NRGBA {
	below := min(int(index), len(palette)-2)
	return Mix(rgb(palette[below]), rgb(palette[below+1]), index-float64(below))
}

// Translucent gives c an opacity between 0 and 1.
func Translucent(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(math.Round(255 * opacity))
	return c
}

// TextColorOn returns the colour, white or nearly black, in which text shows best on a background.
func TextColorOn(background color.NRGBA) color.NRGBA {
	if color.GrayModel.Convert(background).(color.Gray).Y < 135 {
		return White
	}
	return Ink
}

// SeriesPen returns the pen of series i of n. In grey, dashes and markers take the place of hue.
func (t Theme) SeriesPen(i, n int) Pen {
	pen := Pen{Width: t.LineWidth}
	switch {
	case t.Grey:
		pen.Color = rgb(greys[i%len(greys)])
		pen.Dash = i % DashPatterns
		pen.Marker = Marker(i % SeriesMarkers)
	case n > len(seriesColors):
		return t.OrderedPen(i, n)
	default:
		pen.Color = rgb(seriesColors[i])
	}
	return pen
}

// OrderedPen returns the pen of value i of n that have an order, from dark to light.
func (t Theme) OrderedPen(i, n int) Pen {
	if t.Grey {
		return t.SeriesPen(i, n)
	}
	last := len(orderedColors) - 1
	first := min(2, max(0, len(orderedColors)-n)) // the darkest are used only where they are needed
	position := float64(first) + float64((last-first)*i)/float64(max(1, n-1))
	if n <= len(orderedColors) {
		position = math.Round(position)
	}
	return Pen{Color: interpolatePalette(orderedColors, position), Width: t.LineWidth}
}

// ClassPen returns the pen for the points of class i of n.
func (t Theme) ClassPen(i, n int) Pen {
	pen := Pen{Color: rgb(classColors[i%len(classColors)]), Radius: t.FontSize * 0.2}
	if n > 2 || t.Grey {
		pen.Marker = Marker((i + i/len(classColors)) % SeriesMarkers)
	}
	if t.Grey {
		pen.Color = Ink
		pen.Hollow = i%2 == 0
	}
	return pen
}

// RegionColor returns the colour of the area where class i of n is predicted, with a strength up to 1.
func (t Theme) RegionColor(i, n int, strength float64) color.NRGBA {
	switch {
	case !t.Grey:
		return Mix(White, t.ClassPen(i, n).Color, 0.04+0.4*strength)
	case n == 2:
		return Mix(White, Ink, 0.2+0.22*float64(2*i-1)*(strength-0.1))
	}
	return Mix(White, Ink, 0.42*float64(i%4)/3)
}

// SequentialColor maps 0 to dark and 1 to light.
func (t Theme) SequentialColor(x float64) color.NRGBA {
	x = min(max(x, 0), 1)
	if t.Grey {
		return Mix(rgb(0x303030), rgb(0xf4f4f4), x)
	}
	return interpolatePalette(viridis, x*float64(len(viridis)-1))
}

// DivergingColor maps −1 to orange and 1 to purple, which no class or region uses.
// The purple and the near-white are from ColorBrewer's PuOr.
func (t Theme) DivergingColor(x float64) color.NRGBA {
	x = min(max(x, -1), 1)
	switch {
	case t.Grey:
		return Mix(White, rgb(0x303030), (x+1)/2)
	case x < 0:
		return Mix(rgb(0xf7f7f7), rgb(0xd97a0b), -x)
	}
	return Mix(rgb(0xf7f7f7), rgb(0x5e3c99), x)
}

// DensityColor maps 0 to nearly white and 1 to dark, for counts.
func (t Theme) DensityColor(x float64) color.NRGBA {
	if t.Grey {
		return t.SequentialColor(1 - x)
	}
	return Mix(rgb(0xf3f6f7), rgb(0x16505f), x)
}
