package manifest

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/internal/lists"
)

// A Figure is a request for one picture.
type Figure struct {
	Kind         *FigureKind
	Name         string
	Where        Filter
	Names        map[string]string // its own `rename`
	OfFinalModel bool              // it shows the experiment's final network, in place of its runs
	IsDefault    bool              // sweep chose it, and not the manifest

	span   diag.Span
	marks  []Mark
	values map[*Option][]run.Value
	spans  map[*Option]diag.Span
}

// NewFigure returns a figure with no options set.
func NewFigure(kind *FigureKind, name string) *Figure {
	return &Figure{Kind: kind, Name: name, values: map[*Option][]run.Value{}, spans: map[*Option]diag.Span{}}
}

// With sets an option, and returns the figure.
func (f *Figure) With(o *Option, values ...run.Value) *Figure {
	f.values[o] = values
	return f
}

// Has reports whether an option is set.
func (f *Figure) Has(o *Option) bool { return f.values[o] != nil }

// Values returns all of an option's values.
func (f *Figure) Values(o *Option) []run.Value { return f.values[o] }

// Value returns an option's first value, which is Empty if it is not set.
func (f *Figure) Value(o *Option) run.Value {
	if !f.Has(o) {
		return run.Value{}
	}
	return f.values[o][0]
}

// Text returns an option's text, or otherwise if it is not set.
func (f *Figure) Text(o *Option, otherwise string) string {
	if !f.Has(o) {
		return otherwise
	}
	return f.Value(o).Text
}

// Texts returns an option's texts, or otherwise if it is not set.
func (f *Figure) Texts(o *Option, otherwise ...string) (texts []string) {
	if !f.Has(o) {
		return otherwise
	}
	for _, v := range f.values[o] {
		texts = append(texts, v.Text)
	}
	return texts
}

// Prose returns the texts that the manifest gives to be drawn in the picture.
func (f *Figure) Prose() (texts []string) {
	for _, o := range f.Kind.allOptions() {
		if o.Form == Prose && o != Caption {
			texts = append(texts, f.Texts(o)...)
		}
	}
	for _, m := range f.marks {
		texts = append(texts, m.Text)
	}
	return texts
}

// Choice returns the value of a [ChoiceOption].
func (f *Figure) Choice(o *Option) string { return f.Text(o, o.Choices[0]) }

// Int returns an option's whole number, or otherwise if it is not set.
func (f *Figure) Int(o *Option, otherwise int) int {
	if !f.Has(o) {
		return otherwise
	}
	return int(f.Value(o).Int)
}

// Bool reports whether an option is set to true.
func (f *Figure) Bool(o *Option) bool { return f.Value(o).Int != 0 }

// Pair returns the two numbers of an option of the form [Pair], and whether it is set.
func (f *Figure) Pair(o *Option) (first, second float64, set bool) {
	values := f.values[o]
	if len(values) != 2 {
		return 0, 0, false
	}
	return values[0].Number(), values[1].Number(), true
}

// Keys returns the keys of those options that name one.
func (f *Figure) Keys(options ...*Option) (keys []run.Key) {
	for _, o := range options {
		name := f.Value(o).Text
		if f.Has(o) && slices.Contains(o.Choices, name) {
			keys = append(keys, KeyNamed(name))
		}
	}
	return keys
}

// Metrics returns the metrics that an option names.
func (f *Figure) Metrics(o *Option) (metrics []*run.Metric) {
	for _, text := range f.Texts(o) {
		if !slices.Contains(o.Choices, text) {
			metrics = append(metrics, run.MustMetric(text))
		}
	}
	return metrics
}

// Errorf returns an error at an option, or at the figure if the option is not set.
func (f *Figure) Errorf(o *Option, format string, arguments ...any) *diag.Error {
	return diag.Errorf(cmp.Or(f.spans[o], f.span), format, arguments...)
}

// Fingerprint is equal for figures that are asked for in the same way. It prints a copy of the whole figure, so that
// a new field counts unasked. Only what holds a pointer or a place in the file is cleared, and then written by name.
func (f *Figure) Fingerprint() string {
	plain := *f
	plain.Kind = nil
	plain.Where = Filter{}
	plain.values = nil
	plain.span = diag.Span{}
	plain.spans = nil
	plain.marks = slices.Clone(f.marks)
	for i := range plain.marks {
		plain.marks[i].span = diag.Span{}
	}
	byName := map[string][]run.Value{}
	for o, values := range f.values {
		byName[o.Name] = values
	}
	for _, c := range f.Where.conditions {
		byName["where "+c.key.Name()] = c.values
	}
	return fmt.Sprintf("%s %#v %#v", f.Kind.Name, plain, byName)
}

