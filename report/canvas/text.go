package canvas

import (
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/bidi"
	"gonum.org/v1/plot/vg"

	"github.com/sweep/sweep/core/tex"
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
	glyphs    map[glyphKey]vg.Path
	lines     map[lineKey]*shapedLine
	authored  *strings.Replacer // marks the formulas in the manifest's own texts
	bold      bool
	missing   []rune
}

type lineKey struct {
	text string
	bold bool
}

type glyphKey struct {
	face *font.Face
	id   font.GID
	bold bool
}

// A shapedLine is in ems, from the left end of its baseline.
type shapedLine struct {
	pieces       []piece
	width        vg.Length
	above, below vg.Length // its baseline; a tall formula needs more than words do
}

// A piece is the outline of a glyph or a formula, and its place in a line.
type piece struct {
	path vg.Path
	at   vg.Point
}

// appendTo appends the line's outline to a path, with each point moved.
func (l *shapedLine) appendTo(path vg.Path, move func(vg.Point) vg.Point) vg.Path {
	for _, piece := range l.pieces {
		path = appendMoved(path, piece.path, func(p vg.Point) vg.Point { return move(p.Add(piece.at)) })
	}
	return path
}

func newTypesetter(fonts *Fonts) *typesetter {
	return &typesetter{fonts: fonts, faces: map[*font.Font]*font.Face{}, glyphs: map[glyphKey]vg.Path{}, lines: map[lineKey]*shapedLine{}}
}

// These stand for the dollar signs of a formula that is to be set. Unicode keeps them for a program's own use.
const formulaStart, formulaEnd = '\ufdd0', '\ufdd1'

// Math marks the $…$ in a text as mathematics. Unmarked text, such as a name from a data file, is set as it is.
func Math(text string) string {
	var out strings.Builder
	for _, span := range tex.Split(text) {
		if span.Formula() == nil {
			out.WriteString(span.Typed)
		} else {
			out.WriteString(string(formulaStart) + strings.ReplaceAll(span.Source, "\n", " ") + string(formulaEnd))
		}
	}
	return out.String()
}

func (t *typesetter) marked(text string) string {
	if t.authored == nil {
		return text
	}
	return t.authored.Replace(text)
}

// ResolveFace makes the typesetter a [shaping.Fontmap].
func (t *typesetter) ResolveFace(r rune) *font.Face {
	found := t.fonts.find(r, t.bold)
	if found == nil {
		if found = symbols(); !invisible(r) && !slices.Contains(t.missing, r) { // whose missing glyph is a box
			t.missing = append(t.missing, r)
		}
	}
	return t.face(found)
}

func (t *typesetter) face(f *font.Font) *font.Face {
	if t.faces[f] == nil {
		t.faces[f] = font.NewFace(f)
	}
	return t.faces[f]
}

// glyph thickens the strokes of a font that has no bold face.
func (t *typesetter) glyph(key glyphKey) vg.Path {
	path, known := t.glyphs[key]
	if !known {
		if path = glyphPath(key.face, key.id); key.bold && key.face.Describe().Aspect.Weight < font.WeightSemibold {
			path = emboldened(path, 0.018)
		}
		t.glyphs[key] = path
	}
	return path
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

// shape sets a line of words and marked formulas.
func (t *typesetter) shape(text string, bold bool) *shapedLine {
	if line := t.lines[lineKey{text, bold}]; line != nil {
		return line
	}
	line := &shapedLine{above: lineHeight - baseline, below: baseline}
	for rest := text; rest != ""; {
		var words, source string
		words, rest, _ = strings.Cut(rest, string(formulaStart))
		source, rest, _ = strings.Cut(rest, string(formulaEnd))
		t.addWords(line, words, bold)
		if formula := (tex.Span{Source: source}).Formula(); formula != nil {
			b := mathSetter{typesetter: t, bold: bold}.set(formula).scaled(mathScale)
			line.pieces = append(line.pieces, piece{b.path, vg.Point{X: line.width}})
			line.width, line.above, line.below = line.width+b.width, max(line.above, b.height+0.05), max(line.below, b.depth)
		} else {
			t.addWords(line, source, bold)
		}
	}
	t.lines[lineKey{text, bold}] = line
	return line
}

func (t *typesetter) addWords(line *shapedLine, text string, bold bool) {
	const em = 1000
	if text == "" {
		return
	}
	runes := []rune(text)
	input := shaping.Input{Text: runes, RunEnd: len(runes), Direction: direction(runes), Size: fixed.I(em)}
	t.bold = bold
	for _, part := range visualOrder(t.segmenter.Split(input, t), input.Direction) {
		if part.RunStart == part.RunEnd {
			continue
		}
		for _, g := range t.shaper.ShapeNoExtents(part).Glyphs {
			at := vg.Point{X: line.width + vg.Length(g.XOffset)/(64*em), Y: vg.Length(g.YOffset) / (64 * em)}
			line.pieces = append(line.pieces, piece{t.glyph(glyphKey{part.Face, g.GlyphID, bold}), at})
			line.width += vg.Length(g.Advance) / (64 * em)
		}
	}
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

func (t *typesetter) size(text string, s Style) (size vg.Point) {
	if text == "" {
		return size
	}
	for text := range strings.SplitSeq(t.marked(text), "\n") {
		line := t.shape(text, s.Bold)
		size = vg.Point{X: max(size.X, line.width*s.Size), Y: size.Y + (line.above+line.below)*s.Size}
	}
	return size
}

func (t *typesetter) width(text string, s Style) vg.Length  { return t.size(text, s).X }
func (t *typesetter) height(text string, s Style) vg.Length { return t.size(text, s).Y }

// outline appends the path of text anchored at a point.
func (t *typesetter) outline(path vg.Path, text string, s Style, anchor vg.Point) vg.Path {
	sin, cos := math.Sincos(s.Angle)
	y := t.height(text, s) * (1 - s.AlignY)
	for text := range strings.SplitSeq(t.marked(text), "\n") {
		line := t.shape(text, s.Bold)
		y -= line.above * s.Size
		path = line.appendTo(path, func(p vg.Point) vg.Point {
			x, y := (p.X-line.width*s.AlignX)*s.Size, y+p.Y*s.Size
			return anchor.Add(vg.Point{X: x*vg.Length(cos) - y*vg.Length(sin), Y: x*vg.Length(sin) + y*vg.Length(cos)})
		})
		y -= line.below * s.Size
	}
	return path
}
