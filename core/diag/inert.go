package diag

// Inert puts an apostrophe before a cell that a spreadsheet would run as a formula. A number keeps its sign.
func Inert(cell string) string {
	if cell == "" {
		return cell
	}
	switch cell[0] {
	case '=', '+', '-', '@', '\t', '\r':
		if !isSignedNumber(cell) {
			return "'" + cell
		}
	}
	return cell
}

// isSignedNumber takes any marks and groups of digits, none of which can name a cell or a function.
func isSignedNumber(cell string) bool {
	digits, inExponent := 0, false
	for i := 1; i < len(cell); i++ {
		switch c := cell[i]; {
		case c >= '0' && c <= '9':
			digits++
		case !inExponent && (c == '.' || c == ',' || c == ' '), inExponent && digits == 0 && (c == '+' || c == '-'):
		case !inExponent && digits > 0 && (c == 'e' || c == 'E'):
			digits, inExponent = 0, true
		default:
			return false
		}
	}
	return (cell[0] == '+' || cell[0] == '-') && digits > 0
}
