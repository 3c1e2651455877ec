package manifest

import (
	"slices"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/internal/lists"
)

// A Filter chooses the runs that meet all its conditions. The zero value chooses every run.
type Filter struct {
	conditions []condition
	span       diag.Span
}

// A condition is met by the runs whose key has one of the values.
type condition struct {
	key    run.Key
	values []run.Value
}

// maxConditionValues limits a range in a filter, whose values are all listed.
const maxConditionValues = 10_000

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
func (f Filter) Select(runs []run.Run) []*run.Run {
	var chosen []*run.Run
	for i := range runs {
		if f.Matches(&runs[i]) {
			chosen = append(chosen, &runs[i])
		}
	}
	return chosen
}

// String is "hidden = 3, 4; case = zeros", or "" for no conditions.
func (f Filter) String() string { return f.In(words.Locale{}) }

// In is [Filter.String] in a locale's language, with its names.
func (f Filter) In(locale words.Locale) string {
	parts := lists.Map(f.conditions, func(c condition) string {
		return locale.DisplayName(c.key.Name()) + " = " + listValues(c.values).In(locale)
	})
	return locale.Join("; ", parts...)
}

// listValues writes up to a dozen values, with commas between them.
func listValues(values []run.Value) words.Phrase {
	return words.List(values, 12, func(value run.Value) words.Phrase { return value.In })
}

// KeyNames lists the name of every [run.Key]: "case", and then the settings.
func KeyNames() []string { return append([]string{run.CaseKey.Name()}, run.SettingNames()...) }

// KeyNamed returns the key for one of [KeyNames].
func KeyNamed(name string) run.Key { return run.Key{Setting: run.Lookup(name)} }

// readFilter reads a mapping from keys to the values that they may have.
func (r *reader) readFilter(n *node, what string) Filter {
	f := Filter{span: n.span}
	for _, e := range r.readEntries(n, what) {
		if name := r.readChoice(e.key, "setting", KeyNames()); name != "" {
			key := KeyNamed(name)
			f.conditions = append(f.conditions, condition{key: key, values: r.readConditionValues(key, e.value)})
		}
	}
	return f
}

func (r *reader) readConditionValues(key run.Key, n *node) []run.Value {
	if key == run.CaseKey {
		return r.readCaseNames(n)
	}
	a := r.readAxis(key.Setting, n)
	if a == nil {
		return nil
	}
	if a.count > maxConditionValues {
		r.errorAt(n, "a range here may have up to %s", humanize.Count(maxConditionValues, "value"))
		return nil
	}
	return a.values()
}

// readCaseNames reads one or more names of cases, and returns them as `cases` spells them.
func (r *reader) readCaseNames(n *node) []run.Value {
	names := lists.Map(r.grid.cases, func(c namedCase) string { return c.name })
	var values []run.Value
	for _, item := range r.readOneOrMore(n) {
		wanted := normalizeName(collapseSpaces(item.text))
		i := slices.IndexFunc(names, func(name string) bool { return normalizeName(name) == wanted })
		if i >= 0 {
			values = append(values, run.TextValue(names[i]))
		} else if !r.brokenGrid {
			r.reportUnknownName(item, "case", names)
		}
	}
	return values
}

// noMatchError returns the error for a filter that chooses none of the runs.
func (f Filter) noMatchError(runs []run.Run) *diag.Error {
	if len(runs) == 0 {
		return diag.Errorf(f.span, "this needs runs, and the manifest trains none").
			Hint("add `base: {}` for one run with the default settings")
	}
	err := diag.Errorf(f.span, "no run has %s", f)
	for _, c := range f.conditions {
		alone := Filter{conditions: []condition{c}}
		if alone.Select(runs) == nil {
			return err.Hint("the runs have %s = %s", c.key.Name(), listValues(someValuesOf(c.key, runs)))
		}
	}
	return err.Hint("each of these values occurs, but not together")
}

// someValuesOf lists the distinct values that a key has among the runs, stopping after about a hundred.
func someValuesOf(key run.Key, runs []run.Run) []run.Value {
	var values []run.Value
	for i := 0; i < len(runs) && len(values) <= 100; i++ {
		if value := key.Of(&runs[i]); !slices.Contains(values, value) {
			values = append(values, value)
		}
	}
	return values
}
