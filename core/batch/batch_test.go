package batch_test

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sweep/sweep/core/batch"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/store"
	"github.com/sweep/sweep/internal/testkit"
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

// A run holds its memory until it has been reported, so the other cannot end meanwhile.
func TestRunsThatDoNotFitTogetherTakeTurns(t *testing.T) {
	m, b := testkit.Parse(t, "base: {iterations: 1}\nsweep: {seed: [1, 2]}"), testkit.Batch(t)
	b.Memory = m.Runs[0].Bytes() * 3 / 2
	var cached []int
	err := b.Train(t.Context(), b.Plan(m.Runs), func(*batch.Job) {
		time.Sleep(100 * time.Millisecond) // far longer than a run takes
		cached = append(cached, len(slices.DeleteFunc([]*run.Result{b.Store.Load(&m.Runs[0]), b.Store.Load(&m.Runs[1])}, func(r *run.Result) bool { return r == nil })))
	})
	if err != nil || !slices.Equal(cached, []int{1, 2}) {
		t.Errorf("runs in the cache after each: %v; error %v", cached, err)
	}
}

func TestAPanicSparesTheOtherRuns(t *testing.T) {
	m, b := testkit.Parse(t, "base: {iterations: 5}\nsweep: {hidden: [1, 2, 3]}"), testkit.Batch(t)
	m.Runs[1].Shape.Features = 7 // which the data does not have
	jobs := b.Plan(m.Runs)
	finishingOrder(t, b, jobs)
	if jobs[1].Err == nil || !strings.Contains(jobs[1].Err.Error(), "shapes do not match") || jobs[0].Metrics == nil || jobs[2].Metrics == nil {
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
