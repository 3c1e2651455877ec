package run

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/expr"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/words"
)

// A formula is an expression over metrics, or over columns of the history.
type formula[T any] struct {
	graph    *expr.Graph
	operands map[int]T // by node
}

// at returns NaN where an operand has no value.
func (f *formula[T]) at(value func(operand T) float64) float64 {
	values := make([]float64, len(f.graph.Nodes))
	for node, operand := range f.operands {
		if values[node] = value(operand); math.IsNaN(values[node]) {
			return math.NaN()
		}
	}
	return f.graph.Forward(values)
}

var word = regexp.MustCompile(`[A-Za-z_]\w*`)

// IsFormula reports whether text is meant as a formula, not as one name.
func IsFormula(text string) bool { return strings.ContainsAny(text, "+-−*/^(") }

// parseFormula also describes the formula, from the quantities in it. find returns nil for an unknown name.
func parseFormula[T any](text string, names []string, find func(name string) (T, *Quantity)) (*formula[T], Quantity, error) {
	for _, name := range word.FindAllString(text, -1) {
		if _, q := find(name); q != nil {
			names = append(names, name)
		}
	}
	graph, err := expr.Parse(text, names)
	if err != nil {
		return nil, Quantity{}, err
	}
	f, parts := &formula[T]{graph, map[int]T{}}, map[int]*Quantity{}
	for node, n := range graph.Nodes {
		if n.IsVariable() {
			f.operands[node], parts[node] = find(n.Name)
			if parts[node].Unit == Word {
				return nil, Quantity{}, diag.Newf("%s is a word, and cannot be part of a formula", n.Name)
			}
		}
	}
	if len(parts) == 0 {
		return nil, Quantity{}, diag.Newf("%q names nothing that is measured", text)
	}
	return f, describeFormula(text, graph, parts), nil
}

func describeFormula(text string, graph *expr.Graph, parts map[int]*Quantity) Quantity {
	var all []*Quantity
	var verdicts []Direction
	values := make([]float64, len(graph.Nodes))
	for node := range parts {
		values[node] = 0.5
	}
	graph.Forward(values)
	for node, slope := range graph.Backward(values) {
		if part := parts[node]; part != nil {
			all, verdicts = append(all, part), append(verdicts, Direction(cmp.Compare(slope, 0))*part.Better)
		}
	}
	every := func(test func(q *Quantity) bool) bool {
		return !slices.ContainsFunc(all, func(q *Quantity) bool { return !test(q) })
	}
	q := Quantity{Name: text, Title: words.Verbatim(strings.ReplaceAll(text, "-", "−")), Split: all[0].Split}
	q.OfSplit = every(func(part *Quantity) bool { return part.OfSplit && part.Split == q.Split })
	if len(slices.Compact(verdicts)) == 1 {
		q.Better = verdicts[0]
	}
	// A difference of shares, or of 1 and a share, is a share.
	if every(func(part *Quantity) bool { return part.Unit == Fraction }) && !slices.ContainsFunc(graph.Nodes, func(n expr.Node) bool {
		return n.Op != nil && !slices.Contains([]string{"subtract", "min", "max", "abs"}, n.Op.Name) || n.Constant && n.Name != "1"
	}) {
		q.Unit = Fraction
	}
	if len(all) == 1 && all[0].Family == "accuracy" && strings.ReplaceAll(text, " ", "") == "1-"+all[0].Name {
		q.Title, q.Family = titleOn(q.Split, "error"), "error"
	}
	q.needs = func(r *Run) words.Phrase {
		for _, part := range all {
			if lack := part.MissingRequirement(r); lack != nil {
				return lack
			}
		}
		return nil
	}
	return q
}

// ParseMetric reads the name of a metric, or a formula of metrics such as "1 - test_acc".
func ParseMetric(text string) (*Metric, error) {
	if m := MetricNamed(text); m != nil {
		return m, nil
	}
	f, q, err := parseFormula(text, MetricNames(), func(name string) (*Metric, *Quantity) {
		if m := MetricNamed(name); m != nil {
			return m, &m.Quantity
		}
		return nil, nil
	})
	if err != nil {
		return nil, err
	}
	get := func(m *MetricValues) float64 {
		unbounded := false // only a target that was never reached may make the result infinite
		x := f.at(func(operand *Metric) float64 {
			unbounded = unbounded || math.IsInf(operand.get(m), 1)
			return operand.get(m)
		})
		return choose(kernel.Finite(x) || unbounded && x > 0, x, math.NaN())
	}
	bounds := func(r *Run, m *MetricValues, x float64) (low, high float64) {
		other := f.at(func(operand *Metric) float64 { low, _ := operand.Bounds(r, m); return low })
		return min(x, other), max(x, other)
	}
	return &Metric{Quantity: q, get: get, bounds: bounds}, nil
}

// ParseColumn is [ParseMetric] for the history.
func ParseColumn(text string) (*Column, error) {
	if c := ColumnNamed(text); c != nil {
		return c, nil
	}
	f, q, err := parseFormula(text, ColumnNames(), func(name string) (*Column, *Quantity) {
		if c := ColumnNamed(name); c != nil {
			return c, &c.Quantity
		}
		return nil, nil
	})
	if err != nil {
		return nil, err
	}
	return &Column{Quantity: q, formula: f}, nil
}
