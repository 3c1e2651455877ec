package manifest

import (
	"slices"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
)

// warnOfIdleSettings points out what was written but changes nothing, and data that cannot test anything.
func (r *reader) warnOfIdleSettings() {
	g, runs := &r.grid, r.m.Runs
	if len(runs) == 0 {
		return
	}
	warnIfIdle := func(a assignment, applies func(*run.Run) bool) {
		var reason words.Phrase
		for i := range runs {
			if !applies(&runs[i]) {
				continue
			}
			if reason = a.setting.WhyIneffective(&runs[i].Settings); reason == nil {
				return
			}
		}
		if reason != nil {
			r.warn(a.span, "%s has no effect here: %s", a.setting.Name, reason)
		}
	}
	everyRun := func(*run.Run) bool { return true }
	fixedByAllCases := func(s *run.Setting) bool {
		return !slices.ContainsFunc(g.cases, func(c namedCase) bool { return find(c.settings, s) == nil })
	}
	shared := slices.Clone(g.base)
	for _, a := range g.axes {
		if hidden := find(g.base, a.setting); hidden != nil && !r.m.Trial {
			r.warn(hidden.span, "%s has no effect here: sweep sets it too", a.setting.Name)
		}
		shared = append(shared, assignment{setting: a.setting, span: a.node.span})
	}
	for _, a := range shared {
		if fixedByAllCases(a.setting) {
			r.warn(a.span, "%s has no effect here: every case sets it", a.setting.Name)
		}
		warnIfIdle(a, everyRun)
	}
	for _, c := range g.cases[:min(len(g.cases), 100)] { // each costs a pass over the runs
		for _, a := range c.settings {
			warnIfIdle(a, func(x *run.Run) bool { return x.Case == c.name })
		}
	}
	for i := range runs {
		if x := &runs[i]; x.Generator().Regular && x.Noise == 0 && x.TestSamples == x.Samples {
			at, _ := g.origin(x, run.Lookup("noise"))
			r.warn(at, "with noise 0 the test set equals the training set, so test accuracy shows nothing").
				Hint("add some noise, or set test_samples to another size")
			break
		}
	}
}
