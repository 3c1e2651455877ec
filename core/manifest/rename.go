package manifest

import (
	"maps"
	"slices"
	"strings"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/humanize"
)

// Limits on `rename`.
const (
	MaxRenames   = 1000
	MaxShownName = 200 // bytes
)

// maxRenameWarnings is small because each warning compares its name with every known one.
const maxRenameWarnings = 10

// readRename reads a mapping from names to what is shown for them.
// Classes and columns may differ in letter case alone, so the keys are taken as written.
func (r *reader) readRename(n *node) map[string]string {
	if n.kind != mapNode {
		r.reportWrongKind(n, "rename", "`name: shown name` pairs")
	} else if len(n.entries) > MaxRenames {
		r.errorAt(n, "rename takes up to %s", humanize.Count(MaxRenames, "name"))
		return nil
	}
	shownNames := map[string]string{}
	seen := map[string]*node{}
	for _, e := range n.entries {
		name, ok := r.readScalar(e.key, "a key", "a name")
		if ok && seen[name] != nil {
			r.report(repeatedKeyError(e.key, seen[name]))
		}
		if _, ok := r.readScalar(e.value, humanize.Truncate(name, 40), "the text to show for it"); !ok {
			continue
		}
		shown := humanize.Printable(collapseSpaces(r.readProse(e.value)))
		if len(shown) > MaxShownName {
			r.errorAt(e.value, "a shown name may have up to %d bytes", MaxShownName)
		}
		seen[name] = e.key
		shownNames[name] = shown
		r.renameKeys = append(r.renameKeys, e.key)
	}
	return shownNames
}

// checkRenames warns of the keys of `rename` that name nothing. dataNames are the data's columns and classes.
func (r *reader) checkRenames(dataNames map[string]bool) {
	if r.renameKeys == nil || r.m.Trial { // a trial may have replaced what was renamed
		return
	}
	known := r.m.shownNames()
	maps.Copy(known, dataNames)
	candidates := slices.Sorted(maps.Keys(known))
	warnings := 0
	for _, key := range r.renameKeys {
		name := strings.TrimSpace(key.text)
		if known[name] || run.MetricNamed(name) != nil || run.ColumnNamed(name) != nil {
			continue
		}
		warning := r.warn(key.span, "%s is not renamed: no setting, metric, value, column or class has that name", key.describe())
		for _, spelling := range []string{name, strings.ReplaceAll(name, "_", " "), "class " + name} {
			if nearest, found := diag.Nearest(spelling, candidates); found {
				warning.Hint("did you mean %q?", nearest)
				break
			}
		}
		warnings++
		if warnings == maxRenameWarnings {
			return
		}
	}
}

// shownNames returns the set of names that the report may show, apart from those that come from a data file.
func (m *Manifest) shownNames() map[string]bool {
	names := map[string]bool{}
	add := func(more ...string) {
		for _, name := range more {
			names[name] = true
		}
	}
	add(slices.Concat(KeyNames(), run.MetricNames(), run.ColumnNames(), run.Statuses, dataset.PlaneColumns)...)
	add("y") // the target of generated data
	for _, repeats := range m.Configurations {
		first := &m.Runs[repeats[0]]
		add(first.Case)
		for class := range first.Shape.Classes {
			add(dataset.NumberedClass(class).String())
		}
		for _, setting := range run.AllSettings {
			if setting.Kind == run.Text || setting.Kind == run.List {
				add(setting.Get(&first.Settings).Names()...)
			}
		}
	}
	for _, figure := range m.Figures { // formulas, and what a kind draws without runs
		for _, values := range figure.values {
			for _, value := range values {
				add(value.Names()...)
			}
		}
	}
	for _, claim := range m.Claims {
		add(claim.Metric.Name)
	}
	if m.Select != nil {
		add(m.Select.Name)
	}
	return names
}
