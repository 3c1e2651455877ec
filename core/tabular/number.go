package tabular

import (
	"math"
	"math/bits"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// A Separator is what the spelling of a number shows about a file's decimal separator.
type Separator int8

// The kinds of separator, and their number.
const (
	NoSeparator    Separator = iota
	DecimalPoint             // 1.5
	DecimalComma             // 1,5
	AmbiguousPoint           // 1.234, which some countries read as a thousand and more
	AmbiguousComma           // 1,234
	separatorKinds
)

// ThousandsSeparator is the kind of separator that may part thousands in a column whose decimal
// separator is known. See [Cell.AsThousands].
func ThousandsSeparator(hasDecimalComma bool) Separator {
	if hasDecimalComma {
		return AmbiguousPoint
	}
	return AmbiguousComma
}

var (
	groupedByComma = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}((,\d{3})+\.\d*|(,\d{3}){2,})$`)
	groupedByPoint = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}((\.\d{3})+,\d*|(\.\d{3}){2,})$`)
	groupedBySpace = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}([ '’\x{a0}\x{202f}]\d{3})+([.,]\d*)?$`)
	groupSpaces    = strings.NewReplacer(" ", "", "'", "", "’", "", "\u00a0", "", "\u202f", "")
)

// IsNumber reports whether a text, with no spaces around it, is a number.
func IsNumber(text string) bool {
	_, ok := parseAmount(text)
	return ok
}

// parseAmount reads a number that may be written as in accounts: with a unit, as 20% and $5
// are, and negative by brackets or a trailing minus. The unit does not change the value.
func parseAmount(text string) (cell Cell, ok bool) {
	cell.Number, cell.Separator, ok = parseNumber(text)
	if ok || !strings.ContainsFunc(text, unicode.IsDigit) {
		return cell, ok
	}
	text = foldWidth(text)
	text, cell.Unit = cutUnit(text)
	text, isNegative := cutNegative(text)
	if cell.Unit == 0 { // it may be inside the sign: -$5
		text, cell.Unit = cutUnit(text)
	}
	if !isNegative && cell.Unit == 0 || isNegative && strings.IndexAny(text, "+-") == 0 {
		return cell, false
	}
	cell.Number, cell.Separator, ok = parseNumber(text)
	cell.isAmount = true
	if isNegative {
		cell.Number = -cell.Number
	}
	return cell, ok
}

// foldWidth turns full-width characters, and a true minus sign, into those of ASCII.
func foldWidth(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return text
	}
	return strings.Replace(width.Fold.String(text), "−", "-", 1)
}

// cutUnit removes a percent or currency sign from either end of a text, and returns it or 0.
func cutUnit(text string) (rest string, unit rune) {
	isUnit := func(r rune) bool { return r == '%' || unicode.Is(unicode.Sc, r) }
	if first, size := utf8.DecodeRuneInString(text); isUnit(first) {
		return strings.TrimSpace(text[size:]), first
	}
	if last, size := utf8.DecodeLastRuneInString(text); isUnit(last) {
		return strings.TrimSpace(text[:len(text)-size]), last
	}
	return text, 0
}

// cutNegative removes brackets around a text, or a minus from either end.
func cutNegative(text string) (rest string, found bool) {
	switch {
	case strings.HasPrefix(text, "(") && strings.HasSuffix(text, ")"):
		rest = text[1 : len(text)-1]
	case strings.HasPrefix(text, "-"):
		rest = text[1:]
	case strings.HasSuffix(text, "-"):
		rest = text[:len(text)-1]
	default:
		return text, false
	}
	return strings.TrimSpace(rest), true
}

