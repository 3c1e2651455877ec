package dataset

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
)

func gzipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	must(w.Write([]byte(text)))
	must(0, w.Close())
	return packed.String()
}

func TestWorkbookGivesWhatIsStoredAndDatesAsText(t *testing.T) {
	book := excelize.NewFile()
	must(book.NewSheet("Marks"))
	for i, row := range [][]any{
		{"Spring term"}, {}, {"share", "day", "passed", "note"},
		{0.123456789012345, time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC), true, `a, "b"`},
		{1234.5, time.Date(2026, 3, 2, 9, 30, 0, 0, time.UTC), false},
		{nil, 46084, true},
	} {
		must(0, book.SetSheetRow("Marks", fmt.Sprint("A", i+1), &row))
	}
	must(0, book.SetCellStyle("Marks", "A4", "A5", must(book.NewStyle(&excelize.Style{CustomNumFmt: new(`#,##0" days"`)}))))
	must(0, book.SetCellStyle("Marks", "B6", "B6", must(book.NewStyle(&excelize.Style{CustomNumFmt: new("yyyy")}))))
	read := func(sheet string) (*Table, error) {
		return ReadTable(File{Path: saved(t, must(book.WriteToBuffer()).String()), Sheet: sheet}, plenty)
	}
	table := must(read("marks"))
	got := fmt.Sprintf("%v %v %v %q %q %q", table.places, table.cell(0, 0), table.cell(1, 0), table.columns[1].words, table.columns[2].words, table.columns[3].words)
	if want := `[4 5 6] 0.123456789012345 1234.5 ["2026-03-01" "2026-03-02 09:30:00" "2026-03-03"] ["TRUE" "FALSE"] ["a, \"b\"" ""]`; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if _, err := read(""); !strings.Contains(fmt.Sprint(err), "set `sheet` for another: \"Marks\"") {
		t.Errorf("got %v", err)
	}
	if _, err := read("Makrs"); !strings.Contains(fmt.Sprint(err), `did you mean "Marks"`) {
		t.Errorf("got %v", err)
	}
}

func TestWhatUnpacksTooLargeIsRefusedEarly(t *testing.T) {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	must(w.CreateRaw(&zip.FileHeader{Name: "xl/worksheets/sheet1.xml", Method: zip.Deflate, UncompressedSize64: 1 << 40}))
	must(0, w.Close())
	for _, text := range []string{archive.String(), gzipped("a,b\n1,2\n3,4\n") + strings.Repeat(gzipped(strings.Repeat(" ,\n", 1<<20)), 4000)} {
		if _, err := load(text, Spec{}, File{}); !strings.Contains(fmt.Sprint(err), "unpacked, it is over the limit") {
			t.Errorf("got %v", err)
		}
	}
}

func TestGBKTakesFourByteCharacters(t *testing.T) {
	if d := must(load(strings.ReplaceAll(clean, "échec", "\x95\x32\x82\x36"), Spec{}, File{Encoding: "gbk"})); !slices.Contains(d.Classes, "𠀀") {
		t.Errorf("got %q", d.Classes)
	}
}

func TestSpacesInTextPartNoCells(t *testing.T) {
	for _, between := range []string{",", ", ", "\t", ";"} {
		text := tabulate("room|u|label", 20, func(i int) string { return fmt.Sprintf("Room %d|%s|%d", i%3, scattered(i), i%2) })
		if d := mustLoad(t, strings.ReplaceAll(text, "|", between), Spec{}); !slices.Equal(d.File.Categorical, []string{"room"}) {
			t.Errorf("%q: got %v", between, d.Features)
		}
	}
}
