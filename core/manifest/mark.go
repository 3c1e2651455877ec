package manifest

import (
	"slices"
	"strings"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/run"
)

// A Mark is a labelled guide: a line at a value of an axis, or a ring at a quantity's least or greatest.
type Mark struct {
	Key      string  // x, y, min or max
	Value    float64 // for x and y
	Quantity string  // for min and max
	Text     string

	span diag.Span
}

var markKeys = []string{"x", "y", "min", "max"}

// Errorf returns an error at the mark.
func (m Mark) Errorf(format string, arguments ...any) *diag.Error {
	return diag.Errorf(m.span, format, arguments...)
}

// MarksAt returns the marks with any of some keys.
func (f *Figure) MarksAt(keys ...string) []Mark {
	return slices.DeleteFunc(slices.Clone(f.marks), func(m Mark) bool { return !slices.Contains(keys, m.Key) })
}

func (r *reader) readMarks(n *node) (marks []Mark) {
	items := r.readOneOrMore(n)
	if len(items) > MaxOptionValues {
		r.errorAt(n, "marks takes up to %d values", MaxOptionValues)
		return nil
	}
	for _, item := range items {
		known := r.errorCount
		m, fields := Mark{span: item.span}, r.readFields(item, "a mark", "x", "y", "min", "max", "text")
		keys := slices.DeleteFunc(slices.Clone(markKeys), func(key string) bool { return fields[key] == nil })
		if len(keys) != 1 {
			if r.errorCount == known {
				r.errorAt(item, "a mark needs exactly one of x, y, min and max").Hint("as in {y: 0.1, text: Bayes} or {min: test_cost}")
			}
			continue
		}
		if m.Key = keys[0]; m.Key == "x" || m.Key == "y" {
			m.Value, _ = r.readNumber(fields[m.Key], m.Key, limitField.Range)
		} else {
			m.Quantity, _ = r.readScalar(fields[m.Key], m.Key, "the name of a quantity")
		}
		if fields["text"] != nil {
			m.Text = r.readProse(fields["text"])
		}
		if r.errorCount == known {
			marks = append(marks, m)
		}
	}
	return marks
}

// checkMarks refuses a mark that the figure could not show.
func (f *Figure) checkMarks(runs []*run.Run) *diag.Error {
	for i, m := range f.marks {
		limits, log := XLim, LogX
		if m.Key == "y" {
			limits, log = YLim, LogY
		}
		switch ends := f.values[limits]; {
		case m.Quantity != "" && f.Kind.Plots == nil:
			return m.Errorf("a figure of kind %s has no %s to mark", f.Kind.Name, m.Key).Hint("mark a value of x or y")
		case m.Quantity != "":
			plotted := f.Kind.Plots(f, runs)
			at := slices.IndexFunc(plotted, func(name string) bool { return normalizeName(name) == normalizeName(m.Quantity) })
			if at < 0 {
				return m.Errorf("the figure draws %s, but not %q", strings.Join(plotted, " and "), m.Quantity).Hint("list what to mark under `y`")
			}
			f.marks[i].Quantity = plotted[at]
		case ends != nil && (m.Value < ends[0].Real || m.Value > ends[1].Real):
			return m.Errorf("this mark lies outside %s", limits.Name).Hint("widen `%s`, or remove it so that the axis grows", limits.Name)
		case m.Value <= 0 && f.Value(log).Int != 0:
			return m.Errorf("a logarithmic axis has no place for %g", m.Value)
		}
	}
	return nil
}

func markSchema() *schema {
	number := fieldSchema(&limitField)
	return oneOrListOf(object(map[string]*schema{"x": number, "y": number, "min": anyText(), "max": anyText(), "text": anyText()}))
}
