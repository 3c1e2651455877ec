package canvas

import (
	"strings"

	"github.com/go-text/typesetting/font"
	"gonum.org/v1/plot/vg"

	"github.com/sweep/sweep/core/tex"
)

// A box is a set part of a formula, from the left end of its baseline, in the mathematics font's ems.
// The rules that place boxes are TeX's, and so are most of the numbers.
type box struct {
	path                 vg.Path
	width, height, depth vg.Length
	overhang             vg.Length // of an italic letter: part of the width, but a subscript goes under it
	skew                 vg.Length // how far right of the middle an accent goes
}

const (
	// Latin Modern is smaller and lighter than the sans serif beside it, unless it is helped.
	mathScale  = 1.12
	mathWeight = 0.007

	mathAxis = 0.25 // the height of a minus sign
	ruleSize = 0.052
)

// add puts another box at a point, stretched by a factor in each direction.
func (b *box) add(part box, x, y, scaleX, scaleY vg.Length) {
	b.path = appendMoved(b.path, part.path, func(p vg.Point) vg.Point { return vg.Point{X: x + scaleX*p.X, Y: y + scaleY*p.Y} })
	b.width, b.height, b.depth = max(b.width, x+scaleX*part.width), max(b.height, y+scaleY*part.height), max(b.depth, scaleY*part.depth-y)
}

func (b *box) put(part box, x, y vg.Length) { b.add(part, x, y, 1, 1) }

func (b box) scaled(by vg.Length) (scaled box) {
	scaled.add(b, 0, 0, by, by)
	return scaled
}

func inked(path vg.Path, width vg.Length) box {
	ink := bounds(path)
	return box{path: path, width: width, height: ink.Max.Y, depth: -ink.Min.Y}
}

func rule(width vg.Length) box {
	return inked(closedPath([]vg.Point{{}, {X: width}, {X: width, Y: ruleSize}, {Y: ruleSize}}), width)
}

// A mathSetter sets nodes at one level: 0 on the line, 1 in a script, and 2 in a script's script.
type mathSetter struct {
	*typesetter
	bold  bool
	level int
}

var levelSizes = [...]vg.Length{1, 0.72, 0.58}

// smaller sets a script, or a part of a fraction.
func (m mathSetter) smaller(n *tex.Node) box {
	outer := levelSizes[m.level]
	m.level = min(m.level+1, len(levelSizes)-1)
	return m.set(n).scaled(levelSizes[m.level] / outer)
}

func (m mathSetter) set(n *tex.Node) (b box) {
	if n == nil {
		return b
	}
	switch n.Kind {
	case tex.Symbol:
		return m.symbol(n.Text)
	case tex.Words:
		var line shapedLine
		m.addWords(&line, n.Text, m.bold)
		return inked(line.appendTo(nil, func(p vg.Point) vg.Point { return p.Scale(1 / mathScale) }), line.width/mathScale)
	case tex.Space:
		return box{width: vg.Length(n.Ems)}
	case tex.Scripts:
		return m.scripts(n.Parts[0], n.Parts[1], n.Parts[2])
	case tex.Fraction:
		return fraction(m.smaller(n.Parts[0]), m.smaller(n.Parts[1]))
	case tex.Root:
		return root(m.set(n.Parts[0]), m.smaller(n.Parts[1]).scaled(0.8))
	case tex.Accent:
		return m.accent(m.set(n.Parts[0]), n.Text)
	case tex.Fenced:
		inside := m.set(n.Parts[1])
		for _, part := range []box{m.fence(n.Parts[0].Text, inside), inside, m.fence(n.Parts[2].Text, inside)} {
			b.put(part, b.width, 0)
		}
		return b
	case tex.Table:
		return m.table(n)
	}
	if len(n.Parts) == 1 {
		return m.set(n.Parts[0])
	}
	var x vg.Length
	for i, node := range n.Parts {
		if i > 0 {
			x += vg.Length(tex.Gap(n.Parts[i-1], node, m.level > 0))
		}
		part := m.set(node)
		b.put(part, x, 0)
		x += part.width
		if !strings.ContainsAny(node.Text, "′″") { // a subscript goes under primes too
			b.overhang = part.overhang
		} else {
			b.overhang += part.width
		}
	}
	b.width = x
	return b
}

func (m mathSetter) symbol(text string) (b box) {
	weight := mathWeight * (1 + 0.5*vg.Length(m.level)) // small type needs sturdier strokes
	if m.bold {
		weight += 0.014
	}
	for _, r := range text {
		id, found := mathematics().NominalGlyph(r)
		if !found {
			b.put(m.set(&tex.Node{Kind: tex.Words, Text: string(r)}), b.width, 0)
			continue
		}
		face := m.face(mathematics())
		b.put(inked(emboldened(glyphPath(face, id), weight), advance(face, id)+weight), b.width, 0)
	}
	if slanted := strings.ContainsFunc(text, func(r rune) bool { return r >= '𝐴' && r < '𝔄' || r >= '𝛢' && r < '𝝖' }); slanted {
		b.overhang, b.skew = max(0, bounds(b.path).Max.X+0.02-b.width), 0.1*b.height
		b.width += b.overhang
	}
	return b
}

