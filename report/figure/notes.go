package figure

import (
	"fmt"
	"slices"

	"sweep/core/diag"
	"sweep/core/run"
	"sweep/report/table"
)

// note adds a remark under the figure, once.
func (s *scene) note(format string, arguments ...any) {
	if text := fmt.Sprintf(format, arguments...); !slices.Contains(s.notes, text) {
		s.notes = append(s.notes, text)
	}
}

// atMost keeps what a reader can take in, and says what it left out. Of runs, it never leaves out the best.
func atMost[T any](s *scene, items []T, limit int, noun string) []T {
	if len(items) <= limit {
		return items
	}
	places := make([]int, len(items))
	for i := range places {
		places[i] = i
	}
	places, how := table.Evenly(places, limit), "evenly spaced"
	if best := slices.IndexFunc(items, func(item T) bool { runs, _ := any(item).(table.Outcomes); return s.holdsBest(runs) }); best >= 0 {
		next, _ := slices.BinarySearch(places, best)
		places[min(next, len(places)-1)], how = best, "evenly spaced but with the best by "+s.criterion().Title
	}
	s.note("Shows %d of %s, %s; choose others with “where”.", limit, diag.Count(len(items), noun), how)
	kept := make([]T, len(places))
	for i, place := range places {
		kept[i] = items[place]
	}
	return kept
}

// among says what a median is taken over.
func (s *scene) among(runs table.Outcomes) string {
	if s.anyDiverged() {
		return diag.Count(len(runs), "run") + ", less any that diverged"
	}
	return diag.Count(len(runs), "run")
}

// mention records that the figure tells the reader of some keys.
func (s *scene) mention(keys ...run.Key) { s.mentioned = append(s.mentioned, keys...) }

// unexplained lists the settings in which the runs differ, apart from the keys and what follows from a case among them.
func unexplained(e *table.Experiment, runs table.Outcomes, keys []run.Key) []run.Key {
	varying := e.Varying
	if slices.Contains(keys, run.CaseKey) {
		varying = e.Remaining(runs, run.CaseKey)
	}
	return slices.DeleteFunc(slices.Clone(varying), func(k run.Key) bool {
		return k == run.CaseKey || slices.Contains(keys, k) || !runs.Vary(k)
	})
}

// noteUnmentioned keeps any kind from hiding a setting that varies.
func (s *scene) noteUnmentioned() {
	if keys := unexplained(s.Experiment, s.chosen, s.mentioned); s.spec.Kind.OfRuns && len(keys) > 0 {
		s.note("The runs differ in %s too.", keyList(keys))
	}
}
