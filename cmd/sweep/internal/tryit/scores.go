package tryit

import (
	"html/template"
	"slices"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/tex"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/display"
	"github.com/sweep/sweep/report/page"
	"github.com/sweep/sweep/report/table"
)

// scoresView is what the template below the pictures shows.
type scoresView struct {
	Locale           words.Locale
	Scores           []score
	Replaying        bool // the pictures are of an earlier step than the scores
	HasPrevious      bool
	PreviousSettings string // those in which the previous try differs
	Diagnoses        []template.HTML
	FileNotes        []string
}

// A score is one metric's formatted value for this try and the previous one.
type score struct{ Name, Current, Previous string }

// scoresHTML renders a try's scores, as in the report's table, and its diagnoses. previous may be nil.
func (p *Panel) scoresHTML(current, previous *try, replaying bool) ([]byte, error) {
	locale := p.Locale.WithNames(nil, tex.Plain)
	view := scoresView{
		Locale:      locale,
		Replaying:   replaying,
		HasPrevious: previous != nil,
		FileNotes:   p.newFileNotes(locale, current),
	}
	metrics := table.NewSummary(current.Experiment, locale).Metrics
	if len(metrics) == 0 && previous != nil { // the current try diverged
		metrics = table.NewSummary(previous.Experiment, locale).Metrics
	}
	for _, m := range metrics {
		s := score{Name: locale.DisplayName(m.Name), Current: current.formatMetric(locale, m)}
		if previous != nil {
			s.Previous = previous.formatMetric(locale, m)
		}
		view.Scores = append(view.Scores, s)
	}
	if previous != nil {
		view.PreviousSettings = display.Assignments(locale, previous.run(), changedKeys(current.run(), previous.run()))
	}
	for _, s := range current.diagnoses.Summaries() {
		evidence := locale.Say(": %s", s.Evidence)
		view.Diagnoses = append(view.Diagnoses, page.DiagnosisHTML(locale.Say(s.Name), evidence, s.Advice.In(locale)))
	}
	return panelTemplates.Render("scores.html", view)
}

func (t *try) formatMetric(locale words.Locale, m *run.Metric) string {
	const digits = 4
	return t.Outcomes.Formatter(locale, m, digits)(t.Outcomes[0].Get(m))
}

// newFileNotes returns the sentences about how a try read its data file, less those that the page has already.
func (p *Panel) newFileNotes(locale words.Locale, t *try) []string {
	var ofPage, ofTry []string
	for _, report := range p.LoadReports {
		ofPage = append(ofPage, words.Texts(locale, report.Sentences)...)
	}
	for _, report := range t.LoadReports {
		ofTry = append(ofTry, words.Texts(locale, report.Sentences)...)
	}
	return lists.Filter(ofTry, func(sentence string) bool { return !slices.Contains(ofPage, sentence) })
}

// changedKeys lists the settings in which two runs differ, without defaults that merely followed another change.
func changedKeys(current, previous *run.Run) []run.Key {
	var keys []run.Key
	for _, setting := range run.AllSettings {
		old := setting.Get(&previous.Settings)
		given := current.Given(setting) || previous.Given(setting)
		if given && old.Kind != run.Empty && old != setting.Get(&current.Settings) {
			keys = append(keys, setting.Key())
		}
	}
	return keys
}
