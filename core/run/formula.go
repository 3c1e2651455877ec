package run

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/expr"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/lists"
)

// IsFormula reports whether text is meant as a formula, not as one name.
func IsFormula(text string) bool { return strings.ContainsAny(text, "+-−*/^(") }

// ParseMetric reads the name of a metric, or a formula of metrics such as "1 - test_acc".
func ParseMetric(text string) (*Metric, error) {
	return parseQuantity(text, MetricNames, MetricNamed, formulaMetric)
}

// MustMetric is [ParseMetric] for a text that is known to be right. It panics on an error.
func MustMetric(text string) *Metric {
	metric, err := ParseMetric(text)
	if err != nil {
		panic(err)
	}
	return metric
}

// ParseColumn reads the name of a column of the history, or a formula of columns.
func ParseColumn(text string) (*Column, error) {
	return parseQuantity(text, ColumnNames, ColumnNamed, formulaColumn)
}

// An operand is what a variable of a formula stands for.
type operand interface {
	*Metric | *Column
	quantity() *Quantity
}

func (q *Quantity) quantity() *Quantity { return q }

// A formula is an expression over metrics, or over columns of the history.
type formula[T operand] struct {
	graph    *expr.Graph
	operands map[int]T // by node
}

// evaluate computes the formula from the values of its operands. It is NaN if one of them is.
func (f *formula[T]) evaluate(valueOf func(operand T) float64) float64 {
	values := make([]float64, len(f.graph.Nodes))
	for node, operand := range f.operands {
		values[node] = valueOf(operand)
		if math.IsNaN(values[node]) {
			return math.NaN()
		}
	}
	return f.graph.Forward(values)
}

var identifierPattern = regexp.MustCompile(`[A-Za-z_]\w*`)

// parseQuantity returns what lookup finds for text, or else what fromFormula makes of text as a formula.
// An error suggests one of the usual names.
func parseQuantity[T operand](
	text string, usualNames func() []string, lookup func(name string) T, fromFormula func(Quantity, *formula[T]) T,
) (T, error) {
	if named := lookup(text); named != nil {
		return named, nil
	}
	// lookup knows more than the usual names: any letter case, and those of single layers.
	names := usualNames()
	for _, name := range identifierPattern.FindAllString(text, -1) {
		if lookup(name) != nil {
			names = append(names, name)
		}
	}
	graph, err := expr.Parse(text, names)
	if err != nil {
		return nil, err
	}
	f := &formula[T]{graph: graph, operands: map[int]T{}}
	for i, node := range graph.Nodes {
		if !node.IsVariable() {
			continue
		}
		f.operands[i] = lookup(node.Name)
		if f.operands[i].quantity().Unit == Word {
			return nil, diag.Newf("%s is a word, and cannot be part of a formula", node.Name)
		}
	}
	if len(f.operands) == 0 {
		return nil, diag.Newf("%q names nothing that is measured", text)
	}
	return fromFormula(f.describe(text), f), nil
}

// describe infers the formula's title, split, direction and unit from those of its operands.
func (f *formula[T]) describe(text string) Quantity {
	var operands []*Quantity
	for node := range f.graph.Nodes {
		if operand := f.operands[node]; operand != nil {
			operands = append(operands, operand.quantity())
		}
	}
	first := operands[0]
	q := Quantity{
		Name:     text,
		Title:    words.Verbatim(strings.ReplaceAll(text, "-", "−")),
		Better:   f.direction(),
		Split:    first.Split,
		HasSplit: lists.All(operands, func(q *Quantity) bool { return q.HasSplit && q.Split == first.Split }),
		operands: operands,
		missing: func(r *Run) words.Phrase {
			for _, operand := range operands {
				if missing := operand.MissingRequirement(r); missing != nil {
					return missing
				}
			}
			return nil
		},
	}
	allFractions := lists.All(operands, func(q *Quantity) bool { return q.Unit == Fraction })
	if allFractions && lists.All(f.graph.Nodes, keepsFractions) {
		q.Unit = Fraction
	}
	if first.Family == Accuracy.Family && strings.ReplaceAll(text, " ", "") == "1-"+first.Name {
		q.Title = titleOn(q.Split, "error")
		q.Family = "error"
	}
	return q
}

// direction is Higher if improving any one operand raises the formula, Lower if that lowers it, and else Neither.
// It goes by the slopes where every operand is 0.5.
func (f *formula[T]) direction() Direction {
	values := make([]float64, len(f.graph.Nodes))
	for node := range f.operands {
		values[node] = 0.5
	}
	f.graph.Forward(values)
	slopes := f.graph.Backward(values)
	var directions []Direction
	for node, operand := range f.operands {
		sign := Direction(cmp.Compare(slopes[node], 0))
		directions = append(directions, sign*operand.quantity().Better)
	}
	if slices.Min(directions) != slices.Max(directions) {
		return Neither
	}
	return directions[0]
}

// keepsFractions reports whether a formula of fractions can have the node and still be shown as a percentage,
// as 1 - test_acc and train_acc - test_acc are.
func keepsFractions(node expr.Node) bool {
	if node.Op != nil {
		return slices.Contains([]string{"subtract", "min", "max", "abs"}, node.Op.Name)
	}
	return !node.Constant || node.Name == "1"
}
