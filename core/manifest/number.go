package manifest

import (
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/sweep/sweep/core/run"
)

var (
	decimalNumber = regexp.MustCompile(`^[-+]?(\d+(_\d+)*\.?\d*|\.\d+)([eE][-+]?\d{1,3})?$`)
	leadingZero   = regexp.MustCompile(`^[-+]?0[\d_]`)
	notFinite     = regexp.MustCompile(`(?i)^[-+]?\.?(nan|inf|infinity)$|^[-+]?[\d.]+e\+?\d{4,}$`)
)

// maxNumberLength is more characters than any number needs.
const maxNumberLength = 100

// readDecimal returns the text of a finite decimal number, without underscores.
func (r *reader) readDecimal(n *node, what, wanted string) (text string, ok bool) {
	text, ok = r.readScalar(n, what, wanted)
	if !ok {
		return "", false
	}
	isDecimal := decimalNumber.MatchString(text)
	switch {
	case isDecimal && leadingZero.MatchString(text):
		r.errorAt(n, "%s has a leading zero, which YAML may read as octal", n.describe()).
			Hint("write the number without it, and without commas between the thousands")
	case isDecimal && len(text) < maxNumberLength:
		text = strings.ReplaceAll(text, "_", "")
		if _, err := strconv.ParseFloat(text, 64); err == nil {
			return text, true
		}
		r.reportWrongKind(n, what, "a finite number")
	case notFinite.MatchString(text):
		r.reportWrongKind(n, what, "a finite number")
	case strings.Contains(text, ","):
		r.reportWrongKind(n, what, wanted).Hint("use a decimal point and no thousands separator; a list goes in [square brackets]")
	case strings.HasSuffix(text, "%"):
		r.reportWrongKind(n, what, wanted).Hint("write a share as a fraction: 0.85 for 85%%")
	case strings.ContainsFunc(text, func(c rune) bool { return c > unicode.MaxASCII }):
		r.reportWrongKind(n, what, wanted).Hint("type the digits and the minus sign in plain ASCII")
	default:
		r.reportWrongKind(n, what, wanted)
	}
	return "", false
}

// readRational reads a decimal number without rounding it. It returns nil after an error.
func (r *reader) readRational(n *node, what, wanted string) *big.Rat {
	text, ok := r.readDecimal(n, what, wanted)
	if !ok {
		return nil
	}
	x, _ := new(big.Rat).SetString(text) // readDecimal has checked the form
	return x
}

// readNumber reads a number that must lie in a range.
func (r *reader) readNumber(n *node, what string, allowed run.Range) (float64, bool) {
	text, ok := r.readDecimal(n, what, "a number")
	if !ok {
		return 0, false
	}
	x, _ := strconv.ParseFloat(text, 64) // readDecimal has checked the form
	return x, r.checkInRange(n, what, x, allowed)
}

// readInteger reads a whole number, such as 10000 or 1e4, that must lie in a range.
func (r *reader) readInteger(n *node, what string, allowed run.Range) (int64, bool) {
	x := r.readRational(n, what, "a whole number")
	if x == nil {
		return 0, false
	}
	if !x.IsInt() {
		r.reportWrongKind(n, what, "a whole number")
		return 0, false
	}
	nearest, exact := x.Float64()
	if !exact { // it is past 2⁵³, and so must not round back into any range
		nearest = math.Nextafter(nearest, math.Copysign(math.Inf(1), nearest))
	}
	return x.Num().Int64(), r.checkInRange(n, what, nearest, allowed)
}

// checkInRange reports an error, and returns false, if x is not allowed.
func (r *reader) checkInRange(at *node, what string, x float64, allowed run.Range) bool {
	if allowed.Contains(x) {
		return true
	}
	r.errorAt(at, "%s must be %s, not %s", what, allowed, run.RealValue(x))
	return false
}
