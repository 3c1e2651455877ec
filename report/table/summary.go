// Package table writes an experiment's tables: for the terminal, and as CSV, Markdown and LaTeX.
package table

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/tex"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/report/display"
	"github.com/sweep/sweep/report/experiment"
)

// A Summary is the table that people read: a row for each configuration.
type Summary struct {
	Header        []string // the columns' real names
	Titles        []Cell   // and what is shown for them
	Keys          int      // how many columns name the configuration
	Rows          []experiment.Outcomes
	keys          []run.Key
	Metrics       []*run.Metric // the last columns
	chooser       *run.Metric   // of the winner, if there is one
	locale, plain words.Locale  // the second writes mathematics with ordinary characters
}

// A Cell is a value, and its range over the repeats if it has one.
type Cell struct {
	Text, Range string
	Number      float64 // to sort by; NaN for text
	Renamed     string  // the manifest's text, with its mathematics, if that is where Text is from
}

// writeName escapes a shown name, and passes on its mathematics if the format can take it.
func writeName(name string, escape func(string) string, takes func(formula string) bool) string {
	var out strings.Builder
	for _, span := range tex.Split(name) {
		switch {
		case span.Formula() == nil:
			out.WriteString(escape(span.Typed))
		case takes(span.Source):
			out.WriteString("$" + span.Source + "$")
		default:
			out.WriteString(escape(tex.Plain(span.Typed)))
		}
	}
	return out.String()
}

// NewSummary returns the table of the main metrics.
func NewSummary(e *experiment.Experiment, locale words.Locale) *Summary {
	s := &Summary{Rows: e.Configurations, keys: e.TableKeys(), chooser: e.Select, locale: locale, plain: locale.WithNames(nil, tex.Plain)}
	s.Keys, s.Header = len(s.keys), append(experiment.KeyNames(s.keys), experiment.CountNames...)
	for _, m := range headlines(e) {
		if e.Has(m) {
			s.Header, s.Metrics = append(s.Header, m.Name), append(s.Metrics, m)
		}
	}
	for i, name := range s.Header {
		title := Cell{Text: s.plain.DisplayName(name), Renamed: locale.Names[name]}
		if count := i - s.Keys; count >= 0 && count < len(countTitles) {
			title.Text = s.plain.DisplayNameOr(name, locale.Say(countTitles[count]))
		}
		s.Titles = append(s.Titles, title)
	}
	return s
}

// countTitles go with [CountNames].
var countTitles = []words.English{"repeats", "diverged", "unstable"}

// headlines are the metrics of the table. Where there is a choice to make it leaves out the
// test set, since a table invites choosing by it, and a target that nobody set.
func headlines(e *experiment.Experiment) (metrics []*run.Metric) {
	first, unequal := e.Outcomes[0], e.UnequalClasses()
	for _, m := range run.Metrics {
		wanted := m.Headline || unequal && m.HeadlineIfImbalanced && m.Split == first.EvaluationSplit()
		distracts := m.HasSplit && m.Split == dataset.Test || m.Name == "steps_to_target" && !first.IsSet("target_acc")
		if m == e.Select || wanted && (e.Select == nil || !distracts) {
			metrics = append(metrics, m)
		}
	}
	if e.Select != nil && !slices.Contains(metrics, e.Select) {
		metrics = append(metrics, e.Select)
	}
	return metrics
}

// AppendNumbers appends the numbers of a row's cells, after those that name it.
func (s *Summary) AppendNumbers(numbers []float64, repeats experiment.Outcomes) []float64 {
	for _, n := range repeats.Counts() {
		numbers = append(numbers, n.Number())
	}
	for _, m := range s.Metrics {
		numbers = append(numbers, repeats.MedianRange(m).Median)
	}
	return numbers
}

// Cells returns one row.
func (s *Summary) Cells(repeats experiment.Outcomes) []Cell {
	return s.appendCells(make([]Cell, 0, len(s.Header)), repeats)
}

func (s *Summary) appendCells(cells []Cell, repeats experiment.Outcomes) []Cell {
	for _, k := range s.keys {
		v := k.Of(repeats[0].Run)
		cell := Cell{Text: diag.Printable(display.Rounded(v).In(s.plain)), Number: v.Number()}
		if v.Kind == run.Text {
			cell.Renamed = s.locale.Names[v.Text]
		}
		cells = append(cells, cell)
	}
	for _, n := range repeats.Counts() {
		cells = append(cells, Cell{Text: diag.Grouped(int(n.Int)), Number: n.Number()})
	}
	for _, m := range s.Metrics {
		spread, bounded := repeats.MedianRange(m), repeats.Bounded(m)
		write := func(x float64) string { return display.FormatBound(s.plain, m.Unit, x, 4, bounded) }
		cell := Cell{Text: write(spread.Median), Number: spread.Median}
		if spread.Min < spread.Max {
			if low, high := write(spread.Min), write(spread.Max); low != high {
				cell.Range = s.locale.Say("%s to %s", low, high)
			}
		}
		cells = append(cells, cell)
	}
	return cells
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

func (s *Summary) writeMarkdownRow(out *bufio.Writer, cells []Cell, escape func(string) string) {
	for _, c := range cells {
		text := escape(c.Text)
		if c.Renamed != "" { // a reader without mathematics takes a formula for Markdown
			text = writeName(c.Renamed, EscapeMarkdown, func(formula string) bool { return !strings.ContainsAny(formula, "|<>&`[*") })
		}
		if c.Range != "" {
			text = s.locale.Say("%s (%s)", text, c.Range)
		}
		out.WriteString("| ")
		out.WriteString(text)
		out.WriteByte(' ')
	}
	out.WriteString("|\n")
}

// WriteMarkdown writes the table as GitHub's Markdown.
func (s *Summary) WriteMarkdown(w io.Writer) error {
	out := bufio.NewWriter(w)
	s.writeMarkdownRow(out, s.Titles, func(name string) string { return name })
	fmt.Fprintf(out, "|%s%s\n", strings.Repeat(":--|", s.Keys), strings.Repeat("--:|", len(s.Header)-s.Keys))
	var cells []Cell
	for _, repeats := range s.Rows {
		cells = s.appendCells(cells[:0], repeats)
		s.writeMarkdownRow(out, cells, EscapeMarkdown)
	}
	fmt.Fprintf(out, "\n%s\n", s.locale.Say(SummaryNote))
	return out.Flush()
}

// SummaryNote says what the table's numbers are.
const SummaryNote words.English = "Each metric is the median, with the least and greatest, of the repeats that did not diverge."
