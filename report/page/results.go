package page

import (
	"html/template"
	"slices"
	"strconv"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/diagnose"
	"github.com/sweep/sweep/report/table"
)

// A ResultsTable is the page's table, with a row for each configuration.
//
// A row is a CSS grid of equal slots. It wraps onto more lines where the window has room
// for too few, so nothing scrolls out of view.
type ResultsTable struct {
	Locale  words.Locale
	Columns []Column // the keys, the metrics, and then the counts of repeats
	rows    []row

	Note       string // says which statistics the numbers are
	WinnerNote string // explains the star, if there is one
	SampleNote string // says which rows the table has, if not all
}

// A Column is one column of a [ResultsTable].
type Column struct {
	Name, Title string // the real name, and the displayed one as plain text
	TitleHTML   template.HTML

	// Statistic is the displayed word for "mean" or "median", and StatisticName the English one.
	// Both are "" except for a metric over repeats.
	Statistic, StatisticName string
	HigherIsBetter           bool

	index    int // among the summary's columns, and so among a row's cells
	isKey    bool
	slots    int    // its width in the grid
	constant string // the count that every row has, if so. The column is then hidden
}

// A row is one configuration.
type row struct {
	cells     []table.Cell // in the order of the summary's columns
	keyValues []string     // the real values of the first cells, as a manifest spells them
	diagnoses []diagnose.Diagnosis
	isWinner  bool
}

const (
	charactersPerSlot = 8
	maxColumnSlots    = 3
)

func newResultsTable(e *Experiment) *ResultsTable {
	summary := table.NewSummary(e.Experiment, e.Manifest.Locale)
	t := &ResultsTable{Locale: e.Locale, Note: summary.Note()}
	keys := e.TableKeys()
	for _, repeats := range sampleRows(summary, e.Selection) {
		t.rows = append(t.rows, row{
			cells:     summary.Cells(repeats),
			keyValues: lists.Map(keys, func(k run.Key) string { return k.Of(repeats[0].Run).String() }),
			diagnoses: e.Diagnoses.Of(repeats),
			isWinner:  e.Selection.IsChoice() && e.Selection.Won(repeats),
		})
	}
	for _, kind := range []table.ColumnKind{table.KeyColumn, table.MetricColumn, table.CountColumn} {
		for i, c := range summary.Columns {
			if c.Kind == kind {
				t.Columns = append(t.Columns, t.newColumn(i, c, e.Select))
			}
		}
	}
	if e.Selection.IsChoice() {
		t.WinnerNote = e.Locale.Say("★ marks the winner, which has the best mean %s.", summary.MetricTitle(e.Select))
	}
	if len(t.rows) < len(summary.Rows) {
		t.SampleNote = e.Locale.Say("The table holds %s of the %s configurations: the %d highest and lowest by each metric, "+
			"and an even selection of the rest. The filter sees only these; summary.csv has them all.",
			humanize.Int(len(t.rows)), humanize.Int(len(summary.Rows)), extremeRows)
	}
	return t
}

// newColumn describes a column of the summary for the page. criterion is the metric that chose the winner, or nil.
func (t *ResultsTable) newColumn(index int, source table.Column, criterion *run.Metric) Column {
	c := Column{
		Name:      source.Name,
		Title:     source.Title.Text,
		TitleHTML: breakAfterUnderscores(source.Title.Text),
		Statistic: source.Statistic,
		index:     index,
		slots:     1,
	}
	if source.Title.Renamed != "" {
		c.TitleHTML = mathToHTML(source.Title.Renamed)
	}
	switch source.Kind {
	case table.KeyColumn:
		c.isKey = true
		c.slots = t.slotsToFit(index)
	case table.MetricColumn:
		c.HigherIsBetter = source.Metric.Better == run.Higher
		if source.Statistic != "" {
			c.StatisticName = "median"
			if source.Metric == criterion {
				c.StatisticName = "mean"
			}
		}
	case table.CountColumn:
		first := t.rows[0].cells[index].Text
		if lists.All(t.rows, func(r row) bool { return r.cells[index].Text == first }) {
			c.constant = first
			c.slots = 0
		}
	}
	return c
}

// slotsToFit is how many slots the longest text of a column needs, up to maxColumnSlots.
func (t *ResultsTable) slotsToFit(index int) int {
	widest := 1
	for _, r := range t.rows {
		width := runewidth.StringWidth(r.cells[index].Text)
		if r.isWinner && index == 0 {
			width += 2 // for its star
		}
		widest = max(widest, width)
	}
	return min(maxColumnSlots, (widest+charactersPerSlot-1)/charactersPerSlot)
}

// CellAttributes returns the HTML attributes that all the column's cells have.
func (c Column) CellAttributes() template.HTMLAttr {
	switch {
	case c.isKey:
		return template.HTMLAttr(` class="key slots-` + strconv.Itoa(c.slots) + `"`)
	case c.constant != "":
		return " hidden"
	}
	return ""
}

// Slots is the width of a row that does not wrap.
func (t *ResultsTable) Slots() int {
	total := 0
	for _, c := range t.Columns {
		total += c.slots
	}
	return total
}

// Constants lists the counts that are the same in every row: "repeats = 5".
func (t *ResultsTable) Constants() string {
	var list []string
	for _, c := range t.Columns {
		if c.constant != "" {
			list = append(list, c.Title+"\u00a0=\u00a0"+c.constant)
		}
	}
	return t.Locale.Join(", ", list...)
}

// HasDiagnoses reports whether any row has a diagnosis.
func (t *ResultsTable) HasDiagnoses() bool {
	return slices.ContainsFunc(t.rows, func(r row) bool { return len(r.diagnoses) > 0 })
}

// breakAfterUnderscores escapes a name, and lets the browser wrap it after each underscore.
func breakAfterUnderscores(name string) template.HTML {
	return template.HTML(strings.ReplaceAll(template.HTMLEscapeString(name), "_", "_<wbr>"))
}
