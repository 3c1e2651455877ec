package dataset

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// A written table is a file in some dialect, and what it holds.
type written struct {
	lines  []string
	end    string
	file   File
	rows   [][]string // note, u, v, label
	places []int32
}

func (w written) read() (*Table, error) {
	text := strings.ReplaceAll(strings.Join(w.lines, "\n"), "\n", w.end)
	return readTable(w.file, strings.NewReader(text), len(text), plenty)
}

func oneOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func writeTable(random *rand.Rand, rows int) written {
	w := written{end: oneOf(random, "\n", "\r\n", "\r")}
	delimiter, quoteAll, decimalComma := oneOf(random, ",", ";", "\t", "|", "  "), random.IntN(3) == 0, random.IntN(3) == 0
	before, after, trailer := oneOf(random, "", "", " "), oneOf(random, "", "", "  "), oneOf(random, "", "", delimiter)
	if delimiter == "  " {
		w.file.Delimiter = whitespace
	}
	write := func(cells ...string) {
		for i, cell := range cells {
			if quoteAll || strings.ContainsAny(cell, delimiter+"\n") || strings.HasPrefix(cell, `"`) {
				cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
			}
			cells[i] = before + cell + after
		}
		w.lines = append(w.lines, strings.Join(cells, delimiter)+trailer)
	}
	if random.IntN(3) == 0 {
		write("Some pebbles")
	}
	if random.IntN(4) > 0 {
		write("note", "u", "v", "label")
	}
	for i := range rows {
		if random.IntN(10) == 0 {
			w.lines = append(w.lines, oneOf(random, "", " ", delimiter+delimiter))
		}
		number := func() string { return fmt.Sprintf("%.2f", 100*random.NormFloat64()) }
		row := []string{oneOf(random, "plain", `5"`, `"Big" Joe`, "a, b; c|d", "two\nlines", "1 Main St,\n\nTown", "石"), number(), number(), "ab"[i%2:][:1]}
		cells := slices.Clone(row)
		if decimalComma {
			cells[1], cells[2] = strings.Replace(row[1], ".", ",", 1), strings.Replace(row[2], ".", ",", 1)
		}
		write(cells...)
		w.rows, w.places = append(w.rows, row), append(w.places, int32(len(w.lines)))
	}
	w.lines = append(w.lines, slices.Repeat([]string{""}, random.IntN(3))...)
	return w
}

func TestEveryDialectReadsBackWhole(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for trial := range 1000 {
		rows := 4 + random.IntN(30)
		if trial%200 == 0 {
			rows = 40_000 // past the sample, and over many blocks
		}
		w := writeTable(random, rows)
		table, err := w.read()
		if err != nil || !slices.Equal(table.places, w.places) {
			t.Fatalf("trial %d: rows are lost or misplaced (%v) in %q", trial, err, w.lines[:min(40, len(w.lines))])
		}
		for j, want := range w.rows {
			for i, cell := range table.row(j) {
				if x, _ := strconv.ParseFloat(want[i], 64); cell != x && !(isWord(cell) && table.columns[i].word(cell) == want[i]) {
					t.Fatalf("trial %d: %q is misread in column %d", trial, w.lines[w.places[j]-1], i+1)
				}
			}
		}
	}
}

func TestStrayQuotationMarksLoseNoRow(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	refused := 0
	for trial := range 3000 {
		w := writeTable(random, 12)
		for range 1 + random.IntN(2) {
			line := &w.lines[oneOf(random, w.places...)-1]
			at := oneOf(random, 0, len(*line), random.IntN(len(*line)))
			*line = (*line)[:at] + `"` + (*line)[at:]
		}
		if table, err := w.read(); err != nil {
			refused++
		} else if table.rows()+count(table.layout.skipped, func(r SkippedRow) bool { return r.Row >= int(w.places[0]) }) < len(w.rows) {
			t.Fatalf("trial %d: %d rows from %q", trial, table.rows(), w.lines)
		}
	}
	if refused == 0 || refused == 3000 {
		t.Errorf("%d files were refused, so one outcome went untested", refused)
	}
}

func TestWhatIsTooLargeIsRefusedEarly(t *testing.T) {
	for want, text := range map[string]string{
		"row 2: there are more than 20,000 columns": "a,b\n" + strings.Repeat(strings.Repeat("1,", 1<<20)+"\n", 20),
		"row 3: the row is longer than 8 MiB":       "a,b\n1,2\n" + strings.Repeat("x", 40<<20),
		"more than the 64 MiB of memory":            strings.Repeat("1,5,3,4\n", 5<<20),
	} {
		file := strings.NewReader(text)
		if _, err := readTable(File{}, file, len(text), 64<<20); err == nil || !strings.Contains(err.Error(), want) || file.Len() == 0 {
			t.Errorf("got %v with %d bytes unread, want %s", err, file.Len(), want)
		}
	}
}