// parseNumber reads a number that may have full-width digits or thousands separators.
// It takes an ambiguous separator for the decimal one, and leaves it to the caller to settle that.
func parseNumber(text string) (value float64, separator Separator, ok bool) {
	value, separator, ok = parsePlainNumber(text)
	if ok || text == "" {
		return value, separator, ok
	}
	text = foldWidth(text)
	digits := strings.TrimLeft(text, "+-")
	if digits == "" || !strings.Contains("0123456789.,", digits[:1]) {
		return 0, NoSeparator, false
	}
	switch {
	case groupedByComma.MatchString(text):
		value, _, ok = parsePlainNumber(strings.ReplaceAll(text, ",", ""))
		return value, DecimalPoint, ok
	case groupedByPoint.MatchString(text):
		value, _, ok = parsePlainNumber(strings.ReplaceAll(text, ".", ""))
		return value, DecimalComma, ok
	case groupedBySpace.MatchString(text):
		text = groupSpaces.Replace(text)
	}
	return parsePlainNumber(text)
}

// parsePlainNumber reads digits with at most one separator and an optional exponent. It has to
// scan them to classify the separator, and strconv would take twice as long to scan them again.
func parsePlainNumber(text string) (value float64, separator Separator, ok bool) {
	if text == "" {
		return 0, NoSeparator, false
	}
	start := 0
	if text[0] == '-' { // written so that the compiler needs no branch: signs are unpredictable
		start = 1
	}
	signBit := uint64(start) << 63
	if text[0] == '+' {
		start = 1
	}

	var digits, overflow uint64 // overflow is not 0 once the digits may not fit
	separatorAt := -1
	end := start
	for ; end < len(text); end++ {
		if c := text[end]; c-'0' <= 9 {
			overflow |= digits >> 60
			digits = digits*10 + uint64(c-'0')
		} else if (c == '.' || c == ',') && separatorAt < 0 {
			separatorAt = end
		} else {
			break
		}
	}

	digitCount, decimals := end-start, 0
	if separatorAt >= 0 {
		digitCount--
		decimals = end - separatorAt - 1
		separator = DecimalPoint
		if text[separatorAt] == ',' {
			separator = DecimalComma
		}
		wholeDigits := separatorAt - start
		if decimals == 3 && end == len(text) && wholeDigits >= 1 && wholeDigits <= 3 && text[start] != '0' {
			separator += AmbiguousPoint - DecimalPoint // the same character, but ambiguous
		}
	}

	switch {
	case digitCount == 0 || end < len(text) && text[end] != 'e' && text[end] != 'E':
		return 0, NoSeparator, false
	case end == len(text) && overflow == 0 && decimals < len(powersOfFive):
		return math.Float64frombits(math.Float64bits(divideByPowerOfTen(digits, decimals)) | signBit), separator, true
	case separator == DecimalComma:
		text = strings.Replace(text, ",", ".", 1)
	}
	value, err := strconv.ParseFloat(text, 64)
	return value, separator, err == nil && !strings.Contains(text[end:], "_")
}

// powersOfFive are those that fit in 64 bits, and powersOfTen as many.
var powersOfFive, powersOfTen = func() (five [28]uint64, ten [28]float64) {
	power := uint64(1)
	for i := range five {
		five[i] = power
		ten[i] = math.Pow10(i)
		power *= 5
	}
	return five, ten
}()

// divideByPowerOfTen returns digits / 10^decimals, correctly rounded.
func divideByPowerOfTen(digits uint64, decimals int) float64 {
	if digits < 1<<53 && decimals <= 22 || digits == 0 { // both are exact
		return float64(int64(digits)) / powersOfTen[decimals]
	}
	// 10^d = 5^d · 2^d: divide by the first in 128 bits, and move the second into the exponent.
	digitsShift := bits.LeadingZeros64(digits)
	divisorShift := bits.LeadingZeros64(powersOfFive[decimals])
	digits <<= digitsShift
	quotient, remainder := bits.Div64(digits>>1, digits<<63, powersOfFive[decimals]<<divisorShift)
	quotient |= min(remainder, 1) // or an inexact quotient could round as a tie
	exponent := divisorShift - digitsShift - 63 - decimals
	return float64(quotient) * math.Float64frombits(uint64(1023+exponent)<<52)
}
