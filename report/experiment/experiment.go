// Package experiment groups a manifest's finished runs into configurations, ranks them, and judges its claims.
package experiment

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
	"github.com/sweep/sweep/report/display"
)

// An Experiment is a manifest whose runs have been trained.
type Experiment struct {
	*manifest.Manifest
	Batch *batch.Batch

	Outcomes       Outcomes
	Configurations []Outcomes
	Failures       []Failure
	Varying        []run.Key // the keys that tell configurations apart

	Selection *Selection // nil unless [Experiment.SelectWinner] finds one

	measured map[*run.Metric]bool // for each of [run.Metrics], whether any run has a number
}

// An Outcome is a run with its metrics.
type Outcome struct {
	*run.Run
	*run.MetricValues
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
		all[i] = Outcome{Run: &m.Runs[i], MetricValues: job.Metrics}
		if job.Metrics == nil {
			e.Failures = append(e.Failures, Failure{&m.Runs[i], job.Err})
		}
	}
	all.seatAll()
	e.Configurations = make([]Outcomes, 0, len(m.Configurations))
	room := make(Outcomes, 0, len(all))
	for _, positions := range m.Configurations {
		for _, i := range positions {
			if all[i].MetricValues != nil {
				room = append(room, all[i])
			}
		}
		if len(room) > 0 {
			e.Configurations, room = append(e.Configurations, slices.Clip(room)), room[len(room):]
		}
	}
	e.Outcomes = slices.DeleteFunc(all, func(o Outcome) bool { return o.MetricValues == nil })
	e.measured = e.Outcomes.measured()
	e.Varying = slices.DeleteFunc(slices.Clone(m.Keys), func(k run.Key) bool { return k.MakesRepeats() || !e.Outcomes.Vary(k) })
	return e
}

// PlainLocale is the manifest's, for sentences, in which a name's mathematics is written with ordinary characters.
func (e *Experiment) PlainLocale() words.Locale { return e.Locale.WithNames(nil, tex.Plain) }

// FailureMessages names the first runs that failed, and why.
func (e *Experiment) FailureMessages() (messages []string) {
	const limit = 10
	for _, f := range e.Failures[:min(limit, len(e.Failures))] {
		messages = append(messages, fmt.Sprintf("run %s failed: %v", strings.TrimSpace(f.Run.ID.String()+" "+display.Assignments(words.Locale{}, f.Run, e.Keys)), f.Err))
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
func (o Outcomes) Diverged() int { return o.Count((*run.MetricValues).Diverged) }

// Unstable counts the runs that ended with a higher cost than they began with.
func (o Outcomes) Unstable() int { return o.Count((*run.MetricValues).Unstable) }

func (o Outcomes) Count(test func(*run.MetricValues) bool) (n int) {
	for _, outcome := range o {
		if test(outcome.MetricValues) {
			n++
		}
	}
	return n
}

// Bounded reports whether some run's value of the metric is only an upper bound.
func (o Outcomes) Bounded(m *run.Metric) bool {
	return !m.Exact() && slices.ContainsFunc(o, func(x Outcome) bool {
		low, high := m.Bounds(x.Run, x.MetricValues)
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
		if v := m.Of(outcome.MetricValues); v.IsNumber() {
			numbers = append(numbers, v.Number())
		}
	}
	slices.Sort(numbers)
	return numbers
}

// A MedianRange summarises some numbers. Without any, all three are NaN.
type MedianRange struct{ Median, Min, Max float64 }

// MedianRangeOf summarises sorted numbers.
func MedianRangeOf(sorted []float64) MedianRange {
	n := len(sorted)
	if n == 0 {
		return MedianRange{math.NaN(), math.NaN(), math.NaN()}
	}
	return MedianRange{float64(sorted[(n-1)/2]/2) + float64(sorted[n/2]/2), sorted[0], sorted[n-1]}
}

// MedianRange summarises a metric over the runs that have it.
func (o Outcomes) MedianRange(m *run.Metric) MedianRange {
	if len(o) == 1 { // as in most large sweeps
		x := m.Of(o[0].MetricValues).Number()
		return MedianRange{x, x, x}
	}
	return MedianRangeOf(o.Numbers(m))
}

// EvenlySpaced keeps up to limit items, evenly spaced from the first to the last.
func EvenlySpaced[T any](items []T, limit int) []T {
	if len(items) <= limit {
		return items
	}
	kept := make([]T, limit)
	for i := range kept {
		kept[i] = items[i*(len(items)-1)/max(1, limit-1)]
	}
	return kept
}
