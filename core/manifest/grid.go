package manifest

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/run"
)

// A grid is the settings of a manifest before they are multiplied out.
type grid struct {
	base    []assignment
	cases   []namedCase
	axes    []*axis
	exclude []Filter
	sample  *sample

	foldsImplied bool // the last axis is that of implyFolds
}

type assignment struct {
	setting *run.Setting
	value   run.Value
	span    diag.Span
}

type namedCase struct {
	name     string
	settings []assignment
}

func find(list []assignment, s *run.Setting) *assignment {
	if i := slices.IndexFunc(list, func(a assignment) bool { return a.setting == s }); i >= 0 {
		return &list[i]
	}
	return nil
}

// fixes returns the case's value for a setting or for its rival, or nil.
func (c *namedCase) fixes(s *run.Setting) *assignment {
	return cmp.Or(find(c.settings, s), find(c.settings, run.Lookup(s.ConflictsWith)))
}

// guard notes that the runs cannot be trusted if an error turns up before the returned function is called.
func (r *reader) guard() (done func()) {
	known := r.faults
	return func() { r.brokenGrid = r.brokenGrid || r.faults > known }
}

// setting finds the setting that a key names. The value only sharpens a hint.
func (r *reader) setting(key, value *node) *run.Setting {
	s := run.Lookup(fold(key.text))
	if s != nil {
		return s
	}
	err := r.unknown(key, "setting", run.SettingNames())
	if slices.Contains(r.topKeys, fold(key.text)) && fold(key.text) != "sample" { // which is a slip for samples
		err.Hint("%s belongs at the top level: remove the indentation", fold(key.text))
	}
	if err.Advice == dropoutAdvice {
		adviseKeepProb(err, value)
	}
	return nil
}

func (r *reader) assignments(n *node, what string) (list []assignment) {
	for _, e := range r.entries(n, what) {
		s := r.setting(e.key, e.value)
		if s == nil {
			continue
		}
		if e.value.kind != scalarNode && e.value.kind != nullNode && e.value.kind != formOf(s.Kind) {
			r.wrongKind(e.value, s.Name+" in "+what, "one value").Hint("to try several values, put it under sweep")
			continue
		}
		v := r.value(e.value, s.Name, &s.Field)
		if v.Kind == run.Empty {
			continue
		}
		if units := v.Units(); v.Kind == run.Layers && len(units) > 2 && slices.IsSorted(units) && len(slices.Compact(units)) == len(units) {
			r.warn(e.value.span, "this is one network of %d layers, not %[1]d runs", len(units)).Hint("to compare sizes, put hidden under sweep")
		}
		list = append(list, assignment{s, v, e.value.span})
	}
	r.checkRivals(list)
	return list
}

// formOf is how one value of a kind may be written, besides as a scalar.
func formOf(kind run.Kind) nodeKind {
	switch kind {
	case run.Layers, run.List, run.Pair:
		return listNode
	case run.Named:
		return mapNode
	}
	return scalarNode
}

// checkRivals refuses two ways of saying one thing in one place.
func (r *reader) checkRivals(together []assignment) {
	for i, a := range together {
		if rival := find(together[:i], run.Lookup(a.setting.ConflictsWith)); rival != nil {
			r.report(diag.Errorf(a.span, "%s takes the place of %s, and both are given here", a.setting.Name, a.setting.ConflictsWith).Hint("keep one of them"))
		}
	}
}

func placesOf(axes []*axis) (list []assignment) {
	for _, a := range axes {
		list = append(list, assignment{setting: a.setting, span: a.node.span})
	}
	return list
}

func (r *reader) readBase(n *node) {
	defer r.guard()()
	r.grid.base = r.assignments(n, "base")
}

