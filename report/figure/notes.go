package figure

import (
	"slices"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/report/display"
	"github.com/sweep/sweep/report/experiment"
)

// note adds a remark under the figure, once.
func (s *scene) note(format words.English, arguments ...any) {
	if text := s.say(format, arguments...); !slices.Contains(s.notes, text) {
		s.notes = append(s.notes, text)
	}
}

// atMost keeps what a reader can take in, and says what it left out. Of runs, it never leaves out the best.
func atMost[T any](s *scene, items []T, limit int, noun words.Noun) []T {
	return atMostOf(s, items, limit, words.Count(len(items), noun))
}

// atMostValues is [atMost] for the runs at each value of a key.
func (s *scene) atMostValues(slots []experiment.Outcomes, k run.Key) []experiment.Outcomes {
	return atMostOf(s, slots, maxSlots, words.Say("%s %s values", diag.Grouped(len(slots)), display.KeyTitle(s.locale, k)))
}

func atMostOf[T any](s *scene, items []T, limit int, all words.Phrase) []T {
	if len(items) <= limit {
		return items
	}
	places := make([]int, len(items))
	for i := range places {
		places[i] = i
	}
	places, how := experiment.EvenlySpaced(places, limit), s.say("evenly spaced")
	if best := slices.IndexFunc(items, func(item T) bool { runs, _ := any(item).(experiment.Outcomes); return s.holdsBest(runs) }); best >= 0 {
		next, _ := slices.BinarySearch(places, best)
		places[min(next, len(places)-1)], how = best, s.say("evenly spaced but including %s", s.topScore())
	}
	s.note("Shows %d of %s, %s; choose others with “where”.", limit, all, how)
	kept := make([]T, len(places))
	for i, place := range places {
		kept[i] = items[place]
	}
	return kept
}

// among says what a median is taken over.
func (s *scene) among(runs experiment.Outcomes) string {
	if s.anyDiverged() {
		return s.say("%s, less any that diverged", s.locale.Count(len(runs), "run"))
	}
	return s.locale.Count(len(runs), "run")
}

// mention records that the figure tells the reader of some keys.
func (s *scene) mention(keys ...run.Key) { s.mentioned = append(s.mentioned, keys...) }

// unexplained lists the settings in which the runs differ, apart from the keys and what follows from a case among them.
func unexplained(e *experiment.Experiment, runs experiment.Outcomes, keys []run.Key) []run.Key {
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
		s.note("The runs differ in %s too.", s.keyList(keys))
	}
}
