// Package table groups an experiment's repeats, summarises them, judges its
// claims and diagnoses its runs, and writes the tables as CSV, Markdown and LaTeX.
package table

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/sweep/sweep/core/batch"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/tex"
	"github.com/sweep/sweep/core/words"
)

// An Experiment is a manifest whose runs have been trained.
type Experiment struct {
	*manifest.Manifest
	Batch *batch.Batch

	Outcomes       Outcomes
	Configurations []Outcomes
	Failures       []Failure
	Varying        []run.Key // the keys that tell configurations apart

	Answer *Answer // nil unless [Experiment.Conclude] finds one

	measured  map[*run.Metric]bool     // for each of [run.Metrics], whether any run has a number
	diagnoses map[*run.Run][]Diagnosis // of each configuration, under its first run
}

// An Outcome is a run with its metrics.
type Outcome struct {
	*run.Run
	*run.Measures
	seat *seat // nil outside an experiment
}

// Outcomes is some runs, in manifest order.
type Outcomes []Outcome

// A Failure is a run without a result.
type Failure struct {
	Run *run.Run
	Err error
}

// New collects the results of a manifest's runs.
func New(m *manifest.Manifest, b *batch.Batch) *Experiment {
	e := &Experiment{Manifest: m, Batch: b}
	all := make(Outcomes, len(m.Runs))
	for i := range m.Runs {
		job := b.Job(&m.Runs[i])
		all[i] = Outcome{Run: &m.Runs[i], Measures: job.Measures}
		if job.Measures == nil {
			e.Failures = append(e.Failures, Failure{&m.Runs[i], job.Err})
		}
	}
	all.seatAll()
	e.Configurations = make([]Outcomes, 0, len(m.Configurations))
	room := make(Outcomes, 0, len(all))
	for _, positions := range m.Configurations {
		for _, i := range positions {
			if all[i].Measures != nil {
				room = append(room, all[i])
			}
		}
		if len(room) > 0 {
			e.Configurations, room = append(e.Configurations, slices.Clip(room)), room[len(room):]
		}
	}
	e.Outcomes = slices.DeleteFunc(all, func(o Outcome) bool { return o.Measures == nil })
	e.measured = e.Outcomes.measured()
	e.Varying = slices.DeleteFunc(slices.Clone(m.Keys), func(k run.Key) bool { return k.Repeats() || !e.Outcomes.Vary(k) })
	return e
}

// PlainVoice is the manifest's, for sentences, in which a name's mathematics is written with ordinary characters.
func (e *Experiment) PlainVoice() words.Voice { return e.Voice.Renaming(nil, tex.Plain) }

// FailureMessages names the first runs that failed, and why.
func (e *Experiment) FailureMessages() (messages []string) {
	const limit = 10
	for _, f := range e.Failures[:min(limit, len(e.Failures))] {
		messages = append(messages, fmt.Sprintf("run %s failed: %v", strings.TrimSpace(f.Run.ID.String()+" "+Assignments(words.Voice{}, f.Run, e.Keys)), f.Err))
	}
	if len(e.Failures) > limit {
		messages = append(messages, fmt.Sprintf("%d more runs failed", len(e.Failures)-limit))
	}
	return messages
}

// Where returns the outcomes that a filter chooses.
func (o Outcomes) Where(f manifest.Filter) (chosen Outcomes) {
	for i, outcome := range o {
		if f.Matches(outcome.Run) {
			if chosen == nil {
				chosen = make(Outcomes, 0, len(o)-i)
			}
			chosen = append(chosen, outcome)
		}
	}
	return chosen
}

// Diverged counts the runs that diverged.
func (o Outcomes) Diverged() int { return o.count((*run.Measures).Diverged) }

// Unstable counts the runs that ended with a higher cost than they began with.
func (o Outcomes) Unstable() int { return o.count((*run.Measures).Unstable) }

func (o Outcomes) count(test func(*run.Measures) bool) (n int) {
	for _, outcome := range o {
		if test(outcome.Measures) {
			n++
		}
	}
	return n
}

// Bounded reports whether some run's value of the metric is only an upper bound.
func (o Outcomes) Bounded(m *run.Metric) bool {
	return !m.Exact() && slices.ContainsFunc(o, func(x Outcome) bool {
		low, high := m.Bounds(x.Run, x.Measures)
		return low < high && !math.IsInf(high, 1)
	})
}

// MedianRepeat chooses by final cost: the lower of two, with diverged runs last.
func (o Outcomes) MedianRepeat() Outcome {
	cost := func(x Outcome) float64 {
		if x.Diverged() {
			return math.Inf(1)
		}
		return x.Get(run.Cost)
	}
	sorted := slices.Clone(o)
	slices.SortStableFunc(sorted, func(a, b Outcome) int { return cmp.Compare(cost(a), cost(b)) })
	return sorted[(len(o)-1)/2]
}

// Numbers returns a metric, sorted, for the runs that have it. A target never reached is +Inf.
func (o Outcomes) Numbers(m *run.Metric) []float64 {
	numbers := make([]float64, 0, len(o))
	for _, outcome := range o {
		if v := m.Of(outcome.Measures); v.IsNumber() {
			numbers = append(numbers, v.Number())
		}
	}
	slices.Sort(numbers)
	return numbers
}

// A Spread summarises some numbers. Without any, all three are NaN.
type Spread struct{ Median, Min, Max float64 }

// SpreadOf summarises sorted numbers.
func SpreadOf(sorted []float64) Spread {
	n := len(sorted)
	if n == 0 {
		return Spread{math.NaN(), math.NaN(), math.NaN()}
	}
	return Spread{float64(sorted[(n-1)/2]/2) + float64(sorted[n/2]/2), sorted[0], sorted[n-1]}
}

// Spread summarises a metric over the runs that have it.
func (o Outcomes) Spread(m *run.Metric) Spread {
	if len(o) == 1 { // as in most large sweeps
		x := m.Of(o[0].Measures).Number()
		return Spread{x, x, x}
	}
	return SpreadOf(o.Numbers(m))
}

// Evenly keeps up to limit items, evenly spaced from the first to the last.
func Evenly[T any](items []T, limit int) []T {
	if len(items) <= limit {
		return items
	}
	kept := make([]T, limit)
	for i := range kept {
		kept[i] = items[i*(len(items)-1)/max(1, limit-1)]
	}
	return kept
}
