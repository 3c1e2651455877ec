package manifest

import (
	"slices"
	"strings"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
)

// A Filter chooses the runs that meet all its conditions. The zero value chooses every run.
type Filter struct {
	conditions []condition
	span       diag.Span
}

type condition struct {
	key    run.Key
	values []run.Value
}

// Matches reports whether the filter chooses r.
func (f Filter) Matches(r *run.Run) bool {
	for _, c := range f.conditions {
		if !slices.Contains(c.values, c.key.Of(r)) {
			return false
		}
	}
	return true
}

// Select returns the runs that the filter chooses.
func (f Filter) Select(runs []run.Run) (chosen []*run.Run) {
	for i := range runs {
		if f.Matches(&runs[i]) {
			chosen = append(chosen, &runs[i])
		}
	}
	return chosen
}

// String is "hidden = 3, 4; case = zeros", or "" for no conditions.
func (f Filter) String() string { return f.In(words.Locale{}) }

// In is [Filter.String] in some voice.
func (f Filter) In(locale words.Locale) string {
	parts := make([]string, len(f.conditions))
	for i, c := range f.conditions {
		parts[i] = locale.DisplayName(c.key.Name()) + " = " + listValues(c.values).In(locale)
	}
	return locale.Join("; ", parts...)
}

func listValues(values []run.Value) words.Phrase {
	return words.List(values, 12, func(value run.Value) words.Phrase { return value.In })
}

// KeyNames lists what a filter, a colour or a panel can go by.
func KeyNames() []string { return append([]string{"case"}, run.SettingNames()...) }

// KeyNamed returns the key for one of [KeyNames].
func KeyNamed(name string) run.Key { return run.Key{Setting: run.Lookup(name)} }

func (r *reader) filter(n *node, what string) Filter {
	f := Filter{span: n.span}
	for _, e := range r.entries(n, what) {
		name := r.choice(e.key, "setting", KeyNames())
		if name == "" {
			continue
		}
		c := condition{key: KeyNamed(name)}
		if c.key == run.CaseKey {
			c.values = r.caseNames(e.value)
		} else if a := r.readAxis(c.key.Setting, e.value); a != nil && a.count > 10_000 {
			r.fail(e.value, "a range here may have up to 10,000 values")
		} else if a != nil {
			for i := range a.count {
				c.values = append(c.values, a.at(i))
			}
		}
		f.conditions = append(f.conditions, c)
	}
	return f
}

func (r *reader) caseNames(n *node) (values []run.Value) {
	var names []string
	for _, c := range r.grid.cases {
		names = append(names, c.name)
	}
	for _, item := range r.oneOrMore(n) {
		i := slices.IndexFunc(names, func(name string) bool { return fold(name) == fold(strings.Join(strings.Fields(item.text), " ")) })
		if i >= 0 {
			values = append(values, run.TextValue(names[i]))
		} else if !r.brokenGrid {
			r.unknown(item, "case", names)
		}
	}
	return values
}

// unmatched is the error for a filter that chooses none of the runs.
func (f Filter) unmatched(runs []run.Run) *diag.Error {
	if len(runs) == 0 {
		return diag.Errorf(f.span, "this needs runs, and the manifest trains none").Hint("add `base: {}` for one run with the default settings")
	}
	err := diag.Errorf(f.span, "no run has %s", f)
	for _, c := range f.conditions {
		if (Filter{conditions: []condition{c}}).Select(runs) != nil {
			continue
		}
		var present []run.Value
		for i := 0; i < len(runs) && len(present) <= 100; i++ {
			if v := c.key.Of(&runs[i]); !slices.Contains(present, v) {
				present = append(present, v)
			}
		}
		return err.Hint("the runs have %s = %s", c.key.Name(), listValues(present))
	}
	return err.Hint("each of these values occurs, but not together")
}
