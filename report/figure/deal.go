package figure

import (
	"cmp"
	"math"
	"slices"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
)

// The settings that a manifest gives no place are dealt out here: one to the colours, and the others to rows and columns.

const (
	maxMixedColors = 4  // that stand for several settings at once
	fewColors      = 8  // that are kept where there are too many
	maxGrid        = 36 // panels
)

// crossed returns those of the keys that were swept against each other, or nil if the runs make no grid of two or more.
func (s *scene) crossed(keys []run.Key) []run.Key {
	if slices.Contains(keys, run.CaseKey) { // what a case sets goes with it
		free := independentKeys(s.Experiment, s.chosen)
		keys = slices.DeleteFunc(slices.Clone(keys), func(k run.Key) bool { return !slices.Contains(free, k) })
	}
	if len(keys) < 2 || sparse(s.chosen, keys) {
		return nil
	}
	return keys
}

// sparse reports whether the runs fill at most half of the grid of the keys' values, as a random search does.
func sparse(runs experiment.Outcomes, keys []run.Key) bool {
	cells := 1.0
	for _, k := range keys {
		cells *= float64(runs.CountGroups(k))
	}
	return cells >= 2*float64(runs.CountGroups(keys...))
}

func widest(runs experiment.Outcomes, keys []run.Key) run.Key {
	return slices.MaxFunc(keys, func(a, b run.Key) int { return cmp.Compare(runs.CountGroups(a), runs.CountGroups(b)) })
}

func without(keys []run.Key, k run.Key) []run.Key {
	return slices.DeleteFunc(slices.Clone(keys), func(other run.Key) bool { return other == k })
}

// dealColors gives the colours to all the keys while they make few, and otherwise to the key with most values.
func (s *scene) dealColors(keys []run.Key) (colorKeys, rest []run.Key) {
	crossed := s.crossed(keys)
	if crossed == nil || s.chosen.CountGroups(keys...) <= maxMixedColors {
		return keys, nil
	}
	k := widest(s.chosen, crossed)
	return []run.Key{k}, without(crossed, k)
}

// dealPanels shares crossed keys between rows and columns, as near to a slide's shape as it can.
// While there are more than two and too many panels, the one with fewest values is held at its best.
func (s *scene) dealPanels(keys []run.Key) (rows, columns []run.Key) {
	count := func(keys ...run.Key) int { return s.chosen.CountGroups(keys...) }
	fewest := func() run.Key { return slices.MinFunc(keys, func(a, b run.Key) int { return count(a) - count(b) }) }
	for len(keys) > 2 && count(keys...) > maxGrid {
		k := fewest()
		s.hold(k)
		keys = without(keys, k)
	}
	least := math.Inf(1)
	for choice := 1; choice < 1<<len(keys)-1; choice++ {
		var sides [2][]run.Key
		for i, k := range keys {
			sides[choice>>i&1] = append(sides[choice>>i&1], k)
		}
		across, down := count(sides[0]...), count(sides[1]...)
		misfit := math.Abs(math.Log(float64(across) / float64(down) / 1.6))
		if across > maxPerSide { // a page scrolls down, but not sideways
			misfit += float64(across)
		}
		if misfit < least {
			least, columns, rows = misfit, sides[0], sides[1]
		}
	}
	return rows, columns
}

// hold leaves out all values of a key but that of the best configuration, and says so.
func (s *scene) hold(k run.Key) {
	values, key := s.chosen.GroupSorted(k), []run.Key{k}
	kept := max(0, slices.IndexFunc(values, s.holdsBest))
	var others []string
	for _, runs := range slices.Delete(slices.Clone(values), kept, kept+1) {
		others = append(others, s.label(runs[0], key))
	}
	name := s.label(values[kept][0], key)
	if s.chosen = values[kept]; s.holdsBest(s.chosen) {
		s.note("Shows only %s, which has %s; choose %s with “where”.", name, s.topScore(), s.locale.List(others, 4))
	} else {
		s.note("Shows only %s; choose %s with “where”.", name, s.locale.List(others, 4))
	}
}

// keep leaves out the runs that are in none of the groups.
func (s *scene) keep(groups []experiment.Outcomes) {
	kept := map[*run.Run]bool{}
	for _, o := range slices.Concat(groups...) {
		kept[o.Run] = true
	}
	s.chosen = slices.DeleteFunc(slices.Clone(s.chosen), func(o experiment.Outcome) bool { return !kept[o.Run] })
}

// findBest returns a run of the configuration that no figure may leave out, or nil if none has a score.
func (s *scene) findBest(runs experiment.Outcomes) *run.Run {
	ranked := experiment.Rank(runs.GroupBy(s.Varying...), s.Criterion())
	if len(ranked) == 0 {
		return nil
	}
	return ranked[0][0].Run
}

// topScore says what ranks first: "the lowest training cost".
func (s *scene) topScore() string {
	if s.Criterion().Better == run.Lower {
		return s.say("the lowest %s", s.Criterion().DisplayName(s.locale))
	}
	return s.say("the highest %s", s.Criterion().DisplayName(s.locale))
}

// won reports whether some runs are all the repeats of the configuration that validation chose.
func (s *scene) won(repeats experiment.Outcomes) bool {
	return s.Selection.IsChoice() && s.Selection.Won(repeats) && len(repeats) == len(s.Selection.Winner)
}

func (s *scene) winnerEntry() canvas.LegendEntry {
	return canvas.LegendEntry{Label: s.say("winner by %s", s.Criterion().DisplayName(s.locale)), Pen: winnerPen(s.theme)}
}

// showsMeans reports whether one of the metrics chose the winner, which it does by its mean.
func (s *scene) showsMeans(metrics ...*run.Metric) bool {
	return s.Selection.IsChoice() && slices.ContainsFunc(metrics, func(m *run.Metric) bool { return m.Name == s.Select.Name })
}

func centre(runs experiment.Outcomes, m *run.Metric, mean bool) float64 {
	if mean {
		return runs.Mean(m)
	}
	return runs.MedianRange(m).Median
}

func holds(runs experiment.Outcomes, r *run.Run) bool {
	return slices.ContainsFunc(runs, func(o experiment.Outcome) bool { return o.Run == r })
}

func (s *scene) holdsBest(runs experiment.Outcomes) bool {
	return len(runs) > 0 && holds(runs, s.best())
}
