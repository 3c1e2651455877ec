package tex

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/sweep/sweep/internal/lists"
)

// Plain writes the formulas in a text with ordinary characters: α₁, (a + b)/2.
func Plain(text string) string {
	return convert(text, func(words string) string { return words }, (*Node).plain)
}

// combiningMarks gives each accent as a Unicode combining character.
var combiningMarks = map[string]string{
	Hat: "\u0302", Tilde: "\u0303", Bar: "\u0304", Dot: "\u0307", Dots: "\u0308", Arrow: "\u20d7",
}

// The characters that Unicode has in small forms, and those forms in the same order.
const (
	scriptCharacters = "0123456789−"
	subscripts       = "₀₁₂₃₄₅₆₇₈₉₋"
	superscripts     = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
)

// plain writes a node with ordinary characters, and nil as nothing.
func (n *Node) plain() string {
	if n == nil {
		return ""
	}
	switch n.Kind {
	case Symbol:
		return norm.NFKC.String(n.Text) // 𝑥 becomes x
	case Words:
		return n.Text
	case Space:
		if n.Ems > 0 {
			return " "
		}
		return ""
	case Scripts:
		return n.Parts[0].plain() + n.Parts[1].plainScript("_", subscripts) + n.Parts[2].plainScript("^", superscripts)
	case Fraction:
		return parenthesize(n.Parts[0].plain()) + "/" + parenthesize(n.Parts[1].plain())
	case Root:
		return n.Parts[1].plainScript("^", superscripts) + "√" + parenthesize(n.Parts[0].plain())
	case Accent:
		return norm.NFC.String(n.Parts[0].plain() + combiningMarks[n.Text])
	case Table:
		var rows []string
		for _, row := range n.Parts {
			rows = append(rows, strings.Join(lists.Map(row.Parts, (*Node).plain), " "))
		}
		return strings.Join(rows, "; ")
	}
	var out strings.Builder
	for i, part := range n.Parts {
		if i > 0 && Spacing(n.Parts[i-1], part, false) > 0 {
			out.WriteByte(' ')
		}
		out.WriteString(part.plain())
	}
	return out.String()
}

// plainScript writes a script in Unicode's small forms if it is an integer, and otherwise after a sign: x₁, x_(i+1).
func (n *Node) plainScript(sign, smallForms string) string {
	text := n.plain()
	if strings.Trim(text, scriptCharacters) != "" {
		return sign + parenthesize(text)
	}
	small := []rune(smallForms)
	return strings.Map(func(r rune) rune { return small[strings.IndexRune(scriptCharacters, r)] }, text)
}

// parenthesize puts a text in parentheses, unless it is one character, a number, or in brackets already.
func parenthesize(text string) string {
	isNumber := strings.Trim(text, "0123456789.") == ""
	isBracketed := strings.IndexAny(text, "([") == 0 && strings.IndexAny(text, ")]") == len(text)-1
	if utf8.RuneCountInString(text) == 1 || isNumber || isBracketed {
		return text
	}
	return "(" + text + ")"
}
