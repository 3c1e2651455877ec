package scene

import (
	"cmp"
	"math"
	"slices"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report/display"
	"github.com/sweep/sweep/report/experiment"
)

// MedianRepeat is [Scene.TypicalRepeat]. Where there was a choice it names that repeat, and adds a note.
func (s *Scene) MedianRepeat(repeats experiment.Outcomes) (o experiment.Outcome, name string) {
	o = s.TypicalRepeat(repeats)
	if len(repeats) == 1 {
		return o, ""
	}
	for _, k := range s.Keys {
		if k.MakesRepeats() && repeats.Vary(k) {
			name = s.Locale.Join(", ", name, display.KeyTitle(s.Locale, k)+" "+k.Of(o.Run).String())
		}
	}
	if s.sharesData(repeats) {
		s.Note("Of %s, all show one with the same data, near the median cost.", s.Locale.Count(len(repeats), "repeat"))
	} else {
		s.Note("Of %s, the one of median cost is drawn.", s.Locale.Count(len(repeats), "repeat"))
	}
	return o, name + s.DivergedSuffix(repeats)
}

// TypicalRepeat picks the repeat that stands for a configuration: that of median cost, among those with the
// data seed and fold that the figure shows for all its configurations.
func (s *Scene) TypicalRepeat(repeats experiment.Outcomes) experiment.Outcome {
	if !s.sharesData(repeats) {
		return repeats.MedianRepeat()
	}
	keys := s.dataKeys()
	misfit := func(runs experiment.Outcomes) int { return s.dataMisfits()[experiment.GroupKey(runs[0].Run, keys)] }
	typical := slices.MinFunc(repeats.GroupBy(keys...), func(a, b experiment.Outcomes) int { return misfit(a) - misfit(b) })
	return typical.MedianRepeat()
}

// sharesData reports whether some repeats differ in their data, which must then match that of other configurations.
func (s *Scene) sharesData(repeats experiment.Outcomes) bool {
	return repeats.CountGroups(s.dataKeys()...) > 1 && len(repeats) < len(s.Runs)
}

// dataKeys are those that make repeats with other data, unless the manifest has given them a place.
func (in Input) dataKeys() []run.Key {
	placed := append(in.GivenPanelKeys(), in.Spec.Keys(ColorOption)...)
	return Without([]run.Key{run.DataSeedSetting.Key(), run.FoldSetting.Key()}, placed...)
}

// measureDataMisfits says how far from typical each data seed and fold is: the squared distance of its rank by cost
// from the median rank, summed over the configurations.
func (in Input) measureDataMisfits() map[string]int {
	cost := func(runs experiment.Outcomes) float64 {
		if o := runs.MedianRepeat(); !o.Diverged() {
			return o.Get(run.Cost)
		}
		return math.Inf(1)
	}
	keys := in.dataKeys()
	misfits := map[string]int{}
	for _, repeats := range in.Runs.GroupBy(slices.Concat(in.Varying, in.GivenPanelKeys())...) {
		byData := repeats.GroupBy(keys...)
		slices.SortStableFunc(byData, func(a, b experiment.Outcomes) int { return cmp.Compare(cost(a), cost(b)) })
		for rank, runs := range byData {
			distance := rank - (len(byData)-1)/2
			misfits[experiment.GroupKey(runs[0].Run, keys)] += distance * distance
		}
	}
	return misfits
}
