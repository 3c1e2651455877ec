// Package typeset measures text and turns it into outlines: words in any script, and TeX formulas.
package typeset

import (
	"cmp"
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/shaping"
	"gonum.org/v1/plot/vg"

	"github.com/sweep/sweep/core/tex"
	"github.com/sweep/sweep/internal/lists"
)

// A Style says how to set text. AlignX and AlignY give the point of the text's
// box that goes on the anchor: 0 is left or bottom, and 1 right or top.
type Style struct {
	Size           vg.Length
	Bold           bool
	Color          color.NRGBA // the usual colour of text, if unset
	AlignX, AlignY vg.Length
	Angle          float64 // anticlockwise, in radians
}

// Aligned returns the style with another AlignX and AlignY.
func (s Style) Aligned(x, y vg.Length) Style {
	s.AlignX, s.AlignY = x, y
	return s
}

// Centred returns the style with the middle of the text on the anchor.
func (s Style) Centred() Style { return s.Aligned(0.5, 0.5) }

// LineHeight is the height of a line of words, in ems.
const LineHeight = 1.25

// baseline is the height of the baseline in a line, in ems. It centres the capitals.
const baseline = 0.27

// A Typesetter measures and outlines text, and caches what it has shaped. It serves one goroutine.
type Typesetter struct {
	fonts     *Fonts
	shaper    shaping.HarfbuzzShaper
	segmenter shaping.Segmenter
	mathTexts *strings.Replacer // marks the formulas in the texts that AllowMath named
	missing   []rune

	faces  map[*font.Font]*font.Face
	glyphs map[glyphKey]vg.Path
	lines  map[lineKey]*shapedLine
}

// New returns a typesetter that takes its characters from some fonts.
func New(fonts *Fonts) *Typesetter {
	return &Typesetter{
		fonts:  fonts,
		faces:  map[*font.Font]*font.Face{},
		glyphs: map[glyphKey]vg.Path{},
		lines:  map[lineKey]*shapedLine{},
	}
}

// Missing lists the characters so far that no font has.
func (t *Typesetter) Missing() []rune { return slices.Sorted(slices.Values(t.missing)) }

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

// AllowMath names the texts that may hold formulas. Wherever one of them turns up, it is set as by [Math].
func (t *Typesetter) AllowMath(texts ...string) {
	texts = lists.Filter(texts, func(text string) bool { return strings.Contains(text, "$") })
	if len(texts) == 0 {
		return
	}
	// Where one text holds another, the longer must match first.
	slices.SortFunc(texts, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	var pairs []string
	for _, text := range slices.Compact(texts) {
		pairs = append(pairs, text, Math(text))
	}
	t.mathTexts = strings.NewReplacer(pairs...)
}

// MarkAllowedMath applies [Math] to the parts of a text that [Typesetter.AllowMath] named.
func (t *Typesetter) MarkAllowedMath(text string) string {
	if t.mathTexts == nil {
		return text
	}
	return t.mathTexts.Replace(text)
}

// Size returns the width and height of a text, before any rotation.
func (t *Typesetter) Size(text string, style Style) (size vg.Point) {
	if text == "" {
		return size
	}
	for source := range strings.SplitSeq(t.MarkAllowedMath(text), "\n") {
		line := t.shapeLine(source, style.Bold)
		size.X = max(size.X, line.width*style.Size)
		size.Y += (line.ascent + line.descent) * style.Size
	}
	return size
}

// Width returns the width of a text's longest line.
func (t *Typesetter) Width(text string, style Style) vg.Length { return t.Size(text, style).X }

// Height returns the height of all of a text's lines.
func (t *Typesetter) Height(text string, style Style) vg.Length { return t.Size(text, style).Y }

// AppendOutline appends to a path the outline of a text that is anchored at a point.
func (t *Typesetter) AppendOutline(path vg.Path, text string, style Style, anchor vg.Point) vg.Path {
	sin, cos := math.Sincos(style.Angle)
	lineY := t.Height(text, style) * (1 - style.AlignY)
	for source := range strings.SplitSeq(t.MarkAllowedMath(text), "\n") {
		line := t.shapeLine(source, style.Bold)
		lineY -= line.ascent * style.Size
		path = line.appendOutline(path, func(p vg.Point) vg.Point {
			x := (p.X - line.width*style.AlignX) * style.Size
			y := lineY + p.Y*style.Size
			return anchor.Add(vg.Point{X: x*vg.Length(cos) - y*vg.Length(sin), Y: x*vg.Length(sin) + y*vg.Length(cos)})
		})
		lineY -= line.descent * style.Size
	}
	return path
}
