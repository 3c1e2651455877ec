// Package spreadsheet keeps a spreadsheet program from running the text in a CSV file as a formula.
package spreadsheet

import "strings"

// EscapeFormula puts an apostrophe before a cell that starts like a formula. A signed number is left as it is.
func EscapeFormula(cell string) string {
	if cell == "" {
		return cell
	}
	switch cell[0] {
	case '=', '@', '\t', '\r':
		return "'" + cell
	case '+', '-':
		if !isUnsignedNumber(cell[1:]) {
			return "'" + cell
		}
	}
	return cell
}

// isUnsignedNumber reports whether text is a number such as "1.5e-3" or "1 200,5". It allows points, commas
// and spaces anywhere before the exponent, since none of them can name a cell or a function.
func isUnsignedNumber(text string) bool {
	digits := 0 // in the mantissa, and then in the exponent
	inExponent := false
	for _, c := range text {
		switch {
		case '0' <= c && c <= '9':
			digits++
		case !inExponent && strings.ContainsRune("., ", c): // a separator
		case inExponent && digits == 0 && (c == '+' || c == '-'): // the exponent's sign
		case !inExponent && digits > 0 && (c == 'e' || c == 'E'):
			inExponent = true
			digits = 0
		default:
			return false
		}
	}
	return digits > 0
}
