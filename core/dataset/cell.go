package dataset

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"sweep/core/diag"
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
	text = strings.Replace(unquote(text), "−", "-", 1)
	digits := strings.TrimLeft(text, "+-")
	if strings.EqualFold(digits, "inf") || strings.EqualFold(digits, "infinity") {
		return math.Inf(1), noMark, true
	}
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

// parsePlain reads digits with at most one mark and an optional exponent. Up to 15
// digits are exact in a float64, so that one division rounds correctly; this is
// twice as fast as strconv, which takes the rest.
func parsePlain(text string) (value float64, m mark, ok bool) {
	start := 0
	if text != "" && (text[0] == '-' || text[0] == '+') {
		start = 1
	}
	digits, markAt, end := uint64(0), -1, start
	for ; end < len(text); end++ {
		if c := text[end]; c-'0' <= 9 {
			digits = digits*10 + uint64(c-'0')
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
	case end == len(text) && count <= 15:
		value = float64(int64(digits)) / math.Pow10(decimals)
		if text[0] == '-' {
			value = -value
		}
		return value, m, true
	case m == decimalComma:
		text = strings.Replace(text, ",", ".", 1)
	}
	value, err := strconv.ParseFloat(text, 64)
	return value, m, (err == nil || math.IsInf(value, 0)) && !strings.Contains(text[end:], "_")
}

// unquote removes the quotes that a CSV parser leaves on a cell with spaces outside them.
func unquote(text string) string {
	if len(text) >= 2 && text[0] == '"' && text[len(text)-1] == '"' {
		return strings.TrimSpace(text[1 : len(text)-1])
	}
	return text
}

func isMissing(text string) bool {
	return slices.Contains([]string{"", "NA", "na", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NAN", "NULL", "null", "?"}, text)
}

// isMissingNumber adds the words that may be a class but can never be a measurement.
func isMissingNumber(text string) bool {
	return isMissing(text) || slices.Contains([]string{"-", "--", "–", "—", ".", "None", "none"}, text)
}

// checkMarks refuses a number such as 1,234 unless other numbers settle its meaning.
func (t *Table) checkMarks(columns []int) error {
	seen := func(c *column, m mark) bool { return c.marks[m].line > 0 }
	commaInFile := slices.ContainsFunc(columns, func(i int) bool { return seen(&t.columns[i], decimalComma) })
	for _, i := range columns {
		c := &t.columns[i]
		var doubt sighting
		switch {
		case seen(c, doubtfulComma) && (!commaInFile || seen(c, decimalPoint)):
			doubt = c.marks[doubtfulComma]
		case seen(c, doubtfulPoint) && commaInFile && !seen(c, decimalPoint):
			doubt = c.marks[doubtfulPoint]
		default:
			continue
		}
		return problem("dataset", diag.Newf("%s: %s is ambiguous: its mark could be a decimal one or separate thousands",
			t.place(doubt.line, i), doubt.text).Hint("save the numbers without thousands separators, and with a decimal point"))
	}
	return nil
}
