package manifest

import (
	"encoding/binary"
	"iter"
	"slices"
	"strconv"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/run"
)

// A point is a place in the grid: the case, and then a position on each axis.
// Points in lexical order are runs in manifest order.
type point []int

// lengths gives the number of values of each axis in case c. An axis that the
// case fixes has one, and so has any that is not wanted.
func (g *grid) lengths(c int, wanted func(*axis) bool) []int {
	lengths := make([]int, len(g.axes))
	for i, a := range g.axes {
		lengths[i] = 1
		if wanted(a) && g.cases[c].fixes(a.setting) == nil {
			lengths[i] = a.count
		}
	}
	return lengths
}

func anyAxis(*axis) bool             { return true }
func repeatAxis(a *axis) bool        { return a.setting.Repeats }
func configurationAxis(a *axis) bool { return !a.setting.Repeats }

func product(lengths []int) float64 {
	size := 1.0
	for _, n := range lengths {
		size = float64(size * float64(n))
	}
	return size
}

func (g *grid) size(wanted func(*axis) bool) (total float64) {
	for c := range g.cases {
		total += product(g.lengths(c, wanted))
	}
	return total
}

// vary yields p with every combination of the wanted axes, the last changing fastest. It reuses p.
func (g *grid) vary(p point, wanted func(*axis) bool) iter.Seq[point] {
	return func(yield func(point) bool) {
		lengths := g.lengths(p[0], wanted)
		for more := true; more && yield(p); {
			more = false
			for i := len(lengths) - 1; i >= 0 && !more; i-- {
				if lengths[i] > 1 {
					p[i+1] = (p[i+1] + 1) % lengths[i]
					more = p[i+1] > 0
				}
			}
		}
	}
}

func (g *grid) corner(c int) point { return append(point{c}, make([]int, len(g.axes))...) }

func (g *grid) points() iter.Seq[point] {
	return func(yield func(point) bool) {
		for c := range g.cases {
			for p := range g.vary(g.corner(c), anyAxis) {
				if !yield(p) {
					return
				}
			}
		}
	}
}

// resolve sets the run at a point. Later settings outrank earlier ones.
func (g *grid) resolve(p point, into *run.Run) {
	into.Settings = run.Settings{}
	for _, a := range g.base {
		into.Set(a.setting, a.value)
	}
	for i, a := range g.axes {
		into.Set(a.setting, a.at(p[i+1]))
	}
	for _, a := range g.cases[p[0]].settings {
		into.Set(a.setting, a.value)
	}
	into.Case = g.cases[p[0]].name
	into.ApplyDefaults()
}

// configurationKey is equal for points that are repeats of each other.
func (g *grid) configurationKey(key []byte, p point) []byte {
	key = binary.AppendUvarint(key[:0], uint64(p[0]))
	for i, a := range g.axes {
		if configurationAxis(a) {
			key = binary.AppendUvarint(key, uint64(p[i+1]))
		}
	}
	return key
}

// implyFolds adds a last axis of every fold, where there are folds and none is picked.
// It is as long as any run needs, and a run with fewer folds passes over the rest.
func (g *grid) implyFolds() {
	folds, fold := run.Lookup("folds"), run.Lookup("fold")
	if find(g.base, fold) != nil || find(placesOf(g.axes), fold) != nil {
		return
	}
	var shared []assignment
	if given := find(g.base, folds); given != nil {
		shared = append(shared, *given)
	}
	if i := slices.IndexFunc(g.axes, func(a *axis) bool { return a.setting == folds }); i >= 0 {
		shared = nil
		for a, k := g.axes[i], 0; k < a.count; k++ {
			shared = append(shared, assignment{folds, a.at(k), a.span(k)})
		}
	}
	var most assignment
	for _, c := range g.cases {
		candidates := shared
		if own := c.fixes(folds); own != nil {
			candidates = []assignment{*own}
		}
		for _, a := range candidates {
			if a.value.Int > most.value.Int && c.fixes(fold) == nil {
				most = a
			}
		}
	}
	g.foldsImplied = most.value.Int > 0
	if g.foldsImplied {
		g.axes = append(g.axes, &axis{fold, int(most.value.Int), func(i int) run.Value { return run.IntValue(i + 1) }, &node{span: most.span}})
	}
}

