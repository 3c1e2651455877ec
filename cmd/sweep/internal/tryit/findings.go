package tryit

import (
	"slices"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/tex"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/report/diagnose"
	"github.com/sweep/sweep/report/display"
	"github.com/sweep/sweep/report/table"
)

// findings are the report's scores for the try and the one before, and its diagnoses.
func (s *Subject) findings(t, before *try, replaying bool) (string, error) {
	locale := s.Locale.WithNames(nil, tex.Plain)
	type score struct{ Name, Now, Before string }
	f := struct {
		Locale    words.Locale
		Scores    []score
		Before    bool
		Replaying bool
		Differs   string
		Bulletins []diagnose.SymptomSummary
		Guesses   []string
	}{Locale: locale, Before: before != nil, Replaying: replaying, Bulletins: t.diagnoses.Summaries(), Guesses: s.guesses(locale, t)}
	write := func(t *try, m *run.Metric) string {
		return t.Outcomes.Formatter(locale, m, 4)(t.Outcomes.MedianRange(m).Median)
	}
	metrics := table.NewSummary(t.Experiment, locale).Metrics
	if len(metrics) == 0 && before != nil { // it diverged
		metrics = table.NewSummary(before.Experiment, locale).Metrics
	}
	for _, m := range metrics {
		f.Scores = append(f.Scores, score{Name: m.Name, Now: write(t, m)})
		if before != nil {
			f.Scores[len(f.Scores)-1].Before = write(before, m)
		}
	}
	if before != nil {
		f.Differs = display.Assignments(locale, before.run(), differences(t.run(), before.run()))
	}
	return render("findings", f)
}

// guesses says how the try read its file, where the page does not say so already.
func (s *Subject) guesses(locale words.Locale, t *try) (sentences []string) {
	for _, a := range t.LoadReports {
		sentences = append(sentences, words.All(locale, a.Sentences)...)
	}
	for _, a := range s.LoadReports {
		sentences = slices.DeleteFunc(sentences, func(sentence string) bool { return slices.Contains(words.All(locale, a.Sentences), sentence) })
	}
	return sentences
}

// differences lists the settings that were set otherwise, without the defaults that followed them.
func differences(now, before *run.Run) (keys []run.Key) {
	for _, setting := range run.AllSettings {
		old := setting.Get(&before.Settings)
		if old.Kind != run.Empty && old != setting.Get(&now.Settings) && (now.IsSet(setting.Name) || before.IsSet(setting.Name)) {
			keys = append(keys, run.Key{Setting: setting})
		}
	}
	return keys
}
