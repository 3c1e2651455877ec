// Package experiment groups a manifest's finished runs into configurations, ranks them, and judges its claims.
// It trains nothing, and writes no file.
package experiment

import (
	"fmt"
	"slices"

	"github.com/sweep/sweep/core/batch"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/tex"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/display"
)

// An Experiment is a manifest whose runs have been trained.
type Experiment struct {
	*manifest.Manifest
	Batch *batch.Batch // gives the runs' full results and their data

	Outcomes       Outcomes   // every run that has a result
	Configurations []Outcomes // the same runs, grouped into the repeats of each configuration
	Failures       []FailedRun
	Varying        []run.Key // the keys that tell configurations apart

	Selection *Selection // set by [Experiment.ChooseWinner]; nil if there is nothing to choose
}

// A FailedRun is a run that gave an error in place of a result. A run that diverged has a result.
type FailedRun struct {
	Run *run.Run
	Err error
}

// New collects the results of a manifest's runs from the batch that trained them.
func New(m *manifest.Manifest, b *batch.Batch) *Experiment {
	e := &Experiment{Manifest: m, Batch: b}
	all := make(Outcomes, len(m.Runs))
	for i := range m.Runs {
		r := &m.Runs[i]
		job := b.Job(r)
		all[i] = Outcome{Run: r, MetricValues: job.Metrics}
		if job.Metrics == nil {
			e.Failures = append(e.Failures, FailedRun{Run: r, Err: job.Err})
		}
	}
	all.addFactors(m.Keys)

	e.Configurations = make([]Outcomes, 0, len(m.Configurations))
	failed := func(x Outcome) bool { return x.MetricValues == nil }
	for _, indices := range m.Configurations {
		repeats := Outcomes(lists.Map(indices, func(i int) Outcome { return all[i] }))
		repeats = slices.DeleteFunc(repeats, failed)
		if len(repeats) > 0 {
			e.Configurations = append(e.Configurations, repeats)
		}
	}
	e.Outcomes = slices.DeleteFunc(all, failed)
	e.Varying = lists.Filter(e.TableKeys(), e.Outcomes.Vary)
	return e
}

// PlainLocale is the manifest's locale, with any mathematics in a renamed name written as plain text.
func (e *Experiment) PlainLocale() words.Locale { return e.Locale.WithNames(nil, tex.Plain) }

// FailureMessages returns an error message for each of the first ten failed runs, and one that counts the rest.
func (e *Experiment) FailureMessages() []string {
	const limit = 10
	var messages []string
	for _, failed := range e.Failures[:min(limit, len(e.Failures))] {
		name := failed.Run.ID.String()
		if settings := display.Assignments(words.Locale{}, failed.Run, e.Keys); settings != "" {
			name += " " + settings
		}
		messages = append(messages, fmt.Sprintf("run %s failed: %v", name, failed.Err))
	}
	if len(e.Failures) > limit {
		messages = append(messages, fmt.Sprintf("%d more runs failed", len(e.Failures)-limit))
	}
	return messages
}