// expand lists the runs, and reports whether it could.
func (r *reader) expand() bool {
	g := &r.grid
	if len(g.cases) > 0 {
		r.m.Keys = append(r.m.Keys, run.CaseKey)
	} else {
		g.cases = []namedCase{{}}
	}
	g.implyFolds()
	for _, a := range g.axes {
		r.m.Keys = append(r.m.Keys, run.Key{Setting: a.setting})
	}
	points, size := g.points(), g.size(anyAxis)
	if g.sample != nil {
		points, size = r.samplePoints()
	}
	if size > MaxRuns {
		r.tooManyRuns(size)
		return false
	}
	if need := int(size) * BytesPerRun; need > r.Memory {
		r.fail(r.longestAxis(), "the results of %s would need about %s MiB of memory, and %s MiB are to be had",
			diag.Count(int(size), "run"), diag.Grouped(need>>20), diag.Grouped(r.Memory>>20)).Hint("split the sweep among several manifests")
		return false
	}
	// With errors in hand, more are worth looking for only while that is quick.
	if points == nil || r.faults > 0 && size > 10_000 {
		return false
	}
	r.collect(points, int(size))
	if len(r.m.Runs) == 0 && r.faults == 0 {
		r.report(diag.Errorf(g.exclude[0].span, "exclude drops every run"))
	}
	for i := range r.m.Runs {
		if fault := r.m.Runs[i].Check(); fault != nil {
			r.brokenGrid = true
			r.blame(&r.m.Runs[i], fault.Err, fault.Settings...)
			break
		}
	}
	return len(r.m.Runs) > 0
}

// BytesPerRun is what a run's settings, job and summary take throughout a call.
const BytesPerRun = 3000

func (r *reader) longestAxis() *node {
	if len(r.grid.axes) == 0 {
		return &node{span: diag.Span{Source: r.source}}
	}
	return slices.MaxFunc(r.grid.axes, func(a, b *axis) int { return a.count - b.count }).node
}

func (r *reader) tooManyRuns(size float64) {
	count := run.TidyExponent(strconv.FormatFloat(size, 'g', 3, 64))
	if size < 1e15 {
		count = diag.Grouped(int(size))
	}
	r.fail(r.longestAxis(), "the sweep has %s runs; the limit is %s", count, diag.Grouped(MaxRuns)).
		Hint("shorten an axis, or keep a random part with `sample: {count: 100}`")
}

func (r *reader) collect(points iter.Seq[point], size int) {
	g, m := &r.grid, r.m
	for _, a := range g.axes {
		if a.count <= size { // a range of decimals is slow to compute again and again
			values := make([]run.Value, a.count)
			for i := range values {
				values[i] = a.at(i)
			}
			a.at = func(i int) run.Value { return values[i] }
		}
	}
	m.Runs = make([]run.Run, 0, size)
	used, configurationOf := make([]bool, len(g.exclude)), map[string]int{}
	var key []byte
	var candidate run.Run
	for p := range points {
		g.resolve(p, &candidate)
		if g.foldsImplied && p[len(p)-1] >= max(candidate.Folds, 1) {
			continue
		}
		dropped := false
		for i, filter := range g.exclude {
			if filter.Matches(&candidate) {
				used[i], dropped = true, true
			}
		}
		if dropped {
			continue
		}
		key = g.configurationKey(key, p)
		c, known := configurationOf[string(key)]
		if !known {
			c, m.Configurations = len(m.Configurations), append(m.Configurations, nil)
			configurationOf[string(key)] = c
		}
		m.Configurations[c] = append(m.Configurations[c], len(m.Runs))
		m.Runs = append(m.Runs, candidate)
	}
	for i, filter := range g.exclude {
		if !used[i] && !r.brokenGrid && (g.sample == nil || !g.couldMatch(filter)) {
			r.reject("an entry of exclude", filter.unmatched(m.Runs))
		}
	}
}

// blame reports an error at the first of the settings that the manifest gives.
func (r *reader) blame(culprit *run.Run, err error, settings ...string) {
	at := diag.Span{Source: r.source}
	for _, name := range settings {
		if span, given := r.grid.origin(culprit, run.Lookup(name)); given {
			at = span
			break
		}
	}
	r.report(diag.At(at, err))
}
