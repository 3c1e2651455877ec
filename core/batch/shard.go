package batch

import (
	"cmp"
	"container/heap"
)

// A Partition is the jobs of each shard. Shards beyond its length are empty.
type Partition [][]*Job

// Shard returns the jobs of shard i.
func (p Partition) Shard(i int) []*Job {
	if i >= len(p) {
		return nil
	}
	return p[i]
}

// Shards splits the jobs into n shards of about equal work. The longest go first, each to the shard with the least work
// so far. The split depends on the list alone, not on the cache or the machine, so separate processes agree on it.
func Shards(jobs []*Job, n int) Partition {
	loads := make(loadHeap, min(n, len(jobs)))
	for shard := range loads {
		loads[shard].shard = shard
	}
	partition := make(Partition, len(loads))
	for _, job := range longestFirst(jobs) {
		lightest := &loads[0]
		partition[lightest.shard] = append(partition[lightest.shard], job)
		lightest.work += job.Work()
		heap.Fix(&loads, 0)
	}
	return partition
}

// A shardLoad is how much work a shard has been given.
type shardLoad struct {
	shard int
	work  float64
}

// A loadHeap is a [heap.Interface] with the shard that has the least work on top.
type loadHeap []shardLoad

func (h loadHeap) Len() int      { return len(h) }
func (h loadHeap) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h loadHeap) Less(i, j int) bool {
	return cmp.Or(cmp.Compare(h[i].work, h[j].work), cmp.Compare(h[i].shard, h[j].shard)) < 0
}
func (h *loadHeap) Push(x any) { *h = append(*h, x.(shardLoad)) }
func (h *loadHeap) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
