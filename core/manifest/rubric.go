package manifest

import (
	"slices"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/run"
)

// A rubric is a manifest with `may_change`. `sweep mark` trains its runs with each submission's settings.

// isSeed reports whether a setting is one whose value in a rubric no student may see.
func isSeed(setting *run.Setting) bool {
	return setting == run.SeedSetting || setting == run.DataSeedSetting
}

// readMayChange reads the names of the settings that a submission may change.
func (r *reader) readMayChange(n *node) []*run.Setting {
	var settings []*run.Setting
	for _, item := range r.readOneOrMore(n) {
		setting := run.Lookup(r.readChoice(item, "setting", run.SettingNames()))
		switch {
		case setting == nil: // which is an error already
		case setting == run.FoldsSetting || setting.Repeats && r.grid.axisIndex(setting) >= 0:
			r.errorAt(item, "%s decides which repeats there are, so a submission cannot change it", setting.Name)
		case !slices.Contains(settings, setting):
			settings = append(settings, setting)
		}
	}
	return settings
}

// checkRubric checks that a manifest with `may_change` has one configuration, and that its claims and figures
// suit any submission and show no seed. A trial is not checked, so that a lecturer can explore with --set.
func (r *reader) checkRubric(mayChange *node) {
	m := r.m
	if mayChange == nil || m.Trial {
		return
	}
	if len(m.Configurations) != 1 {
		r.errorAt(mayChange, "a rubric needs one configuration, and this has %d", len(m.Configurations)).
			Hint("give its settings under base, and sweep only seed or data_seed")
	}
	for _, claim := range m.Claims {
		if claim.Where.conditions != nil || claim.Above != nil || claim.Below != nil {
			r.report(diag.Errorf(claim.Where.span, "a rubric's claim is about all the repeats").
				Hint("remove where, above and below"))
		}
		if isSeed(claim.Setting) {
			r.report(diag.Errorf(claim.Where.span, "this claim would show students the %s", claim.Setting.Name))
		}
	}
	for _, f := range m.Figures {
		if f.Where.conditions != nil {
			r.report(diag.Errorf(f.Where.span, "a rubric's figure is of all the repeats").Hint("remove where"))
		}
		for _, o := range f.Kind.allOptions() {
			for _, name := range f.Texts(o) {
				if slices.Contains(o.Choices, name) && isSeed(run.Lookup(name)) {
					r.report(f.Errorf(o, "this figure would show students the %s", name).Hint("remove %s", o.Name))
				}
			}
		}
	}
}
