package batch_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"sweep/core/batch"
	"sweep/core/store"
	"sweep/internal/testkit"
)

func finishingOrder(t *testing.T, b *batch.Batch, jobs []*batch.Job) (hidden []int) {
	if err := b.Train(t.Context(), jobs, func(job *batch.Job) { hidden = append(hidden, job.Run.Hidden[0]) }); err != nil {
		t.Fatal(err)
	}
	return hidden
}

func TestLongestRunsGoFirst(t *testing.T) {
	b := testkit.Batch(t)
	b.Workers = 1
	jobs := b.Plan(testkit.Parse(t, "base: {iterations: 5}\nsweep: {hidden: [2, 30, 1, 9]}").Runs)
	if got := finishingOrder(t, b, jobs); !slices.Equal(got, []int{30, 9, 2, 1}) {
		t.Errorf("got %v", got)
	}
}

// Side by side, the short runs would end long before the first.
func TestRunsThatDoNotFitTogetherTakeTurns(t *testing.T) {
	m := testkit.Parse(t, "cases: {long: {hidden: 40, iterations: 3000}, short: {hidden: 39, iterations: 1}}")
	b := testkit.Batch(t)
	b.Memory = m.Runs[0].Bytes() * 3 / 2
	if got := finishingOrder(t, b, b.Plan(m.Runs)); !slices.Equal(got, []int{40, 39}) {
		t.Errorf("got %v", got)
	}
}

func TestAPanicSparesTheOtherRuns(t *testing.T) {
	m, b := testkit.Parse(t, "base: {iterations: 5}\nsweep: {hidden: [1, 2, 3]}"), testkit.Batch(t)
	m.Runs[1].Shape.Features = 7 // which the data does not have
	jobs := b.Plan(m.Runs)
	finishingOrder(t, b, jobs)
	if jobs[1].Err == nil || !strings.Contains(jobs[1].Err.Error(), "shapes do not match") || jobs[0].Summary == nil || jobs[2].Summary == nil {
		t.Errorf("got %+v, %+v and %+v", jobs[0], jobs[1], jobs[2])
	}
}

func TestResultsOutliveMemoryAndCache(t *testing.T) {
	m, b, dir := testkit.Parse(t, "base: {iterations: 50}"), testkit.Batch(t), t.TempDir()
	b.Memory, b.Store = 1, store.In(dir)
	finishingOrder(t, b, b.Plan(m.Runs))
	cached := testkit.Must(b.Result(t.Context(), &m.Runs[0]))
	os.RemoveAll(dir)
	if again := testkit.Must(b.Result(t.Context(), &m.Runs[0])); again == cached || !slices.Equal(again.Final.Values, cached.Final.Values) {
		t.Error("the result was held in memory, or came out differently")
	}
}

func TestShardsCoverEveryRunOnceAndEvenly(t *testing.T) {
	jobs := testkit.Batch(t).Plan(testkit.Parse(t, "sweep: {hidden: [1, 2, 5, 20, 50], seed: {from: 1, to: 12}}").Runs)
	seen, loads := map[*batch.Job]int{}, make([]float64, 7)
	for i := range loads {
		for _, job := range batch.Shards(jobs, len(loads)).Part(i) {
			seen[job]++
			loads[i] += job.Run.Work()
		}
	}
	for _, job := range jobs {
		if seen[job] != 1 {
			t.Errorf("%s is in %d shards", job.Run.ID, seen[job])
		}
	}
	if slices.Max(loads) > 1.05*slices.Min(loads) || batch.Shards(jobs, 100).Part(99) != nil {
		t.Errorf("loads %v", loads)
	}
}
