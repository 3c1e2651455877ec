package manifest

import (
	"maps"
	"slices"
	"strings"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/run"
)

// Limits on `rename`.
const (
	MaxRenames   = 1000
	MaxShownName = 200 // bytes
)

// readRename reads pairs of a name and what to show for it. Classes and columns may differ by case alone, so the keys are not folded.
func (r *reader) readRename(n *node) map[string]string {
	if n.kind != mapNode {
		r.wrongKind(n, "rename", "`name: shown name` pairs")
	} else if len(n.entries) > MaxRenames {
		r.fail(n, "rename takes up to %s", diag.Count(MaxRenames, "name"))
		return nil
	}
	names, seen := map[string]string{}, map[string]*node{}
	for _, e := range n.entries {
		name, ok := r.scalar(e.key, "a key", "a name")
		if first := seen[name]; ok && first != nil {
			r.report(repeatedKey(e.key, first))
		}
		if _, ok := r.scalar(e.value, diag.Shorten(name, 40), "the text to show for it"); !ok {
			continue
		}
		seen[name], names[name] = e.key, diag.Printable(strings.Join(strings.Fields(r.prose(e.value)), " "))
		if len(names[name]) > MaxShownName {
			r.fail(e.value, "a shown name may have up to %d bytes", MaxShownName)
		}
		r.renamed = append(r.renamed, e.key)
	}
	return names
}

// noteNames remembers the columns and classes of some data, if anything is renamed.
func (r *reader) noteNames(data *dataset.Data) {
	if r.renamed == nil {
		return
	}
	names := slices.Concat(data.Classes, data.Features)
	if f := data.File; f != nil {
		names = slices.Concat(names, f.Used, f.Unused, f.Counters, f.FreeText, f.Unfilled, []string{f.Label})
	}
	for _, name := range names {
		r.renamable[name] = true
	}
}

// checkRenames warns of the names that stand for nothing.
func (r *reader) checkRenames() {
	if r.renamed == nil || r.m.Trial { // a trial may have replaced what was renamed
		return
	}
	for _, name := range slices.Concat(KeyNames(), run.MetricNames(), run.ColumnNames(), run.Statuses, dataset.PlaneColumns, []string{"y"}) {
		r.renamable[name] = true
	}
	for _, repeats := range r.m.Configurations {
		this := &r.m.Runs[repeats[0]]
		r.renamable[this.Case] = true
		for class := range this.Shape.Classes {
			r.renamable[dataset.NumberedClass(class).String()] = true
		}
		for _, s := range run.AllSettings {
			if v := s.Get(&this.Settings); v.Kind == run.Text || v.Kind == run.List {
				for name := range strings.SplitSeq(v.Text, "\x00") {
					r.renamable[name] = true
				}
			}
		}
	}
	for _, f := range r.m.Figures { // formulas, and what a kind draws without runs
		for _, values := range f.values {
			for _, v := range values {
				r.renamable[v.Text] = true
			}
		}
	}
	for _, c := range r.m.Claims {
		r.renamable[c.Metric.Name] = true
	}
	if r.m.Select != nil {
		r.renamable[r.m.Select.Name] = true
	}
	known := slices.Sorted(maps.Keys(r.renamable))
	const most = 10 // each is compared with every known name
	warned := 0
	for _, key := range r.renamed {
		name := strings.TrimSpace(key.text)
		if r.renamable[name] || run.MetricNamed(name) != nil || run.ColumnNamed(name) != nil || warned == most {
			continue
		}
		warned++
		warning := r.warn(key.span, "%s is not renamed: no setting, metric, value, column or class has that name", key.describe())
		for _, spelling := range []string{name, strings.ReplaceAll(name, "_", " "), "class " + name} {
			if nearest, found := diag.Nearest(spelling, known); found {
				warning.Hint("did you mean %q?", nearest)
				break
			}
		}
	}
}
