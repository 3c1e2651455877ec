// Package xlsx reads Excel workbooks for package tabular. It is large, so a
// program that needs it imports it for its side effect, as with image/png.
package xlsx

import (
	"archive/zip"
	"bytes"
	"io"

	"github.com/xuri/excelize/v2"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/tabular"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/lists"
)

func init() { tabular.RegisterWorkbookReader(open) }

// open opens the sheet that f names, or else the first that is visible.
func open(f tabular.File, contents io.Reader) (tabular.Format, error) {
	book, err := readWorkbook(f.Path, contents)
	if err != nil {
		return nil, err
	}
	names := book.GetSheetList()
	visible := lists.Filter(names, func(name string) bool {
		isVisible, _ := book.GetSheetVisible(name)
		return isVisible
	})
	wanted := f.Sheet
	if wanted == "" && len(visible) > 0 {
		wanted = visible[0]
	}
	i := tabular.FindName(names, wanted)
	if i < 0 {
		return nil, tabular.Blame("sheet", diag.Newf("%s has no sheet %q", f.Path, f.Sheet).Suggest(f.Sheet, names))
	}
	s, err := newSheet(book, i)
	if err != nil {
		return nil, tabular.Blame("sheet", diag.Newf("%s: %v", f.Path, err))
	}
	if f.Sheet == "" && len(visible) > 1 {
		s.choice = append(s.choice, words.Say("Read the first sheet, %s; set `sheet` for another: %s.",
			tabular.Quote(names[i]), tabular.FirstFew(visible[1:], tabular.Quote)))
	}
	return s, nil
}

// readWorkbook unpacks a workbook into memory, unless it would be too large.
func readWorkbook(path string, contents io.Reader) (*excelize.File, error) {
	const limit = tabular.MaxWorkbookBytes
	packed, err := io.ReadAll(io.LimitReader(contents, limit))
	if err != nil {
		return nil, err
	}
	notWorkbook := diag.Newf("%s is not an .xlsx workbook, or is damaged", path).
		Hint("unpack an archive; open a spreadsheet and save it as CSV or .xlsx")
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		return nil, notWorkbook
	}
	size := uint64(0)
	for _, part := range archive.File { // package zip holds each part to the size that it declares
		size += min(part.UncompressedSize64, limit+1)
	}
	if size > limit {
		return nil, diag.Newf("%s: %v", path, tabular.UnpackedTooLargeError(limit)).Hint("save the sheet as CSV")
	}
	// With equal limits nothing is unpacked to disk, and so nothing needs closing.
	options := excelize.Options{UnzipSizeLimit: limit, UnzipXMLSizeLimit: limit}
	book, err := excelize.OpenReader(bytes.NewReader(packed), options)
	if err != nil || len(book.GetSheetList()) == 0 {
		return nil, notWorkbook
	}
	return book, nil
}
