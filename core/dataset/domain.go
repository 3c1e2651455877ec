package dataset

import "strconv"

// A sign is what is known of a value whatever the row.
type sign int

const (
	anySign sign = iota
	notNegative
	positive
)

// mayBeUndefined is false for a feature that is seen to be defined everywhere, such as x1^2 or log(abs(x1) + 1).
func (f feature) mayBeUndefined() bool {
	if f.graph == nil {
		return false
	}
	signs := make([]sign, len(f.graph.Nodes))
	for i, n := range f.graph.Nodes {
		if n.Op == nil {
			if x, _ := strconv.ParseFloat(n.Name, 64); n.Constant && (x > 0 || n.Name == "pi") {
				signs[i] = positive
			}
			continue
		}
		last := n.Inputs[len(n.Inputs)-1]
		a, b, defined := signs[n.Inputs[0]], signs[last], true
		switch n.Op.Name {
		case "subtract", "negate", "sin", "cos", "tanh":
		case "abs", "relu", "sigmoid":
			signs[i] = notNegative
		case "add":
			if min(a, b) != anySign {
				signs[i] = max(a, b)
			}
		case "multiply":
			signs[i] = min(a, b)
		case "divide":
			signs[i], defined = a, b == positive
		case "sqrt":
			signs[i], defined = a, a != anySign
		case "log":
			defined = a == positive
		case "power":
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
