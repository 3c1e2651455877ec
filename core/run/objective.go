package run

import (
	"math"
	"strings"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/expr"
)

// ObjectiveGraph returns the formula that the run descends.
func (s *Settings) ObjectiveGraph() (*expr.Graph, error) { return parse(s.Objective, s.Start.Names()) }

func (s *Settings) checkObjective() *SettingsError {
	if s.Start == (Numbers{}) {
		return fault(diag.Newf("an objective needs a `start`").Hint("give each variable its first value, as in start: {x: 3, y: 2.5}"), "objective")
	}
	graph, err := s.ObjectiveGraph()
	if err != nil {
		unparsed := diag.At(diag.Span{}, err)
		if strings.HasPrefix(unparsed.Message, "unknown name") {
			unparsed.Hint("give each variable its first value under `start`, which has %s", diag.Several(s.Start.Names(), 8))
		}
		return fault(unparsed, "objective")
	}
	values := make([]float64, len(graph.Nodes))
	for name, x := range s.Start.All() {
		node := graph.Variable(name)
		if node < 0 {
			return fault(diag.Newf("the objective does not use %s", name).Hint("remove it from `start`"), "start")
		}
		values[node] = x
	}
	if math.IsNaN(graph.Forward(values)) {
		return fault(diag.Newf("the objective is not defined at the start"), "start")
	}
	return nil
}
