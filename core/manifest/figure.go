package manifest

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/run"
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

// With sets an option.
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

// Prose returns the texts that the manifest gives for the picture.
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
		if name := f.Value(o).Text; f.Has(o) && slices.Contains(o.Choices, name) {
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

func (r *reader) readFigures(n *node) {
	r.m.DefaultFigures = false
	named := map[string]bool{}
	for _, item := range r.readList(n, "figure", MaxFigures) {
		known := r.errorCount
		f := r.readFigure(item)
		if f == nil {
			continue
		}
		if named[FileKey(f.Name)] {
			r.report(f.Errorf(nameOption, "an earlier figure is named %q too", f.Name).
				Hint("give each figure its own `name`; letter case does not count"))
		}
		named[FileKey(f.Name)] = true
		if r.errorCount == known {
			r.m.Figures = append(r.m.Figures, f)
		}
	}
}

func (r *reader) readKind(n *node) *FigureKind {
	var names []string
	for _, k := range r.Kinds {
		names = append(names, k.Name)
	}
	if n.kind == mapNode {
		i := slices.IndexFunc(n.entries, func(e entry) bool { return normalizeName(e.key.text) == "kind" })
		if i < 0 {
			r.errorAt(n, "a figure needs a kind").Hint("choose from: %s", diag.Several(names, len(names)))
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
	f.span, f.Where.span = n.span, n.span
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
		case o == rename:
			f.Names = r.readRename(given)
		case o == Marks:
			f.marks = r.readMarks(given)
		default:
			f.values[o] = r.optionValues(given, o)
		}
		f.spans[o] = cmp.Or(given, n).span
	}
	r.checkGeometry(f)
	return f
}

func (r *reader) optionValues(n *node, o *Option) (values []run.Value) {
	items := []*node{n}
	switch o.Form {
	case Prose:
		return []run.Value{{Kind: run.Text, Text: r.readProse(n)}}
	case Named:
		if n.kind != mapNode {
			r.reportWrongKind(n, o.Name, "`name: number` pairs")
		}
		for _, e := range n.entries { // x and X are different variables, so the keys are not folded
			if name := run.TextValue(e.key.text); name.Kind == run.Empty || slices.Contains(values, name) {
				r.errorAt(e.key, "the key %q is empty or repeated", e.key.text)
			} else {
				values = append(values, name, r.readValue(e.value, e.key.text, &o.Field))
			}
		}
		return values
	case Several:
		if items = r.readOneOrMore(n); len(items) > MaxOptionValues {
			r.errorAt(n, "%s takes up to %d values", o.Name, MaxOptionValues)
			return nil
		}
	case Pair:
		if items = n.items; len(items) != 2 {
			r.errorAt(n, "%s needs two numbers, as in [4, 6]", o.Name)
			return nil
		}
	}
	for _, item := range items {
		switch {
		case o.Column:
			values = append(values, run.TextValue(r.column(item)))
		case o.Metric && (o.Choices == nil || run.IsFormula(item.text) && !slices.Contains(o.Choices, normalizeName(item.text)) || run.MetricNamed(normalizeName(item.text)) != nil):
			values = append(values, run.TextValue(r.readMetric(item).Name))
		case o.Metric && item.kind == scalarNode && !slices.Contains(o.Choices, normalizeName(item.text)):
			r.reportUnknownName(item, "setting or metric", slices.Concat(o.Choices, run.MetricNames()))
		default:
			values = append(values, r.readValue(item, o.Name, &o.Field))
		}
	}
	return values
}

// column reads the name of a column of the history, or a formula of them.
func (r *reader) column(n *node) string {
	text, ok := r.readScalar(n, "y", "the name of something that the history records")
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
		r.reportUnknownName(n, "y", run.ColumnNames()[1:])
	}
	return text
}

func (r *reader) checkGeometry(f *Figure) {
	for _, pair := range [][2]*Option{{XLim, LogX}, {YLim, LogY}} {
		limits, log := pair[0], pair[1]
		switch ends := f.values[limits]; {
		case ends == nil || !ends[0].IsNumber() || !ends[1].IsNumber():
		case ends[0].Real >= ends[1].Real:
			r.report(f.Errorf(limits, "%s must go from a lower number to a higher", limits.Name))
		case ends[0].Real <= 0 && f.Value(log).Int != 0:
			r.report(f.Errorf(limits, "a logarithmic axis must start above 0"))
		}
	}
	width, height, culprit := 14.0, 10.0, DPI // a large figure that sizes itself
	if size := f.values[Size]; size != nil {
		width, height, culprit = size[0].Real, size[1].Real, Size
	}
	if dpi := float64(f.Int(DPI, DefaultDPI)); width*height*dpi*dpi > MaxPixels && (f.Has(Size) || dpi > 1200) {
		r.report(f.Errorf(culprit, "the figure would have %s; the limit is %s",
			diag.Count(int(width*height*dpi*dpi), "pixel"), diag.Grouped(MaxPixels)).Hint("size is in inches; lower it, or dpi"))
	}
}

// checkFigures tests the figures against the runs.
func (r *reader) checkFigures() {
	r.m.Figures = slices.DeleteFunc(r.m.Figures, func(f *Figure) bool {
		var err *diag.Error
		runs := f.Where.Select(r.m.Runs)
		if f.Kind.OfRuns && runs == nil {
			err = f.Where.noMatchError(r.m.Runs)
		} else if !f.Kind.OfRuns && f.Where.conditions != nil {
			err = f.Errorf(whereOption, "a figure of kind %s draws no runs, so `where` has nothing to choose", f.Kind.Name).Hint("remove `where`")
		}
		if err == nil {
			err = r.checkTasks(f, runs)
		}
		for _, o := range f.Kind.Options {
			if err == nil && slices.Contains(o.Choices, "case") && f.Value(o).Text == "case" && runs[0].Case == "" {
				err = f.Errorf(o, "the manifest has no cases")
			}
		}
		if err == nil && f.Kind.Check != nil {
			err = f.Kind.Check(f, runs)
		}
		if err == nil {
			err = f.checkMarks(runs)
		}
		if err != nil {
			r.rejectOrOmit(fmt.Sprintf("the figure %q", f.Name), err)
		}
		return err != nil
	})
}

// checkTasks refuses runs that a kind cannot draw, and names its counterparts, or else all the kinds that can.
func (r *reader) checkTasks(f *Figure, runs []*run.Run) *diag.Error {
	i := slices.IndexFunc(runs, func(one *run.Run) bool { return !f.Kind.Tasks.AppliesTo(one) })
	if i < 0 {
		return nil
	}
	if slices.ContainsFunc(runs, f.Kind.Tasks.AppliesTo) {
		return f.Errorf(whereOption, "a figure of kind %s needs %s, and one of these runs is %s", f.Kind.Name, f.Kind.Tasks, runs[i].Task()).
			Hint("choose the runs with `where`")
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
		Hint("draw one of these instead: %s", diag.Several(able, len(able)))
}
