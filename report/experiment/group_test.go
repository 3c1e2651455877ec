package experiment_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/testkit"
	"github.com/sweep/sweep/report/experiment"
)

func TestGroupsAreThoseOfEqualSettings(t *testing.T) {
	t.Parallel()
	e := testkit.Train(t, "base: {iterations: 0, samples: 4, test_samples: 4}\ncases: {a: {l2: 1}, b: {hidden: 9}}\n"+
		"sweep: {hidden: [0, 2, [2, 2]], learning_rate: {from: 0.1, to: 1, count: 30}, seed: [1, 2, 3]}")
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 200 {
		var some experiment.Outcomes
		for _, i := range random.Perm(len(e.Outcomes))[:random.IntN(len(e.Outcomes))>>random.IntN(6)] {
			some = append(some, e.Outcomes[i])
		}
		if round%4 == 0 { // a run without the experiment's factors
			some = slices.Insert(some, random.IntN(len(some)+1), experiment.Outcome{Run: &e.Runs[0]})
		}
		var keys []run.Key
		for range random.IntN(4) {
			keys = append(keys, e.Keys[random.IntN(len(e.Keys))])
		}
		var want []experiment.Outcomes
		for _, o := range some {
			i := slices.IndexFunc(want, func(g experiment.Outcomes) bool {
				return experiment.GroupKey(g[0].Run, keys) == experiment.GroupKey(o.Run, keys)
			})
			if i < 0 {
				i = len(want)
				want = append(want, nil)
			}
			want[i] = append(want[i], o)
		}
		if !slices.EqualFunc(some.GroupBy(keys...), want, slices.Equal) || some.CountGroups(keys...) != len(want) ||
			len(keys) == 1 && some.Vary(keys[0]) != (len(want) > 1) {
			t.Fatalf("round %d: %d runs by %v should make %d groups", round, len(some), experiment.KeyNames(keys), len(want))
		}
	}
}