// readFigures reads the list `figures`, and keeps those without an error.
func (r *reader) readFigures(n *node) {
	r.m.DefaultFigures = false
	named := map[string]bool{}
	for _, item := range r.readList(n, "figure", MaxFigures) {
		errorsBefore := r.errorCount
		f := r.readFigure(item)
		if f == nil {
			continue
		}
		if named[FileKey(f.Name)] {
			r.report(f.Errorf(nameOption, "an earlier figure is named %q too", f.Name).
				Hint("give each figure its own `name`; letter case does not count"))
		}
		named[FileKey(f.Name)] = true
		if r.errorCount == errorsBefore {
			r.m.Figures = append(r.m.Figures, f)
		}
	}
}

// readKind reads a figure's `kind`, or a bare name. It returns nil after an error.
func (r *reader) readKind(n *node) *FigureKind {
	names := lists.Map(r.Kinds, func(k *FigureKind) string { return k.Name })
	if n.kind == mapNode {
		i := slices.IndexFunc(n.entries, func(e entry) bool { return normalizeName(e.key.text) == "kind" })
		if i < 0 {
			r.errorAt(n, "a figure needs a kind").Hint("choose from: %s", humanize.List(names, len(names)))
			return nil
		}
		n = n.entries[i].value
	}
	if i := slices.Index(names, r.readChoice(n, "kind of figure", names)); i >= 0 {
		return r.Kinds[i]
	}
	return nil
}

func (r *reader) readFigure(n *node) *Figure {
	kind := r.readKind(n)
	if kind == nil {
		return nil
	}
	f := NewFigure(kind, kind.Name)
	f.span = n.span
	f.Where.span = n.span
	names := []string{"kind"}
	for _, o := range kind.allOptions() {
		names = append(names, o.Name)
	}
	fields := map[string]*node{}
	if n.kind == mapNode { // otherwise it is the bare name of a kind
		fields = r.readFields(n, "a figure of kind "+kind.Name, names...)
	}
	for _, o := range kind.allOptions() {
		given := fields[o.Name]
		switch {
		case given == nil && o.Required:
			r.errorAt(n, "a figure of kind %s needs `%s`", kind.Name, o.Name)
		case given == nil:
			continue
		case o == nameOption:
			f.Name = r.readFileName(given)
		case o == whereOption:
			f.Where = r.readFilter(given, "where")
		case o == renameOption:
			f.Names = r.readRename(given)
		case o == Marks:
			f.marks = r.readMarks(given)
		default:
			f.values[o] = r.readOptionValues(given, o)
		}
		f.spans[o] = cmp.Or(given, n).span
	}
	r.checkLimits(f)
	r.checkPixels(f)
	return f
}

// readOptionValues reads an option in the form that it has.
func (r *reader) readOptionValues(n *node, o *Option) []run.Value {
	items := []*node{n}
	switch o.Form {
	case Prose:
		return []run.Value{{Kind: run.Text, Text: r.readProse(n)}}
	case Named:
		return r.readNamedOption(n, o)
	case Several:
		items = r.readOneOrMore(n)
		if len(items) > MaxOptionValues {
			r.errorAt(n, "%s takes up to %d values", o.Name, MaxOptionValues)
			return nil
		}
	case Pair:
		items = n.items
		if len(items) != 2 {
			r.errorAt(n, "%s needs two numbers, as in [4, 6]", o.Name)
			return nil
		}
	}
	var values []run.Value
	for _, item := range items {
		isChoice := slices.Contains(o.Choices, normalizeName(item.text))
		isMetric := run.MetricNamed(normalizeName(item.text)) != nil || run.IsFormula(item.text) && !isChoice
		switch {
		case o.Column && !isChoice:
			values = append(values, run.TextValue(r.readColumn(item, o)))
		case o.Metric && (o.Choices == nil || isMetric):
			values = append(values, run.TextValue(r.readMetric(item).Name))
		case o.Metric && item.kind == scalarNode && !isChoice:
			r.reportUnknownName(item, "setting or metric", slices.Concat(o.Choices, run.MetricNames()))
		default:
			values = append(values, r.readValue(item, o.Name, &o.Field))
		}
	}
	return values
}

// readNamedOption reads an option of the form [Named]. Its keys keep their letter case, since x and X differ.
func (r *reader) readNamedOption(n *node, o *Option) []run.Value {
	if n.kind != mapNode {
		r.reportWrongKind(n, o.Name, "`name: number` pairs")
	}
	var values []run.Value
	for _, e := range n.entries {
		name := run.TextValue(e.key.text)
		if name.Kind == run.Empty || slices.Contains(values, name) {
			r.errorAt(e.key, "the key %q is empty or repeated", e.key.text)
			continue
		}
		values = append(values, name, r.readValue(e.value, e.key.text, &o.Field))
	}
	return values
}

