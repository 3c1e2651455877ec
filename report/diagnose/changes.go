package diagnose

import (
	"slices"
	"strings"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/lists"
)

// A change gives new values to some settings of a run.
type change []assignment

// An assignment is a setting with its value.
type assignment struct {
	setting *run.Setting
	value   run.Value
}

// set returns the change of one setting.
func set(setting *run.Setting, value run.Value) change {
	return change{{setting: setting, value: value}}
}

// and returns the change that makes both.
func (c change) and(other change) change { return slices.Concat(c, other) }

// String writes the change as YAML, to go between the braces of `base` or of a case.
func (c change) String() string {
	pairs := lists.Map(c, func(a assignment) string { return a.setting.Name + ": " + a.value.String() })
	return strings.Join(pairs, ", ")
}

// newTo leaves out the values that a run already has.
func (c change) newTo(r *run.Run) change {
	return lists.Filter(c, func(a assignment) bool { return a.setting.Get(&r.Settings) != a.value })
}

// applyTo returns the run that a manifest would give with the change typed in. It returns nil if the change is
// empty, or a part of it has no effect, or the manifest would be refused. The run may take that many bytes of memory.
func (c change) applyTo(r *run.Run, memory int) *run.Run {
	if len(c) == 0 {
		return nil
	}
	changed := *r
	for _, a := range c {
		changed.Set(a.setting, a.value)
	}
	changed.ApplyDefaults()
	if changed.Check() != nil {
		return nil
	}
	hasOtherData := changed.HasData() && changed.DataSpec() != r.DataSpec()
	if hasOtherData {
		shape, err := changed.DataSpec().Shape()
		if err != nil {
			return nil
		}
		changed.SetShape(shape)
	}
	if !changed.ReadsWeightFile() {
		changed.Weights = nil
	} else if changed.Weights.Check(changed.Architecture()) != nil || hasOtherData && changed.Weights.IsModel() {
		return nil // the weights suit another network, or were matched to the scaling of other rows
	}
	hasNoEffect := func(a assignment) bool { return !a.setting.AppliesTo(&changed) }
	if slices.ContainsFunc(c, hasNoEffect) || changed.CheckWithShape(memory) != nil {
		return nil
	}
	changed.ComputeID()
	return &changed
}
