package diagram

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/expr"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/figure/scene"
)

// MaxGraphNodes is the most that a figure of a graph can show.
const MaxGraphNodes = 100

// A computation is an expression's graph, with a value and a gradient for each node.
// They are nil if the manifest gives no values.
type computation struct {
	*expr.Graph
	values, gradients []float64
}

var (
	nodeName     = regexp.MustCompile(`^u\d+$`)
	variableName = regexp.MustCompile(`[\pL_][\pL\pM\pN_]*`)
)

// evaluate parses a figure's expression, and runs it forward and backward on the figure's values.
func evaluate(f *manifest.Figure) (*computation, *diag.Error) {
	text := f.Text(expressionOption, "")
	given := map[string]float64{}
	var names []string
	for pair := range slices.Chunk(f.Values(valuesOption), 2) {
		names = append(names, pair[0].Text)
		given[pair[0].Text] = pair[1].Real
	}
	symbolic := names == nil && f.Text(showOption, "structure") == "structure"
	if symbolic {
		names = variableName.FindAllString(text, -1)
	}
	graph, err := expr.Parse(text, names)
	if err != nil {
		located := diag.At(f.Errorf(expressionOption, "").Span, err)
		if strings.HasPrefix(located.Message, "unknown name") && !strings.HasPrefix(located.Advice, "did you") {
			located.Hint("give it a number under `values`")
		}
		return nil, located
	}

	c := &computation{Graph: graph}
	if len(c.Nodes) > MaxGraphNodes {
		return nil, f.Errorf(expressionOption, "the graph has %d nodes; a figure can show %d", len(c.Nodes), MaxGraphNodes)
	}
	variables := lists.Filter(c.Nodes, func(n expr.Node) bool { return n.IsVariable() })
	for _, n := range variables {
		if nodeName.MatchString(n.Name) {
			return nil, f.Errorf(expressionOption, "%s is the name of a node; choose another for the variable", n.Name)
		}
	}
	if symbolic && variables != nil {
		return c, nil
	}
	c.values = lists.Map(c.Nodes, func(n expr.Node) float64 { return given[n.Name] })
	c.Forward(c.values)
	for i, value := range c.values {
		if !kernel.Finite(value) {
			return nil, f.Errorf(expressionOption, "%s is not a finite number at these values", c.formula(i))
		}
	}
	c.gradients = c.Backward(c.values)
	return c, nil
}

// formula is "u1 = x1 × w1", or the name of an input.
func (c *computation) formula(i int) string {
	n := c.Nodes[i]
	if n.Op == nil {
		return scene.WithMinusSigns(n.Name)
	}
	isFunction := n.Op.Symbol == n.Op.Name
	var operands []string
	for _, input := range n.Inputs {
		name := scene.WithMinusSigns(c.Nodes[input].Name)
		if strings.HasPrefix(name, "−") && !isFunction {
			name = "(" + name + ")"
		}
		operands = append(operands, name)
	}
	switch {
	case isFunction:
		return n.Name + " = " + n.Op.Name + "(" + strings.Join(operands, ", ") + ")"
	case len(operands) == 2:
		return n.Name + " = " + strings.Join(operands, " "+n.Op.Symbol+" ")
	}
	return n.Name + " = " + n.Op.Symbol + operands[0]
}

// texts returns a node's formula, value and gradient. The last two are "" where it has none.
func (c *computation) texts(locale words.Locale, i int) []string {
	if c.values == nil || c.Nodes[i].Constant {
		return []string{c.formula(i), "", ""}
	}
	gradient := locale.Say("undefined")
	if kernel.Finite(c.gradients[i]) {
		gradient = formatAmong(c.gradients[i], c.gradients)
	}
	return []string{c.formula(i), formatAmong(c.values[i], c.values), gradient}
}

// gradientSum writes the terms of the gradient of a node that is used two or three times, as in "4 − 3 = ".
// Otherwise it is "".
func (c *computation) gradientSum(i int) string {
	terms := c.GradientTerms(i, c.values, c.gradients)
	if len(terms) < 2 || len(terms) > 3 || !kernel.Finite(c.gradients[i]) {
		return ""
	}
	sum := formatAmong(terms[0], terms)
	for _, term := range terms[1:] {
		sign := " + "
		if term < 0 {
			sign = " − "
		}
		sum += sign + formatAmong(math.Abs(term), terms)
	}
	return sum + " = "
}

// formatAmong writes one of some numbers. What rounding leaves of a zero, as in 0.5 − 0.6 + 0.1, is "≈ 0".
func formatAmong(x float64, all []float64) string {
	tiny := x != 0 && math.Abs(x) < 1e-15
	if tiny && slices.ContainsFunc(all, func(other float64) bool { return math.Abs(other) > 0.01 }) {
		return "≈ 0"
	}
	return scene.FormatNumber(x, 4)
}

// tableOrder lists the variables and then the operations.
func (c *computation) tableOrder() []int {
	var variables, operations []int
	for i, n := range c.Nodes {
		switch {
		case n.Constant:
		case n.Op == nil:
			variables = append(variables, i)
		default:
			operations = append(operations, i)
		}
	}
	return append(variables, operations...)
}

// writeCSV gives each variable and operation a row, with every digit.
func (c *computation) writeCSV(csv *scene.Table) {
	csv.Start(nil, "node", "op", "inputs", "value", "gradient")
	for _, i := range c.tableOrder() {
		n := c.Nodes[i]
		op := "input"
		if n.Op != nil {
			op = n.Op.Name
		}
		inputs := lists.Map(n.Inputs, func(input int) string { return c.Nodes[input].Name })
		value, gradient := math.NaN(), math.NaN()
		if c.values != nil {
			value, gradient = c.values[i], c.gradients[i]
		}
		csv.Add(nil, n.Name, op, strings.Join(inputs, " "), value, gradient)
	}
}
