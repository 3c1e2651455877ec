package manifest

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/run"
)

// readOverrides applies --set, which outranks everything in the file.
func (r *reader) readOverrides() {
	var axes []*axis
	for _, argument := range r.Overrides {
		if a := r.readOverride(argument); a != nil {
			axes = append(axes, a)
			r.applyOverride(a)
		}
	}
	r.checkRivals(axesAsAssignments(axes))
}

// readOverride reads NAME=VALUE as an axis. It returns nil after an error.
func (r *reader) readOverride(argument string) *axis {
	source := diag.NewSource("--set", argument)
	name, text, found := strings.Cut(argument, "=")
	span := diag.Span{Source: source, Line: 1, Column: 1, Width: utf8.RuneCountInString(name)}
	key := &node{kind: scalarNode, text: name, span: span}
	if !found || strings.TrimSpace(text) == "" {
		r.errorAt(key, "expected NAME=VALUE").Hint("for example, --set hidden=8 or --set 'seed=[1, 2, 3]'")
		return nil
	}
	if slices.Contains([]string{"style", "language", "formats"}, name) {
		r.errorAt(key, "%s is not a setting of the runs", name).Hint("it has a flag of its own: --%s %s", name, text)
		return nil
	}
	setting := r.readSettingName(key, &node{kind: scalarNode, text: strings.TrimSpace(text)})
	if setting == nil {
		return nil
	}
	if IsBareCharacter(setting, text) {
		span.Column += span.Width + 1
		span.Width = 1
		return r.readAxis(setting, &node{kind: scalarNode, text: text, span: span})
	}
	// Spaces in place of "NAME=" keep the column of any error right.
	value, err := parseYAML(source, strings.Repeat(" ", span.Width+1)+text)
	if err != nil {
		r.report(err)
		return nil
	}
	return r.readAxis(setting, value)
}

// IsBareCharacter reports whether the value in --set NAME=VALUE is one character of text, such as the comma
// of delimiter=, which is taken as it is and not as YAML.
func IsBareCharacter(setting *run.Setting, value string) bool {
	return setting != nil && setting.Kind == run.Text && utf8.RuneCountInString(value) == 1
}

// applyOverride makes an axis decide its setting in every case, in place of any other axis of it or its rival.
func (r *reader) applyOverride(override *axis) {
	g := &r.grid
	setting, rival := override.setting, override.setting.Rival()
	for i := range g.cases {
		c := &g.cases[i]
		if fixed := c.fixedValue(setting); fixed != nil {
			r.warn(fixed.span, "--set overrides the %s that the case %q fixes", setting.Name, c.name)
			c.settings = slices.DeleteFunc(c.settings, func(a assignment) bool {
				return a.setting == setting || a.setting == rival
			})
		}
	}
	g.axes = slices.DeleteFunc(g.axes, func(a *axis) bool { return a.setting == rival })
	if i := g.axisIndex(setting); i >= 0 {
		g.axes[i] = override
	} else {
		g.axes = append(g.axes, override)
	}
}
