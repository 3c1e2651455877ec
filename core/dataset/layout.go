package dataset

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/words"
)

// A layout says where in a file the table is.
type layout struct {
	delimiter string
	width     int
	numeric   []bool // which columns hold mostly numbers, in the sample
	header    record // of row 0 if there is none
	names     []string
	firstRow  int
	skipped   []SkippedRow
	remarks   []words.Phrase
	sample    []record // the first rows of data
}

// A SkippedRow is a row above the data that is not the header: a title, or units.
type SkippedRow struct {
	Row  int
	Text string
}

func (r SkippedRow) phrase() words.Phrase { return words.Say("row %d (%s)", r.Row, r.Text) }

const sampleRecords = 200

// findLayout examines the text that a scanner holds, and leaves it there. Where some
// columns are expected, the row that names them is the header, and a single column is a table.
func findLayout(f File, start *scanner, expected []string) (l layout, err error) {
	f.Header = strings.ToLower(f.Header)
	headerRow, err := f.headerRow()
	if err != nil {
		return l, err
	}
	delimiters, err := f.delimiters()
	if err != nil {
		return l, err
	}
	delimiter, records, unsplit := guessDelimiter(delimiters, func(delimiter string) ([]record, error) {
		return sample(*start, delimiter, headerRow)
	})
	if expected != nil && f.Header != "false" && headerRow == 0 {
		if between, named, row := findNames(*start, delimiter, delimiters, expected); row > 0 {
			delimiter, records, headerRow, unsplit = between, named, row, nil
		}
	}
	top := slices.IndexFunc(records, func(r record) bool { return r.row >= headerRow })
	body := records[(max(top, 0)+len(records))/2:] // the later half is clear of titles
	l = layout{delimiter: delimiter, width: usualWidth(body)}
	switch {
	case l.width < 2 && unsplit != nil:
		return l, unsplit
	case len(records) == 0:
		return l, diag.Newf("%s is empty", f.Path)
	case headerRow > 0 && (top < 0 || records[top].row != headerRow):
		return l, problem("header", diag.Newf("%s has no names in row %d", f.Path, headerRow).Hint("count the rows as a spreadsheet does, from 1"))
	case l.width < 2 && expected == nil:
		return l, problem("delimiter", diag.Newf("%s has one column only, where a label and at least one feature are needed", f.Path).
			Hint("say what is between the cells, as in `delimiter: whitespace` or `delimiter: \":\"`"))
	}
	l.numeric = numericColumns(body, l.width)
	hasHeader := true
	if headerRow == 0 {
		if top, hasHeader, err = l.guessHeader(f, records); err != nil {
			return l, err
		}
		if numbers, words, _ := l.tally(records[top]); expected != nil && f.Header == "" && numbers+words == 0 {
			hasHeader = false // it has no expected name, and could be a row with gaps
		}
	}
	if err := l.begin(f.Path, records, top, hasHeader); err != nil {
		return l, err
	}
	return l, l.nameColumns(f.Path)
}

// findNames finds the first row that has the most of some names, and the delimiter that shows them. The row is 0 if none has any.
func findNames(start scanner, likeliest string, others, names []string) (delimiter string, records []record, row int) {
	const titles = 30
	keys, most := map[string]bool{}, 0
	for _, name := range names {
		keys[labelKey(name, true)] = true
	}
	for _, candidate := range append([]string{likeliest}, others...) {
		found, _ := sample(start, candidate, 0) // reading the rows will meet any error again
		for _, r := range found[:min(len(found), titles)] {
			// A lone match may be a value, where columns are named by numbers or like a category.
			n := count(r.cells, func(cell string) bool { return keys[labelKey(cell, true)] })
			if n > most && (2*n >= len(keys) || !slices.ContainsFunc(r.cells, isNumber)) {
				most, delimiter, records, row = n, candidate, found, r.row
			}
			if most == len(keys) {
				return delimiter, records, row
			}
		}
	}
	return delimiter, records, row
}

// headerRow is 0 unless the setting names a row.
func (f File) headerRow() (int, error) {
	if f.Header == "" || f.Header == "true" || f.Header == "false" {
		return 0, nil
	}
	row, err := strconv.Atoi(f.Header)
	if err != nil || row < 1 {
		return 0, problem("header", diag.Newf("header must be the number of a row, from 1, or false, not %q", f.Header))
	}
	return row, nil
}

func (f File) delimiters() ([]string, error) {
	switch {
	case f.Delimiter == "":
		return append(slices.Clone(usualDelimiters), whitespace), nil
	case f.Delimiter == "tab" || f.Delimiter == `\t`:
		return []string{"\t"}, nil
	case f.Delimiter == whitespace || utf8.RuneCountInString(f.Delimiter) == 1 && !strings.ContainsAny(f.Delimiter, "\" \r\n"):
		return []string{f.Delimiter}, nil
	}
	return nil, problem("delimiter", diag.Newf("delimiter must be one character, tab or whitespace, not %q", f.Delimiter))
}

