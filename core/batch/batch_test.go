package batch_test

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sweep/sweep/core/batch"
	"github.com/sweep/sweep/core/store"
	"github.com/sweep/sweep/internal/testkit"
)

// trainAll trains the jobs, and returns the sizes of their hidden layers in the order in which they finished.
func trainAll(t *testing.T, b *batch.Batch, jobs []*batch.Job) (hidden []int) {
	done := func(job *batch.Job) { hidden = append(hidden, job.Run.Hidden[0]) }
	if err := b.Train(t.Context(), jobs, done); err != nil {
		t.Fatal(err)
	}
	return hidden
}

func TestLongestRunsGoFirst(t *testing.T) {
	t.Parallel()
	b := testkit.Batch(t)
	b.Workers = 1
	jobs := b.Plan(testkit.Parse(t, "base: {iterations: 5}\nsweep: {hidden: [2, 30, 1, 9]}").Runs)
	if got := trainAll(t, b, jobs); !slices.Equal(got, []int{30, 9, 2, 1}) {
		t.Errorf("got %v", got)
	}
}

// A run holds its memory until it has been reported, so the other cannot end meanwhile.
func TestRunsThatDoNotFitTogetherTrainOneAtATime(t *testing.T) {
	t.Parallel()
	m := testkit.Parse(t, "base: {iterations: 1}\nsweep: {seed: [1, 2]}")
	b := testkit.Batch(t)
	b.Memory = m.Runs[0].MemoryBytes() * 3 / 2
	var cached []int
	err := b.Train(t.Context(), b.Plan(m.Runs), func(*batch.Job) {
		time.Sleep(100 * time.Millisecond) // far longer than a run takes
		count := 0
		for i := range m.Runs {
			if b.Store.Load(&m.Runs[i]) != nil {
				count++
			}
		}
		cached = append(cached, count)
	})
	if err != nil || !slices.Equal(cached, []int{1, 2}) {
		t.Errorf("runs in the cache after each: %v; error %v", cached, err)
	}
}

func TestAPanicSparesTheOtherRuns(t *testing.T) {
	t.Parallel()
	m := testkit.Parse(t, "base: {iterations: 5}\nsweep: {hidden: [1, 2, 3]}")
	b := testkit.Batch(t)
	m.Runs[1].Shape.Features = 7 // which the data does not have
	jobs := b.Plan(m.Runs)
	trainAll(t, b, jobs)
	if err := jobs[1].Err; err == nil || !strings.Contains(err.Error(), "shapes do not match") {
		t.Errorf("the run that panics has the error %v", err)
	}
	if jobs[0].Metrics == nil || jobs[2].Metrics == nil {
		t.Errorf("the other jobs are %+v and %+v", jobs[0], jobs[2])
	}
}

func TestResultsOutliveMemoryAndCache(t *testing.T) {
	t.Parallel()
	m := testkit.Parse(t, "base: {iterations: 50}")
	dir := t.TempDir()
	b := testkit.Batch(t)
	b.Memory = 1
	b.Store = store.New(dir)
	trainAll(t, b, b.Plan(m.Runs))
	cached := testkit.Must(b.Result(t.Context(), &m.Runs[0]))
	os.RemoveAll(dir)
	again := testkit.Must(b.Result(t.Context(), &m.Runs[0]))
	if again == cached || !slices.Equal(again.Final.Values, cached.Final.Values) {
		t.Error("the result was held in memory, or came out differently")
	}
}

func TestShardsCoverEveryRunOnceAndEvenly(t *testing.T) {
	t.Parallel()
	jobs := testkit.Batch(t).Plan(testkit.Parse(t, "sweep: {hidden: [1, 2, 5, 20, 50], seed: {from: 1, to: 12}}").Runs)
	seen := map[*batch.Job]int{}
	loads := make([]float64, 7)
	for i := range loads {
		for _, job := range batch.Shards(jobs, len(loads)).Shard(i) {
			seen[job]++
			loads[i] += job.Run.EstimatedWork()
		}
	}
	for _, job := range jobs {
		if seen[job] != 1 {
			t.Errorf("%s is in %d shards", job.Run.ID, seen[job])
		}
	}
	if slices.Max(loads) > 1.05*slices.Min(loads) || batch.Shards(jobs, 100).Shard(99) != nil {
		t.Errorf("loads %v", loads)
	}
}
