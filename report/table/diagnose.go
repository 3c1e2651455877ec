package table

import (
	"context"
	"fmt"
	"slices"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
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
	*Experiment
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
	case s.OfData && p.ReadsData():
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

// Diagnose examines every configuration.
func (e *Experiment) Diagnose(ctx context.Context) error {
	w := &ward{Experiment: e, ofData: map[dataFinding]Finding{}}
	e.diagnoses = map[*run.Run][]Diagnosis{}
	for _, repeats := range e.Configurations {
		found, err := w.diagnose(ctx, Evenly(repeats, MaxExamined))
		if err != nil {
			return err
		}
		if found != nil {
			e.diagnoses[repeats[0].Run] = found
		}
	}
	return w.err
}

func (w *ward) diagnose(ctx context.Context, repeats Outcomes) (found []Diagnosis, err error) {
	for _, o := range repeats {
		result, err := w.Batch.Result(ctx, o.Run)
		if err != nil {
			return nil, err
		}
		p := &patient{o.Run, result, w}
		var hidden []words.English
		for _, s := range Symptoms {
			if !s.Tasks.Suits(o.Run) || slices.Contains(hidden, s.Name) {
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

// Diagnoses returns what [Experiment.Diagnose] found in a configuration's runs, as opposed to its data.
func (e *Experiment) Diagnoses(repeats Outcomes) []Diagnosis {
	return slices.DeleteFunc(slices.Clone(e.diagnoses[repeats[0].Run]), func(d Diagnosis) bool { return d.OfData })
}

// A Bulletin sums up one symptom over the whole experiment.
type Bulletin struct {
	Diagnosis              // of the first configuration that shows it
	Where     words.Phrase // which that is, and how many others do; nil if there is only the one
}

// Bulletins has one for each symptom that any configuration shows.
func (e *Experiment) Bulletins() (list []Bulletin) {
	firsts, counts := map[*Symptom]Bulletin{}, map[*Symptom]int{}
	for _, repeats := range e.Configurations {
		for _, d := range e.diagnoses[repeats[0].Run] {
			if counts[d.Symptom]++; counts[d.Symptom] == 1 {
				firsts[d.Symptom] = Bulletin{d, e.nameOf(repeats[0].Run)}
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
		case e.Answer.isChoice() && !s.OfData:
			first = e.besideWinner(s, first, count)
		case count > 1:
			first.Where = words.Say("%s of %s, such as %s", diag.Grouped(count), words.Count(len(e.Configurations), "configuration"), first.Where)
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
func (e *Experiment) besideWinner(s *Symptom, first Bulletin, count int) Bulletin {
	for _, d := range e.diagnoses[e.Answer.Winner[0].Run] {
		switch {
		case d.Symptom != s:
		case d.Repeats == d.Examined:
			return Bulletin{d, words.Say("the winner")}
		default:
			return Bulletin{d, words.Say("%d of the winner's %s", d.Repeats, words.Count(d.Examined, "repeat"))}
		}
	}
	first.Where = words.Say("%s that did not win, such as %s", words.Count(count, "configuration"), first.Where)
	return first
}

// nameOf tells a run's configuration from the others. It is nil if there are none.
func (e *Experiment) nameOf(r *run.Run) words.Phrase {
	if len(e.Varying) == 0 {
		return nil
	}
	return func(v words.Voice) string { return Assignments(v, r, e.Varying) }
}

// Sequel is what follows the symptom's name, up to the advice.
func (b Bulletin) Sequel(v words.Voice) string {
	if b.Where == nil {
		return v.Say(": %s", b.Evidence)
	}
	return v.Say(" in %s: %s", b.Where, b.Evidence)
}

// Sequel is what follows the symptom's name, up to the advice.
func (d Diagnosis) Sequel(v words.Voice) string {
	switch {
	case d.Examined == 1:
		return v.Say(": %s", d.Evidence)
	case d.Repeats == 1:
		return v.Say(" in %d of %d repeats: %s", d.Repeats, d.Examined, d.Evidence)
	}
	return v.Say(" in %d of %d repeats. For example: %s", d.Repeats, d.Examined, d.Evidence)
}

func (b Bulletin) String() string {
	return fmt.Sprintf("%s%s %s", b.Name, b.Sequel(words.Voice{}), b.Advice)
}
