// Package tex parses the mathematics in users' text: the part of TeX's notation that a lecture needs.
//
// A formula becomes a tree of [Node]. Package canvas draws that tree in figures, pages
// get its [Node.MathML], and the terminal gets [Plain].
package tex

import "strings"

// The limits of one formula.
const (
	MaxBytes = 2000
	MaxDepth = 24
)

// A Kind is the type of a node.
type Kind int

// The kinds, each with its parts.
const (
	Row      Kind = iota // any number of nodes, side by side
	Symbol               // no parts. Italic and bold letters are Unicode's mathematical ones
	Words                // no parts. It has the font of the surrounding text
	Space                // no parts
	Scripts              // base, subscript, superscript; either script may be nil
	Fraction             // numerator, denominator
	Root                 // radicand, and an index that may be nil
	Accent               // base. Text is the accent
	Fenced               // opening bracket, contents, closing bracket; the brackets grow with the contents
	Table                // rows of cells. Text is the columns' alignments (l, c or r), repeated as needed
)

// A Class decides the space around a node, as in TeX.
type Class int

// The classes.
const (
	Ordinary Class = iota
	Function       // log, and the large operators
	Binary
	Relation
	Opening
	Closing
	Punctuation
)

// A Node is a formula, or a part of one.
type Node struct {
	Kind   Kind
	Class  Class
	Text   string
	Parts  []*Node
	Ems    float64 // the width of a Space, in ems
	Limits bool    // in display mode its scripts go below and above, as those of ∑ do
}

// IsLargeOperator reports whether the node is ∑, ∏ or ∫.
func (n *Node) IsLargeOperator() bool {
	return n.Class == Function && strings.ContainsAny(n.Text, "∑∏∫")
}
