package typeset

import (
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

// A shapedLine is a line of text as outlines. It is in ems, from the left end of its baseline.
type shapedLine struct {
	outlines        []placedOutline
	width           vg.Length
	ascent, descent vg.Length // a tall formula needs more than words do
}

// A placedOutline is a glyph or a formula, and its place in a line.
type placedOutline struct {
	path vg.Path
	at   vg.Point
}

// A lineKey is the key of the cache of shaped lines.
type lineKey struct {
	text string
	bold bool
}

// A glyphKey is the key of the cache of glyph outlines.
type glyphKey struct {
	face *font.Face
	id   font.GID
	bold bool
}

// appendOutline appends the line's outline to a path, with each point transformed.
func (l *shapedLine) appendOutline(path vg.Path, transform func(vg.Point) vg.Point) vg.Path {
	for _, outline := range l.outlines {
		path = appendTransformed(path, outline.path, func(p vg.Point) vg.Point { return transform(p.Add(outline.at)) })
	}
	return path
}

// shapeLine sets a line of words and marked formulas.
func (t *Typesetter) shapeLine(text string, bold bool) *shapedLine {
	key := lineKey{text: text, bold: bold}
	if line := t.lines[key]; line != nil {
		return line
	}
	line := &shapedLine{ascent: LineHeight - baseline, descent: baseline}
	for rest := text; rest != ""; {
		var words, source string
		words, rest, _ = strings.Cut(rest, string(formulaStart))
		source, rest, _ = strings.Cut(rest, string(formulaEnd))
		t.addWords(line, words, bold)
		t.addFormula(line, source, bold)
	}
	t.lines[key] = line
	return line
}

// addFormula adds TeX source to the end of a line: as a formula, or as words if it does not parse.
func (t *Typesetter) addFormula(line *shapedLine, source string, bold bool) {
	formula := tex.Span{Source: source}.Formula()
	if formula == nil {
		t.addWords(line, source, bold)
		return
	}
	b := mathSetter{typesetter: t, bold: bold}.layOut(formula).scaled(mathScale)
	line.outlines = append(line.outlines, placedOutline{path: b.path, at: vg.Point{X: line.width}})
	line.width += b.width
	line.ascent = max(line.ascent, b.height+0.05)
	line.descent = max(line.descent, b.depth)
}

// addWords adds ordinary text to the end of a line.
func (t *Typesetter) addWords(line *shapedLine, text string, bold bool) {
	const size = 1000            // large, since the shaper rounds
	const unitsPerEm = 64 * size // it counts in 64ths
	if text == "" {
		return
	}
	runes := []rune(text)
	input := shaping.Input{Text: runes, RunEnd: len(runes), Direction: baseDirection(runes), Size: fixed.I(size)}
	runs := t.segmenter.Split(input, fontMap{typesetter: t, bold: bold})
	sortVisually(runs, input.Direction)
	for _, run := range runs {
		if run.RunStart == run.RunEnd {
			continue
		}
		for _, g := range t.shaper.ShapeNoExtents(run).Glyphs {
			path := t.glyphOutline(glyphKey{face: run.Face, id: g.GlyphID, bold: bold})
			at := vg.Point{X: line.width + vg.Length(g.XOffset)/unitsPerEm, Y: vg.Length(g.YOffset) / unitsPerEm}
			line.outlines = append(line.outlines, placedOutline{path: path, at: at})
			line.width += vg.Length(g.Advance) / unitsPerEm
		}
	}
}

// glyphOutline returns a glyph from the cache. For bold, it thickens the strokes of a font that has no bold face.
func (t *Typesetter) glyphOutline(key glyphKey) vg.Path {
	path, known := t.glyphs[key]
	if known {
		return path
	}
	path = glyphPath(key.face, key.id)
	if key.bold && key.face.Describe().Aspect.Weight < font.WeightSemibold {
		embolden(path, 0.018)
	}
	t.glyphs[key] = path
	return path
}

// baseDirection is the direction of the first character that has one.
func baseDirection(text []rune) di.Direction {
	for _, r := range text {
		properties, _ := bidi.LookupRune(r)
		switch properties.Class() {
		case bidi.L:
			return di.DirectionLTR
		case bidi.R, bidi.AL:
			return di.DirectionRTL
		}
	}
	return di.DirectionLTR
}

// sortVisually puts the runs of a line, each of one font and direction, in order from left to right.
func sortVisually(runs []shaping.Input, base di.Direction) {
	for start := 0; start < len(runs); start++ {
		end := start
		for end < len(runs) && runs[end].Direction != base {
			end++
		}
		slices.Reverse(runs[start:end])
		start = end
	}
	if base == di.DirectionRTL {
		slices.Reverse(runs)
	}
}
