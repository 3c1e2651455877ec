package xlsx

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/sweep/sweep/core/tabular"
	"github.com/sweep/sweep/core/tabular/tabulartest"
	"github.com/sweep/sweep/core/words"
)

const firstSheet = "Sheet1"

func newBook(rows ...[]any) *excelize.File {
	book := excelize.NewFile()
	for i, row := range rows {
		tabulartest.Must(0, book.SetSheetRow(firstSheet, fmt.Sprint("A", i+1), &row))
	}
	return book
}

func threeRows() *excelize.File {
	return newBook([]any{"u", "v"}, []any{1, 11}, []any{2, 22}, []any{4, 44})
}

// show saves a workbook, with some pairs of texts replaced in its XML, and
// reads it. It returns the names, the rows and the notes, or else the error.
func show(t *testing.T, book *excelize.File, oldAndNew ...string) string {
	saved := tabulartest.Must(book.WriteToBuffer()).Bytes()
	archive := tabulartest.Must(zip.NewReader(bytes.NewReader(saved), int64(len(saved))))
	var edited bytes.Buffer
	w := zip.NewWriter(&edited)
	for _, part := range archive.File {
		text := string(tabulartest.Must(fs.ReadFile(archive, part.Name)))
		tabulartest.Must(strings.NewReplacer(oldAndNew...).WriteString(tabulartest.Must(w.Create(part.Name)), text))
	}
	tabulartest.Must(0, w.Close())

	table, err := tabular.Load(tabular.File{Path: tabulartest.Save(t, edited.String())}, plentyOfMemory)
	if err != nil {
		return err.Error()
	}
	shown := fmt.Sprint(table.Names)
	for row := range int32(table.Rows()) {
		var cells []string
		for column := range table.Columns {
			cells = append(cells, table.Cell(row, column).Category())
			if err := table.AmbiguousNumber(column); err != nil {
				return err.Error()
			}
		}
		shown += " " + strings.Join(cells, "|")
	}
	return shown + ". " + words.Join(" ", table.Notes...).In(words.Locale{})
}

func expect(t *testing.T, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestMergedCellsHaveTheirBlocksValue(t *testing.T) {
	t.Parallel()
	book := newBook(
		[]any{"Trial of 2026"},
		[]any{"dose", "Measured"},
		[]any{nil, "u", "v", "label"},
		[]any{5, 1, 2, "a"},
		[]any{nil, 3, nil, nil},
		[]any{7, 6, 8, "b"},
	)
	for _, block := range [][2]string{{"A1", "D1"}, {"A2", "A3"}, {"B2", "C2"}, {"A4", "A5"}, {"B5", "C5"}, {"D4", "D5"}} {
		tabulartest.Must(0, book.MergeCell(firstSheet, block[0], block[1]))
	}
	expect(t, show(t, book), "[dose u v label] 5|1|2|a 5|3|3|a 7|6|8|b.")
}

func TestCellsAreReadByTheirStoredType(t *testing.T) {
	t.Parallel()
	const cell = `<c r="B3"><v>22</v></c>`
	for stored, want := range map[string]string{
		`<c r="B3" t="e"><f>1/0</f><v>#DIV/0!</v></c>`: "2| 4|44. Read as gaps, since they hold errors: B3 #DIV/0!.",
		`<c r="B3" t="str"><f>""</f><v></v></c>`:       "2| 4|44.",
		`<c t="d"><v>2026-03-01T09:30:00Z</v></c>`:     "2|2026-03-01 09:30:00 4",
		`<c r="B3"><f>A3*11</f><v>22</v></c>`:          "2|22 4",
		`<c r="B3"><f>A3*0</f><v>0</v></c>`:            "2|0 4",
		`<c r="B3"><f>A3*11</f><v/></c>`:               "row 3, column 2 has a formula that was saved without its value",
		`<c r="B3"><v>22</c>`:                          "after row 2, the sheet is damaged",
		`<c r="B3" t="s"><v>99</v></c>`:                "in row 3, the sheet is damaged",

		`<c r="B3" t="inlineStr"><is><r><t>東</t></r><r><t>京</t></r><rPh><t>トウ</t></rPh></is></c>`: "2|東京 4",
	} {
		expect(t, show(t, threeRows(), cell, stored), want)
	}
}

func TestSheetThatIsCutShortIsRefused(t *testing.T) {
	t.Parallel()
	expect(t, show(t, threeRows(), "</sheetData></worksheet>", ""), "after row 4, the sheet is damaged")
}

func TestZerosThatAwaitComputingAreRefused(t *testing.T) {
	t.Parallel()
	book := threeRows()
	tabulartest.Must(0, book.SetCalcProps(&excelize.CalcPropsOptions{FullCalcOnLoad: new(true)}))
	const zero = "<f>A2*11</f><v>0</v>"
	expect(t, show(t, book, "<v>11</v>", zero, "<v>22</v>", zero), "row 2, column 2 has a formula that was saved without")
	expect(t, show(t, book, "<v>11</v>", zero, "<v>22</v>", "<f>A3*11</f><v>22</v>"), "1|0 2|22")
}

func TestFormatsSayWhatANumberMeans(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		format string
		stored float64
		want   string
	}{
		{"[h]:mm:ss", 1.09375, "2|26.25 4|44. Times and durations are read in hours, as in B3."},
		{"h:mm AM/PM", 0.75, "2|18 4"},
		{"mm:ss", 0.003125, "2|0.075 4"},
		{"h:mm", 46082.75, "2|2026-03-01 18:00:00 4"},
		{"mmm", 46082, "2|2026-03-01 4"},
		{"0%", 0.2, "2|0.2 4"},
	} {
		book := threeRows()
		tabulartest.Must(0, book.SetCellValue(firstSheet, "B3", c.stored))
		style := tabulartest.Must(book.NewStyle(&excelize.Style{CustomNumFmt: &c.format}))
		tabulartest.Must(0, book.SetCellStyle(firstSheet, "B3", "B3", style))
		expect(t, show(t, book), c.want)
	}
	if text, _ := parseFormat("00000").text("2134", false); text != "02134" {
		t.Errorf("a padded code is %s", text)
	}
	if text, _ := parseFormat("yyyy").text("1", true); text != "1904-01-02" {
		t.Errorf("day 1 from 1904 is %s", text)
	}
}

func TestStoredPointIsDecimalBesideTypedCommas(t *testing.T) {
	t.Parallel()
	expect(t, show(t, newBook([]any{"u", "v"}, []any{1.001, "0,5"}, []any{2.002, "1,5"})), "1.001|0.5 2.002|1.5.")
	expect(t, show(t, newBook([]any{"u", "v"}, []any{"1.001", "0,5"}, []any{"2.002", "1,5"})), "1001|0.5 2002|1.5.")
	expect(t, show(t, newBook([]any{"u", "v"}, []any{"1,001", 5}, []any{"2,002", 7})), "1,001 is ambiguous")
}

func TestTotalsRowIsLeftOutAndHiddenRowsAreSaid(t *testing.T) {
	t.Parallel()
	book := threeRows()
	tabulartest.Must(0, book.AddTable(firstSheet, &excelize.Table{Range: "A1:B4"}))
	tabulartest.Must(0, book.SetRowVisible(firstSheet, 3, false))
	expect(t, show(t, book, "<table ", `<table totalsRowCount="1" `),
		"1|11 2|22. Left out row 4, which holds the totals of the rows above. Read, though the sheet hides them: row 3.")
}