func (r *reader) readCases(n *node) {
	defer r.guard()()
	for _, e := range r.entries(n, "cases") {
		name := strings.Join(strings.Fields(e.key.text), " ")
		if e.value.kind == nullNode {
			r.fail(e.key, "the case %q is empty", name).Hint("indent its settings below it, or write {} for a case that changes nothing")
			continue
		}
		r.checkMath(e.key)
		r.grid.cases = append(r.grid.cases, namedCase{name, r.assignments(e.value, "a case")})
	}
}

func (r *reader) readSweep(n *node) {
	defer r.guard()()
	for _, e := range r.entries(n, "sweep") {
		if s := r.setting(e.key, e.value); s != nil {
			if a := r.readAxis(s, e.value); a != nil {
				r.grid.axes = append(r.grid.axes, a)
			}
		}
	}
	r.checkRivals(placesOf(r.grid.axes))
}

func (r *reader) readExclude(n *node) {
	defer r.guard()()
	for _, item := range r.list(n, "exclusion", MaxExclusions) {
		r.grid.exclude = append(r.grid.exclude, r.filter(item, "an entry of exclude"))
	}
}

// readOverrides applies --set, which outranks everything in the file.
func (r *reader) readOverrides() {
	defer r.guard()()
	var axes []*axis
	defer func() { r.checkRivals(placesOf(axes)) }()
	for _, argument := range r.Overrides {
		if a := r.override(argument); a != nil {
			axes = append(axes, a)
			r.grid.replace(a, func(c string, fixed diag.Span) {
				r.warn(fixed, "--set overrides the %s that the case %q fixes", a.setting.Name, c)
			})
		}
	}
}

func (r *reader) override(argument string) *axis {
	source := diag.NewSource("--set", argument)
	name, text, found := strings.Cut(argument, "=")
	key := &node{kind: scalarNode, text: name, span: diag.Span{Source: source, Line: 1, Column: 1, Width: len([]rune(name))}}
	if !found || strings.TrimSpace(text) == "" {
		r.fail(key, "expected NAME=VALUE").Hint("for example, --set hidden=8 or --set 'seed=[1, 2, 3]'")
		return nil
	}
	s := r.setting(key, &node{kind: scalarNode, text: strings.TrimSpace(text)})
	if s == nil {
		return nil
	}
	// Blanks in place of the name keep the columns of any error true.
	n, err := parseYAML(source, strings.Repeat(" ", key.span.Width+1)+text)
	if err != nil {
		r.report(err)
		return nil
	}
	return r.readAxis(s, n)
}

// replace makes a the axis of its setting, for every case.
func (g *grid) replace(a *axis, overridden func(caseName string, at diag.Span)) {
	rival := run.Lookup(a.setting.ConflictsWith)
	g.axes = slices.DeleteFunc(g.axes, func(old *axis) bool { return old.setting == rival })
	for i := range g.cases {
		c := &g.cases[i]
		if fixed := c.fixes(a.setting); fixed != nil {
			overridden(c.name, fixed.span)
			c.settings = slices.DeleteFunc(c.settings, func(x assignment) bool { return x.setting == a.setting || x.setting == rival })
		}
	}
	if i := slices.IndexFunc(g.axes, func(old *axis) bool { return old.setting == a.setting }); i >= 0 {
		g.axes[i] = a
	} else {
		g.axes = append(g.axes, a)
	}
}

// origin finds where a run's value of a setting was written, if it was.
func (g *grid) origin(r *run.Run, s *run.Setting) (at diag.Span, given bool) {
	for _, c := range g.cases {
		if c.name == r.Case {
			if fixed := find(c.settings, s); fixed != nil {
				return fixed.span, true
			}
		}
	}
	for _, a := range g.axes {
		if a.setting != s {
			continue
		}
		for i := range min(a.count, len(a.node.items)) {
			if a.at(i) == s.Get(&r.Settings) {
				return a.span(i), true
			}
		}
		return a.node.span, true
	}
	if shared := find(g.base, s); shared != nil {
		return shared.span, true
	}
	return diag.Span{}, false
}
