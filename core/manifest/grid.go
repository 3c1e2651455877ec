package manifest

import (
	"cmp"
	"slices"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/lists"
)

// A grid holds the settings of a manifest before they are expanded into runs.
type grid struct {
	base    []assignment
	cases   []namedCase
	axes    []*axis
	exclude []Filter
	sample  *sample // nil to keep every configuration

	hasFoldAxis bool // the last axis was added by addFoldAxis
}

// An assignment is a value of a setting, and where it was written.
type assignment struct {
	setting *run.Setting
	value   run.Value
	span    diag.Span
}

// A namedCase is one entry of `cases`.
type namedCase struct {
	name     string
	settings []assignment
}

// findAssignment returns the assignment of a setting, or nil.
func findAssignment(assignments []assignment, setting *run.Setting) *assignment {
	for i := range assignments {
		if assignments[i].setting == setting {
			return &assignments[i]
		}
	}
	return nil
}

// fixedValue returns the case's assignment of a setting or of its rival, or nil.
func (c *namedCase) fixedValue(setting *run.Setting) *assignment {
	return cmp.Or(findAssignment(c.settings, setting), findAssignment(c.settings, setting.Rival()))
}

// axisIndex returns the index of a setting's axis, or −1.
func (g *grid) axisIndex(setting *run.Setting) int {
	return slices.IndexFunc(g.axes, func(a *axis) bool { return a.setting == setting })
}

// axesAsAssignments returns the setting and the place of each axis, without a value.
func axesAsAssignments(axes []*axis) []assignment {
	return lists.Map(axes, func(a *axis) assignment { return assignment{setting: a.setting, span: a.node.span} })
}

// whereGiven finds the place at which a run's value of a setting was written, if it was.
func (g *grid) whereGiven(this *run.Run, setting *run.Setting) (at diag.Span, given bool) {
	for _, c := range g.cases {
		if fixed := findAssignment(c.settings, setting); fixed != nil && c.name == this.Case {
			return fixed.span, true
		}
	}
	if i := g.axisIndex(setting); i >= 0 {
		return g.axes[i].spanOfValue(setting.Get(&this.Settings)), true
	}
	if shared := findAssignment(g.base, setting); shared != nil {
		return shared.span, true
	}
	return diag.Span{}, false
}

// readGridPart calls read, and marks the grid as broken if that reports an error.
func (r *reader) readGridPart(read func()) {
	errorsBefore := r.errorCount
	read()
	if r.errorCount > errorsBefore {
		r.brokenGrid = true
	}
}

func (r *reader) readBase(n *node) { r.grid.base = r.readAssignments(n, "base") }

func (r *reader) readCases(n *node) {
	for _, e := range r.readEntries(n, "cases") {
		name := collapseSpaces(e.key.text)
		if e.value.kind == nullNode {
			r.errorAt(e.key, "the case %q is empty", name).
				Hint("indent its settings below it, or write {} for a case that changes nothing")
			continue
		}
		r.checkMath(e.key)
		r.grid.cases = append(r.grid.cases, namedCase{name: name, settings: r.readAssignments(e.value, "a case")})
	}
}

func (r *reader) readSweep(n *node) {
	for _, e := range r.readEntries(n, "sweep") {
		setting := r.readSettingName(e.key, e.value)
		if setting == nil {
			continue
		}
		if a := r.readAxis(setting, e.value); a != nil {
			r.grid.axes = append(r.grid.axes, a)
		}
	}
	r.checkRivals(axesAsAssignments(r.grid.axes))
}

func (r *reader) readExclude(n *node) {
	for _, item := range r.readList(n, "exclusion", MaxExclusions) {
		r.grid.exclude = append(r.grid.exclude, r.readFilter(item, "an entry of exclude"))
	}
}

// readSettingName returns the setting that a key names, or nil after an error. The value serves only a hint.
func (r *reader) readSettingName(key, value *node) *run.Setting {
	name := normalizeName(key.text)
	if setting := run.Lookup(name); setting != nil {
		return setting
	}
	err := r.reportUnknownName(key, "setting", run.SettingNames())
	if slices.Contains(r.sectionNames, name) && name != "sample" { // which is likelier a typo for samples
		err.Hint("%s belongs at the top level: remove the indentation", name)
	}
	if err.Advice == dropoutAdvice {
		adviseKeepProb(err, value)
	}
	return nil
}

// readAssignments reads a mapping that gives each setting one value, as `base` and a case do.
func (r *reader) readAssignments(n *node, what string) []assignment {
	var assignments []assignment
	for _, e := range r.readEntries(n, what) {
		setting := r.readSettingName(e.key, e.value)
		if setting == nil {
			continue
		}
		if value := r.readOneValue(setting, e.value, what); value.Kind != run.Empty {
			assignments = append(assignments, assignment{setting: setting, value: value, span: e.value.span})
		}
	}
	r.checkRivals(assignments)
	return assignments
}

// readOneValue reads a setting's value where an axis is not allowed. It is Empty after an error.
func (r *reader) readOneValue(setting *run.Setting, n *node, what string) run.Value {
	if n.kind != scalarNode && n.kind != nullNode && n.kind != nodeKindOf(setting.Kind) {
		r.reportWrongKind(n, setting.Name+" in "+what, "one value").Hint("to try several values, put it under sweep")
		return run.Value{}
	}
	// [[8, 4]] is how --set and `sweep` write one list, and so how reports name it.
	if len(n.items) == 1 && n.items[0].kind == listNode {
		return r.readValue(n.items[0], setting.Name, &setting.Field)
	}
	value := r.readValue(n, setting.Name, &setting.Field)
	if units := value.Units(); value.Kind == run.Layers && len(units) > 2 && isIncreasing(units) {
		r.warn(n.span, "this is one network of %d layers, not %[1]d runs", len(units)).
			Hint("to compare sizes, put hidden under sweep")
	}
	return value
}

func isIncreasing(numbers []int) bool {
	for i := 1; i < len(numbers); i++ {
		if numbers[i] <= numbers[i-1] {
			return false
		}
	}
	return true
}

// nodeKindOf is the kind of YAML node that holds one value of a kind.
func nodeKindOf(kind run.Kind) nodeKind {
	switch kind {
	case run.Layers, run.List, run.Pair:
		return listNode
	case run.Named:
		return mapNode
	}
	return scalarNode
}

// checkRivals reports a setting that is given in the same place as its rival, as epochs with iterations.
func (r *reader) checkRivals(together []assignment) {
	for i, a := range together {
		if rival := findAssignment(together[:i], a.setting.Rival()); rival != nil {
			r.report(diag.Errorf(a.span, "%s takes the place of %s, and both are given here", a.setting.Name, rival.setting.Name).
				Hint("keep one of them"))
		}
	}
}