// readColumn reads the name of a column of the history, or a formula of them.
func (r *reader) readColumn(n *node, o *Option) string {
	text, ok := r.readScalar(n, o.Name, "the name of something that the history records")
	if c := run.ColumnNamed(normalizeName(text)); c != nil {
		return c.Name
	}
	switch {
	case !ok:
	case run.MetricNamed(normalizeName(text)) != nil:
		r.errorAt(n, "%s is measured only at the end, so it has no curve", text).Hint("draw it with kind: summary")
	case run.IsFormula(text):
		if _, err := run.ParseColumn(text); err != nil {
			r.report(diag.At(n.span, err))
		}
	default:
		r.reportUnknownName(n, o.Name, slices.Concat(o.Choices, run.ColumnNames()[1:]))
	}
	return text
}

// checkLimits refuses limits that an axis cannot have.
func (r *reader) checkLimits(f *Figure) {
	check := func(limits, log *Option) {
		low, high, set := f.Pair(limits)
		switch {
		case !set || math.IsNaN(low+high): // what could not be read is an error already
		case low >= high:
			r.report(f.Errorf(limits, "%s must go from a lower number to a higher", limits.Name))
		case low <= 0 && f.Bool(log):
			r.report(f.Errorf(limits, "a logarithmic axis must start above 0"))
		}
	}
	check(XLim, LogX)
	check(YLim, LogY)
}

// checkPixels refuses a `size` or a `dpi` that plainly gives too many pixels.
func (r *reader) checkPixels(f *Figure) {
	dpi := float64(f.Int(DPI, DefaultDPI))
	width, height, sized := f.Pair(Size)
	culprit := Size
	if !sized {
		if dpi <= 1200 { // whether it fits depends on the size that the figure gives itself
			return
		}
		width, height = 14, 10 // those of a large one
		culprit = DPI
	}
	if pixels := width * height * dpi * dpi; pixels > MaxPixels {
		r.report(f.Errorf(culprit, "the figure would have %s; the limit is %s",
			humanize.Count(int(pixels), "pixel"), humanize.Int(MaxPixels)).Hint("size is in inches; lower it, or dpi"))
	}
}

// checkFigures keeps the figures that fit the runs, and refuses or omits the others.
func (r *reader) checkFigures() {
	var kept []*Figure
	for _, f := range r.m.Figures {
		if err := r.checkFigure(f); err != nil {
			r.rejectOrOmit(fmt.Sprintf("the figure %q", f.Name), err)
		} else {
			kept = append(kept, f)
		}
	}
	r.m.Figures = kept
}

// checkFigure returns the first reason why a figure cannot be drawn of the runs.
func (r *reader) checkFigure(f *Figure) *diag.Error {
	runs := f.Where.Select(r.m.Runs)
	if f.Kind.OfRuns && runs == nil {
		return f.Where.noMatchError(r.m.Runs)
	}
	if !f.Kind.OfRuns && f.Where.conditions != nil {
		return f.Errorf(whereOption, "a figure of kind %s draws no runs, so `where` has nothing to choose", f.Kind.Name).
			Hint("remove `where`")
	}
	if err := r.checkTasks(f, runs); err != nil {
		return err
	}
	for _, o := range f.Kind.Options {
		if f.Value(o).Text == run.CaseKey.Name() && f.Keys(o) != nil && runs[0].Case == "" {
			return f.Errorf(o, "the manifest has no cases")
		}
	}
	if f.Kind.Check != nil {
		if err := f.Kind.Check(f, runs); err != nil {
			return err
		}
	}
	return f.checkMarks(runs)
}

// checkTasks refuses runs whose task a kind cannot draw.
// It suggests the kinds that are only for other tasks, or else all that can draw theirs.
func (r *reader) checkTasks(f *Figure, runs []*run.Run) *diag.Error {
	i := slices.IndexFunc(runs, func(one *run.Run) bool { return !f.Kind.Tasks.AppliesTo(one) })
	if i < 0 {
		return nil
	}
	if slices.ContainsFunc(runs, f.Kind.Tasks.AppliesTo) {
		return f.Errorf(whereOption, "a figure of kind %s needs %s, and one of these runs is %s",
			f.Kind.Name, f.Kind.Tasks, runs[i].Task()).Hint("choose the runs with `where`")
	}
	var able, counterparts []string
	for _, k := range r.Kinds {
		if k.OfRuns && k.Tasks.AppliesTo(runs[i]) {
			able = append(able, k.Name)
			if k.Tasks != 0 && k.Tasks&f.Kind.Tasks == 0 {
				counterparts = append(counterparts, k.Name)
			}
		}
	}
	if counterparts != nil {
		able = counterparts
	}
	return f.Errorf(nil, "a figure of kind %s needs %s, not %s", f.Kind.Name, f.Kind.Tasks, runs[i].Task()).
		Hint("draw one of these instead: %s", humanize.List(able, len(able)))
}
