package tabulartest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A RandomFile is a table written in a random dialect of CSV, and what it holds.
type RandomFile struct {
	Lines      []string
	LineEnd    string
	Delimiter  string     // the setting that it needs, if any
	Rows       [][]string // note, u, v, label
	RowNumbers []int      // of Rows, from 1
}

// Text is the file's contents.
func (f RandomFile) Text() string {
	return strings.ReplaceAll(strings.Join(f.Lines, "\n"), "\n", f.LineEnd)
}

// OneOf picks one of the choices.
func OneOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// NewRandomFile draws a dialect, and writes that many rows in it, perhaps with a title, a header and empty rows.
func NewRandomFile(random *rand.Rand, rows int) RandomFile {
	f := RandomFile{LineEnd: OneOf(random, "\n", "\r\n", "\r")}
	delimiter := OneOf(random, ",", ";", "\t", "|", "  ")
	quoteAll := random.IntN(3) == 0
	decimalComma := random.IntN(3) == 0
	padBefore := OneOf(random, "", "", " ")
	padAfter := OneOf(random, "", "", "  ")
	trailer := OneOf(random, "", "", delimiter)
	if delimiter == "  " {
		f.Delimiter = "whitespace"
	}
	write := func(cells ...string) {
		for i, cell := range cells {
			if quoteAll || strings.ContainsAny(cell, delimiter+"\n") || strings.HasPrefix(cell, `"`) {
				cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
			}
			cells[i] = padBefore + cell + padAfter
		}
		f.Lines = append(f.Lines, strings.Join(cells, delimiter)+trailer)
	}
	number := func() string { return fmt.Sprintf("%.2f", 100*random.NormFloat64()) }

	if random.IntN(3) == 0 {
		write("Some pebbles")
	}
	if random.IntN(4) > 0 {
		write("note", "u", "v", "label")
	}
	for i := range rows {
		if random.IntN(10) == 0 {
			f.Lines = append(f.Lines, OneOf(random, "", " ", delimiter+delimiter))
		}
		note := OneOf(random, "plain", `5"`, `"Big" Joe`, "a, b; c|d", "two\nlines", "1 Main St,\n\nTown", "石")
		row := []string{note, number(), number(), []string{"a", "b"}[i%2]}
		cells := slices.Clone(row)
		if decimalComma {
			cells[1] = strings.Replace(row[1], ".", ",", 1)
			cells[2] = strings.Replace(row[2], ".", ",", 1)
		}
		write(cells...)
		f.Rows = append(f.Rows, row)
		f.RowNumbers = append(f.RowNumbers, len(f.Lines))
	}
	f.Lines = append(f.Lines, slices.Repeat([]string{""}, random.IntN(3))...)
	return f
}
