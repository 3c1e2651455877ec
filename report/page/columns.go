package page

import (
	"html/template"
	"slices"
	"strconv"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/table"
)

// A Column is one of the results table. Each row is laid on a grid of equal tracks, and
// folds onto further lines where the page has too few, so nothing scrolls out of view.
type Column struct {
	Name       string
	Title      table.Cell
	Key        bool
	Descending bool   // its best comes first that way
	Tracks     int    // how many it takes
	Constant   string // a count that is the same in every row, which the page says only once
}

const (
	trackLetters = 8
	maxTracks    = 3
)

// metricsFirst moves the counts of repeats from before the metrics to the end.
func metricsFirst[T any](row []T, keys int) []T {
	metrics := keys + len(experiment.CountNames)
	return slices.Concat(row[:keys], row[metrics:], row[keys:metrics])
}

func columnsOf(summary *table.Summary, rows []Row) (columns []Column) {
	titles := metricsFirst(summary.Titles, summary.Keys)
	for i, name := range metricsFirst(summary.Header, summary.Keys) {
		c := Column{Name: name, Title: titles[i], Key: i < summary.Keys, Tracks: 1}
		switch metric := i - summary.Keys; {
		case c.Key:
			for _, row := range rows {
				letters := runewidth.StringWidth(row.Cells[i].Text)
				if row.Winner && i == 0 {
					letters += 2 // for its star
				}
				c.Tracks = max(c.Tracks, min(maxTracks, (letters+trackLetters-1)/trackLetters))
			}
		case metric < len(summary.Metrics):
			c.Descending = summary.Metrics[metric].Better == run.Higher
		case !slices.ContainsFunc(rows, func(row Row) bool { return row.Cells[i] != rows[0].Cells[i] }):
			c.Constant, c.Tracks = rows[0].Cells[i].Text, 0
		}
		columns = append(columns, c)
	}
	return columns
}

// Attributes are those of each of the column's cells.
func (c Column) Attributes() template.HTMLAttr {
	switch {
	case c.Key:
		return template.HTMLAttr(` class="key tracks-` + strconv.Itoa(c.Tracks) + `"`)
	case c.Constant != "":
		return " hidden"
	}
	return ""
}

// Tracks is how many a row takes on one line.
func (e *Experiment) Tracks() (n int) {
	for _, c := range e.Columns {
		n += c.Tracks
	}
	return n
}

// Constants lists the counts that are the same in every row: "repeats = 5".
func (e *Experiment) Constants() string {
	var list []string
	for _, c := range e.Columns {
		if c.Constant != "" {
			list = append(list, c.Title.Text+"\u00a0=\u00a0"+c.Constant)
		}
	}
	return e.Locale.Join(", ", list...)
}

// Diagnosed reports whether any row has a diagnosis.
func (e *Experiment) Diagnosed() bool {
	return slices.ContainsFunc(e.Rows, func(row Row) bool { return row.Diagnoses != nil })
}

// breakable lets a name fold after its underscores.
func breakable(name string) template.HTML {
	return template.HTML(strings.ReplaceAll(template.HTMLEscapeString(name), "_", "_<wbr>"))
}
