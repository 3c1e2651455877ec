// Package truetype writes a small font from the outlines of other fonts' characters.
package truetype

import (
	"bytes"
	"encoding/binary"
	"maps"
	"math"
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
)

// Encode returns a TrueType font that has each character as its face draws it, without hints or kerning.
func Encode(faces map[rune]*font.Face) []byte {
	characters := slices.Sorted(maps.Keys(faces))
	var glyphs []glyph
	for _, r := range characters[:min(len(characters), math.MaxUint16-1)] {
		glyphs = append(glyphs, newGlyph(faces[r], r))
	}
	return encodeTables(glyphs)
}

// The metrics of the font, in its own units.
const (
	unitsPerEm = 1000
	ascent     = 880
	descent    = 120
)

// A glyph is a character's outline as TrueType has it: lines and quadratic curves, in whole units.
type glyph struct {
	character   rune
	advance     int
	xs, ys      []int
	onCurve     []bool // false for a control point
	contourEnds []int  // the index of each contour's last point
}

func newGlyph(face *font.Face, r rune) glyph {
	id, _ := face.NominalGlyph(r)
	toUnits := func(length float32) int { return int(math.Round(float64(length) * unitsPerEm / float64(face.Upem()))) }
	g := glyph{character: r, advance: toUnits(face.HorizontalAdvance(id))}
	var last font.SegmentPoint
	add := func(p font.SegmentPoint, onCurve bool) {
		g.xs = append(g.xs, toUnits(p.X))
		g.ys = append(g.ys, toUnits(p.Y))
		g.onCurve = append(g.onCurve, onCurve)
		g.contourEnds[len(g.contourEnds)-1] = len(g.xs) - 1
		last = p
	}
	outline, _ := face.GlyphDataOutline(id)
	for _, segment := range outline.Segments {
		points := segment.ArgsSlice()
		end := points[len(points)-1]
		switch segment.Op {
		case opentype.SegmentOpMoveTo:
			g.contourEnds = append(g.contourEnds, 0)
		case opentype.SegmentOpQuadTo:
			add(points[0], false)
		case opentype.SegmentOpCubeTo: // two quadratics, which meet halfway between their control points
			add(threeQuartersOfTheWay(last, points[0]), false)
			add(threeQuartersOfTheWay(end, points[1]), false)
		}
		add(end, true)
	}
	return g
}

func threeQuartersOfTheWay(from, to font.SegmentPoint) font.SegmentPoint {
	return font.SegmentPoint{X: (from.X + 3*to.X) / 4, Y: (from.Y + 3*to.Y) / 4}
}

// append16 appends numbers of 16 bits, signed or not, in TrueType's byte order.
func append16(data []byte, numbers ...int) []byte {
	for _, n := range numbers {
		data = binary.BigEndian.AppendUint16(data, uint16(n))
	}
	return data
}

// append32 is [append16] for 32 bits.
func append32(data []byte, numbers ...int) []byte {
	for _, n := range numbers {
		data = binary.BigEndian.AppendUint32(data, uint32(n))
	}
	return data
}

// encode returns the glyph's entry in the table glyf, and its left side bearing.
func (g glyph) encode() (entry []byte, bearing int) {
	if len(g.xs) == 0 {
		return nil, 0
	}
	entry = append16(nil, len(g.contourEnds), slices.Min(g.xs), slices.Min(g.ys), slices.Max(g.xs), slices.Max(g.ys))
	entry = append16(entry, g.contourEnds...)
	entry = append16(entry, 0) // there are no instructions
	flags := make([]byte, len(g.xs))
	for i, on := range g.onCurve {
		if on {
			flags[i] = 1
		}
	}
	xs := encodeDeltas(g.xs, flags, 0x02, 0x10)
	ys := encodeDeltas(g.ys, flags, 0x04, 0x20)
	return slices.Concat(entry, flags, xs, ys), slices.Min(g.xs)
}

