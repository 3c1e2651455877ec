package table_test

import (
	"bytes"
	"encoding/csv"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/testkit"
	"github.com/sweep/sweep/report/table"
)

func TestGroupsAreThoseOfEqualSettings(t *testing.T) {
	e := testkit.Train(t, "base: {iterations: 0, samples: 4, test_samples: 4}\ncases: {a: {l2: 1}, b: {hidden: 9}}\n"+
		"sweep: {hidden: [0, 2, [2, 2]], learning_rate: {from: 0.1, to: 1, count: 30}, seed: [1, 2, 3]}")
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 200 {
		var some table.Outcomes
		for _, i := range random.Perm(len(e.Outcomes))[:random.IntN(len(e.Outcomes))>>random.IntN(6)] {
			some = append(some, e.Outcomes[i])
		}
		if round%4 == 0 { // one that is not the experiment's own
			some = slices.Insert(some, random.IntN(len(some)+1), table.Outcome{Run: &e.Runs[0]})
		}
		var keys []run.Key
		for range random.IntN(4) {
			keys = append(keys, e.Keys[random.IntN(len(e.Keys))])
		}
		var want []table.Outcomes
		for _, o := range some {
			i := slices.IndexFunc(want, func(g table.Outcomes) bool { return table.Identity(g[0].Run, keys) == table.Identity(o.Run, keys) })
			if i < 0 {
				i, want = len(want), append(want, nil)
			}
			want[i] = append(want[i], o)
		}
		if !slices.EqualFunc(some.GroupBy(keys...), want, slices.Equal) || some.Groups(keys...) != len(want) || len(keys) == 1 && some.Vary(keys[0]) != (len(want) > 1) {
			t.Fatalf("round %d: %d runs by %v should make %d groups", round, len(some), table.KeyNames(keys), len(want))
		}
	}
}

func TestCSVIsQuotedAsTheStandardLibraryDoes(t *testing.T) {
	texts := []string{"plain", "a,b", "a,b", `"q"`, "two\nlines", "a\rb", " led", "\u3000led", `\.`, "", "汉"}
	var got, want bytes.Buffer
	var rows [][]run.Value
	records := [][]string{{"x", "y,z"}}
	for i := range len(texts) - 1 {
		rows, records = append(rows, []run.Value{run.TextValue(texts[i]), run.TextValue(texts[i+1])}), append(records, texts[i:i+2])
	}
	if table.WriteCSV(&got, records[0], slices.Values(rows)) != nil || csv.NewWriter(&want).WriteAll(records) != nil || got.String() != want.String() {
		t.Errorf("got\n%s\nwant\n%s", &got, &want)
	}
}