// sample returns the first records that are not empty, trimmed, up to any error.
func sample(s scanner, delimiter string, headerRow int) (records []record, err error) {
	s.delimiter, s.source = delimiter, nil
	for wanted := sampleRecords; wanted > 0; {
		r, err := s.next(nil)
		if err == io.EOF {
			break
		} else if err != nil {
			return records, err
		}
		if filledWidth(r.cells) == 0 {
			continue
		}
		for i, cell := range r.cells {
			r.cells[i] = strings.TrimSpace(cell)
		}
		// np.savetxt writes "# " before its header. "# of rooms" is a name.
		if name, marked := strings.CutPrefix(r.cells[0], "# "); marked && !strings.HasPrefix(name, "of ") {
			r.cells[0] = name
		} else if r.cells[0] == "#" && delimiter == whitespace && len(r.cells) > 1 {
			r.cells, r.marked = r.cells[1:], true
		}
		records = append(records, r)
		if r.row >= headerRow {
			wanted--
		}
	}
	return records, nil
}

func count[T any](items []T, test func(T) bool) (n int) {
	for _, item := range items {
		if test(item) {
			n++
		}
	}
	return n
}

// usualWidth is the commonest number of cells, less the columns that trailing delimiters add.
func usualWidth(records []record) (width int) {
	seen, filled := map[int]int{}, 0
	for _, r := range records {
		n := len(r.cells)
		if seen[n]++; seen[n] > seen[width] {
			width = n
		}
		filled = max(filled, filledWidth(r.cells))
	}
	return min(width, filled)
}

func numericColumns(records []record, width int) []bool {
	numeric := make([]bool, width)
	for i := range numeric {
		numeric[i] = 2*count(records, func(r record) bool { return i < len(r.cells) && isNumber(r.cells[i]) }) >= len(records)
	}
	return numeric
}

// rowNames names a column that R leaves without a name. It is among those of an index.
const rowNames = "row.names"

// begin starts the table at a record, and notes what that skips.
func (l *layout) begin(path string, records []record, top int, hasHeader bool) error {
	skipped := slices.Clone(records[:top])
	l.firstRow = records[top].row
	if below := records[top+1:]; hasHeader {
		l.header, l.firstRow = records[top], l.firstRow+1
		switch short := len(l.header.cells) == l.width-1; {
		case short && l.header.marked:
			l.header.cells = slices.Insert(slices.Clone(l.header.cells), 0, "#")
		case short && l.startWithNames(below):
			l.header.cells = slices.Insert(slices.Clone(l.header.cells), 0, rowNames)
			l.remarks = append(l.remarks, words.Say("The header is one cell short, so each row's first cell is taken for its name, as R writes it."))
		case len(l.header.cells) < l.width && len(below) > 0:
			return problem("header", diag.Newf("%s, row %d: the header has %s, but the rows below have %d", path,
				l.header.row, diag.Count(len(l.header.cells), "cell"), l.width).
				Hint("name every column; with commas between cells, decimal commas need quotes"))
		}
		if len(below) > 1 && l.isUnits(below[0], below[1:]) {
			skipped, l.firstRow = append(skipped, below[0]), below[0].row+1
		}
		l.width = max(l.width, filledWidth(l.header.cells))
	}
	l.sample = slices.DeleteFunc(slices.Clone(records), func(r record) bool { return r.row < l.firstRow })
	for _, r := range skipped {
		l.skipped = append(l.skipped, SkippedRow{r.row, r.preview()})
	}
	return nil
}

func (r record) preview() string {
	return strings.Clone(diag.Shorten(strings.Join(strings.Fields(strings.Join(r.cells[:filledWidth(r.cells)], ", ")), " "), 40))
}

// givenName is what the header calls a column, if anything.
func (l *layout) givenName(i int) string {
	if i >= len(l.header.cells) {
		return ""
	}
	return strings.Join(strings.Fields(l.header.cells[i]), " ")
}

func (l *layout) nameColumns(path string) error {
	unnamed, taken := "x%d", map[string]int{}
	if l.header.row > 0 {
		unnamed = "column %d"
	}
	for i := range l.width {
		name := cmp.Or(l.givenName(i), fmt.Sprintf(unnamed, i+1))
		place := fmt.Sprintf("%s, row %d, column %d", path, l.header.row, i+1)
		if !isText(name) {
			return notText(place)
		}
		if earlier, repeated := taken[name]; repeated {
			return problem("header", diag.Newf("%s: column %d is named %q too", place, earlier+1, name).
				Hint("give each column its own name; or if this row is not the names, set `header` to their row, or to false"))
		}
		taken[name], l.names = i, append(l.names, name)
	}
	return nil
}
