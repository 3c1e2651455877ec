package figure

import (
	"fmt"
	"strings"

	"github.com/sweep/sweep/core/nn"
)

// parameterName names one of a run's numbers, by its place in [nn.Weights]: "W1[2,1]", "b1[2]", or a variable.
func parameterName(layout nn.Architecture, index int) string {
	for p := range layout.Shapes {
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

// parameterIndex undoes [parameterName], or returns −1.
func parameterIndex(layout nn.Architecture, name string) int {
	name = strings.ReplaceAll(name, " ", "")
	_, subscripts, _ := strings.Cut(name, "[")
	row, column, first := 1, 1, 0
	_, _ = fmt.Sscanf(subscripts, "%d,%d", &row, &column) // whatever it misreads fails the comparison below
	for p := range layout.Shapes {
		if index := first + (row-1)*p.Cols + column - 1; index >= 0 {
			if found := parameterName(layout, index); found != "" && (found == name || p.Layer > 0 && strings.EqualFold(found, name)) {
				return index
			}
		}
		first += p.Rows * p.Cols
	}
	return -1
}
