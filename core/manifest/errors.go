package manifest

import (
	"fmt"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/run"
)

// report records an error.
func (r *reader) report(err *diag.Error) {
	r.errorCount++
	r.errors.Add(err)
}

// errorAt reports an error at a node, and returns it so that a hint can be added.
func (r *reader) errorAt(at *node, format string, arguments ...any) *diag.Error {
	err := diag.Errorf(at.span, format, arguments...)
	r.report(err)
	return err
}

// warn records a warning, and returns it so that a hint can be added.
func (r *reader) warn(at diag.Span, format string, arguments ...any) *diag.Error {
	warning := diag.Errorf(at, format, arguments...)
	r.m.Warnings.Add(warning)
	return warning
}

// reportWrongKind reports that a node is not the sort of value that is wanted for what.
func (r *reader) reportWrongKind(n *node, what, wanted string) *diag.Error {
	err := r.errorAt(n, "%s needs %s, not %s", what, wanted, n.describe())
	if n.kind == nullNode {
		err.Hint("give a value, or remove it; YAML reads ~, null and all after # as empty")
	}
	return err
}

// rejectOrOmit reports a part of the manifest that does not fit the runs. After --set that is to be
// expected, so in a trial the part is only listed as omitted.
func (r *reader) rejectOrOmit(what string, err *diag.Error) {
	if r.m.Trial {
		r.m.Omitted = append(r.m.Omitted, fmt.Sprintf("%s is left out of this trial: %s", what, err.Message))
	} else {
		r.report(err)
	}
}

// reportAtSetting reports a run's error at the first of the settings involved that the manifest gives.
func (r *reader) reportAtSetting(failed *run.Run, err *run.SettingsError) {
	at := diag.Span{Source: r.source}
	for _, setting := range err.Settings {
		if span, given := r.grid.whereGiven(failed, setting); given {
			at = span
			break
		}
	}
	r.report(diag.At(at, err.Err))
}
