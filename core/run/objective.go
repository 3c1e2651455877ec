package run

import (
	"math"
	"strings"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/expr"
	"github.com/sweep/sweep/internal/humanize"
)

// ObjectiveGraph returns the parsed formula that the run minimises.
func (s *Settings) ObjectiveGraph() (*expr.Graph, error) {
	return parseCached(s.Objective, s.Start.Names())
}

// checkObjective tests that the objective parses, uses the variables of `start`, and is defined there.
func (s *Settings) checkObjective() *SettingsError {
	if s.Start.Kind == Empty {
		err := diag.Newf("an objective needs a `start`")
		err.Hint("give each variable its first value, as in start: {x: 3, y: 2.5}")
		return settingsError(err, ObjectiveSetting)
	}
	names := s.Start.Names()
	graph, err := s.ObjectiveGraph()
	if err != nil {
		parseErr := diag.At(diag.Span{}, err)
		if strings.HasPrefix(parseErr.Message, "unknown name") {
			parseErr.Hint("give each variable its first value under `start`, which has %s", humanize.List(names, 8))
		}
		return settingsError(parseErr, ObjectiveSetting)
	}
	values := make([]float64, len(graph.Nodes))
	for i, x := range s.Start.Numbers() {
		node := graph.Variable(names[i])
		if node < 0 {
			err := diag.Newf("the objective does not use %s", names[i])
			return settingsError(err.Hint("remove it from `start`"), StartSetting)
		}
		values[node] = x
	}
	if math.IsNaN(graph.Forward(values)) {
		return settingsError(diag.Newf("the objective is not defined at the start"), StartSetting)
	}
	return nil
}

// parsedFormulas is keyed by a formula and its variables.
var parsedFormulas cache[[2]string, *expr.Graph]

// parseCached is [expr.Parse], done once for all the runs that share a formula.
func parseCached(text string, variables []string) (*expr.Graph, error) {
	key := [2]string{text, strings.Join(variables, " ")}
	return parsedFormulas.get(key, func() (*expr.Graph, error) { return expr.Parse(text, variables) })
}
