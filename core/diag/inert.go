package diag

import "strings"

// Inert puts an apostrophe before a cell that a spreadsheet would run as a formula. A number keeps its sign.
func Inert(cell string) string {
	if cell == "" || !strings.Contains("=+-@\t\r", cell[:1]) || isSignedNumber(cell) {
		return cell
	}
	return "'" + cell
}

// isSignedNumber takes any marks and groups of digits, none of which can name a cell or a function.
func isSignedNumber(cell string) bool {
	digits, exponent := cell[1:], "0"
	if e := strings.IndexAny(digits, "eE"); e >= 0 {
		digits, exponent = digits[:e], strings.TrimLeft(digits[e+1:], "+-")
	}
	only := func(text, marks string) bool {
		return strings.Trim(text, marks) != "" && strings.Trim(text, "0123456789"+marks) == ""
	}
	return (cell[0] == '+' || cell[0] == '-') && only(digits, "., ") && only(exponent, "")
}
