package xlsx

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
	"github.com/xuri/nfp"
)

// A numberFormat is what a cell's style says that its number means. Rounding and units are only for show.
type numberFormat struct {
	isDate bool
	isTime bool // a time of day or a duration, without a date
	digits int  // of a code that is padded with zeros, as by 00000
}

// The ranges of IDs of the built-in formats of dates and of times, by ECMA-376 §18.8.30.
var (
	builtInDates = [][2]int{{14, 17}, {22, 22}, {27, 31}, {36, 36}, {50, 54}, {57, 58}, {71, 74}, {77, 77}, {81, 81}}
	builtInTimes = [][2]int{{18, 21}, {32, 35}, {45, 47}, {55, 56}, {75, 76}, {78, 80}}
)

// numberFormats returns the format of each of a workbook's styles.
func numberFormats(book *excelize.File) (formats []numberFormat) {
	if book.Styles == nil || book.Styles.CellXfs == nil {
		return nil
	}
	custom := map[int]numberFormat{}
	if book.Styles.NumFmts != nil {
		for _, format := range book.Styles.NumFmts.NumFmt {
			custom[format.NumFmtID] = parseFormat(format.FormatCode)
		}
	}
	for _, style := range book.Styles.CellXfs.Xf {
		id := 0
		if style.NumFmtID != nil {
			id = *style.NumFmtID
		}
		format, isCustom := custom[id]
		if !isCustom {
			format = numberFormat{isDate: isInRanges(id, builtInDates), isTime: isInRanges(id, builtInTimes)}
		}
		formats = append(formats, format)
	}
	return formats
}

func isInRanges(id int, ranges [][2]int) bool {
	return slices.ContainsFunc(ranges, func(r [2]int) bool { return id >= r[0] && id <= r[1] })
}

// parseFormat reads a format's code, such as yyyy-mm or [h]:mm.
func parseFormat(code string) numberFormat {
	if strings.Trim(code, "0") == "" {
		return numberFormat{digits: len(code)}
	}
	letters := ""
	parser := nfp.NumberFormatParser()
	for _, section := range parser.Parse(code) {
		for _, token := range section.Items {
			if token.TType == nfp.TokenTypeDateTimes || token.TType == nfp.TokenTypeElapsedDateTimes {
				letters += strings.ToLower(token.TValue)
			}
		}
	}
	isTime := strings.ContainsAny(letters, "hs") && !strings.ContainsAny(letters, "yd") // m is a month or a minute
	return numberFormat{isDate: letters != "" && !isTime, isTime: isTime}
}

// text turns a stored number into a cell's text: a date as in ISO 8601, and a time in hours.
func (f numberFormat) text(stored string, from1904 bool) (text string, isHours bool) {
	if f.digits > len(stored) && strings.Trim(stored, "0123456789") == "" {
		return strings.Repeat("0", f.digits-len(stored)) + stored, false
	}
	if !f.isDate && !f.isTime {
		return stored, false
	}
	days, err := strconv.ParseFloat(stored, 64)
	if err != nil {
		return stored, false
	}
	const longestDuration = 10_000 // in days; more is a date that is shown by its time alone
	if f.isTime && days < longestDuration {
		milliseconds := math.Round(days * 24 * 3600 * 1000)
		return strconv.FormatFloat(milliseconds/(3600*1000), 'f', -1, 64), true
	}
	date, err := excelize.ExcelDateToTime(days, from1904)
	if err != nil { // it is negative
		return stored, false
	}
	return dateText(date.Round(time.Second).Format(time.DateTime)), false
}

// dateText removes " 00:00:00" from the end of a formatted date and time.
func dateText(dateAndTime string) string { return strings.TrimSuffix(dateAndTime, " 00:00:00") }
