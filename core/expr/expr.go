// Package expr parses, evaluates and differentiates arithmetic expressions.
// Hand-made features and the computational graph share it.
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
	Inputs   []int
	Constant bool
	number   float64
}

// IsVariable reports whether the node takes its value from outside.
func (n *Node) IsVariable() bool { return n.Op == nil && !n.Constant }

// An Operation gives its value, and its derivatives by each operand.
type Operation struct {
	Name, Symbol string
	value        func(a, b float64) float64
	slopes       func(a, b, result float64) (byA, byB float64)
}

var (
	add = &Operation{"add", "+",
		func(a, b float64) float64 { return a + b },
		func(a, b, _ float64) (float64, float64) { return 1, 1 }}
	subtract = &Operation{"subtract", "−",
		func(a, b float64) float64 { return a - b },
		func(a, b, _ float64) (float64, float64) { return 1, -1 }}
	multiply = &Operation{"multiply", "×",
		func(a, b float64) float64 { return a * b },
		func(a, b, _ float64) (float64, float64) { return b, a }}
	divide = &Operation{"divide", "/",
		func(a, b float64) float64 { return a / b },
		func(_, b, result float64) (float64, float64) { return 1 / b, -result / b }}
	power  = &Operation{"power", "^", kernel.Pow, powerSlopes}
	negate = &Operation{"negate", "−",
		func(a, _ float64) float64 { return -a },
		func(_, _, _ float64) (float64, float64) { return -1, 0 }}
)

func powerSlopes(a, b, result float64) (byA, byB float64) {
	if b != 0 {
		byA = b * kernel.Pow(a, b-1)
	}
	if result != 0 {
		byB = result * kernel.Log(a)
	}
	return byA, byB
}

func function(name string, value, slope func(float64) float64) *Operation {
	return &Operation{name, name,
		func(a, _ float64) float64 { return value(a) },
		func(a, _, _ float64) (float64, float64) { return slope(a), 0 }}
}

// choice is a function that returns one of two operands. In a tie the first gets the gradient.
func choice(name string, value func(a, b float64) float64) *Operation {
	return &Operation{name, name, value, func(a, _, result float64) (byA, byB float64) {
		if result == a {
			return 1, 0
		}
		return 0, 1
	}}
}

func (o *Operation) takesTwo() bool { return o.Name == "min" || o.Name == "max" }

var functions = func() []*Operation {
	list := []*Operation{
		function("exp", kernel.Exp, kernel.Exp),
		function("log", kernel.Log, func(a float64) float64 { return 1 / a }),
		function("sqrt", math.Sqrt, func(a float64) float64 { return 0.5 / math.Sqrt(a) }),
		function("abs", math.Abs, sign),
		function("floor", math.Floor, func(float64) float64 { return 0 }),
		choice("min", math.Min), choice("max", math.Max),
		function("sin", kernel.Sin, kernel.Cos),
		function("cos", kernel.Cos, func(a float64) float64 { return -kernel.Sin(a) }),
	}
	for i, name := range kernel.ActivationNames() {
		g := kernel.Activation(i)
		list = append(list, function(name,
			func(z float64) float64 { a, _ := g.At(z); return a },
			func(z float64) float64 { _, slope := g.At(z); return slope }))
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
		if n := &g.Nodes[i]; n.Op != nil {
			a, b := n.operands(values)
			byA, byB := n.Op.slopes(a, b, values[i])
			for k, input := range n.Inputs {
				gradients[input] += float64(gradients[i] * [2]float64{byA, byB}[k])
			}
		}
	}
}

// Variable returns the node of the variable of that name, or −1 if the expression does not use it.
func (g *Graph) Variable(name string) int {
	return slices.IndexFunc(g.Nodes, func(n Node) bool { return n.IsVariable() && n.Name == name })
}
