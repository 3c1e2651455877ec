package xlsx

import (
	"archive/zip"
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/sweep/sweep/core/tabular"
	"github.com/sweep/sweep/core/tabular/tabulartest"
)

const plentyOfMemory = 1 << 30

// saveMarks writes a workbook whose second sheet has a title and a table, and returns its path.
func saveMarks(t *testing.T) string {
	book := excelize.NewFile()
	tabulartest.Must(book.NewSheet("Marks"))
	for i, row := range [][]any{
		{"Spring term"}, {}, {"share", "day", "passed", "note"},
		{0.123456789012345, time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC), true, `a, "b"`},
		{1234.5, time.Date(2026, 3, 2, 9, 30, 0, 0, time.UTC), false},
		{nil, 46084, true},
	} {
		tabulartest.Must(0, book.SetSheetRow("Marks", fmt.Sprint("A", i+1), &row))
	}
	setFormat := func(from, to, format string) {
		style := tabulartest.Must(book.NewStyle(&excelize.Style{CustomNumFmt: &format}))
		tabulartest.Must(0, book.SetCellStyle("Marks", from, to, style))
	}
	setFormat("A4", "A5", `#,##0" days"`)
	setFormat("B6", "B6", "yyyy")
	return tabulartest.Save(t, tabulartest.Must(book.WriteToBuffer()).String())
}

func TestWorkbookGivesWhatIsStoredAndDatesAsText(t *testing.T) {
	t.Parallel()
	table := tabulartest.Must(tabular.Load(tabular.File{Path: saveMarks(t), Sheet: "marks"}, plentyOfMemory))
	var got []string
	for row := range int32(table.Rows()) {
		text := fmt.Sprint(table.RowNumber(row))
		for column := range table.Columns {
			text += "|" + table.Cell(row, column).Category()
		}
		got = append(got, text)
	}
	want := []string{`4|0.123456789012345|2026-03-01|TRUE|a, "b"`, "5|1234.5|2026-03-02 09:30:00|FALSE|", "6||2026-03-03|TRUE|"}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
	for _, c := range table.Columns {
		if (c.DateOrder == tabular.PlainOrder) != (c.Name == "day") {
			t.Errorf("%s has the date order %v", c.Name, c.DateOrder)
		}
	}
}

func TestErrorsNameTheOtherSheet(t *testing.T) {
	t.Parallel()
	path := saveMarks(t)
	for sheet, want := range map[string]string{"": "set `sheet` for another: \"Marks\"", "Makrs": `did you mean "Marks"`} {
		_, err := tabular.Load(tabular.File{Path: path, Sheet: sheet}, plentyOfMemory)
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestWorkbookThatUnpacksTooLargeIsRefused(t *testing.T) {
	t.Parallel()
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	header := &zip.FileHeader{Name: "xl/worksheets/sheet1.xml", Method: zip.Deflate, UncompressedSize64: 1 << 40}
	tabulartest.Must(w.CreateRaw(header))
	tabulartest.Must(0, w.Close())
	_, err := tabular.Load(tabular.File{Path: tabulartest.Save(t, archive.String())}, plentyOfMemory)
	if !strings.Contains(fmt.Sprint(err), "unpacked, it is over the limit") {
		t.Errorf("got %v", err)
	}
}
