package xlsx

import (
	"github.com/xuri/excelize/v2"
	"github.com/xuri/nfp"
)

// builtInDateFormats are the ranges of IDs of the number formats that show dates or times, by ECMA-376 §18.8.30.
var builtInDateFormats = [][2]int{{14, 22}, {27, 36}, {45, 47}, {50, 58}, {71, 81}}

// keepOnlyDateFormats gives every style of a date or time one number format, and takes the format from the rest.
// It reports whether there is any such style.
func keepOnlyDateFormats(book *excelize.File) (hasDates bool) {
	const general, shortDate = 0, 14
	if book.Styles == nil || book.Styles.CellXfs == nil {
		return false
	}
	isDate := map[int]bool{}
	for _, ids := range builtInDateFormats {
		for id := ids[0]; id <= ids[1]; id++ {
			isDate[id] = true
		}
	}
	if book.Styles.NumFmts != nil {
		for _, custom := range book.Styles.NumFmts.NumFmt {
			isDate[custom.NumFmtID] = isDateFormat(custom.FormatCode)
		}
		book.Styles.NumFmts = nil
	}
	for i := range book.Styles.CellXfs.Xf {
		style := &book.Styles.CellXfs.Xf[i]
		id := general
		if style.NumFmtID != nil && isDate[*style.NumFmtID] {
			id = shortDate
			hasDates = true
		}
		style.NumFmtID = &id
	}
	return hasDates
}

// isDateFormat reports whether a number format, such as yyyy-mm, shows a date or a time.
func isDateFormat(code string) bool {
	parser := nfp.NumberFormatParser()
	for _, section := range parser.Parse(code) {
		for _, token := range section.Items {
			if token.TType == nfp.TokenTypeDateTimes || token.TType == nfp.TokenTypeElapsedDateTimes {
				return true
			}
		}
	}
	return false
}
