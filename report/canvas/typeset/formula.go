package typeset

import (
	"strings"

	"gonum.org/v1/plot/vg"

	"github.com/sweep/sweep/core/tex"
)

// A box is a part of a formula as outlines, from the left end of its baseline, in the mathematics font's ems.
// The rules that place boxes are TeX's, and so are most of the numbers.
type box struct {
	path                 vg.Path
	width, height, depth vg.Length // height is above the baseline, and depth below
	italicCorrection     vg.Length // an italic letter's overhang: part of the width, but a subscript goes under it
	skew                 vg.Length // how far right of the middle an accent goes
}

const (
	// Latin Modern is smaller and lighter than the sans serif beside it, so it is enlarged and thickened.
	mathScale  = 1.12
	mathWeight = 0.007

	mathAxis      = 0.25  // the height of a minus sign
	ruleThickness = 0.052 // of a fraction's bar
)

// addScaled adds another box at a point, stretched by a factor in each direction.
func (b *box) addScaled(part box, x, y, scaleX, scaleY vg.Length) {
	b.path = appendTransformed(b.path, part.path, func(p vg.Point) vg.Point {
		return vg.Point{X: x + scaleX*p.X, Y: y + scaleY*p.Y}
	})
	b.width = max(b.width, x+scaleX*part.width)
	b.height = max(b.height, y+scaleY*part.height)
	b.depth = max(b.depth, scaleY*part.depth-y)
}

// add adds another box at a point.
func (b *box) add(part box, x, y vg.Length) { b.addScaled(part, x, y, 1, 1) }

func (b box) scaled(factor vg.Length) (scaled box) {
	scaled.addScaled(b, 0, 0, factor, factor)
	return scaled
}

// boxOf returns a box of some width, whose height and depth are those of a path.
func boxOf(path vg.Path, width vg.Length) box {
	ink := bounds(path)
	return box{path: path, width: width, height: ink.Max.Y, depth: -ink.Min.Y}
}

// polygon returns the closed path through some corners.
func polygon(corners []vg.Point) (path vg.Path) {
	path.Move(corners[0])
	for _, corner := range corners[1:] {
		path.Line(corner)
	}
	path.Close()
	return path
}

// horizontalRule returns a bar that lies on the baseline.
func horizontalRule(width vg.Length) box {
	return boxOf(polygon([]vg.Point{{}, {X: width}, {X: width, Y: ruleThickness}, {Y: ruleThickness}}), width)
}

// A mathSetter lays out the nodes of a formula at one level: 0 on the line, 1 in a script, and 2 in a script's script.
type mathSetter struct {
	typesetter *Typesetter
	bold       bool
	level      int
}

// levelSizes is the size of the type at each level.
var levelSizes = [...]vg.Length{1, 0.72, 0.58}

// layOutSmaller lays out a script, or a part of a fraction, at the next level.
func (m mathSetter) layOutSmaller(n *tex.Node) box {
	outer := levelSizes[m.level]
	m.level = min(m.level+1, len(levelSizes)-1)
	return m.layOut(n).scaled(levelSizes[m.level] / outer)
}

// layOut returns the box of any node. That of nil is empty.
func (m mathSetter) layOut(n *tex.Node) box {
	if n == nil {
		return box{}
	}
	switch n.Kind {
	case tex.Symbol:
		return m.symbol(n.Text)
	case tex.Words:
		return m.words(n.Text)
	case tex.Space:
		return box{width: vg.Length(n.Ems)}
	case tex.Scripts:
		return m.scripts(n.Parts[0], n.Parts[1], n.Parts[2])
	case tex.Fraction:
		return fraction(m.layOutSmaller(n.Parts[0]), m.layOutSmaller(n.Parts[1]))
	case tex.Root:
		return radical(m.layOut(n.Parts[0]), m.layOutSmaller(n.Parts[1]).scaled(0.8))
	case tex.Accent:
		return m.accent(m.layOut(n.Parts[0]), n.Text)
	case tex.Fenced:
		return m.bracketed(n.Parts[0].Text, m.layOut(n.Parts[1]), n.Parts[2].Text)
	case tex.Table:
		return m.table(n)
	}
	return m.row(n.Parts)
}

