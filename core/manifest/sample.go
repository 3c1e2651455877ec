package manifest

import (
	"iter"
	"math"
	"slices"

	"github.com/sweep/sweep/core/rng"
	"github.com/sweep/sweep/core/run"
)

// A sample is the `sample` section: how many configurations to draw at random, and the seed.
type sample struct {
	count int
	seed  uint64
	node  *node
}

// maxExcludedDraws is how many draws in a row `exclude` may drop before sampling gives up.
const maxExcludedDraws = 100_000

func (r *reader) readSample(n *node) {
	fields := r.readFields(n, "sample", "count", "seed")
	if fields["count"] == nil {
		r.errorAt(n, "sample needs a count").Hint("write sample: {count: 50}")
		return
	}
	count, ok := r.readInteger(fields["count"], "count", run.Range{Min: 1, Max: MaxRuns})
	var seed int64
	if fields["seed"] != nil {
		seed, _ = r.readInteger(fields["seed"], "seed", run.SeedSetting.Range)
	}
	if ok {
		r.grid.sample = &sample{count: int(count), seed: uint64(seed), node: n}
	}
}

// samplePoints returns the points of the sampled configurations in order, and how many there are.
// The points are nil after an error, or if there are more than MaxRuns.
func (r *reader) samplePoints() (points iter.Seq[point], count float64) {
	g := &r.grid
	fewestRepeats := math.Inf(1)
	for c := range g.cases {
		fewestRepeats = min(fewestRepeats, g.caseSize(c, repeatAxes))
	}
	if least := fewestRepeats * float64(g.sample.count); least > MaxRuns {
		return nil, least
	}
	configurations, ok := g.drawConfigurations()
	if !ok {
		r.errorAt(g.sample.node, "exclude drops nearly all that sample draws").Hint("narrow the axes instead")
		return nil, 0
	}
	for _, configuration := range configurations {
		count += g.caseSize(configuration.caseIndex, repeatAxes)
	}
	if count > MaxRuns {
		return nil, count
	}
	var all []point
	for _, configuration := range configurations {
		for p := range g.combinations(configuration, repeatAxes) {
			all = append(all, p.clone())
		}
	}
	slices.SortFunc(all, comparePoints)
	return slices.Values(all), count
}

// drawConfigurations draws different configurations until it has enough that are not excluded, and returns the
// first point of each. A larger count keeps the earlier draws, and so their cache entries.
func (g *grid) drawConfigurations() (chosen []point, ok bool) {
	draw := g.newConfigurationSampler()
	total := g.size(configurationAxes)
	seen := map[string]bool{}
	excludedInARow := 0
	for len(chosen) < g.sample.count && float64(len(seen)) < total {
		p := draw()
		key := g.configurationKey(p)
		if seen[key] {
			continue
		}
		seen[key] = true
		if g.excludesAllRepeats(p) {
			excludedInARow++
		} else {
			excludedInARow = 0
			chosen = append(chosen, p)
		}
		if excludedInARow > maxExcludedDraws {
			return nil, false
		}
	}
	return chosen, true
}

// newConfigurationSampler returns a function that draws any configuration with equal probability.
func (g *grid) newConfigurationSampler() func() point {
	lengths := make([][]int, len(g.cases))
	cumulativeSizes := make([]float64, len(g.cases))
	total := 0.0
	for c := range g.cases {
		lengths[c] = g.axisLengths(c, configurationAxes)
		total += g.caseSize(c, configurationAxes)
		cumulativeSizes[c] = total
	}
	random := rng.PCG64(g.sample.seed)
	uniform := make([]float64, 1+len(g.axes)) // for the case, and then for each axis
	return func() point {
		random.Uniform(uniform)
		c, _ := slices.BinarySearch(cumulativeSizes, uniform[0]*total)
		p := g.firstPoint(min(c, len(g.cases)-1))
		for i, length := range lengths[p.caseIndex] {
			p.positions[i] = min(int(uniform[1+i]*float64(length)), length-1)
		}
		return p
	}
}

// excludesAllRepeats reports whether one entry of `exclude` drops the whole configuration of a point.
func (g *grid) excludesAllRepeats(p point) bool {
	if len(g.exclude) == 0 {
		return false
	}
	var candidate run.Run
	g.fillRun(&candidate, p)
	for _, filter := range g.exclude {
		choosesRepeats := slices.ContainsFunc(filter.conditions, func(c condition) bool { return c.key.MakesRepeats() })
		if !choosesRepeats && filter.Matches(&candidate) {
			return true
		}
	}
	return false
}

// couldMatch reports whether a filter matches somewhere in a grid that is too large to list.
// It moves along each axis to a value that the filter wants, and tries that point in each case.
func (g *grid) couldMatch(filter Filter) bool {
	p := g.firstPoint(0)
	for _, wanted := range filter.conditions {
		i := g.axisIndex(wanted.key.Setting)
		if i < 0 {
			continue
		}
		for position := range g.axes[i].count {
			if position > MaxRuns {
				return true // too long to search
			}
			p.positions[i] = position
			if slices.Contains(wanted.values, g.axes[i].valueAt(position)) {
				break
			}
		}
	}
	var candidate run.Run
	for c := range g.cases {
		p.caseIndex = c
		g.fillRun(&candidate, p)
		if filter.Matches(&candidate) {
			return true
		}
	}
	return false
}
