package table

import (
	"encoding/csv"
	"io"
	"iter"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/run"
)

// WriteCSV writes a header and rows. A text that a spreadsheet would run as a
// formula gets an apostrophe in front; numbers keep their sign and every digit.
func WriteCSV(w io.Writer, header []string, rows iter.Seq[[]run.Value]) error {
	out := csv.NewWriter(w)
	if err := out.Write(header); err != nil {
		return err
	}
	cells, previous := make([]string, len(header)), make([]run.Value, len(header))
	for row := range rows {
		for i, v := range row {
			if v == previous[i] { // most settings are the same all the way down
				continue
			}
			previous[i], cells[i] = v, v.String()
			if v.Kind == run.Text {
				cells[i] = diag.Inert(v.Text)
			}
		}
		if err := out.Write(cells); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

// Metrics lists the metrics of the experiment, with the gradient errors of its checked networks.
func (e *Experiment) Metrics() []*run.Metric {
	var checked []*run.Measures
	for _, o := range e.Outcomes {
		if o.GradientCheck {
			checked = append(checked, o.Measures)
		}
	}
	return run.MetricsOf(checked...)
}

// WriteRuns writes a row for each run.
func (e *Experiment) WriteRuns(w io.Writer) error {
	header, metrics := append([]string{"id", "case"}, run.SettingNames()...), e.Metrics()
	for _, m := range metrics {
		header = append(header, m.Name)
	}
	return WriteCSV(w, header, func(yield func([]run.Value) bool) {
		var row []run.Value
		for _, o := range e.Outcomes {
			row = append(row[:0], run.TextValue(o.ID.String()), run.TextValue(o.Case))
			for _, s := range run.AllSettings {
				row = append(row, s.Get(&o.Settings))
			}
			for _, m := range metrics {
				row = append(row, m.Of(o.Measures))
			}
			if !yield(row) {
				return
			}
		}
	})
}

// WriteSummary writes a row for each configuration, with the median, least and
// greatest of each metric that any run has.
func (e *Experiment) WriteSummary(w io.Writer) error {
	keys := e.TableKeys()
	header := append(KeyNames(keys), CountNames...)
	var metrics []*run.Metric
	for _, m := range e.Metrics() {
		if e.Outcomes.Have(m) {
			header, metrics = append(header, m.Name+"_median", m.Name+"_min", m.Name+"_max"), append(metrics, m)
		}
	}
	return WriteCSV(w, header, func(yield func([]run.Value) bool) {
		var row []run.Value
		for _, repeats := range e.Configurations {
			row = append(AppendKeys(row[:0], repeats[0].Run, keys), repeats.Counts()...)
			for _, m := range metrics {
				s := repeats.Spread(m)
				row = append(row, m.Unit.Value(s.Median), m.Unit.Value(s.Min), m.Unit.Value(s.Max))
			}
			if !yield(row) {
				return
			}
		}
	})
}

// CountNames names what [Outcomes.Counts] returns.
var CountNames = []string{"repeats", "diverged", "unstable"}

// Counts says how many runs there are, and how many went wrong.
func (o Outcomes) Counts() []run.Value {
	return []run.Value{run.WholeValue(len(o)), run.WholeValue(o.Diverged()), run.WholeValue(o.Unstable())}
}

// KeyNames names the columns that [AppendKeys] fills.
func KeyNames(keys []run.Key) (names []string) {
	for _, k := range keys {
		names = append(names, k.Name())
	}
	return names
}

// AppendKeys appends a run's values of the keys to a row.
func AppendKeys(row []run.Value, r *run.Run, keys []run.Key) []run.Value {
	for _, k := range keys {
		row = append(row, k.Of(r))
	}
	return row
}
