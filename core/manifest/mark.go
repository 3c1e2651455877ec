package manifest

import (
	"slices"
	"strings"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/lists"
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
	return lists.Filter(f.marks, func(m Mark) bool { return slices.Contains(keys, m.Key) })
}

// readMarks reads the option `marks`, and keeps those without an error.
func (r *reader) readMarks(n *node) []Mark {
	items := r.readOneOrMore(n)
	if len(items) > MaxOptionValues {
		r.errorAt(n, "marks takes up to %d values", MaxOptionValues)
		return nil
	}
	var marks []Mark
	for _, item := range items {
		errorsBefore := r.errorCount
		m := r.readMark(item)
		if r.errorCount == errorsBefore {
			marks = append(marks, m)
		}
	}
	return marks
}

func (r *reader) readMark(n *node) Mark {
	errorsBefore := r.errorCount
	fields := r.readFields(n, "a mark", "x", "y", "min", "max", "text")
	keys := lists.Filter(markKeys, func(key string) bool { return fields[key] != nil })
	if len(keys) != 1 {
		if r.errorCount == errorsBefore {
			r.errorAt(n, "a mark needs exactly one of x, y, min and max").
				Hint("as in {y: 0.1, text: Bayes} or {min: test_cost}")
		}
		return Mark{}
	}
	m := Mark{Key: keys[0], span: n.span}
	if m.Key == "x" || m.Key == "y" {
		m.Value, _ = r.readNumber(fields[m.Key], m.Key, limitField.Range)
	} else {
		m.Quantity, _ = r.readScalar(fields[m.Key], m.Key, "the name of a quantity")
	}
	if fields["text"] != nil {
		m.Text = r.readProse(fields["text"])
	}
	return m
}

// checkMarks refuses a mark that the figure could not show.
func (f *Figure) checkMarks(runs []*run.Run) *diag.Error {
	for i := range f.marks {
		m := &f.marks[i]
		var err *diag.Error
		switch {
		case m.Quantity != "":
			err = f.resolveQuantity(m, runs)
		case m.Key == "y":
			err = f.checkGuide(m, YLim, LogY)
		default:
			err = f.checkGuide(m, XLim, LogX)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// resolveQuantity spells a mark's quantity as the figure does, or refuses one that is not drawn.
func (f *Figure) resolveQuantity(m *Mark, runs []*run.Run) *diag.Error {
	if f.Kind.Plots == nil {
		return m.Errorf("a figure of kind %s has no %s to mark", f.Kind.Name, m.Key).Hint("mark a value of x or y")
	}
	plotted := f.Kind.Plots(f, runs)
	for _, name := range plotted {
		if normalizeName(name) == normalizeName(m.Quantity) {
			m.Quantity = name
			return nil
		}
	}
	return m.Errorf("the figure draws %s, but not %q", strings.Join(plotted, " and "), m.Quantity).
		Hint("list what to mark under `y`")
}

// checkGuide refuses a line at a value that its axis does not have.
func (f *Figure) checkGuide(m *Mark, limits, log *Option) *diag.Error {
	low, high, limited := f.Pair(limits)
	if limited && (m.Value < low || m.Value > high) {
		return m.Errorf("this mark lies outside %s", limits.Name).
			Hint("widen `%s`, or remove it so that the axis grows", limits.Name)
	}
	if m.Value <= 0 && f.Bool(log) {
		return m.Errorf("a logarithmic axis has no place for %g", m.Value)
	}
	return nil
}

func markSchema() *schema {
	number := fieldSchema(&limitField)
	return oneOrListOf(object(map[string]*schema{"x": number, "y": number, "min": anyText(), "max": anyText(), "text": anyText()}))
}
