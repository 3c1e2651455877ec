// Package table writes an experiment's tables: for the terminal, and as CSV, Markdown and LaTeX.
package table

import (
	"math"
	"slices"
	"strings"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/tex"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/display"
	"github.com/sweep/sweep/report/experiment"
)

// A Summary is the table of results that people read: a row for each configuration. Its columns are
// the keys, the counts of repeats and the main metrics, in that order.
type Summary struct {
	Columns []Column
	Rows    []experiment.Outcomes
	Metrics []*run.Metric // those of the metric columns

	experiment  *experiment.Experiment
	hasRepeats  bool
	locale      words.Locale
	plainLocale words.Locale // writes the mathematics in renamed names as plain text
}

// A ColumnKind says what a [Column] holds.
type ColumnKind int

// The kinds of column.
const (
	KeyColumn    ColumnKind = iota // the case, or a swept setting
	CountColumn                    // how many repeats there are, diverged or were unstable
	MetricColumn                   // a statistic of a metric over the repeats
)

// A Column describes one column of a [Summary].
type Column struct {
	Kind  ColumnKind
	Name  string // as a manifest spells it
	Title Cell   // the name, renamed or translated

	Metric *run.Metric // of a MetricColumn
	// Statistic is the translated word "mean" for the metric that chooses the winner, and "median" for other metrics.
	// It is "" in a table without repeats.
	Statistic string

	key   run.Key                       // of a KeyColumn
	count func(experiment.Outcomes) int // of a CountColumn
}

// A Cell is one entry of a [Summary], ready to show.
type Cell struct {
	Text    string
	Range   string  // "least to greatest" over the repeats, or "" if they agree
	Number  float64 // to sort by; NaN if there is none
	Renamed string  // if Text comes from the manifest's `rename`: that text as typed, with its mathematics
}

// countColumns defines the columns that count a configuration's repeats.
var countColumns = []struct {
	name  words.English
	count func(experiment.Outcomes) int
}{
	{name: "repeats", count: func(repeats experiment.Outcomes) int { return len(repeats) }},
	{name: "diverged", count: experiment.Outcomes.CountDiverged},
	{name: "unstable", count: experiment.Outcomes.CountUnstable},
}

// NewSummary returns the table of an experiment that has at least one finished run.
func NewSummary(e *experiment.Experiment, locale words.Locale) *Summary {
	s := &Summary{
		Rows:        e.Configurations,
		Metrics:     lists.Filter(mainMetrics(e), e.HasMetric),
		experiment:  e,
		hasRepeats:  len(e.Outcomes) > len(e.Configurations),
		locale:      locale,
		plainLocale: locale.WithNames(nil, tex.Plain),
	}
	for _, k := range e.TableKeys() {
		s.addColumn(Column{Kind: KeyColumn, Name: k.Name(), key: k}, s.keyTitle(k))
	}
	for _, c := range countColumns {
		s.addColumn(Column{Kind: CountColumn, Name: string(c.name), count: c.count}, locale.Say(c.name))
	}
	for _, m := range s.Metrics {
		s.addColumn(Column{Kind: MetricColumn, Name: m.Name, Metric: m, Statistic: s.statisticName(m)}, s.MetricTitle(m))
	}
	return s
}

// addColumn appends a column, with that title unless the manifest renames it.
func (s *Summary) addColumn(c Column, title string) {
	c.Title = Cell{Text: s.plainLocale.DisplayNameOr(c.Name, title), Renamed: s.locale.Names[c.Name]}
	s.Columns = append(s.Columns, c)
}

// keyTitle heads a key's column: in English with its name, which reads as words, and in Chinese as figures do.
func (s *Summary) keyTitle(k run.Key) string {
	if s.locale.IsChinese() {
		return display.KeyTitle(s.plainLocale, k)
	}
	return k.Name()
}

// MetricTitle heads a metric's column: in English with its name, and in Chinese as figures do.
func (s *Summary) MetricTitle(m *run.Metric) string {
	if s.locale.IsChinese() {
		return m.DisplayName(s.plainLocale)
	}
	return s.plainLocale.DisplayName(m.Name)
}

func (s *Summary) statisticName(m *run.Metric) string {
	switch {
	case !s.hasRepeats:
		return ""
	case m == s.experiment.Select:
		return s.locale.Say("mean")
	}
	return s.locale.Say("median")
}

// mainMetrics lists the metrics that a summary shows, if any run has them. With `select` it leaves out
// the test set, since a table invites choosing by it, and the steps to a target that nobody set.
func mainMetrics(e *experiment.Experiment) []*run.Metric {
	first := e.Outcomes[0]
	imbalanced := e.HasImbalancedClasses()
	metrics := lists.Filter(run.Metrics, func(m *run.Metric) bool {
		onTestSet := m.HasSplit && m.Split == dataset.Test
		unsetTarget := m == run.StepsToTarget && !first.Given(run.TargetAccSetting)
		switch {
		case m == e.Select:
			return true
		case e.Select != nil && (onTestSet || unsetTarget):
			return false
		}
		return m.Headline || imbalanced && m.HeadlineIfImbalanced && m.Split == first.EvaluationSplit()
	})
	if e.Select != nil && !slices.Contains(metrics, e.Select) { // a formula
		metrics = append(metrics, e.Select)
	}
	return metrics
}

