package tabular

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/internal/lists"
)

// A Layout says where in a file the table is, and what its columns are called.
type Layout struct {
	Names     []string
	HeaderRow int // 0 if there is none
	Skipped   []SkippedRow
	Notes     []words.Phrase // sentences on anything else that was guessed
	Sample    []Record       // the first rows of data
	// PointIsDecimal is set for a workbook or ARFF, whose numbers are stored with a decimal point in any country.
	PointIsDecimal bool

	delimiter string
	width     int      // the number of columns
	numeric   []bool   // which columns hold mostly numbers, in the sample
	header    []string // its cells
	firstRow  int      // of data
	units     []rune   // the commonest of each column, in the sample

	listedGaps      []string
	declared        []Declaration
	isExpected      bool // the columns are known; see [Open]
	mayHaveRowNames bool
}

// HasHeader reports whether a row of the file names the columns.
func (l *Layout) HasHeader() bool { return l.HeaderRow > 0 }

// A SkippedRow is a row above the data that is not the header: a title, or units.
type SkippedRow struct {
	Row  int
	Text string
}

// Phrase names the row in a sentence.
func (r SkippedRow) Phrase() words.Phrase { return words.Say("row %d (%s)", r.Row, r.Text) }

// findLayout examines the text that a scanner holds, and leaves it there. See [Open] for the expected names.
func findLayout(f File, start *scanner, format Format, expected []string) (l Layout, err error) {
	l = Layout{
		PointIsDecimal:  format != nil,
		listedGaps:      f.Gaps.List(),
		isExpected:      expected != nil,
		mayHaveRowNames: expected == nil || slices.Contains(expected, RowNamesColumn),
	}
	f.Header = strings.ToLower(f.Header)
	headerRow, err := f.headerRow()
	if err != nil {
		return l, err
	}
	if format != nil {
		f.Delimiter = "," // see csvText
		var declaredRow int
		declaredRow, l.declared = format.Declarations()
		headerRow = cmp.Or(declaredRow, headerRow)
	}
	delimiters, err := f.delimiters()
	if err != nil {
		return l, err
	}
	best, scanErr := guessDelimiter(start, delimiters, headerRow)
	if l.isExpected && f.Header != "false" && headerRow == 0 {
		likeliestFirst := slices.Concat([]string{best.delimiter}, delimiters)
		if named, row := findExpectedHeader(start, likeliestFirst, expected); row > 0 {
			best = named
			headerRow = row
			scanErr = nil
		}
	}
	mayBeOneColumn := format == nil && !l.mayHaveRowNames && (headerRow > 0 || f.Delimiter == "")
	if mayBeOneColumn && best.isOneColumn(headerRow) {
		best, scanErr = readSample(start, noDelimiter, headerRow)
	}

	records := best.records
	top := slices.IndexFunc(records, func(r Record) bool { return r.Row >= headerRow })
	body := laterHalf(records[max(top, 0):])
	l.delimiter = best.delimiter
	l.width = cmp.Or(len(l.declared), usualWidth(body))
	switch {
	case l.width < 2 && scanErr != nil:
		return l, scanErr
	case len(records) == 0:
		return l, diag.Newf("%s is empty", f.Path)
	case headerRow > 0 && (top < 0 || records[top].Row != headerRow):
		return l, Blame("header", diag.Newf("%s has no names in row %d", f.Path, headerRow).
			Hint("count the rows as a spreadsheet does, from 1"))
	case l.width < 2 && expected == nil:
		return l, Blame("delimiter",
			diag.Newf("%s has one column only, where a label and at least one feature are needed", f.Path).
				Hint("say what is between the cells, as in `delimiter: whitespace` or `delimiter: \":\"`"))
	}
	l.numeric = numericColumns(body, l.width)
	for i := range l.width {
		l.units = append(l.units, commonestUnit(parseColumn(body, i, Parser{})))
	}

	hasHeader := true
	if headerRow == 0 {
		top, hasHeader, err = l.guessHeader(f, records)
		if err != nil {
			return l, err
		}
	}
	if err := l.startAt(f.Path, records, top, hasHeader); err != nil {
		return l, err
	}
	err = l.nameColumns(f.Path)
	return l, err
}

// startAt makes records[top] the header or else the first row of data, and notes the rows that are skipped.
func (l *Layout) startAt(path string, records []Record, top int, hasHeader bool) error {
	skipped := slices.Clone(records[:top])
	l.firstRow = records[top].Row
	if hasHeader {
		below := records[top+1:]
		if err := l.setHeader(path, records[top], below); err != nil {
			return err
		}
		l.firstRow++
		if l.declared == nil && len(below) > 1 && l.isUnitsRow(below[0], below[1:]) {
			skipped = append(skipped, below[0])
			l.firstRow = below[0].Row + 1
		}
	}
	l.Sample = lists.Filter(records, func(r Record) bool { return r.Row >= l.firstRow })
	for _, r := range skipped {
		l.Skipped = append(l.Skipped, SkippedRow{Row: r.Row, Text: r.preview()})
	}
	return nil
}

// RowNamesColumn is the name given to the first column where R has left it out of the header.
const RowNamesColumn = "row.names"

// setHeader takes a record for the header. It mends one that lacks its first cell, and refuses any other that is short.
func (l *Layout) setHeader(path string, header Record, below []Record) error {
	l.HeaderRow = header.Row
	l.header = header.Cells
	lacksOneCell := len(header.Cells) == l.width-1
	switch {
	case lacksOneCell && header.hadHash:
		l.header = slices.Concat([]string{"#"}, header.Cells)
	case lacksOneCell && l.mayHaveRowNames && l.haveRowNames(below):
		l.header = slices.Concat([]string{RowNamesColumn}, header.Cells)
		l.Notes = append(l.Notes,
			words.Say("The header is one cell short, so each row's first cell is taken for its name, as R writes it."))
	case len(header.Cells) < l.width && l.isExpected: // each longer row will be refused
		l.width = len(header.Cells)
	case len(header.Cells) < l.width && len(below) > 0:
		return Blame("header", diag.Newf("%s, row %d: the header has %s, but the rows below have %d",
			path, header.Row, humanize.Count(len(header.Cells), "cell"), l.width).
			Hint("name every column; with commas between cells, decimal commas need quotes"))
	}
	l.width = max(l.width, filledWidth(l.header))
	return nil
}

// declaration is what the file says that a column holds, if anything.
func (l *Layout) declaration(column int) Declaration {
	if column >= len(l.declared) {
		return Declaration{}
	}
	return l.declared[column]
}

// nameInHeader is what the header calls a column, if anything.
func (l *Layout) nameInHeader(column int) string {
	if column >= len(l.header) {
		return ""
	}
	return singleSpaced(l.header[column])
}

// nameColumns sets Names. It makes up those that the header lacks, and refuses a name that is repeated.
func (l *Layout) nameColumns(path string) error {
	madeUp := "x%d"
	if l.HasHeader() {
		madeUp = "column %d"
	}
	columnOf := map[string]int{}
	for i := range l.width {
		name := cmp.Or(l.nameInHeader(i), fmt.Sprintf(madeUp, i+1))
		place := fmt.Sprintf("%s, row %d, column %d", path, l.HeaderRow, i+1)
		if !IsText(name) {
			return EncodingError(place)
		}
		if earlier, repeated := columnOf[name]; repeated {
			return Blame("header", diag.Newf("%s: column %d is named %q too", place, earlier+1, name).
				Hint("give each column its own name; or if this row is not the names, set `header` to their row, or to false"))
		}
		columnOf[name] = i
		l.Names = append(l.Names, name)
	}
	return nil
}
