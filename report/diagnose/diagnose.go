// Package diagnose looks for the usual ways in which training goes wrong, and says what it found.
package diagnose

import (
	"context"
	"fmt"
	"slices"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/report/experiment"
)

// A Diagnosis explains in plain words what went wrong with a configuration.
type Diagnosis struct {
	*Symptom
	Finding
	// Repeats is how many of the Examined show it. The finding is from the first.
	Repeats, Examined int
}

// A Finding is the evidence for a symptom, and what to try.
type Finding struct {
	Evidence, Advice words.Phrase
	Remedy           string // the settings that the advice names, as YAML
}

// A Symptom is a way for a run to go wrong.
type Symptom struct {
	Name   words.English
	When   string
	Tasks  run.Task
	OfData bool            // it is the table's fault, whatever the network
	hides  []words.English // symptoms that would only mislead beside it
	// examine returns no evidence for a run that does not show it. Most get only runs that did not diverge.
	examine    func(p *patient) Finding
	ofDiverged bool
}

// A patient is a run under examination.
type patient struct {
	*run.Run
	result *run.Result
	ward   *ward
}

// A ward holds what examining one run can spare the next.
type ward struct {
	*experiment.Experiment
	ofData map[dataFinding]Finding
	err    error
}

type dataFinding struct {
	symptom *Symptom
	spec    dataset.Spec
}

func (p *patient) metric(name string) float64   { return p.result.Get(run.MustMetric(name)) }
func (p *patient) column(name string) []float64 { return p.result.History.Column(name) }

// data is for runs that read a file, whose datasets are at hand.
func (p *patient) data() *dataset.Data {
	data, err := p.ward.Batch.Data(p.Run)
	if err != nil {
		p.ward.err = err
	}
	return data
}

func (p *patient) examine(s *Symptom) Finding {
	switch {
	case s.OfData && p.ReadsDataFile():
		key := dataFinding{s, p.DataSpec()}
		if _, known := p.ward.ofData[key]; !known && p.data() != nil { // which may have to be built again
			p.ward.ofData[key] = s.examine(p)
		}
		return p.ward.ofData[key]
	case s.OfData || p.result.Diverged() && !s.ofDiverged:
		return Finding{}
	}
	return s.examine(p)
}

// MaxExamined bounds the histories read for one configuration.
const MaxExamined = 50

// A Report holds the diagnoses of an experiment.
type Report struct {
	*experiment.Experiment
	diagnoses map[*run.Run][]Diagnosis // of each configuration, under its first run
}

// Examine diagnoses every configuration. With an error, the report has what was found before it.
func Examine(ctx context.Context, trained *experiment.Experiment) (*Report, error) {
	e := &Report{trained, map[*run.Run][]Diagnosis{}}
	w := &ward{Experiment: trained, ofData: map[dataFinding]Finding{}}
	for _, repeats := range e.Configurations {
		found, err := w.diagnose(ctx, experiment.EvenlySpaced(repeats, MaxExamined))
		if err != nil {
			return e, err
		}
		if found != nil {
			e.diagnoses[repeats[0].Run] = found
		}
	}
	return e, w.err
}

func (w *ward) diagnose(ctx context.Context, repeats experiment.Outcomes) (found []Diagnosis, err error) {
	for _, o := range repeats {
		result, err := w.Batch.Result(ctx, o.Run)
		if err != nil {
			return nil, err
		}
		p := &patient{o.Run, result, w}
		var hidden []words.English
		for _, s := range Symptoms {
			if !s.Tasks.AppliesTo(o.Run) || slices.Contains(hidden, s.Name) {
				continue
			}
			finding := p.examine(s)
			if finding.Evidence == nil {
				continue
			}
			hidden = append(hidden, s.hides...)
			i := slices.IndexFunc(found, func(d Diagnosis) bool { return d.Symptom == s })
			if i < 0 {
				i, found = len(found), append(found, Diagnosis{s, finding, 0, len(repeats)})
			}
			found[i].Repeats++
		}
	}
	return found, ctx.Err()
}

// Of returns what was found in a configuration's runs, as opposed to its data.
func (e *Report) Of(repeats experiment.Outcomes) []Diagnosis {
	return slices.DeleteFunc(slices.Clone(e.diagnoses[repeats[0].Run]), func(d Diagnosis) bool { return d.OfData })
}

// A SymptomSummary sums up one symptom over the whole experiment.
type SymptomSummary struct {
	Diagnosis              // of the first configuration that shows it
	Where     words.Phrase // which that is, and how many others do; nil if there is only the one
}

// Summaries has one for each symptom that any configuration shows.
func (e *Report) Summaries() (list []SymptomSummary) {
	firsts, counts := map[*Symptom]SymptomSummary{}, map[*Symptom]int{}
	for _, repeats := range e.Configurations {
		for _, d := range e.diagnoses[repeats[0].Run] {
			if counts[d.Symptom]++; counts[d.Symptom] == 1 {
				firsts[d.Symptom] = SymptomSummary{d, e.ConfigurationName(repeats[0].Run)}
			}
		}
	}
	for _, s := range Symptoms {
		first, count := firsts[s], counts[s]
		if count == 0 {
			continue
		}
		switch {
		case s.OfData && count == len(e.Configurations):
			first.Where = nil
		case e.Selection.IsChoice() && !s.OfData:
			first = e.besideWinner(s, first, count)
		case count > 1:
			first.Where = words.Say("%s of %s, such as %s", humanize.Int(count), words.Count(len(e.Configurations), "configuration"), first.Where)
		case first.Repeats < first.Examined && first.Where != nil:
			first.Where = words.Say("%d of %s of %s", first.Repeats, words.Count(first.Examined, "repeat"), first.Where)
		case first.Repeats < first.Examined:
			first.Where = words.Say("%d of %s", first.Repeats, words.Count(first.Examined, "repeat"))
		}
		list = append(list, first)
	}
	return list
}

// besideWinner says whether a symptom, which that many configurations show, touches the one that matters.
func (e *Report) besideWinner(s *Symptom, first SymptomSummary, count int) SymptomSummary {
	for _, d := range e.diagnoses[e.Selection.Winner[0].Run] {
		switch {
		case d.Symptom != s:
		case d.Repeats == d.Examined:
			return SymptomSummary{d, words.Say("the winner")}
		default:
			return SymptomSummary{d, words.Say("%d of the winner's %s", d.Repeats, words.Count(d.Examined, "repeat"))}
		}
	}
	first.Where = words.Say("%s that did not win, such as %s", words.Count(count, "configuration"), first.Where)
	return first
}

// Detail is what follows the symptom's name, up to the advice.
func (b SymptomSummary) Detail(locale words.Locale) string {
	if b.Where == nil {
		return locale.Say(": %s", b.Evidence)
	}
	return locale.Say(" in %s: %s", b.Where, b.Evidence)
}

// Detail is what follows the symptom's name, up to the advice.
func (d Diagnosis) Detail(locale words.Locale) string {
	switch {
	case d.Examined == 1:
		return locale.Say(": %s", d.Evidence)
	case d.Repeats == 1:
		return locale.Say(" in %d of %d repeats: %s", d.Repeats, d.Examined, d.Evidence)
	}
	return locale.Say(" in %d of %d repeats. For example: %s", d.Repeats, d.Examined, d.Evidence)
}

func (b SymptomSummary) String() string {
	return fmt.Sprintf("%s%s %s", b.Name, b.Detail(words.Locale{}), b.Advice)
}
