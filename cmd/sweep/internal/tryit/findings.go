package tryit

import (
	"slices"

	"sweep/core/run"
	"sweep/report/table"
)

// findings are the report's scores for the try and the one before, and its diagnoses.
func (s *Subject) findings(t, before *try, replaying bool) (string, error) {
	type score struct{ Name, Now, Before string }
	f := struct {
		*Subject
		Scores    []score
		Before    bool
		Replaying bool
		Differs   string
		Bulletins []table.Bulletin
		Guesses   []string
	}{Subject: s, Before: before != nil, Replaying: replaying, Bulletins: t.Bulletins(), Guesses: s.guesses(t)}
	write := func(t *try, m *run.Metric) string { return t.Outcomes.Writer(m, 4)(t.Outcomes.Spread(m).Median) }
	metrics := t.Summary().Metrics
	if len(metrics) == 0 && before != nil { // it diverged
		metrics = before.Summary().Metrics
	}
	for _, m := range metrics {
		f.Scores = append(f.Scores, score{Name: m.Name, Now: write(t, m)})
		if before != nil {
			f.Scores[len(f.Scores)-1].Before = write(before, m)
		}
	}
	if before != nil {
		f.Differs = table.Assignments(before.run(), differences(t.run(), before.run()))
	}
	return render("findings", f)
}

// guesses says how the try read its file, where the page does not say so already.
func (s *Subject) guesses(t *try) (sentences []string) {
	for _, a := range t.Accounts {
		sentences = append(sentences, a.Sentences...)
	}
	for _, a := range s.Accounts {
		sentences = slices.DeleteFunc(sentences, func(sentence string) bool { return slices.Contains(a.Sentences, sentence) })
	}
	return sentences
}

// differences lists the settings that were set otherwise, without the defaults that followed them.
func differences(now, before *run.Run) (keys []run.Key) {
	for _, setting := range run.AllSettings {
		old := setting.Get(&before.Settings)
		if old.Kind != run.Empty && old != setting.Get(&now.Settings) && (now.Given(setting.Name) || before.Given(setting.Name)) {
			keys = append(keys, run.Key{Setting: setting})
		}
	}
	return keys
}
