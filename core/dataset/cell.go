package dataset

import (
	"math"
	"math/bits"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"github.com/sweep/sweep/core/diag"
)

// A mark is what the spelling of a number shows about a file's decimal mark.
type mark int

const (
	noMark        mark = iota
	decimalPoint       // 1.5
	decimalComma       // 1,5
	doubtfulPoint      // 1.234, which some countries read as a thousand and more
	doubtfulComma      // 1,234
	markKinds
)

var (
	groupedByComma = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}((,\d{3})+\.\d*|(,\d{3}){2,})$`)
	groupedByPoint = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}((\.\d{3})+,\d*|(\.\d{3}){2,})$`)
	groupedBySpace = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}([ '’\x{a0}\x{202f}]\d{3})+([.,]\d*)?$`)
	groupSpaces    = strings.NewReplacer(" ", "", "'", "", "’", "", "\u00a0", "", "\u202f", "")
)

// parseNumber reads a cell, taking a doubtful mark as the decimal one; see
// [Table.checkMarks] for when that stands.
func parseNumber(text string) (value float64, m mark, ok bool) {
	if value, m, ok = parsePlain(text); ok || text == "" {
		return value, m, ok
	}
	text = strings.Replace(width.Fold.String(text), "−", "-", 1)
	digits := strings.TrimLeft(text, "+-")
	if digits == "" || !strings.Contains("0123456789.,", digits[:1]) {
		return 0, noMark, false
	}
	switch {
	case groupedByComma.MatchString(text):
		value, _, ok = parsePlain(strings.ReplaceAll(text, ",", ""))
		return value, decimalPoint, ok
	case groupedByPoint.MatchString(text):
		value, _, ok = parsePlain(strings.ReplaceAll(text, ".", ""))
		return value, decimalComma, ok
	case groupedBySpace.MatchString(text):
		text = groupSpaces.Replace(text)
	}
	return parsePlain(text)
}

// parsePlain reads digits with at most one mark and an optional exponent. It has
// to scan them to classify the mark, and strconv would take twice as long to scan them again.
func parsePlain(text string) (value float64, m mark, ok bool) {
	if text == "" {
		return 0, noMark, false
	}
	start, sign := 0, uint64(0)
	if text[0] == '-' { // written so that the compiler needs no branch: signs are unpredictable
		start = 1
	}
	if sign = uint64(start) << 63; text[0] == '+' {
		start = 1
	}
	digits, overflowed, markAt, end := uint64(0), uint64(0), -1, start
	for ; end < len(text); end++ {
		if c := text[end]; c-'0' <= 9 {
			digits, overflowed = digits*10+uint64(c-'0'), overflowed|digits>>60
		} else if (c == '.' || c == ',') && markAt < 0 {
			markAt = end
		} else {
			break
		}
	}
	count, decimals := end-start, 0
	if markAt >= 0 {
		count, decimals, m = count-1, end-markAt-1, decimalPoint
		if text[markAt] == ',' {
			m = decimalComma
		}
		if whole := markAt - start; decimals == 3 && end == len(text) && whole >= 1 && whole <= 3 && text[start] != '0' {
			m += doubtfulPoint - decimalPoint
		}
	}
	switch {
	case count == 0 || end < len(text) && text[end]|0x20 != 'e':
		return 0, noMark, false
	case end == len(text) && overflowed == 0 && decimals < len(powersOfFive):
		return math.Float64frombits(math.Float64bits(shiftPoint(digits, decimals)) | sign), m, true
	case m == decimalComma:
		text = strings.Replace(text, ",", ".", 1)
	}
	value, err := strconv.ParseFloat(text, 64)
	return value, m, err == nil && !strings.Contains(text[end:], "_")
}

var powersOfFive, powersOfTen = func() (five [28]uint64, ten [28]float64) {
	for i, power := 0, uint64(1); i < len(five); i, power = i+1, 5*power {
		five[i], ten[i] = power, math.Pow10(i)
	}
	return five, ten
}()

// shiftPoint returns digits / 10^decimals, correctly rounded.
func shiftPoint(digits uint64, decimals int) float64 {
	if digits < 1<<53 && decimals <= 22 || digits == 0 { // both are exact
		return float64(int64(digits)) / powersOfTen[decimals]
	}
	up, down := bits.LeadingZeros64(digits), bits.LeadingZeros64(powersOfFive[decimals])
	quotient, remainder := bits.Div64(digits<<up>>1, digits<<up<<63, powersOfFive[decimals]<<down)
	exponent := down - up - 63 - decimals
	return float64(quotient|min(remainder, 1)) * math.Float64frombits(uint64(1023+exponent)<<52) // the last bit breaks a false tie
}

func isNumber(text string) bool {
	_, _, ok := parseNumber(text)
	return ok
}

func isMissing(text string) bool {
	return slices.Contains([]string{"", "NA", "na", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NAN", "NULL", "null", "?"}, text)
}

// isMissingNumber adds the words that may be a class but can never be a measurement.
func isMissingNumber(text string) bool {
	return isMissing(text) || slices.Contains([]string{"-", "--", "–", "—", ".", "None", "none"}, text)
}

func (c *column) saw(m mark) bool { return c.marks[m].text != "" }

// decimalCommas finds which of some columns of numbers have the comma as their decimal mark.
func (t *Table) decimalCommas(columns []int) map[int]bool {
	commas := map[int]bool{}
	if slices.ContainsFunc(columns, func(i int) bool { return t.columns[i].saw(decimalComma) }) {
		for _, i := range columns {
			commas[i] = !t.columns[i].saw(decimalPoint)
		}
	}
	return commas
}

// doubtful is the mark that may separate thousands, in a column whose decimal mark is known.
func doubtful(hasDecimalComma bool) mark {
	if hasDecimalComma {
		return doubtfulPoint
	}
	return doubtfulComma
}

// checkMarks refuses a number such as 1,234 unless other numbers settle its meaning.
func (t *Table) checkMarks(columns []int) (faults []error) {
	commas := t.decimalCommas(columns)
	for _, i := range columns {
		if doubt := t.columns[i].marks[doubtful(commas[i])]; doubt.text != "" {
			faults = append(faults, problem("dataset", ambiguous(t.place(doubt.row, i), doubt.text)))
		}
	}
	return faults
}

func ambiguous(place, number string) *diag.Error {
	return diag.Newf("%s: %s is ambiguous: its mark could be a decimal one or separate thousands", place, number).
		Hint("save the numbers without thousands separators, and with a decimal point")
}
