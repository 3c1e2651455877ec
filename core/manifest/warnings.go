package manifest

import (
	"slices"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/lists"
)

// maxCheckedCases limits the search for ineffective settings, in which each case costs a pass over the runs.
const maxCheckedCases = 100

// warnOfIneffectiveSettings warns of each setting that was written but changes nothing.
func (r *reader) warnOfIneffectiveSettings() {
	g := &r.grid
	if len(r.m.Runs) == 0 {
		return
	}
	for _, a := range g.axes {
		if overridden := findAssignment(g.base, a.setting); overridden != nil && !r.m.Trial {
			r.warn(overridden.span, "%s has no effect here: sweep sets it too", a.setting.Name)
		}
	}
	for _, a := range slices.Concat(g.base, axesAsAssignments(g.axes)) {
		if lists.All(g.cases, func(c namedCase) bool { return findAssignment(c.settings, a.setting) != nil }) {
			r.warn(a.span, "%s has no effect here: every case sets it", a.setting.Name)
		}
		r.warnIfIneffective(a, func(*run.Run) bool { return true })
	}
	for _, c := range g.cases[:min(len(g.cases), maxCheckedCases)] {
		for _, a := range c.settings {
			r.warnIfIneffective(a, func(this *run.Run) bool { return this.Case == c.name })
		}
	}
}

// warnIfIneffective warns if an assignment has no effect on any of the runs that it is for.
func (r *reader) warnIfIneffective(a assignment, isFor func(*run.Run) bool) {
	var reason words.Phrase
	for i := range r.m.Runs {
		this := &r.m.Runs[i]
		if !isFor(this) {
			continue
		}
		reason = a.setting.WhyIneffective(&this.Settings)
		if reason == nil {
			return
		}
	}
	if reason != nil {
		r.warn(a.span, "%s has no effect here: %s", a.setting.Name, reason)
	}
}

// warnOfRepeatedTestSet warns if a generated test set has the very points of the training set.
func (r *reader) warnOfRepeatedTestSet() {
	for i := range r.m.Runs {
		this := &r.m.Runs[i]
		if this.Generator().OnlyNoiseIsRandom && this.Noise == 0 && this.TestSamples == this.Samples {
			at, _ := r.grid.whereGiven(this, run.NoiseSetting)
			r.warn(at, "with noise 0 the test set equals the training set, so test accuracy shows nothing").
				Hint("add some noise, or set test_samples to another size")
			return
		}
	}
}

// warnOfChangedActivation warns if a run starts from a model whose hidden units had another activation.
func (r *reader) warnOfChangedActivation() {
	for i := range r.m.Runs {
		this := &r.m.Runs[i]
		if this.Weights == nil || !this.Weights.IsModel() || len(this.Hidden) == 0 {
			continue
		}
		if saved := this.Weights.Activation; saved != this.Activation {
			at, _ := r.grid.whereGiven(this, run.InitSetting)
			r.warn(at, "%s has %s units and this run has %s, so it does not start with the model's predictions",
				this.Init, saved, this.Activation).Hint("set `activation: %s`", saved)
			return
		}
	}
}
