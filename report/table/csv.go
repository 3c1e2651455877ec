package table

import (
	"encoding/csv"
	"io"
	"iter"
	"slices"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/internal/spreadsheet"
	"github.com/sweep/sweep/report/experiment"
)

// WriteCSV writes a header and rows of as many cells. A text that a spreadsheet would run as a
// formula gets an apostrophe in front, in the header too; numbers keep their sign and every digit.
func WriteCSV(w io.Writer, header []string, rows iter.Seq[[]run.Value]) error {
	out := csv.NewWriter(w)
	if err := out.Write(lists.Map(header, spreadsheet.EscapeFormula)); err != nil {
		return err
	}
	record := make([]string, len(header))
	above := make([]run.Value, len(header))
	for row := range rows {
		for i := range row {
			v := &row[i]
			switch { // formatting numbers is the slow part, and most cells repeat a neighbour
			case *v == above[i]:
			case i > 0 && *v == row[i-1]:
				record[i] = record[i-1]
			case v.Kind == run.Text:
				record[i] = spreadsheet.EscapeFormula(v.Text)
			default:
				record[i] = v.String()
			}
		}
		copy(above, row)
		if err := out.Write(record); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

// writeCSVRows writes a header, and for each item the row that appendRow appends to an empty one.
func writeCSVRows[T any](w io.Writer, header []string, items []T, appendRow func([]run.Value, T) []run.Value) error {
	return WriteCSV(w, header, func(yield func([]run.Value) bool) {
		row := make([]run.Value, 0, len(header))
		for _, item := range items {
			if !yield(appendRow(row, item)) {
				return
			}
		}
	})
}

// WriteRuns writes runs.csv: a row for each run, with every setting and every metric.
func WriteRuns(w io.Writer, e *experiment.Experiment) error {
	metrics := e.Metrics()
	metricNames := lists.Map(metrics, func(m *run.Metric) string { return m.Name })
	header := slices.Concat([]string{"id", "case"}, run.SettingNames(), metricNames)
	return writeCSVRows(w, header, e.Outcomes, func(row []run.Value, x experiment.Outcome) []run.Value {
		row = append(row, run.TextValue(x.ID.String()), run.TextValue(x.Case))
		for _, setting := range run.AllSettings {
			row = append(row, setting.Get(&x.Settings))
		}
		for _, m := range metrics {
			row = append(row, m.Of(x.MetricValues))
		}
		return row
	})
}

// WriteSummary writes summary.csv: a row for each configuration, with the median, least and greatest of each
// metric that any run has. With `select`, the last column is its mean, which chooses the winner.
func WriteSummary(w io.Writer, e *experiment.Experiment) error {
	keys := e.TableKeys()
	metrics := lists.Filter(e.Metrics(), e.HasMetric)
	header := append(experiment.KeyNames(keys), experiment.CountNames...)
	for _, m := range metrics {
		header = append(header, m.Name+"_median", m.Name+"_min", m.Name+"_max")
	}
	if e.Select != nil {
		header = append(header, e.Select.Name+"_mean")
	}
	return writeCSVRows(w, header, e.Configurations, func(row []run.Value, repeats experiment.Outcomes) []run.Value {
		row = experiment.AppendKeys(row, repeats[0].Run, keys)
		row = append(row, repeats.CountCells()...)
		for _, m := range metrics {
			spread := repeats.MedianRange(m)
			row = append(row, m.Unit.Value(spread.Median), m.Unit.Value(spread.Min), m.Unit.Value(spread.Max))
		}
		if e.Select != nil {
			row = append(row, run.RealValue(repeats.Mean(e.Select)))
		}
		return row
	})
}

// WriteClaims writes claims.csv: a row for each claim.
func WriteClaims(w io.Writer, verdicts []experiment.Verdict) error {
	header := []string{"claim", "holds", "measured", "failed_runs", "test", "fails_for"}
	return writeCSVRows(w, header, verdicts, func(row []run.Value, v experiment.Verdict) []run.Value {
		return append(row,
			run.TextValue(v.Claim),
			run.BoolValue(v.Holds),
			run.TextValue(v.Measured),
			run.IntValue(v.FailedRuns),
			run.TextValue(v.Test),
			run.TextValue(v.FailingList(words.Locale{})))
	})
}