// row lays out nodes side by side, with TeX's spaces between them.
func (m mathSetter) row(nodes []*tex.Node) (b box) {
	if len(nodes) == 1 {
		return m.layOut(nodes[0])
	}
	var x vg.Length
	for i, node := range nodes {
		if i > 0 {
			x += vg.Length(tex.Spacing(nodes[i-1], node, m.level > 0))
		}
		part := m.layOut(node)
		b.add(part, x, 0)
		x += part.width
		if strings.ContainsAny(node.Text, "′″") { // a subscript goes under primes too
			b.italicCorrection += part.width
		} else {
			b.italicCorrection = part.italicCorrection
		}
	}
	b.width = x
	return b
}

// words lays out text in the font and size of the words around the formula.
func (m mathSetter) words(text string) box {
	var line shapedLine
	m.typesetter.addWords(&line, text, m.bold)
	path := line.appendOutline(nil, func(p vg.Point) vg.Point { return p.Scale(1 / mathScale) })
	return boxOf(path, line.width/mathScale)
}

// symbol lays out characters in the mathematics font, or as words where it lacks them.
func (m mathSetter) symbol(text string) (b box) {
	weight := mathWeight * (1 + 0.5*vg.Length(m.level)) // small type needs sturdier strokes
	if m.bold {
		weight += 0.014
	}
	for _, r := range text {
		id, found := mathFont().NominalGlyph(r)
		if !found {
			b.add(m.words(string(r)), b.width, 0)
			continue
		}
		face := m.typesetter.face(mathFont())
		path := glyphPath(face, id)
		embolden(path, weight)
		advance := vg.Length(face.HorizontalAdvance(id)) / vg.Length(face.Upem())
		b.add(boxOf(path, advance+weight), b.width, 0)
	}
	if strings.ContainsFunc(text, isMathItalic) {
		b.italicCorrection = max(0, bounds(b.path).Max.X+0.02-b.width)
		b.skew = 0.1 * b.height
		b.width += b.italicCorrection
	}
	return b
}

// isMathItalic reports whether r is one of Unicode's slanted Latin or Greek letters for mathematics.
func isMathItalic(r rune) bool { return r >= '𝐴' && r < '𝔄' || r >= '𝛢' && r < '𝝖' }

// scripts lays out a base with a subscript and a superscript, either of which may be nil.
func (m mathSetter) scripts(base, subscript, superscript *tex.Node) (b box) {
	nucleus := m.layOut(base)
	sub, sup := m.layOutSmaller(subscript), m.layOutSmaller(superscript)
	up := max(0.38, sup.depth+0.11)
	down := max(0.16, sub.height-0.35)
	isLetter := (base.Kind == tex.Symbol || base.Kind == tex.Accent) && !base.IsLargeOperator()
	if !isLetter { // the scripts of a letter stay in line with its neighbours'
		up = max(up, nucleus.height-0.28)
		down = max(down, nucleus.depth+0.04)
	}
	if subscript != nil && superscript != nil {
		down = max(down, 0.25)
		missingGap := max(0, 0.14-(up-sup.depth)-(down-sub.height))
		up += missingGap / 2
		down += missingGap / 2
	}
	b.add(nucleus, 0, 0)
	if subscript != nil {
		b.add(sub, nucleus.width-nucleus.italicCorrection, -down)
	}
	if superscript != nil {
		b.add(sup, nucleus.width+0.01, up)
	}
	b.width += 0.05
	return b
}

// fraction stacks two boxes, with a bar between them.
func fraction(numerator, denominator box) (b box) {
	const margin, clearance = 0.1, 0.1
	width := max(numerator.width, denominator.width) + 0.08
	numeratorY := max(0.42, mathAxis+ruleThickness/2+clearance+numerator.depth)
	denominatorY := min(-0.36, mathAxis-ruleThickness/2-clearance-denominator.height)
	b.add(numerator, margin+(width-numerator.width)/2, numeratorY)
	b.add(denominator, margin+(width-denominator.width)/2, denominatorY)
	b.add(horizontalRule(width), margin, mathAxis-ruleThickness/2)
	b.width += margin
	return b
}

