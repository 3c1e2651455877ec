package diagnose

import (
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/humanize"
)

// A SymptomSummary sums up one symptom over the whole experiment.
type SymptomSummary struct {
	Diagnosis              // of one configuration that shows it
	Where     words.Phrase // which configurations or repeats show it; nil if that goes without saying
}

// A spread counts the configurations and the runs that show a symptom.
type spread struct {
	configurations, runs int
	sparesRepeats        bool // one of those configurations has a repeat without it
}

// Summaries has one entry for each symptom that any configuration shows.
// Those that the winner shows come first; otherwise they are in the order of [Symptoms].
func (r *Report) Summaries() []SymptomSummary {
	first := map[*Symptom]SymptomSummary{}
	spreads := map[*Symptom]spread{}
	for _, repeats := range r.Configurations {
		for _, d := range r.diagnoses[repeats[0].Run] {
			s := spreads[d.Symptom]
			if s.configurations == 0 {
				first[d.Symptom] = SymptomSummary{Diagnosis: d, Where: r.ConfigurationName(repeats[0].Run)}
			}
			s.configurations++
			s.runs += d.Repeats
			s.sparesRepeats = s.sparesRepeats || d.Repeats < d.Examined
			spreads[d.Symptom] = s
		}
	}
	var winners []Diagnosis
	if r.Selection.IsChoice() {
		winners = r.diagnoses[r.Selection.Winner[0].Run]
	}

	var ofWinner, ofOthers []SymptomSummary
	for _, symptom := range Symptoms {
		summary, isShown := first[symptom]
		if !isShown {
			continue
		}
		summary.Where = r.describeWhere(summary, spreads[symptom])
		switch i := indexOf(winners, symptom); {
		case i < 0:
			ofOthers = append(ofOthers, summary)
		case symptom.OfData:
			ofWinner = append(ofWinner, summary)
		default:
			ofWinner = append(ofWinner, winnerSummary(winners[i]))
		}
	}
	return append(ofWinner, ofOthers...)
}

// describeWhere says where a symptom shows, given the first of the configurations that show it.
func (r *Report) describeWhere(first SymptomSummary, s spread) words.Phrase {
	count := s.configurations
	inSomeRepeats := first.Repeats < first.Examined
	switch {
	case first.OfData && count == len(r.Configurations):
		return nil
	case r.Selection.IsChoice() && !first.OfData:
		return words.Say("%s that did not win, such as %s", words.Count(count, "configuration"), first.Where)
	case count > 1 && s.sparesRepeats: // one repeat in twenty must not make a whole configuration look bad
		return words.Say("%s of %s, such as %s", humanize.Int(s.runs), words.Count(r.examinedRuns(), "run"), first.Where)
	case count > 1:
		all := words.Count(len(r.Configurations), "configuration")
		return words.Say("%s of %s, such as %s", humanize.Int(count), all, first.Where)
	case inSomeRepeats && first.Where != nil:
		return words.Say("%d of %s of %s", first.Repeats, words.Count(first.Examined, "repeat"), first.Where)
	case inSomeRepeats:
		return words.Say("%d of %s", first.Repeats, words.Count(first.Examined, "repeat"))
	}
	return first.Where
}

// examinedRuns counts the runs that were checked for symptoms.
func (r *Report) examinedRuns() int {
	runs := 0
	for _, repeats := range r.Configurations {
		runs += min(len(repeats), MaxExamined)
	}
	return runs
}

// winnerSummary sums up a symptom by the winner's own diagnosis.
func winnerSummary(d Diagnosis) SymptomSummary {
	where := words.Say("the winner")
	if d.Repeats < d.Examined {
		where = words.Say("%d of the winner's %s", d.Repeats, words.Count(d.Examined, "repeat"))
	}
	return SymptomSummary{Diagnosis: d, Where: where}
}

// Detail is the text between the symptom's name and the advice: where it shows, and the evidence.
func (s SymptomSummary) Detail(locale words.Locale) string {
	if s.Where == nil {
		return locale.Say(": %s", s.Evidence)
	}
	return locale.Say(" in %s: %s", s.Where, s.Evidence)
}

// String is the summary's line in the terminal.
func (s SymptomSummary) String() string {
	english := words.Locale{}
	return english.Join(" ", string(s.Name)+s.Detail(english), s.Advice.String())
}

// Detail is the text between the symptom's name and the advice: how many repeats show it, and the evidence.
func (d Diagnosis) Detail(locale words.Locale) string {
	switch {
	case d.Examined == 1:
		return locale.Say(": %s", d.Evidence)
	case d.Repeats == 1:
		return locale.Say(" in %d of %d repeats: %s", d.Repeats, d.Examined, d.Evidence)
	}
	return locale.Say(" in %d of %d repeats. For example: %s", d.Repeats, d.Examined, d.Evidence)
}
