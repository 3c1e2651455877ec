package experiment

import (
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/display"
)

// TableKeys lists the keys that name a configuration in a table: the case and the swept settings,
// without those that only make repeats.
func (e *Experiment) TableKeys() []run.Key {
	return lists.Filter(e.Keys, func(k run.Key) bool { return !k.MakesRepeats() })
}

// KeyNames returns the name of each key: the CSV headers of [AppendKeys].
func KeyNames(keys []run.Key) []string { return lists.Map(keys, run.Key.Name) }

// AppendKeys appends a run's values of the keys to a CSV row.
func AppendKeys(row []run.Value, r *run.Run, keys []run.Key) []run.Value {
	for _, k := range keys {
		row = append(row, k.Of(r))
	}
	return row
}

// ConfigurationName names a run's configuration by the settings that vary, as in "hidden=4 l2=0.1".
// It is nil if no setting varies.
func (e *Experiment) ConfigurationName(r *run.Run) words.Phrase {
	if len(e.Varying) == 0 {
		return nil
	}
	return func(locale words.Locale) string { return display.Assignments(locale, r, e.Varying) }
}