func advance(face *font.Face, id font.GID) vg.Length {
	return vg.Length(face.HorizontalAdvance(id)) / vg.Length(face.Upem())
}

func (m mathSetter) scripts(base, below, above *tex.Node) (b box) {
	nucleus, sub, sup := m.set(base), m.smaller(below), m.smaller(above)
	up, down := max(0.38, sup.depth+0.11), max(0.16, sub.height-0.35)
	if base.Kind != tex.Symbol && base.Kind != tex.Accent || base.Large() { // the scripts of a letter stay in line with its neighbours'
		up, down = max(up, nucleus.height-0.28), max(down, nucleus.depth+0.04)
	}
	if below != nil && above != nil {
		down = max(down, 0.25)
		lacking := max(0, 0.14-(up-sup.depth)-(down-sub.height))
		up, down = up+lacking/2, down+lacking/2
	}
	b.put(nucleus, 0, 0)
	if below != nil {
		b.put(sub, nucleus.width-nucleus.overhang, -down)
	}
	if above != nil {
		b.put(sup, nucleus.width+0.01, up)
	}
	b.width += 0.05
	return b
}

func fraction(over, under box) (b box) {
	const side, clear = 0.1, 0.1
	width := max(over.width, under.width) + 0.08
	b.put(over, side+(width-over.width)/2, max(0.42, mathAxis+ruleSize/2+clear+over.depth))
	b.put(under, side+(width-under.width)/2, min(-0.36, mathAxis-ruleSize/2-clear-under.height))
	b.put(rule(width), side, mathAxis-ruleSize/2)
	b.width += side
	return b
}

// root draws its own sign, which then fits any height and joins its bar.
func root(inside, index box) (b box) {
	top, bottom := max(inside.height, 0.55)+0.13, -max(inside.depth, 0.05)-0.06
	hook, left := bottom+min(0.5*(top-bottom), 0.55), max(0, index.width-0.3)
	end := 0.7 + inside.width + 0.05
	sign := closedPath([]vg.Point{
		{X: 0.05, Y: hook - 0.08}, {X: 0.13, Y: hook - 0.04}, {X: 0.32, Y: bottom}, {X: 0.37, Y: bottom}, {X: 0.66, Y: top}, {X: end, Y: top},
		{X: end, Y: top + ruleSize}, {X: 0.62, Y: top + ruleSize}, {X: 0.355, Y: bottom + 0.14}, {X: 0.2, Y: hook + 0.04}, {X: 0.03, Y: hook - 0.05},
	})
	b.put(inked(sign, end+0.04), left, 0)
	b.put(inside, left+0.7, 0)
	b.put(index, left+0.36-index.width, hook+0.12)
	return b
}

func (m mathSetter) accent(base box, sign string) box {
	mark, stretch := m.symbol(sign), vg.Length(1)
	switch wide := base.width > 1.1; {
	case sign == tex.Bar:
		mark = rule(max(0.36, base.width-0.22))
	case sign == tex.Arrow:
		mark = m.symbol(sign).scaled(0.5)
	case wide && (sign == tex.Hat || sign == tex.Tilde):
		stretch = 0.8 * base.width / bounds(mark.path).Size().X
	}
	ink, b := bounds(mark.path), box{overhang: base.overhang, skew: base.skew}
	b.put(base, 0, 0)
	b.add(mark, (base.width-base.overhang/2)/2+base.skew-stretch*(ink.Min.X+ink.Max.X)/2, max(base.height, 0.44)+0.08-ink.Min.Y, stretch, 1)
	b.width = base.width
	return b
}

// fence stretches a bracket, about the axis, to cover a box.
func (m mathSetter) fence(sign string, inside box) (b box) {
	tall := max(1, 1.9*max(inside.height-mathAxis, inside.depth+mathAxis))
	b.add(m.symbol(sign), 0, mathAxis*(1-tall), min(1.3, 0.75+0.25*tall), tall)
	return b
}

func (m mathSetter) table(n *tex.Node) (centred box) {
	var widths []vg.Length
	cells := make([][]box, len(n.Parts))
	for i, row := range n.Parts {
		for j, cell := range row.Parts {
			if cells[i] = append(cells[i], m.set(cell)); j == len(widths) {
				widths = append(widths, 0)
			}
			widths[j] = max(widths[j], cells[i][j].width)
		}
	}
	var all box
	for _, row := range cells {
		line, x := box{height: 0.75, depth: 0.3}, vg.Length(0.1)
		for j, cell := range row {
			letter := n.Text[j%len(n.Text)]
			line.put(cell, x+(widths[j]-cell.width)*vg.Length(strings.IndexByte("lcr", letter))/2, 0)
			if x += widths[j] + 0.8; letter == 'r' { // the sides of an equation stay close
				x -= 0.52
			}
		}
		all.put(line, 0, -all.depth-line.height-0.05)
	}
	centred.put(all, 0, mathAxis+all.depth/2)
	centred.width += 0.1
	return centred
}
