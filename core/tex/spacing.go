package tex

// Spacing is the space between two neighbours in a row, in ems, by TeX's rules.
// In a subscript or superscript, only a function keeps its space.
func Spacing(left, right *Node, inScript bool) float64 {
	l, r := left.Class, right.Class
	afterFunction := l == Function && (r == Function || r == Ordinary && right.Kind != Fenced)
	beforeFunction := r == Function && (l == Ordinary || l == Closing)
	switch {
	case l == Opening || r == Closing || r == Punctuation || right.Kind == Space:
		return 0
	case afterFunction || beforeFunction:
		return thinSpace
	case inScript || l == Relation && r == Relation:
		return 0
	case l == Relation || r == Relation:
		return thickSpace
	case l == Binary || r == Binary:
		return mediumSpace
	case l == Punctuation:
		return thinSpace
	}
	return 0
}
