package encode

import "strconv"

// A sign is what is known of a value whatever the row. The later ones say more.
type sign int

const (
	anySign sign = iota
	notNegative
	positive
)

// MayBeUndefined is false for a feature that is seen to be defined everywhere, such as x1^2 or log(abs(x1) + 1).
// It follows the signs through the expression. That spares a sweep over many seeds the drawing of every dataset to check it.
func (f Feature) MayBeUndefined() bool {
	if !f.IsExpression() {
		return false
	}
	signs := make([]sign, len(f.graph.Nodes))
	for i, node := range f.graph.Nodes {
		if node.Op == nil {
			if x, _ := strconv.ParseFloat(node.Name, 64); node.Constant && (x > 0 || node.Name == "pi") {
				signs[i] = positive
			}
			continue
		}
		first, last := node.Inputs[0], node.Inputs[len(node.Inputs)-1]
		a, b := signs[first], signs[last]
		defined := true
		switch node.Op.Name {
		case "subtract", "negate", "sin", "cos", "tanh":
		case "abs", "relu", "sigmoid":
			signs[i] = notNegative
		case "add":
			if a != anySign && b != anySign {
				signs[i] = max(a, b)
			}
		case "multiply":
			signs[i] = min(a, b)
		case "divide":
			signs[i] = a
			defined = b == positive
		case "sqrt":
			signs[i] = a
			defined = a != anySign
		case "log":
			defined = a == positive
		case "power": // to a small whole number
			exponent, err := strconv.ParseUint(f.graph.Nodes[last].Name, 10, 4)
			defined = err == nil && f.graph.Nodes[last].Constant
			if exponent%2 == 0 {
				signs[i] = notNegative
			}
		default:
			defined = false
		}
		if !defined {
			return true
		}
	}
	return false
}
