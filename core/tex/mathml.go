package tex

import (
	"fmt"
	"html"
	"strings"
	"unicode"
	"unicode/utf8"
)

// HTML escapes a line of text, and turns its formulas into inline MathML.
func HTML(text string) string {
	return convert(text, html.EscapeString, func(n *Node) string { return n.MathML(false) })
}

// MathML writes a formula as a <math> element, which browsers lay out without scripts.
func (n *Node) MathML(display bool) string {
	if display {
		return element("math", ` display="block"`, n.mathML(false))
	}
	// The span lets a page scroll a long formula. Firefox does not scroll an inline <math> itself.
	return element("span", ` class="formula"`, element("math", "", n.mathML(false)))
}

// element writes an XML element. Each attribute starts with a space.
func element(tag, attributes string, children ...string) string {
	return "<" + tag + attributes + ">" + strings.Join(children, "") + "</" + tag + ">"
}

// operatorElement writes an <mo> without the browser's own spacing.
// That is left to [Spacing], so that a formula is the same on a page as in a figure.
func operatorElement(attributes, text string) string {
	return element("mo", ` lspace="0" rspace="0"`+attributes, html.EscapeString(text))
}

func spaceElement(ems float64) string {
	switch {
	case ems > 0:
		return element("mspace", fmt.Sprintf(` width="%.3fem"`, ems))
	case ems < 0: // a width cannot be negative
		return element("mspace", fmt.Sprintf(` style="margin-left:%.3fem"`, ems))
	}
	return ""
}

// mathML writes a node as one element, and nil as nothing.
func (n *Node) mathML(inScript bool) string {
	if n == nil {
		return ""
	}
	part := func(i int) string { return n.Parts[i].mathML(inScript) }
	switch n.Kind {
	case Symbol:
		return n.symbolMathML()
	case Words:
		return element("mtext", "", strings.ReplaceAll(html.EscapeString(n.Text), " ", "\u00a0"))
	case Space:
		return element("mrow", "", spaceElement(n.Ems))
	case Scripts:
		return element(n.scriptsTag(), "", part(0), n.Parts[1].mathML(true), n.Parts[2].mathML(true))
	case Fraction:
		return element("mfrac", "", part(0), part(1))
	case Root:
		if n.Parts[1] != nil {
			return element("mroot", "", part(0), n.Parts[1].mathML(true))
		}
		return element("msqrt", "", part(0))
	case Accent:
		return n.accentMathML(inScript)
	case Fenced:
		left := operatorElement(` stretchy="true"`, n.Parts[0].Text)
		right := operatorElement(` stretchy="true"`, n.Parts[2].Text)
		return element("mrow", "", left, part(1), right)
	case Table:
		return n.tableMathML(inScript)
	}
	var children []string
	for i := range n.Parts {
		if i > 0 {
			children = append(children, spaceElement(Spacing(n.Parts[i-1], n.Parts[i], inScript)))
		}
		children = append(children, part(i))
	}
	return element("mrow", "", children...)
}

func (n *Node) symbolMathML() string {
	first, _ := utf8.DecodeRuneInString(n.Text)
	switch {
	case n.Limits:
		return operatorElement(` movablelimits="true"`, n.Text)
	case unicode.IsDigit(first):
		return element("mn", "", html.EscapeString(n.Text))
	case unicode.IsLetter(first):
		return element("mi", ` mathvariant="normal"`, html.EscapeString(n.Text))
	}
	return operatorElement(` stretchy="false"`, n.Text)
}

// scriptsTag is the MathML element for a node of the kind [Scripts].
func (n *Node) scriptsTag() string {
	below, above, both := "msub", "msup", "msubsup"
	if n.Parts[0].Limits {
		below, above, both = "munder", "mover", "munderover"
	}
	switch {
	case n.Parts[2] == nil:
		return below
	case n.Parts[1] == nil:
		return above
	}
	return both
}

func (n *Node) accentMathML(inScript bool) string {
	base := n.Parts[0].mathML(inScript)
	switch {
	case n.Text == Bar && len(n.Parts[0].Parts) > 1: // browsers do not stretch the bar
		return element("mrow", ` style="border-top:.05em solid;padding-top:.12em"`, base)
	case n.Text == Arrow:
		return element("mover", "", base, operatorElement(` stretchy="false"`, n.Text))
	}
	return element("mover", ` accent="true"`, base, operatorElement("", n.Text))
}

// alignmentClasses gives the CSS class for each letter of a table's alignment.
var alignmentClasses = map[byte]string{'l': "left", 'c': "center", 'r': "right"}

func (n *Node) tableMathML(inScript bool) string {
	var rows []string
	for _, row := range n.Parts {
		var cells []string
		for i, cell := range row.Parts {
			class := alignmentClasses[n.Text[i%len(n.Text)]]
			cells = append(cells, element("mtd", ` class="`+class+`"`, cell.mathML(inScript)))
		}
		rows = append(rows, element("mtr", "", cells...))
	}
	return element("mtable", ` class="`+n.Text+`"`, rows...)
}
