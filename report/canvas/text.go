package canvas

import (
	"image/color"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/bidi"
	"gonum.org/v1/plot/vg"
)

// A Style says how to set text. AlignX and AlignY give the point of the text's
// box that goes on the anchor: 0 is left or bottom, and 1 right or top.
type Style struct {
	Size           vg.Length
	Bold           bool
	Color          color.NRGBA // Ink if unset
	AlignX, AlignY vg.Length
	Angle          float64
}

// Centred returns the style with the middle of the text on the anchor.
func (s Style) Centred() Style { return s.aligned(0.5, 0.5) }

func (s Style) aligned(x, y vg.Length) Style {
	s.AlignX, s.AlignY = x, y
	return s
}

// In ems: the height of a line, and of its baseline, which centres the capitals.
const (
	lineHeight = 1.25
	baseline   = 0.27
)

// A typesetter turns text into outlines. It serves one goroutine.
type typesetter struct {
	fonts     *Fonts
	shaper    shaping.HarfbuzzShaper
	segmenter shaping.Segmenter
	faces     map[*font.Font]*font.Face
	lines     map[lineKey]*shapedLine
	bold      bool
	missing   []rune
}

type lineKey struct {
	text string
	bold bool
}

// A shapedLine is in ems, from the left end of its baseline.
type shapedLine struct {
	glyphs []placedGlyph
	width  vg.Length
}

type placedGlyph struct {
	face *font.Face
	id   font.GID
	at   vg.Point
}

func newTypesetter(fonts *Fonts) *typesetter {
	return &typesetter{fonts: fonts, faces: map[*font.Font]*font.Face{}, lines: map[lineKey]*shapedLine{}}
}

// ResolveFace makes the typesetter a [shaping.Fontmap].
func (t *typesetter) ResolveFace(r rune) *font.Face {
	found := t.fonts.find(r, t.bold)
	if found == nil {
		if found = symbols(); !invisible(r) && !slices.Contains(t.missing, r) { // whose missing glyph is a box
			t.missing = append(t.missing, r)
		}
	}
	if t.faces[found] == nil {
		t.faces[found] = font.NewFace(found)
	}
	return t.faces[found]
}

func direction(text []rune) di.Direction {
	for _, r := range text {
		switch properties, _ := bidi.LookupRune(r); properties.Class() {
		case bidi.L:
			return di.DirectionLTR
		case bidi.R, bidi.AL:
			return di.DirectionRTL
		}
	}
	return di.DirectionLTR
}

func (t *typesetter) shape(text string, bold bool) *shapedLine {
	if line := t.lines[lineKey{text, bold}]; line != nil {
		return line
	}
	const em = 1000
	runes := []rune(text)
	input := shaping.Input{Text: runes, RunEnd: len(runes), Direction: direction(runes), Size: fixed.I(em)}
	t.bold = bold
	line := new(shapedLine)
	for _, part := range visualOrder(t.segmenter.Split(input, t), input.Direction) {
		if part.RunStart == part.RunEnd {
			continue
		}
		for _, g := range t.shaper.ShapeNoExtents(part).Glyphs {
			at := vg.Point{X: line.width + vg.Length(g.XOffset)/(64*em), Y: vg.Length(g.YOffset) / (64 * em)}
			line.glyphs = append(line.glyphs, placedGlyph{part.Face, g.GlyphID, at})
			line.width += vg.Length(g.Advance) / (64 * em)
		}
	}
	t.lines[lineKey{text, bold}] = line
	return line
}

// visualOrder arranges the parts of a line from left to right.
func visualOrder(parts []shaping.Input, base di.Direction) []shaping.Input {
	for start := 0; start < len(parts); start++ {
		end := start
		for end < len(parts) && parts[end].Direction != base {
			end++
		}
		slices.Reverse(parts[start:end])
		start = end
	}
	if base == di.DirectionRTL {
		slices.Reverse(parts)
	}
	return parts
}

