package batch

import (
	"cmp"
	"container/heap"
)

// Parts is a split of jobs into shards. Shards beyond its length are empty.
type Parts [][]*Job

// Part returns shard i.
func (p Parts) Part(i int) []*Job {
	if i >= len(p) {
		return nil
	}
	return p[i]
}

// Shards splits the jobs n ways. The longest go first, each to the part with the
// least work so far. The split depends on the list alone, not on the cache or the
// machine, so separate processes agree on it.
func Shards(jobs []*Job, n int) Parts {
	loads := make(loadHeap, min(n, len(jobs)))
	for shard := range loads {
		loads[shard].shard = shard
	}
	parts := make(Parts, len(loads))
	for _, job := range longestFirst(jobs) {
		parts[loads[0].shard] = append(parts[loads[0].shard], job)
		loads[0].work += job.Work()
		heap.Fix(&loads, 0)
	}
	return parts
}

type load struct {
	shard int
	work  float64
}

// loadHeap has a fixed size; only its top ever changes.
type loadHeap []load

func (h loadHeap) Len() int      { return len(h) }
func (h loadHeap) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h loadHeap) Less(i, j int) bool {
	return cmp.Or(cmp.Compare(h[i].work, h[j].work), cmp.Compare(h[i].shard, h[j].shard)) < 0
}
func (h *loadHeap) Push(x any) { *h = append(*h, x.(load)) }
func (h *loadHeap) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
