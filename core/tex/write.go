package tex

import (
	"fmt"
	"html"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// HTML escapes a line of text, and sets its mathematics as MathML.
func HTML(text string) string {
	return rewrite(text, html.EscapeString, func(n *Node) string { return n.MathML(false) })
}

// Plain writes the mathematics in a text with ordinary characters: α₁, (a + b)/2.
func Plain(text string) string {
	return rewrite(text, func(words string) string { return words }, (*Node).plain)
}

func rewrite(text string, words func(string) string, formula func(*Node) string) string {
	var out strings.Builder
	for _, span := range Split(text) {
		if n := span.Formula(); n != nil {
			out.WriteString(formula(n))
		} else {
			out.WriteString(words(span.Typed))
		}
	}
	return out.String()
}

// MathML writes a formula as an element that browsers set without scripts.
func (n *Node) MathML(display bool) string {
	if display {
		return `<math display="block">` + n.mathML(false) + "</math>"
	}
	return "<math>" + n.mathML(false) + "</math>"
}

func element(tag, attributes string, inside ...string) string {
	return "<" + tag + attributes + ">" + strings.Join(inside, "") + "</" + tag + ">"
}

func spaceElement(ems float64) string {
	if ems == 0 {
		return ""
	}
	if ems < 0 { // a width cannot be
		return element("mspace", fmt.Sprintf(` style="margin-left:%.3fem"`, ems))
	}
	return element("mspace", fmt.Sprintf(` width="%.3fem"`, ems))
}

// unspaced leaves the spacing to [Gap], so that a formula is the same on a page as in a figure.
const unspaced = ` lspace="0" rspace="0"`

var alignments = map[byte]string{'l': "left", 'c': "center", 'r': "right"}

func (n *Node) mathML(inScript bool) string {
	if n == nil {
		return ""
	}
	text := html.EscapeString(n.Text)
	part := func(i int) string { return n.Parts[i].mathML(inScript) }
	switch n.Kind {
	case Symbol:
		switch first, _ := utf8.DecodeRuneInString(n.Text); {
		case n.Limits:
			return element("mo", unspaced+` movablelimits="true"`, text)
		case unicode.IsDigit(first):
			return element("mn", "", text)
		case unicode.IsLetter(first):
			return element("mi", ` mathvariant="normal"`, text)
		}
		return element("mo", unspaced+` stretchy="false"`, text)
	case Words:
		return element("mtext", "", strings.ReplaceAll(text, " ", "\u00a0"))
	case Space:
		return element("mrow", "", spaceElement(n.Ems))
	case Scripts:
		tags := [3]string{"msub", "msup", "msubsup"}
		if n.Parts[0].Limits {
			tags = [3]string{"munder", "mover", "munderover"}
		}
		tag := tags[2]
		if n.Parts[2] == nil {
			tag = tags[0]
		} else if n.Parts[1] == nil {
			tag = tags[1]
		}
		return element(tag, "", part(0), n.Parts[1].mathML(true), n.Parts[2].mathML(true))
	case Fraction:
		return element("mfrac", "", part(0), part(1))
	case Root:
		if n.Parts[1] != nil {
			return element("mroot", "", part(0), n.Parts[1].mathML(true))
		}
		return element("msqrt", "", part(0))
	case Accent:
		if n.Text == Bar && len(n.Parts[0].Parts) > 1 { // browsers do not stretch the sign
			return element("mrow", ` style="border-top:.05em solid;padding-top:.12em"`, part(0))
		}
		if n.Text == Arrow {
			return element("mover", "", part(0), element("mo", unspaced+` stretchy="false"`, text))
		}
		return element("mover", ` accent="true"`, part(0), element("mo", unspaced, text))
	case Fenced:
		fence := func(i int) string { return element("mo", unspaced+` stretchy="true"`, n.Parts[i].Text) }
		return element("mrow", "", fence(0), part(1), fence(2))
	case Table:
		var rows []string
		for _, row := range n.Parts {
			var cells []string
			for i, cell := range row.Parts {
				cells = append(cells, element("mtd", ` class="`+alignments[n.Text[i%len(n.Text)]]+`"`, cell.mathML(inScript)))
			}
			rows = append(rows, element("mtr", "", cells...))
		}
		return element("mtable", ` class="`+n.Text+`"`, rows...)
	}
	var parts []string
	for i := range n.Parts {
		if i > 0 {
			parts = append(parts, spaceElement(Gap(n.Parts[i-1], n.Parts[i], inScript)))
		}
		parts = append(parts, part(i))
	}
	return element("mrow", "", parts...)
}

var combining = map[string]string{Hat: "\u0302", Tilde: "\u0303", Bar: "\u0304", Dot: "\u0307", Dots: "\u0308", Arrow: "\u20d7"}

func (n *Node) plain() string {
	if n == nil {
		return ""
	}
	switch n.Kind {
	case Symbol:
		return norm.NFKC.String(n.Text)
	case Words:
		return n.Text
	case Space:
		return strings.Repeat(" ", int(min(1, n.Ems+0.9)))
	case Scripts:
		return n.Parts[0].plain() + n.Parts[1].plainScript("_", "₀₁₂₃₄₅₆₇₈₉₋") + n.Parts[2].plainScript("^", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
	case Fraction:
		return bracketed(n.Parts[0].plain()) + "/" + bracketed(n.Parts[1].plain())
	case Root:
		return n.Parts[1].plainScript("^", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻") + "√" + bracketed(n.Parts[0].plain())
	case Accent:
		return norm.NFC.String(n.Parts[0].plain() + combining[n.Text])
	case Table:
		var rows []string
		for _, row := range n.Parts {
			var cells []string
			for _, cell := range row.Parts {
				cells = append(cells, cell.plain())
			}
			rows = append(rows, strings.Join(cells, " "))
		}
		return strings.Join(rows, "; ")
	}
	var out strings.Builder
	for i, part := range n.Parts {
		if i > 0 && Gap(n.Parts[i-1], part, false) > 0 {
			out.WriteByte(' ')
		}
		out.WriteString(part.plain())
	}
	return out.String()
}

// plainScript uses Unicode's small digits and minus where they are enough.
func (n *Node) plainScript(sign, small string) string {
	const digits = "0123456789−"
	switch text := n.plain(); {
	case strings.Trim(text, digits) == "":
		return strings.Map(func(r rune) rune { return []rune(small)[strings.IndexRune(digits, r)] }, text)
	default:
		return sign + bracketed(text)
	}
}

func bracketed(text string) string {
	if utf8.RuneCountInString(text) == 1 || strings.Trim(text, "0123456789.") == "" || strings.IndexAny(text, ")]") == len(text)-1 && strings.IndexAny(text, "([") == 0 {
		return text
	}
	return "(" + text + ")"
}
