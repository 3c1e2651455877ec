package manifest

import (
	"iter"
	"slices"
	"strconv"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/humanize"
)

// BytesPerRun is the memory that a run's settings, job and summary take throughout a call.
const BytesPerRun = 3000

// maxRunsAfterError is the largest grid that is expanded, to find more errors, once there is one.
const maxRunsAfterError = 10_000

// expand turns the grid into the manifest's runs, and reports whether there are any.
func (r *reader) expand() bool {
	g, m := &r.grid, r.m
	if len(g.cases) > 0 {
		m.Keys = append(m.Keys, run.CaseKey)
	} else {
		g.cases = []namedCase{{}}
	}
	g.addFoldAxis()
	for _, a := range g.axes {
		m.Keys = append(m.Keys, a.setting.Key())
	}

	points := g.allPoints()
	count := g.size(allAxes)
	if g.sample != nil && float64(g.sample.count) < g.size(configurationAxes) {
		m.Sampled = true
		points, count = r.samplePoints()
	}
	if !r.checkRunCount(count) || points == nil || r.errorCount > 0 && count > maxRunsAfterError {
		return false
	}
	r.makeRuns(points, int(count))
	if len(m.Runs) == 0 && r.errorCount == 0 {
		r.report(diag.Errorf(g.exclude[0].span, "exclude drops every run"))
	}
	for i := range m.Runs {
		if err := m.Runs[i].Check(); err != nil {
			r.brokenGrid = true
			r.reportAtSetting(&m.Runs[i], err)
			break
		}
	}
	return len(m.Runs) > 0
}

// addFoldAxis adds a last axis over `fold`, if there are folds and the manifest picks none.
// It is as long as any run needs, and a run with fewer folds skips the rest.
func (g *grid) addFoldAxis() {
	if findAssignment(g.base, run.FoldSetting) != nil || g.axisIndex(run.FoldSetting) >= 0 {
		return
	}
	shared := g.sharedValues(run.FoldsSetting)
	var most assignment
	for _, c := range g.cases {
		if c.fixedValue(run.FoldSetting) != nil {
			continue
		}
		candidates := shared
		if own := c.fixedValue(run.FoldsSetting); own != nil {
			candidates = []assignment{*own}
		}
		for _, folds := range candidates {
			if folds.value.Int > most.value.Int {
				most = folds
			}
		}
	}
	if most.value.Int == 0 {
		return
	}
	g.hasFoldAxis = true
	g.axes = append(g.axes, &axis{
		setting: run.FoldSetting,
		count:   int(most.value.Int),
		valueAt: func(i int) run.Value { return run.IntValue(i + 1) },
		node:    &node{span: most.span},
	})
}

// sharedValues lists the values that a setting takes from its axis, or else from base.
func (g *grid) sharedValues(setting *run.Setting) []assignment {
	var values []assignment
	if i := g.axisIndex(setting); i >= 0 {
		a := g.axes[i]
		for position := range a.count {
			values = append(values, assignment{setting: setting, value: a.valueAt(position), span: a.spanAt(position)})
		}
	} else if given := findAssignment(g.base, setting); given != nil {
		values = append(values, *given)
	}
	return values
}

// checkRunCount reports an error, and returns false, if that many runs exceed the limit or the memory.
func (r *reader) checkRunCount(count float64) bool {
	if count > MaxRuns {
		written := run.TidyExponent(strconv.FormatFloat(count, 'g', 3, 64))
		if count < 1e15 {
			written = humanize.Int(int(count))
		}
		r.errorAt(r.longestAxis(), "the sweep has %s runs; the limit is %s", written, humanize.Int(MaxRuns)).
			Hint("shorten an axis, or keep a random part with `sample: {count: 100}`")
		return false
	}
	if bytes := int(count) * BytesPerRun; bytes > r.Memory {
		r.errorAt(r.longestAxis(), "the results of %s would need about %s MiB of memory, and %s MiB are to be had",
			humanize.Count(int(count), "run"), humanize.Int(bytes>>20), humanize.Int(r.Memory>>20)).
			Hint("split the sweep among several manifests")
		return false
	}
	return true
}

// longestAxis returns the node of the axis with the most values, or without axes one for the whole file.
func (r *reader) longestAxis() *node {
	if len(r.grid.axes) == 0 {
		return &node{span: diag.Span{Source: r.source}}
	}
	return slices.MaxFunc(r.grid.axes, func(a, b *axis) int { return a.count - b.count }).node
}

// makeRuns makes a run of each of up to count points that is not excluded, and groups the runs by configuration.
func (r *reader) makeRuns(points iter.Seq[point], count int) {
	g, m := &r.grid, r.m
	for _, a := range g.axes {
		if a.count <= count { // a range of decimals is slow to compute again for each run
			a.valueAt = lookUpIn(a.values())
		}
	}
	m.Runs = make([]run.Run, 0, count)
	matched := make([]bool, len(g.exclude))
	configurationOf := map[string]int{}
	var candidate run.Run
	for p := range points {
		g.fillRun(&candidate, p)
		if g.isSpareFold(p, &candidate) || g.excludes(&candidate, matched) {
			continue
		}
		key := g.configurationKey(p)
		configuration, found := configurationOf[key]
		if !found {
			configuration = len(m.Configurations)
			configurationOf[key] = configuration
			m.Configurations = append(m.Configurations, nil)
		}
		m.Configurations[configuration] = append(m.Configurations[configuration], len(m.Runs))
		m.Runs = append(m.Runs, candidate)
	}
	if r.brokenGrid {
		return
	}
	for i, filter := range g.exclude {
		if !matched[i] && (g.sample == nil || !g.couldMatch(filter)) {
			r.rejectOrOmit("an entry of exclude", filter.noMatchError(m.Runs))
		}
	}
}

// isSpareFold reports whether a point lies further along the added fold axis than its run has folds.
func (g *grid) isSpareFold(p point, candidate *run.Run) bool {
	return g.hasFoldAxis && p.positions[len(p.positions)-1] >= max(candidate.Folds, 1)
}

// excludes reports whether an entry of `exclude` matches a run, and sets matched[i] for each entry i that does.
func (g *grid) excludes(candidate *run.Run, matched []bool) bool {
	excluded := false
	for i, filter := range g.exclude {
		if filter.Matches(candidate) {
			matched[i] = true
			excluded = true
		}
	}
	return excluded
}
