package landscape

import (
	"fmt"
	"strings"

	"github.com/sweep/sweep/core/nn"
)

// parameterName names one of a run's numbers, by its index in [nn.Weights]: "W1[2,1]", "b1[2]", or a variable.
func parameterName(architecture nn.Architecture, index int) string {
	for p := range architecture.Shapes {
		switch {
		case index >= p.Rows*p.Cols:
			index -= p.Rows * p.Cols
		case p.Layer == 0:
			return p.Name()
		case p.Kind == nn.Weight:
			return fmt.Sprintf("%s[%d,%d]", p.Name(), index/p.Cols+1, index%p.Cols+1)
		default:
			return fmt.Sprintf("%s[%d]", p.Name(), index+1)
		}
	}
	return ""
}

// parameterIndex undoes [parameterName], or returns −1. Only a variable's letter case counts.
func parameterIndex(architecture nn.Architecture, name string) int {
	name = strings.ReplaceAll(name, " ", "")
	_, subscripts, _ := strings.Cut(name, "[")
	row, column := 1, 1
	_, _ = fmt.Sscanf(subscripts, "%d,%d", &row, &column) // whatever it misreads fails the comparison below
	first := 0
	for p := range architecture.Shapes {
		index := first + (row-1)*p.Cols + column - 1
		first += p.Rows * p.Cols
		if index < 0 {
			continue
		}
		found := parameterName(architecture, index)
		if found != "" && (found == name || p.Layer > 0 && strings.EqualFold(found, name)) {
			return index
		}
	}
	return -1
}

// lastParameterNames names the last number of each of a run's arrays.
func lastParameterNames(architecture nn.Architecture) []string {
	var names []string
	count := 0
	for p := range architecture.Shapes {
		count += p.Rows * p.Cols
		names = append(names, parameterName(architecture, count-1))
	}
	return names
}
