// Package diagnose looks for the usual ways in which training goes wrong, and says what it found.
package diagnose

import (
	"context"
	"slices"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/experiment"
)

// A Diagnosis is a symptom that a configuration shows, explained for the first repeat that shows it.
type Diagnosis struct {
	*Symptom
	Explanation
	Repeats  int // how many of the examined repeats show it
	Examined int
}

// An Explanation is the evidence that a run shows a symptom, and what to try. It is zero for a run that does not.
type Explanation struct {
	Evidence, Advice words.Phrase
	Settings         string // those that the advice names, as YAML
}

// MaxExamined is the most repeats of one configuration whose histories are read.
const MaxExamined = 50

// A Report holds the diagnoses of an experiment.
type Report struct {
	*experiment.Experiment
	diagnoses map[*run.Run][]Diagnosis // of each configuration, under its first run
}

// Examine diagnoses every configuration. With an error, the report has what was found before it.
func Examine(ctx context.Context, e *experiment.Experiment) (*Report, error) {
	report := &Report{Experiment: e, diagnoses: map[*run.Run][]Diagnosis{}}
	x := &examiner{Experiment: e, dataChecks: map[dataCheck]Explanation{}}
	for _, repeats := range e.Configurations {
		found, err := x.diagnose(ctx, experiment.EvenlySpaced(repeats, MaxExamined))
		if err != nil {
			return report, err
		}
		if found != nil {
			report.diagnoses[repeats[0].Run] = found
		}
	}
	return report, x.dataErr
}

// Of returns a configuration's diagnoses, without those that are about its data.
func (r *Report) Of(repeats experiment.Outcomes) []Diagnosis {
	return lists.Filter(r.diagnoses[repeats[0].Run], func(d Diagnosis) bool { return !d.OfData })
}

// An examiner checks an experiment's runs for symptoms. It caches the checks of a dataset, which many runs share.
type examiner struct {
	*experiment.Experiment
	dataChecks map[dataCheck]Explanation
	dataErr    error // from loading a dataset
}

// A dataCheck is the cache key for one symptom of one dataset.
type dataCheck struct {
	symptom *Symptom
	data    dataset.Spec
}

// diagnose checks the repeats of one configuration for every symptom.
func (x *examiner) diagnose(ctx context.Context, repeats experiment.Outcomes) ([]Diagnosis, error) {
	var found []Diagnosis
	for _, outcome := range repeats {
		result, err := x.Batch.Result(ctx, outcome.Run)
		if err != nil {
			return nil, err
		}
		r := &examinedRun{Run: outcome.Run, result: result, examiner: x}
		var hidden []words.English
		for _, symptom := range Symptoms {
			if !symptom.Tasks.AppliesTo(r.Run) || slices.Contains(hidden, symptom.Name) {
				continue
			}
			explanation := x.check(r, symptom)
			if explanation.Evidence == nil {
				continue
			}
			hidden = append(hidden, symptom.hides...)
			if i := indexOf(found, symptom); i >= 0 {
				found[i].Repeats++
			} else {
				found = append(found, Diagnosis{Symptom: symptom, Explanation: explanation, Repeats: 1, Examined: len(repeats)})
			}
		}
	}
	return found, ctx.Err()
}

// check runs one symptom's check, if that suits the run.
func (x *examiner) check(r *examinedRun, symptom *Symptom) Explanation {
	if !symptom.OfData {
		if r.result.Diverged() && !symptom.checksDiverged {
			return Explanation{}
		}
		return symptom.check(r)
	}
	if !r.ReadsDataFile() {
		return Explanation{}
	}
	key := dataCheck{symptom: symptom, data: r.DataSpec()}
	explanation, cached := x.dataChecks[key]
	if !cached && r.data() != nil {
		explanation = symptom.check(r)
		x.dataChecks[key] = explanation
	}
	return explanation
}

// loadData returns a run's dataset. If that fails it returns nil, and keeps the error for [Examine].
func (x *examiner) loadData(r *run.Run) *dataset.Data {
	data, err := x.Batch.Data(r)
	if err != nil {
		x.dataErr = err
	}
	return data
}

// indexOf returns the index of a symptom's diagnosis, or -1.
func indexOf(diagnoses []Diagnosis, symptom *Symptom) int {
	return slices.IndexFunc(diagnoses, func(d Diagnosis) bool { return d.Symptom == symptom })
}
