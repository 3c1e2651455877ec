package dataset

import (
	"cmp"
	"crypto/sha256"
	"math"
	"math/bits"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/words"
)

// Reading is the version of how files are read, guessed about and encoded, and a part of
// the ID of each run that reads one. It is the digest of what a fixed set of awkward files
// gives: when a change alters that, a test fails and gives the new value.
const Reading = "6a606e234b077c33"

// Limits on a data file.
const (
	MaxFileBytes = 1 << 30
	MaxRowBytes  = 8 << 20
	MaxColumns   = 20_000
	MaxCells     = 150_000_000
)

// A File is a path, and the settings that say how to read it. Those left empty are guessed.
type File struct {
	Path      string
	TestPath  string // a second file, of test rows, or empty
	Encoding  string // empty for UTF-8; a byte-order mark overrides any
	Delimiter string // a character, "tab" or "whitespace"
	Sheet     string // of a workbook; empty for the first
	Header    string // a row's number, "true" or "false"
}

// KnownEncoding reports whether a [File] may have that encoding.
func KnownEncoding(name string) bool {
	_, err := htmlindex.Get(name)
	return err == nil
}

// ReadTable reads a file, and its test file if it has one, in one pass. It refuses rows that would take more than memory bytes.
func ReadTable(f File, memory int) (*Table, error) {
	source, err := openFile(f, MaxFileBytes, nil)
	if err != nil {
		return nil, err
	}
	defer source.close()
	t, err := newTable(source, memory)
	if err != nil || f.TestPath == "" {
		return t, err
	}
	f.Path = f.TestPath
	if err := t.addTestRows(f, memory); err != nil {
		return nil, &Problem{"test_dataset", err}
	}
	return t, nil
}

func newTable(source *rowSource, memory int) (*Table, error) {
	t := &Table{Path: source.path, layout: source.layout, ownRows: math.MaxInt, chunkBits: max(0, 15-bits.Len(uint(source.width)))}
	for i, name := range source.names {
		t.columns = append(t.columns, column{name: name, unnamed: source.givenName(i) == ""})
	}
	if err := t.addRows(source, nil, memory); err != nil {
		return nil, err
	}
	t.ownRows, t.layout.sample = t.rows(), nil
	return t, nil
}

// addTestRows matches columns by name, or by position if either file has no header.
func (t *Table) addTestRows(f File, memory int) error {
	var expected []string
	if t.layout.header.row > 0 {
		expected = t.names()
	}
	source, err := openFile(f, MaxFileBytes, expected)
	if err != nil {
		return err
	}
	defer source.close()
	t.testPath = f.Path
	order, byName := make([]int, len(t.columns)), expected != nil && source.header.row > 0
	if !byName && source.width != len(t.columns) {
		return diag.Newf("%s has %s and %s has %d", f.Path, diag.Count(source.width, "column"), t.Path, len(t.columns)).
			Hint("give both files a header, or the same columns in the same order")
	}
	for i := range order {
		order[i] = i
	}
	if byName {
		order = matchNames(t.names(), source.names)
	}
	for i, place := range order {
		t.columns[i].untested = place < 0
	}
	if source.skipped != nil {
		t.layout.remarks = append(t.layout.remarks, words.Say("Skipped in the test file: %s.", several(source.skipped, SkippedRow.phrase)))
	}
	return t.addRows(source, order, memory)
}

// matchNames finds each wanted name among some others, as it is written or else in another spelling; or gives −1.
func matchNames(wanted, names []string) []int {
	exact, taken, loose := placesFromOne(names), placesFromOne(wanted), map[string]int{}
	for i, name := range names {
		if taken[name] == 0 {
			loose[labelKey(name, true)] = i + 1
		}
	}
	places := make([]int, len(wanted))
	for i, name := range wanted {
		places[i] = cmp.Or(exact[name], loose[labelKey(name, true)]) - 1
	}
	return places
}

// addRows reads a source to its end. An order, if there is one, says which of its cells each column takes.
func (t *Table) addRows(source *rowSource, order []int, memory int) error {
	before, arranged := t.rows(), make([]string, len(order))
	for r, err := range source.rows() {
		if err == nil && order != nil {
			for i, place := range order {
				if place >= 0 {
					arranged[i] = r.cells[place]
				}
			}
			r.cells = arranged
		}
		if err == nil {
			err = t.addRow(r)
		}
		if err == nil && t.rows()&(1<<t.chunkBits-1) == 0 {
			err = t.checkSize(1+(source.growth()-1)*float64(t.rows()-before)/float64(t.rows()), memory)
		}
		if err != nil {
			return err
		}
	}
	if t.rows() == before {
		return diag.Newf("%s has no rows of data", source.path)
	}
	t.Digest = sha256.Sum256(source.hash.Sum(t.Digest[:]))
	return nil
}

// checkSize refuses a table that is too large or, being read in part, is on course to grow that many times and be so.
func (t *Table) checkSize(growth float64, memory int) error {
	const trusted = 8 // less than an eighth of the limit says too little about the rest
	growth = min(max(growth, 1), trusted)
	switch {
	case t.rows()*len(t.columns) > MaxCells:
		return diag.Newf("%s has more than %s", t.Path, diag.Count(MaxCells, "cell")).Hint("use a sample of its rows")
	case float64(t.bytes())*growth > float64(memory):
		return diag.Newf("%s would need more than the %s MiB of memory that are to be had for it, at 8 bytes a cell",
			t.Path, diag.Grouped(max(memory, 0)>>20)).Hint("use a sample of its rows")
	}
	return nil
}