// radical puts a box under a root sign. It draws its own sign, which then fits any height and joins its bar.
func radical(inside, index box) (b box) {
	top := max(inside.height, 0.55) + 0.13
	bottom := -max(inside.depth, 0.05) - 0.06
	hook := bottom + min(0.5*(top-bottom), 0.55)
	left := max(0, index.width-0.3)
	end := 0.7 + inside.width + 0.05
	sign := polygon([]vg.Point{
		{X: 0.05, Y: hook - 0.08}, {X: 0.13, Y: hook - 0.04}, {X: 0.32, Y: bottom}, {X: 0.37, Y: bottom},
		{X: 0.66, Y: top}, {X: end, Y: top}, {X: end, Y: top + ruleThickness}, {X: 0.62, Y: top + ruleThickness},
		{X: 0.355, Y: bottom + 0.14}, {X: 0.2, Y: hook + 0.04}, {X: 0.03, Y: hook - 0.05},
	})
	b.add(boxOf(sign, end+0.04), left, 0)
	b.add(inside, left+0.7, 0)
	b.add(index, left+0.36-index.width, hook+0.12)
	return b
}

// accent puts a sign, such as a hat, over a box.
func (m mathSetter) accent(base box, sign string) box {
	mark := m.symbol(sign)
	stretch := vg.Length(1)
	switch {
	case sign == tex.Bar:
		mark = horizontalRule(max(0.36, base.width-0.22))
	case sign == tex.Arrow:
		mark = mark.scaled(0.5)
	case base.width > 1.1 && (sign == tex.Hat || sign == tex.Tilde):
		stretch = 0.8 * base.width / bounds(mark.path).Size().X
	}
	ink := bounds(mark.path)
	x := (base.width-base.italicCorrection/2)/2 + base.skew - stretch*(ink.Min.X+ink.Max.X)/2
	y := max(base.height, 0.44) + 0.08 - ink.Min.Y
	b := box{italicCorrection: base.italicCorrection, skew: base.skew}
	b.add(base, 0, 0)
	b.addScaled(mark, x, y, stretch, 1)
	b.width = base.width
	return b
}

// bracketed puts a box between two brackets.
func (m mathSetter) bracketed(left string, inside box, right string) (b box) {
	b.add(m.stretchedBracket(left, inside), b.width, 0)
	b.add(inside, b.width, 0)
	b.add(m.stretchedBracket(right, inside), b.width, 0)
	return b
}

// stretchedBracket stretches a bracket, about the axis, to cover a box.
func (m mathSetter) stretchedBracket(sign string, inside box) (b box) {
	stretch := max(1, 1.9*max(inside.height-mathAxis, inside.depth+mathAxis))
	b.addScaled(m.symbol(sign), 0, mathAxis*(1-stretch), min(1.3, 0.75+0.25*stretch), stretch)
	return b
}

// table lays out a matrix or aligned equations, centred on the axis. The node's text aligns each column: l, c or r.
func (m mathSetter) table(n *tex.Node) (centred box) {
	var widths []vg.Length
	cells := make([][]box, len(n.Parts))
	for i, row := range n.Parts {
		for j, node := range row.Parts {
			cell := m.layOut(node)
			cells[i] = append(cells[i], cell)
			if j == len(widths) {
				widths = append(widths, 0)
			}
			widths[j] = max(widths[j], cell.width)
		}
	}
	var all box
	for _, row := range cells {
		line := box{height: 0.75, depth: 0.3}
		x := vg.Length(0.1)
		for j, cell := range row {
			alignment := n.Text[j%len(n.Text)]
			indent := (widths[j] - cell.width) * vg.Length(strings.IndexByte("lcr", alignment)) / 2
			line.add(cell, x+indent, 0)
			x += widths[j] + 0.8
			if alignment == 'r' { // the sides of an equation stay close
				x -= 0.52
			}
		}
		all.add(line, 0, -all.depth-line.height-0.05)
	}
	centred.add(all, 0, mathAxis+all.depth/2)
	centred.width += 0.1
	return centred
}
