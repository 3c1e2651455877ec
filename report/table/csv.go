package table

import (
	"encoding/csv"
	"io"
	"iter"
	"strings"
	"unicode"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/report/experiment"
)

// WriteCSV writes a header and rows. A text that a spreadsheet would run as a
// formula gets an apostrophe in front; numbers keep their sign and every digit.
func WriteCSV(w io.Writer, header []string, rows iter.Seq[[]run.Value]) error {
	if err := csv.NewWriter(w).WriteAll([][]string{header}); err != nil {
		return err
	}
	var line []byte
	cells, previous := make([][]byte, len(header)), make([]run.Value, len(header))
	for row := range rows {
		line = line[:0]
		for i := range row {
			switch v := &row[i]; {
			case *v == previous[i]: // most settings are the same all the way down
			case i > 0 && *v == row[i-1]: // as are the median, least and greatest of one run
				previous[i], cells[i] = *v, append(cells[i][:0], cells[i-1]...)
			default:
				previous[i], cells[i] = *v, appendCSV(cells[i][:0], *v)
			}
			line = append(append(line, cells[i]...), ',')
		}
		line[len(line)-1] = '\n'
		if _, err := w.Write(line); err != nil {
			return err
		}
	}
	return nil
}

// appendCSV quotes as encoding/csv does, which would look through every digit of every number.
func appendCSV(out []byte, v run.Value) []byte {
	if v.IsNumber() || v.Kind == run.Empty {
		return v.Append(out)
	}
	text := v.String()
	if v.Kind == run.Text {
		text = diag.Inert(text)
	}
	if strings.ContainsAny(text, ",\"\r\n") || strings.TrimLeftFunc(text, unicode.IsSpace) != text || text == `\.` {
		text = `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return append(out, text...)
}

// WriteRuns writes a row for each run.
func WriteRuns(w io.Writer, e *experiment.Experiment) error {
	header, metrics := append([]string{"id", "case"}, run.SettingNames()...), e.Metrics()
	for _, m := range metrics {
		header = append(header, m.Name)
	}
	return WriteCSV(w, header, func(yield func([]run.Value) bool) {
		row := make([]run.Value, len(header))
		settings, measures := row[2:], row[2+len(run.AllSettings):]
		var filled []int // of the metrics, most of which are empty all the way down
		for i, m := range metrics {
			if m.Unit == run.Word || e.Has(m) {
				filled = append(filled, i)
			}
		}
		for _, o := range e.Outcomes {
			row[0], row[1] = run.TextValue(o.ID.String()), run.TextValue(o.Case)
			for i, s := range run.AllSettings {
				settings[i] = s.Get(&o.Settings)
			}
			for _, i := range filled {
				measures[i] = metrics[i].Of(o.MetricValues)
			}
			if !yield(row) {
				return
			}
		}
	})
}

// WriteSummary writes a row for each configuration, with the median, least and
// greatest of each metric that any run has.
func WriteSummary(w io.Writer, e *experiment.Experiment) error {
	keys := e.TableKeys()
	header := append(experiment.KeyNames(keys), experiment.CountNames...)
	var metrics []*run.Metric
	for _, m := range e.Metrics() {
		if e.Has(m) {
			header, metrics = append(header, m.Name+"_median", m.Name+"_min", m.Name+"_max"), append(metrics, m)
		}
	}
	return WriteCSV(w, header, func(yield func([]run.Value) bool) {
		var row []run.Value
		for _, repeats := range e.Configurations {
			row = append(experiment.AppendKeys(row[:0], repeats[0].Run, keys), repeats.Counts()...)
			for _, m := range metrics {
				s := repeats.MedianRange(m)
				row = append(row, m.Unit.Value(s.Median), m.Unit.Value(s.Min), m.Unit.Value(s.Max))
			}
			if !yield(row) {
				return
			}
		}
	})
}

// WriteClaims writes a row for each claim.
func WriteClaims(w io.Writer, verdicts []experiment.Verdict) error {
	return WriteCSV(w, []string{"claim", "holds", "measured", "failed_runs", "test", "fails_for"}, func(yield func([]run.Value) bool) {
		for _, v := range verdicts {
			if !yield([]run.Value{run.TextValue(v.Claim), run.BoolValue(v.Holds), run.TextValue(v.Measured), run.IntValue(v.FailedRuns),
				run.TextValue(v.Test), run.TextValue(v.FailingList(words.Locale{}))}) {
				return
			}
		}
	})
}
