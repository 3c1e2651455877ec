package tryit

import (
	"slices"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/tex"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/report/table"
)

// findings are the report's scores for the try and the one before, and its diagnoses.
func (s *Subject) findings(t, before *try, replaying bool) (string, error) {
	v := s.Voice.Renaming(nil, tex.Plain)
	type score struct{ Name, Now, Before string }
	f := struct {
		Voice     words.Voice
		Scores    []score
		Before    bool
		Replaying bool
		Differs   string
		Bulletins []table.Bulletin
		Guesses   []string
	}{Voice: v, Before: before != nil, Replaying: replaying, Bulletins: t.Bulletins(), Guesses: s.guesses(v, t)}
	write := func(t *try, m *run.Metric) string { return t.Outcomes.Writer(v, m, 4)(t.Outcomes.Spread(m).Median) }
	metrics := t.Summary(v).Metrics
	if len(metrics) == 0 && before != nil { // it diverged
		metrics = before.Summary(v).Metrics
	}
	for _, m := range metrics {
		f.Scores = append(f.Scores, score{Name: m.Name, Now: write(t, m)})
		if before != nil {
			f.Scores[len(f.Scores)-1].Before = write(before, m)
		}
	}
	if before != nil {
		f.Differs = table.Assignments(v, before.run(), differences(t.run(), before.run()))
	}
	return render("findings", f)
}

// guesses says how the try read its file, where the page does not say so already.
func (s *Subject) guesses(v words.Voice, t *try) (sentences []string) {
	for _, a := range t.Accounts {
		sentences = append(sentences, words.All(v, a.Sentences)...)
	}
	for _, a := range s.Accounts {
		sentences = slices.DeleteFunc(sentences, func(sentence string) bool { return slices.Contains(words.All(v, a.Sentences), sentence) })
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
