package manifest

import (
	"iter"
	"slices"

	"github.com/sweep/sweep/core/rng"
	"github.com/sweep/sweep/core/run"
)

type sample struct {
	count int
	seed  uint64
	node  *node
}

func (r *reader) readSample(n *node) {
	defer r.guard()()
	f := r.fields(n, "sample", "count", "seed")
	if f["count"] == nil {
		r.fail(n, "sample needs a count").Hint("write sample: {count: 50}")
		return
	}
	count, ok := r.whole(f["count"], "count", run.Range{Min: 1, Max: MaxRuns})
	var seed int64
	if f["seed"] != nil {
		seed, _ = r.whole(f["seed"], "seed", run.Lookup("seed").Range)
	}
	if ok {
		r.grid.sample = &sample{int(count), uint64(seed), n}
	}
}

// samplePoints draws configurations until it has enough that are not excluded, and
// returns their runs in order. A larger count keeps the earlier draws, and so their cache entries.
func (r *reader) samplePoints() (iter.Seq[point], float64) {
	g := &r.grid
	total := g.size(configurationAxis)
	if float64(g.sample.count) >= total {
		return g.points(), g.size(anyAxis)
	}
	r.m.Sampled = true
	fewestRepeats := product(g.lengths(0, repeatAxis))
	for c := range g.cases {
		fewestRepeats = min(fewestRepeats, product(g.lengths(c, repeatAxis)))
	}
	if least := fewestRepeats * float64(g.sample.count); least > MaxRuns {
		return nil, least
	}
	draw, seen, size := g.drawer(), map[string]bool{}, 0.0
	var chosen []point
	for misses := 0; len(chosen) < g.sample.count && float64(len(seen)) < total; {
		p := draw()
		key := string(g.configurationKey(nil, p))
		if seen[key] {
			continue
		}
		seen[key] = true
		if !g.excludesAllRepeats(p) {
			chosen, size, misses = append(chosen, p), size+product(g.lengths(p[0], repeatAxis)), 0
		} else if misses++; misses > 100_000 {
			r.fail(g.sample.node, "exclude drops nearly all that sample draws").Hint("narrow the axes instead")
			return nil, 0
		}
	}
	if size > MaxRuns {
		return nil, size
	}
	var points []point
	for _, configuration := range chosen {
		for p := range g.vary(configuration, repeatAxis) {
			points = append(points, slices.Clone(p))
		}
	}
	slices.SortFunc(points, slices.Compare)
	return slices.Values(points), size
}

// drawer returns a function that picks any configuration with equal chance.
func (g *grid) drawer() func() point {
	lengths, ends := make([][]int, len(g.cases)), make([]float64, len(g.cases))
	total := 0.0
	for c := range g.cases {
		lengths[c] = g.lengths(c, configurationAxis)
		total += product(lengths[c])
		ends[c] = total
	}
	random, u := rng.PCG64(g.sample.seed), make([]float64, 1+len(g.axes))
	return func() point {
		random.Uniform(u)
		c, _ := slices.BinarySearch(ends, u[0]*total)
		p := g.corner(min(c, len(ends)-1))
		for i, n := range lengths[p[0]] {
			p[i+1] = min(int(u[i+1]*float64(n)), n-1)
		}
		return p
	}
}

func (g *grid) excludesAllRepeats(p point) bool {
	if len(g.exclude) == 0 {
		return false
	}
	var candidate run.Run
	g.resolve(p, &candidate)
	return slices.ContainsFunc(g.exclude, func(f Filter) bool {
		return f.Matches(&candidate) && !slices.ContainsFunc(f.conditions, func(c condition) bool { return c.key.MakesRepeats() })
	})
}

// couldMatch reports whether a filter matches somewhere in a grid too large to list.
func (g *grid) couldMatch(f Filter) bool {
	for c := range g.cases {
		p := g.corner(c)
		for _, wanted := range f.conditions {
			for i, a := range g.axes {
				for k := 0; a.setting == wanted.key.Setting && k < a.count; k++ {
					if k > MaxRuns {
						return true // too long to search
					}
					p[i+1] = k
					if slices.Contains(wanted.values, a.at(k)) {
						break
					}
				}
			}
		}
		var candidate run.Run
		if g.resolve(p, &candidate); f.Matches(&candidate) {
			return true
		}
	}
	return false
}
