package scene

import (
	"slices"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/display"
	"github.com/sweep/sweep/report/experiment"
)

// MaxPoints is how many points a panel draws. More would only hide each other.
const MaxPoints = 2000

// AtMost keeps up to limit items, evenly spaced, and notes that it left some out.
func AtMost[T any](s *Scene, items []T, limit int, noun words.Noun) []T {
	if len(items) > limit {
		s.noteSelection(limit, words.Count(len(items), noun), s.Say("evenly spaced"))
	}
	return experiment.EvenlySpaced(items, limit)
}

// AtMostGroups is [AtMost] for groups of runs. It never leaves out the configuration that ranks first.
func (s *Scene) AtMostGroups(groups []experiment.Outcomes, limit int, noun words.Noun) []experiment.Outcomes {
	return s.selectGroups(groups, limit, words.Count(len(groups), noun))
}

// AtMostValues is [Scene.AtMostGroups] for the runs at each value of a key on an axis.
func (s *Scene) AtMostValues(groups []experiment.Outcomes, k run.Key) []experiment.Outcomes {
	const maxValues = 60
	all := words.Say("%s %s values", humanize.Int(len(groups)), display.KeyTitle(s.Locale, k))
	return s.selectGroups(groups, maxValues, all)
}

func (s *Scene) selectGroups(groups []experiment.Outcomes, limit int, all words.Phrase) []experiment.Outcomes {
	if len(groups) <= limit {
		return groups
	}
	indexes := EvenIndexes(len(groups), limit)
	how := s.Say("evenly spaced")
	if top := slices.IndexFunc(groups, s.holdsTopRun); top >= 0 {
		next, _ := slices.BinarySearch(indexes, top)
		indexes[min(next, len(indexes)-1)] = top
		how = s.Say("evenly spaced but including %s", s.TopScore())
	}
	s.noteSelection(limit, all, how)
	return lists.Map(indexes, func(i int) experiment.Outcomes { return groups[i] })
}

func (s *Scene) noteSelection(kept int, all words.Phrase, how string) {
	s.Note("Shows %d of %s, %s; choose others with “where”.", kept, all, how)
}

// EvenIndexes returns up to limit indexes, evenly spaced from 0 to count−1.
func EvenIndexes(count, limit int) []int {
	indexes := make([]int, count)
	for i := range indexes {
		indexes[i] = i
	}
	return experiment.EvenlySpaced(indexes, limit)
}

func (s *Scene) holdsTopRun(runs experiment.Outcomes) bool {
	top := s.topRun()
	return slices.ContainsFunc(runs, func(o experiment.Outcome) bool { return o.Run == top })
}

// TopScore says what ranks first, as in "the lowest training cost".
func (s *Scene) TopScore() string {
	name := s.Criterion.DisplayName(s.Locale)
	if s.Criterion.Better == run.Lower {
		return s.Say("the lowest %s", name)
	}
	return s.Say("the highest %s", name)
}

// keepGroups leaves out the runs that are in none of the groups.
func (s *Scene) keepGroups(groups []experiment.Outcomes) {
	kept := map[*run.Run]bool{}
	for _, o := range slices.Concat(groups...) {
		kept[o.Run] = true
	}
	s.Runs = lists.Filter(s.Runs, func(o experiment.Outcome) bool { return kept[o.Run] })
}

// keepOneValue leaves out all values of a key but that of the configuration that ranks first, and says so.
func (s *Scene) keepOneValue(k run.Key) {
	values := s.Runs.GroupSorted(k)
	top := slices.IndexFunc(values, s.holdsTopRun)
	kept := max(0, top)
	names := lists.Map(values, func(runs experiment.Outcomes) string { return s.Label(runs[0], k) })
	others := s.Locale.List(slices.Concat(names[:kept], names[kept+1:]), 4)
	if top >= 0 {
		s.Note("Shows only %s, which has %s; choose %s with “where”.", names[kept], s.TopScore(), others)
	} else {
		s.Note("Shows only %s; choose %s with “where”.", names[kept], others)
	}
	s.Runs = values[kept]
}

// NotePointLimit says that a panel draws only some of that many points, if they are too many.
func (s *Scene) NotePointLimit(points int) {
	if points > MaxPoints {
		s.Note("Draws %s of the %s.", humanize.Int(MaxPoints), s.Locale.Count(points, "point"))
	}
}

// MaxLayers is how many layers of a deep network are shown.
const MaxLayers = 6

// ShownLayers numbers the layers that are shown, from 1: the first ones and the last.
func (s *Scene) ShownLayers(depth int) []int {
	var layers []int
	for l := 1; l <= depth; l++ {
		if l < MaxLayers || l == depth {
			layers = append(layers, l)
		}
	}
	if len(layers) < depth {
		s.Note("Shows the first %d layers and the last.", MaxLayers-1)
	}
	return layers
}