// Note says which statistics the table holds, and which class its scores describe.
func (s *Summary) Note() string {
	return strings.TrimSpace(s.statisticsNote() + " " + s.classNote())
}

// classNote names the positive class if the table or a claim has one of its scores, and is otherwise "".
func (s *Summary) classNote() string {
	claimed := lists.Map(s.experiment.Claims, func(c manifest.Claim) *run.Metric { return c.Metric })
	if !slices.ContainsFunc(append(claimed, s.Metrics...), (*run.Metric).DescribesPositive) {
		return ""
	}
	return s.experiment.PositiveClassNote(s.plainLocale)
}

func (s *Summary) statisticsNote() string {
	criterion := s.experiment.Select
	if criterion == nil || !s.hasRepeats {
		return s.locale.Say("Each metric is the median, with the least and greatest, of the repeats that did not diverge.")
	}
	return s.locale.Say("%s is the mean of all the repeats, so it is missing if one diverged. "+
		"Each other metric is the median of those that did not. Ranges go from the least to the greatest.",
		s.MetricTitle(criterion))
}

// Number returns the number that a row's cell in a column stands for, or NaN if it has none.
func (s *Summary) Number(repeats experiment.Outcomes, c Column) float64 {
	switch {
	case c.Kind == KeyColumn:
		return c.key.Of(repeats[0].Run).Number()
	case c.Kind == CountColumn:
		return float64(c.count(repeats))
	case c.Metric == s.experiment.Select:
		return repeats.Mean(c.Metric)
	}
	return repeats.MedianRange(c.Metric).Median
}

// Cells returns a row's cell in each column.
func (s *Summary) Cells(repeats experiment.Outcomes) []Cell {
	cells := make([]Cell, len(s.Columns))
	for i, c := range s.Columns {
		cells[i] = s.cell(repeats, c)
	}
	return cells
}

func (s *Summary) cell(repeats experiment.Outcomes, c Column) Cell {
	cell := Cell{Number: s.Number(repeats, c)}
	switch c.Kind {
	case KeyColumn:
		r := repeats[0].Run
		cell.Text = humanize.Printable(display.SettingValue(s.plainLocale, r, c.key))
		if v := c.key.Of(r); v.Kind == run.Text {
			cell.Renamed = s.locale.Names[v.Text]
		}
	case CountColumn:
		cell.Text = humanize.Int(int(cell.Number))
	case MetricColumn:
		format := repeats.Formatter(s.plainLocale, c.Metric, display.DefaultDigits)
		cell.Text = format(cell.Number)
		if len(repeats) == 1 {
			break
		}
		spread := repeats.MedianRange(c.Metric)
		if spread.Min < spread.Max && format(spread.Min) != format(spread.Max) {
			cell.Range = s.locale.Say("%s to %s", format(spread.Min), format(spread.Max))
		}
	}
	return cell
}

// isAllZero reports whether a column counts something that no run did.
func (s *Summary) isAllZero(c Column) bool {
	return c.Kind == CountColumn && c.count(s.experiment.Outcomes) == 0
}

// isWinner reports whether a row was chosen over the others.
func (s *Summary) isWinner(repeats experiment.Outcomes) bool {
	selection := s.experiment.Selection
	return selection.IsChoice() && selection.Won(repeats)
}

// isWinningScore reports whether a cell holds the number that chose the winner.
func (s *Summary) isWinningScore(repeats experiment.Outcomes, c Column) bool {
	return c.Kind == MetricColumn && c.Metric == s.experiment.Select && s.isWinner(repeats)
}

// excerpt returns n rows, of more than n, and a sentence that says which they are.
// With `select` they are the best, in order of rank; otherwise they are the first.
func (s *Summary) excerpt(n int) (rows []experiment.Outcomes, note string) {
	total := humanize.Int(len(s.Rows))
	criterion := s.experiment.Select
	if criterion == nil {
		return s.Rows[:n], s.locale.Say("The first %d of %s rows; summary.csv has them all.", n, total)
	}
	unranked := lists.Filter(s.Rows, func(repeats experiment.Outcomes) bool { return math.IsNaN(repeats.Mean(criterion)) })
	rows = append(experiment.Rank(s.Rows, criterion), unranked...)
	name := s.MetricTitle(criterion)
	return rows[:n], s.locale.Say("The best %d of %s rows by mean %s; summary.csv has them all.", n, total, name)
}
