package table

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"

	"sweep/core/dataset"
	"sweep/core/diag"
	"sweep/core/run"
)

// A Summary is the table that people read: a row for each configuration.
type Summary struct {
	Header  []string
	Keys    int // how many columns name the configuration
	Rows    []Outcomes
	keys    []run.Key
	Metrics []*run.Metric // the last columns
	chooser *run.Metric   // of the winner, if there is one
}

// A Cell is a value, and its range over the repeats if it has one.
type Cell struct {
	Text, Range string
	Number      float64 // to sort by; NaN for text
}

func (c Cell) String() string {
	if c.Range == "" {
		return c.Text
	}
	return c.Text + " (" + c.Range + ")"
}

// Have reports whether any run has a number for the metric.
func (o Outcomes) Have(m *run.Metric) bool {
	return slices.ContainsFunc(o, func(x Outcome) bool { return m.Of(x.Measures).IsNumber() })
}

// TableKeys lists the case and the axes, except those that make repeats.
func (e *Experiment) TableKeys() []run.Key {
	return slices.DeleteFunc(slices.Clone(e.Keys), run.Key.Repeats)
}

// Summary returns the table of the main metrics.
func (e *Experiment) Summary() *Summary {
	s := &Summary{Rows: e.Configurations, keys: e.TableKeys(), chooser: e.Select}
	s.Keys, s.Header = len(s.keys), append(KeyNames(s.keys), CountNames...)
	for _, m := range e.headlines() {
		if e.Outcomes.Have(m) {
			s.Header, s.Metrics = append(s.Header, m.Name), append(s.Metrics, m)
		}
	}
	return s
}

// headlines are the metrics of the table. Where there is a choice to make it leaves out the
// test set, since a table invites choosing by it, and a target that nobody set.
func (e *Experiment) headlines() (metrics []*run.Metric) {
	first, unequal := e.Outcomes[0], e.unequalClasses()
	for _, m := range run.Metrics {
		wanted := m.Headline || unequal && m.OfRareClasses && m.Split == first.HeldOut()
		distracts := m.OfSplit && m.Split == dataset.Test || m.Name == "steps_to_target" && !first.Given("target_acc")
		if m == e.Select || wanted && (e.Select == nil || !distracts) {
			metrics = append(metrics, m)
		}
	}
	if e.Select != nil && !slices.Contains(metrics, e.Select) {
		metrics = append(metrics, e.Select)
	}
	return metrics
}

// Cells returns one row.
func (s *Summary) Cells(repeats Outcomes) []Cell {
	cells := make([]Cell, 0, len(s.Header))
	for _, k := range s.keys {
		v := k.Of(repeats[0].Run)
		cells = append(cells, Cell{Text: diag.Printable(shortValue(v)), Number: v.Number()})
	}
	for _, n := range repeats.Counts() {
		cells = append(cells, Cell{Text: diag.Grouped(int(n.Int)), Number: n.Number()})
	}
	for _, m := range s.Metrics {
		spread, write := repeats.Spread(m), repeats.Writer(m, 4)
		cell := Cell{Text: write(spread.Median), Number: spread.Median}
		if low, high := write(spread.Min), write(spread.Max); low != high {
			cell.Range = low + " to " + high
		}
		cells = append(cells, cell)
	}
	return cells
}

// texts returns one row as escaped text.
func (s *Summary) texts(repeats Outcomes, escape func(string) string) []string {
	texts := make([]string, len(s.Header))
	for i, cell := range s.Cells(repeats) {
		texts[i] = escape(cell.String())
	}
	return texts
}

// Text lays out up to limit rows for a terminal, with medians only.
func (s *Summary) Text(limit int) string {
	lines := [][]string{s.Header}
	for _, repeats := range s.Rows[:min(limit, len(s.Rows))] {
		var line []string
		for _, cell := range s.Cells(repeats) {
			line = append(line, diag.Shorten(cell.Text, 40))
		}
		lines = append(lines, line)
	}
	widths := make([]int, len(s.Header))
	for _, line := range lines {
		for i, text := range line {
			widths[i] = max(widths[i], runewidth.StringWidth(text))
		}
	}
	var out strings.Builder
	for _, line := range lines {
		for i, text := range line {
			fill := runewidth.FillLeft
			if i < s.Keys {
				fill = runewidth.FillRight
			}
			out.WriteString("  " + fill(text, widths[i]))
		}
		out.WriteByte('\n')
	}
	if len(s.Rows) > limit {
		fmt.Fprintf(&out, "  … and %s more\n", diag.Grouped(len(s.Rows)-limit))
	}
	return out.String()
}

// EscapeMarkdown makes text stand for itself, in a table cell too.
func EscapeMarkdown(text string) string { return markdownEscaper.Replace(text) }

var markdownEscaper = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", `*`, `\*`, `_`, `\_`, `[`, `\[`, `]`, `\]`, `|`, `\|`, `~`, `\~`, `$`, `\$`, `!`, `\!`, `:`, `\:`,
	`&`, `&amp;`, `<`, `&lt;`, `>`, `&gt;`)

// WriteMarkdown writes the table as GitHub's Markdown.
func (s *Summary) WriteMarkdown(w io.Writer) error {
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, "| %s |\n", strings.Join(s.Header, " | "))
	fmt.Fprintf(out, "|%s%s\n", strings.Repeat(":--|", s.Keys), strings.Repeat("--:|", len(s.Header)-s.Keys))
	for _, repeats := range s.Rows {
		fmt.Fprintf(out, "| %s |\n", strings.Join(s.texts(repeats, EscapeMarkdown), " | "))
	}
	fmt.Fprintf(out, "\n%s\n", SummaryNote)
	return out.Flush()
}

// SummaryNote says what the table's numbers are.
const SummaryNote = "Each metric is the median, with the least and greatest, of the repeats that did not diverge."