// encodeDeltas writes the differences between coordinates. One that fits in a byte gets bits in its point's flag.
func encodeDeltas(coordinates []int, flags []byte, isByte, isPositive byte) (data []byte) {
	previous := 0
	for i, coordinate := range coordinates {
		switch delta := coordinate - previous; {
		case delta < -255 || delta > 255:
			data = append16(data, delta)
		case delta < 0:
			flags[i] |= isByte
			data = append(data, byte(-delta))
		default:
			flags[i] |= isByte | isPositive
			data = append(data, byte(delta))
		}
		previous = coordinate
	}
	return data
}

// encodeTables writes a font with the tables that browsers insist on. The glyphs are in the order of their characters.
func encodeTables(glyphs []glyph) []byte {
	const version1 = 1 << 16
	count := len(glyphs) + 1 // glyph 0, for missing characters, is empty
	var glyf []byte
	loca := append32(nil, 0, 0)
	hmtx := append16(nil, unitsPerEm, 0)
	cmap := append16(nil, 0, 1, 3, 10, 0, 12, 12, 0) // one subtable, for all of Unicode, in format 12
	cmap = append32(cmap, 16+12*len(glyphs), 0, len(glyphs))
	var maxPoints, maxContours, maxAdvance int
	for i, g := range glyphs {
		entry, bearing := g.encode()
		glyf = padTo4(append(glyf, entry...))
		loca = append32(loca, len(glyf))
		hmtx = append16(hmtx, g.advance, bearing)
		cmap = append32(cmap, int(g.character), int(g.character), i+1)
		maxPoints = max(maxPoints, len(g.xs))
		maxContours = max(maxContours, len(g.contourEnds))
		maxAdvance = max(maxAdvance, g.advance, unitsPerEm)
	}

	zeros := func(bytes int) []byte { return make([]byte, bytes) }
	const headMagic, longOffsets, normalWeight, normalWidth = 0x5f0f3cf5, 1, 400, 5
	head := slices.Concat(append32(nil, version1, version1, 0, headMagic), append16(nil, 0, unitsPerEm), zeros(16),
		append16(nil, -unitsPerEm, -unitsPerEm, 2*unitsPerEm, 2*unitsPerEm, 0, 8, 2, longOffsets, 0))
	hhea := slices.Concat(append16(nil, 1, 0, ascent, -descent, 0, maxAdvance, 0, 0, maxAdvance, 1),
		zeros(14), append16(nil, count))
	maxp := slices.Concat(append16(nil, 1, 0, count, maxPoints, maxContours, 0, 0, 1), zeros(16))
	os2 := slices.Concat(append16(nil, 0, unitsPerEm, normalWeight, normalWidth), zeros(60),
		append16(nil, ascent, -descent, 0, ascent, descent))
	name := append16(nil, 0, 1, 18, 3, 1, 0x409, 1, 10, 0, 's', 'w', 'e', 'e', 'p') // one record: the family
	post := slices.Concat(append16(nil, 3, 0), zeros(28))
	return joinTables([]fontTable{
		{tag: "OS/2", data: os2}, {tag: "cmap", data: cmap}, {tag: "glyf", data: glyf}, {tag: "head", data: head},
		{tag: "hhea", data: hhea}, {tag: "hmtx", data: hmtx}, {tag: "loca", data: loca}, {tag: "maxp", data: maxp},
		{tag: "name", data: name}, {tag: "post", data: post},
	})
}

type fontTable struct {
	tag  string
	data []byte
}

// joinTables writes a font's directory, and then its 8 to 15 tables, which are sorted by tag.
func joinTables(tables []fontTable) []byte {
	directory := append16(nil, 1, 0, len(tables), 8*16, 3, (len(tables)-8)*16)
	var body bytes.Buffer
	for _, table := range tables {
		padded := padTo4(table.data)
		var checksum uint32
		for word := range slices.Chunk(padded, 4) {
			checksum += binary.BigEndian.Uint32(word)
		}
		directory = append(directory, table.tag...)
		directory = append32(directory, int(checksum), 12+16*len(tables)+body.Len(), len(table.data))
		body.Write(padded)
	}
	return append(directory, body.Bytes()...)
}

func padTo4(data []byte) []byte { return append(data, make([]byte, -len(data)&3)...) }
