package run

import (
	"cmp"
	"strings"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/expr"
	"github.com/sweep/sweep/core/kernel"
)

var (
	namedSchedules = map[string]string{"constant": "1", "linear": "1 - progress", "cosine": "(1 + cos(pi*progress))/2"}
	// ScheduleVariables are what its formula may use.
	ScheduleVariables = []string{"step", "epoch", "progress"}
)

var parsed memo[[2]string, *expr.Graph]

func parse(text string, variables []string) (*expr.Graph, error) {
	return parsed.get([2]string{text, strings.Join(variables, " ")}, func() (*expr.Graph, error) { return expr.Parse(text, variables) })
}

// A Schedule gives the learning rate of each step. It serves one goroutine.
type Schedule struct {
	*Settings
	graph    *expr.Graph // nil for a constant rate
	values   []float64
	nodes    [3]int // of ScheduleVariables
	perEpoch int
}

// NewSchedule returns the schedule of settings whose shape is known.
func (s *Settings) NewSchedule() (*Schedule, error) {
	schedule := &Schedule{Settings: s, perEpoch: s.StepsPerEpoch()}
	if s.Schedule == "constant" {
		return schedule, nil
	}
	graph, err := parse(cmp.Or(namedSchedules[s.Schedule], s.Schedule), ScheduleVariables)
	if err != nil {
		return nil, err
	}
	schedule.graph, schedule.values = graph, make([]float64, len(graph.Nodes))
	for i, name := range ScheduleVariables {
		schedule.nodes[i] = graph.Variable(name)
	}
	return schedule, nil
}

func (s *Schedule) factor(step int) float64 {
	for i, x := range [3]float64{float64(step), float64(step / s.perEpoch), float64(step) / float64(max(1, s.Iterations))} {
		if node := s.nodes[i]; node >= 0 {
			s.values[node] = x
		}
	}
	return s.graph.Forward(s.values)
}

// Rate is that of the update that leaves a step. The last step has no update, and so no error.
func (s *Schedule) Rate(step int) (float64, error) {
	rate := s.LearningRate
	if s.graph != nil {
		factor := s.factor(step)
		if step < s.Iterations && (factor < 0 || !kernel.Finite(factor)) {
			return 0, diag.Newf("at step %s the schedule is %s", diag.Grouped(step), choose(kernel.Finite(factor), "negative", "not a finite number")).
				Hint("it multiplies the rate, so keep it at 0 or above, as in max(0, 1 - step/100) or 1/(1 + epoch)")
		}
		rate *= factor
	}
	if step < s.Warmup {
		rate *= float64(step+1) / float64(s.Warmup)
	}
	return rate, nil
}

type scheduleKey struct {
	text            string
	steps, perEpoch int
}

var soundSchedules memo[scheduleKey, bool]

// checkSchedule tries the first steps, and the rest at ever wider gaps. Training finds a fault in between.
func (r *Run) checkSchedule() *SettingsError {
	if namedSchedules[r.Schedule] != "" {
		return nil
	}
	_, err := soundSchedules.get(scheduleKey{r.Schedule, r.Iterations, r.StepsPerEpoch()}, func() (bool, error) {
		schedule, err := r.NewSchedule()
		for step := 0; err == nil && step < r.Iterations; step += max(1, min(step/20_000, r.Iterations-1-step)) {
			_, err = schedule.Rate(step)
		}
		return true, err
	})
	if err != nil {
		return fault(diag.At(diag.Span{}, err), "schedule")
	}
	return nil
}
