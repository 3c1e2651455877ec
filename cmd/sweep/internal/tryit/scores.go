package tryit

import (
	"fmt"
	"html"
	"slices"
	"strings"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/tex"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/internal/templates"
	"github.com/sweep/sweep/report/display"
	"github.com/sweep/sweep/report/table"
)

// scoresHTML writes what is below the pictures: a try's scores, its diagnoses and any notes. previous may be nil.
// It uses no template, since executing one makes the linker keep every method, and the engine a megabyte larger.
func (p *Panel) scoresHTML(current, previous *try, replaying bool) string {
	locale := p.Locale.WithNames(nil, tex.Plain)
	var out strings.Builder
	out.WriteString(scoresTable(locale, current, previous, replaying))
	out.WriteString(`<ul class="diagnoses">`)
	for _, s := range current.diagnoses.Summaries() {
		fmt.Fprintf(&out, "<li><b>%s</b>%s <i>%s</i></li>", templates.Code(locale.Say(s.Name)),
			templates.Code(locale.Say(": %s", s.Evidence)), templates.Code(s.Advice.In(locale)))
	}
	out.WriteString("</ul>")
	if note := penaltyNote(locale, current); note != "" {
		fmt.Fprintf(&out, `<p class="try-note">%s</p>`, html.EscapeString(note))
	}
	if notes := p.newFileNotes(locale, current); len(notes) > 0 {
		fmt.Fprintf(&out, `<p class="load-report">%s</p>`, templates.Code(strings.Join(notes, " ")))
	}
	return out.String()
}

// scoresTable writes the metrics of the report's table, in a row for each try. Without any it is "".
func scoresTable(locale words.Locale, current, previous *try, replaying bool) string {
	metrics := table.NewSummary(current.Experiment, locale).Metrics
	if len(metrics) == 0 && previous != nil { // the current try diverged
		metrics = table.NewSummary(previous.Experiment, locale).Metrics
	}
	if len(metrics) == 0 {
		return ""
	}
	var out strings.Builder
	out.WriteString("<div><table><tr><td></td>")
	for _, m := range metrics {
		fmt.Fprintf(&out, `<th scope="col">%s</th>`, html.EscapeString(locale.DisplayName(m.Name)))
	}
	out.WriteString("</tr>")
	writeRow := func(t *try, class, heading, detail string) {
		fmt.Fprintf(&out, `<tr class="%s"><th scope="row">%s <small>%s</small></th>`,
			class, html.EscapeString(heading), html.EscapeString(detail))
		for _, m := range metrics {
			allDigits := m.Unit.Value(t.Outcomes[0].Get(m)).String()
			fmt.Fprintf(&out, `<td title="%s">%s</td>`,
				html.EscapeString(allDigits), html.EscapeString(t.formatMetric(locale, m)))
		}
		out.WriteString("</tr>")
	}
	heading := locale.Say("This try")
	if replaying { // the pictures are of an earlier step than the scores
		heading = locale.Say("This try, at its end")
	}
	writeRow(current, "try-current", heading, "")
	if previous != nil {
		differences := display.Assignments(locale, previous.run(), changedKeys(current.run(), previous.run()))
		writeRow(previous, "try-previous", locale.Say("Previous try"), differences)
	}
	out.WriteString("</table></div>")
	return out.String()
}

// formatMetric writes the try's value of a metric.
func (t *try) formatMetric(locale words.Locale, m *run.Metric) string {
	const digits = 4
	return t.Outcomes.Formatter(locale, m, digits)(t.Outcomes[0].Get(m))
}

// penaltyNote explains why the cost in the table is above the curve of the training set. Without a penalty it is "".
func penaltyNote(locale words.Locale, t *try) string {
	r := t.run()
	if r.L1 == 0 && r.L2 == 0 || !r.HasData() || t.result.Diverged() {
		return ""
	}
	without := t.formatMetric(locale, run.MeanLoss.On(dataset.Train))
	return locale.Say("The table's cost includes the penalty. Without it, the cost on the training set is %s.", without)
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
