// Package expr parses, evaluates and differentiates arithmetic expressions.
// Features, targets, objectives, schedules, metrics and the computational graph all use it.
package expr

import (
	"math"
	"slices"

	"github.com/sweep/sweep/core/kernel"
)

// A Graph is an expression as a list of nodes in order of evaluation. The last is the result.
type Graph struct{ Nodes []Node }

// A Node is a variable, a constant, or an operation on earlier nodes.
type Node struct {
	Name     string     // the variable, the number as written, or u1, u2, …
	Op       *Operation // nil for a variable or a constant
	Inputs   []int      // the indices of its operands
	Constant bool
	number   float64 // the value of a constant
}

// IsVariable reports whether the node takes its value from outside.
func (n *Node) IsVariable() bool { return n.Op == nil && !n.Constant }

// An Operation is an operator or a function of one or two operands, with its partial derivatives.
type Operation struct {
	Name, Symbol string
	value        func(a, b float64) float64
	derivatives  func(a, b, result float64) (byA, byB float64)
}

var (
	add = &Operation{
		Name: "add", Symbol: "+",
		value:       func(a, b float64) float64 { return a + b },
		derivatives: func(_, _, _ float64) (byA, byB float64) { return 1, 1 },
	}
	subtract = &Operation{
		Name: "subtract", Symbol: "−",
		value:       func(a, b float64) float64 { return a - b },
		derivatives: func(_, _, _ float64) (byA, byB float64) { return 1, -1 },
	}
	multiply = &Operation{
		Name: "multiply", Symbol: "×",
		value:       func(a, b float64) float64 { return a * b },
		derivatives: func(a, b, _ float64) (byA, byB float64) { return b, a },
	}
	divide = &Operation{
		Name: "divide", Symbol: "/",
		value:       func(a, b float64) float64 { return a / b },
		derivatives: func(_, b, result float64) (byA, byB float64) { return 1 / b, -result / b },
	}
	power  = &Operation{Name: "power", Symbol: "^", value: kernel.Pow, derivatives: powerDerivatives}
	negate = &Operation{
		Name: "negate", Symbol: "−",
		value:       func(a, _ float64) float64 { return -a },
		derivatives: func(_, _, _ float64) (byA, byB float64) { return -1, 0 },
	}
)

// powerDerivatives returns the partial derivatives of result = aᵇ.
func powerDerivatives(a, b, result float64) (byA, byB float64) {
	if b != 0 {
		byA = b * kernel.Pow(a, b-1)
	}
	if result != 0 {
		byB = result * kernel.Log(a)
	}
	return byA, byB
}

// unaryFunction returns the operation for a function of one argument.
func unaryFunction(name string, value, derivative func(float64) float64) *Operation {
	return &Operation{
		Name: name, Symbol: name,
		value:       func(a, _ float64) float64 { return value(a) },
		derivatives: func(a, _, _ float64) (byA, byB float64) { return derivative(a), 0 },
	}
}

// minOrMax returns the operation for a function that picks one of two operands. In a tie the first gets the gradient.
func minOrMax(name string, value func(a, b float64) float64) *Operation {
	return &Operation{
		Name: name, Symbol: name,
		value: value,
		derivatives: func(a, _, result float64) (byA, byB float64) {
			if result == a {
				return 1, 0
			}
			return 0, 1
		},
	}
}

func (o *Operation) isMinOrMax() bool { return o.Name == "min" || o.Name == "max" }

// functions lists those that an expression may call by name.
var functions = func() []*Operation {
	list := []*Operation{
		unaryFunction("exp", kernel.Exp, kernel.Exp),
		unaryFunction("log", kernel.Log, func(a float64) float64 { return 1 / a }),
		unaryFunction("sqrt", math.Sqrt, func(a float64) float64 { return 0.5 / math.Sqrt(a) }),
		unaryFunction("abs", math.Abs, sign),
		unaryFunction("floor", math.Floor, func(float64) float64 { return 0 }),
		minOrMax("min", math.Min),
		minOrMax("max", math.Max),
		unaryFunction("sin", kernel.Sin, kernel.Cos),
		unaryFunction("cos", kernel.Cos, func(a float64) float64 { return -kernel.Sin(a) }),
	}
	for i, name := range kernel.ActivationNames() {
		g := kernel.Activation(i)
		value := func(z float64) float64 {
			a, _ := g.At(z)
			return a
		}
		derivative := func(z float64) float64 {
			_, slope := g.At(z)
			return slope
		}
		list = append(list, unaryFunction(name, value, derivative))
	}
	return list
}()

func sign(a float64) float64 {
	if a == 0 {
		return 0
	}
	return math.Copysign(1, a)
}

// operands returns the values of a node's inputs; a function's one input comes twice.
func (n *Node) operands(values []float64) (a, b float64) {
	return values[n.Inputs[0]], values[n.Inputs[len(n.Inputs)-1]]
}

// Forward fills in values, one per node, and returns the result. The caller has
// set the values of the variables.
func (g *Graph) Forward(values []float64) float64 {
	for i := range g.Nodes {
		switch n := &g.Nodes[i]; {
		case n.Constant:
			values[i] = n.number
		case n.Op != nil:
			values[i] = n.Op.value(n.operands(values))
		}
	}
	return values[len(g.Nodes)-1]
}

// Backward returns the derivative of the result by each node, given the values
// from [Graph.Forward]. A node that is used twice sums its gradients.
func (g *Graph) Backward(values []float64) []float64 {
	gradients := make([]float64, len(g.Nodes))
	g.BackwardInto(gradients, values)
	return gradients
}

// BackwardInto is [Graph.Backward] into a slice of the caller's.
func (g *Graph) BackwardInto(gradients, values []float64) {
	clear(gradients)
	gradients[len(g.Nodes)-1] = 1
	for i := len(g.Nodes) - 1; i >= 0; i-- {
		n := &g.Nodes[i]
		if n.Op == nil {
			continue
		}
		a, b := n.operands(values)
		byA, byB := n.Op.derivatives(a, b, values[i])
		gradients[n.Inputs[0]] += float64(gradients[i] * byA) // the chain rule
		if len(n.Inputs) == 2 {
			gradients[n.Inputs[1]] += float64(gradients[i] * byB)
		}
	}
}

// GradientTerms returns what each use of a node adds to its gradient, from the results of Forward and Backward.
func (g *Graph) GradientTerms(node int, values, gradients []float64) []float64 {
	var terms []float64
	for i, n := range g.Nodes {
		for k, input := range n.Inputs {
			if input == node {
				a, b := n.operands(values)
				byA, byB := n.Op.derivatives(a, b, values[i])
				terms = append(terms, gradients[i]*[]float64{byA, byB}[k])
			}
		}
	}
	return terms
}

// Variable returns the index of the node for a variable, or −1 if the expression does not use it.
func (g *Graph) Variable(name string) int {
	return slices.IndexFunc(g.Nodes, func(n Node) bool { return n.IsVariable() && n.Name == name })
}