func (t *typesetter) width(text string, s Style) (widest vg.Length) {
	for line := range strings.SplitSeq(text, "\n") {
		widest = max(widest, t.shape(line, s.Bold).width*s.Size)
	}
	return widest
}

func textHeight(text string, s Style) vg.Length {
	if text == "" {
		return 0
	}
	return vg.Length(1+strings.Count(text, "\n")) * lineHeight * s.Size
}

// outline appends the path of text anchored at a point.
func (t *typesetter) outline(path vg.Path, text string, s Style, anchor vg.Point) vg.Path {
	sin, cos := math.Sincos(s.Angle)
	y := textHeight(text, s)*(1-s.AlignY) - (lineHeight-baseline)*s.Size
	for text := range strings.SplitSeq(text, "\n") {
		line := t.shape(text, s.Bold)
		for _, g := range line.glyphs {
			origin := vg.Point{X: (g.at.X - line.width*s.AlignX) * s.Size, Y: y + g.at.Y*s.Size}
			scale := s.Size / vg.Length(g.face.Upem())
			glyph, _ := g.face.GlyphDataOutline(g.id) // a space has none
			path = appendGlyph(path, glyph, func(p font.SegmentPoint) vg.Point {
				x, y := origin.X+vg.Length(p.X)*scale, origin.Y+vg.Length(p.Y)*scale
				return anchor.Add(vg.Point{X: x*vg.Length(cos) - y*vg.Length(sin), Y: x*vg.Length(sin) + y*vg.Length(cos)})
			})
		}
		y -= lineHeight * s.Size
	}
	return path
}

func appendGlyph(path vg.Path, glyph font.GlyphOutline, place func(font.SegmentPoint) vg.Point) vg.Path {
	for _, s := range glyph.Segments {
		switch s.Op {
		case opentype.SegmentOpMoveTo:
			path.Move(place(s.Args[0]))
		case opentype.SegmentOpLineTo:
			path.Line(place(s.Args[0]))
		case opentype.SegmentOpQuadTo: // as a cubic, because the PDF canvas only approximates quadratics
			from, control, to := path[len(path)-1].Pos, place(s.Args[0]), place(s.Args[1])
			path.CubeTo(from.Add(control.Scale(2)).Scale(1./3), to.Add(control.Scale(2)).Scale(1./3), to)
		case opentype.SegmentOpCubeTo:
			path.CubeTo(place(s.Args[0]), place(s.Args[1]), place(s.Args[2]))
		}
	}
	return path
}

// wrap breaks text into at most maxLines lines of a width, ending with an ellipsis if more are needed.
func (t *typesetter) wrap(text string, s Style, width vg.Length, maxLines int) string {
	rest := []rune(strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || unicode.IsControl(r) }), " "))
	var lines []string
	for len(rest) > 0 && len(lines) < maxLines {
		n := t.fitting(rest, s, width)
		switch {
		case n == len(rest):
		case len(lines) == maxLines-1:
			n = t.fitting(rest, s, width-s.Size)
			rest = append(rest[:n:n], '…')
			n++
		default:
			n = breakBefore(rest, n)
		}
		lines, rest = append(lines, strings.TrimSpace(string(rest[:n]))), []rune(strings.TrimSpace(string(rest[n:])))
	}
	return strings.Join(lines, "\n")
}

// fitting is how many characters fit in a width; at least one.
func (t *typesetter) fitting(text []rune, s Style, width vg.Length) int {
	n := min(len(text), 400)
	for n > 1 {
		needed := t.width(string(text[:n]), s)
		if needed <= width {
			break
		}
		n = max(1, min(n-1, int(vg.Length(n)*width/needed)))
	}
	return n
}

// breakBefore finds the last place, at or before n, where a line may end.
func breakBefore(text []rune, n int) int {
	for i := n; i > 0; i-- {
		if text[i] == ' ' || text[i-1] == '_' || unicode.Is(unicode.Han, text[i]) {
			return i
		}
	}
	return n
}
