package run

import (
	"cmp"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/expr"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/internal/humanize"
)

// namedSchedules gives the formula that each choice of `schedule` stands for.
var namedSchedules = map[string]string{
	"constant": "1",
	"linear":   "1 - progress",
	"cosine":   "(1 + cos(pi*progress))/2",
}

// ScheduleVariables are the names that the formula of a schedule may use.
var ScheduleVariables = []string{"step", "epoch", "progress"}

// scheduleFormula is the formula of the factor that multiplies the learning rate.
func (s *Settings) scheduleFormula() string { return cmp.Or(namedSchedules[s.Schedule], s.Schedule) }

// A Schedule gives the learning rate of each step. It is not safe for concurrent use.
type Schedule struct {
	settings      *Settings
	stepsPerEpoch int

	graph         *expr.Graph // nil for a constant rate
	nodeValues    []float64
	variableNodes [3]int // the node of each of ScheduleVariables, or −1 if the formula lacks it
}

// NewSchedule returns the schedule of settings whose shape is known.
func (s *Settings) NewSchedule() (*Schedule, error) {
	schedule := &Schedule{settings: s, stepsPerEpoch: s.StepsPerEpoch()}
	if s.Schedule == "constant" {
		return schedule, nil
	}
	graph, err := parseCached(s.scheduleFormula(), ScheduleVariables)
	if err != nil {
		return nil, err
	}
	schedule.graph = graph
	schedule.nodeValues = make([]float64, len(graph.Nodes))
	for i, name := range ScheduleVariables {
		schedule.variableNodes[i] = graph.Variable(name)
	}
	return schedule, nil
}

// factor evaluates the formula at a step.
func (s *Schedule) factor(step int) float64 {
	epoch := step / s.stepsPerEpoch
	progress := float64(step) / float64(max(1, s.settings.Iterations))
	for i, x := range [3]float64{float64(step), float64(epoch), progress} {
		if node := s.variableNodes[i]; node >= 0 {
			s.nodeValues[node] = x
		}
	}
	return s.graph.Forward(s.nodeValues)
}

// Rate returns the learning rate of the update that leaves a step. It is an error for the formula to be
// negative or not finite, except at the last step, which has no update.
func (s *Schedule) Rate(step int) (float64, error) {
	rate := s.settings.LearningRate
	if s.graph != nil {
		factor := s.factor(step)
		if step < s.settings.Iterations && (factor < 0 || !kernel.Finite(factor)) {
			return 0, badFactorError(step, factor)
		}
		rate *= factor
	}
	if warmup := s.settings.Warmup; step < warmup {
		rate *= float64(step+1) / float64(warmup)
	}
	return rate, nil
}

func badFactorError(step int, factor float64) error {
	what := "negative"
	if !kernel.Finite(factor) {
		what = "not a finite number"
	}
	return diag.Newf("at step %s the schedule is %s", humanize.Int(step), what).
		Hint("it multiplies the rate, so keep it at 0 or above, as in max(0, 1 - step/100) or 1/(1 + epoch)")
}

// A scheduleKey is all that a schedule's factors depend on.
type scheduleKey struct {
	formula                   string
	iterations, stepsPerEpoch int
}

// checkedSchedules holds the schedules that passed [Run.checkSchedule].
var checkedSchedules cache[scheduleKey, struct{}]

// checkSchedule looks for a step at which the user's own formula fails, before training does.
func (r *Run) checkSchedule() *SettingsError {
	if namedSchedules[r.Schedule] != "" {
		return nil
	}
	key := scheduleKey{formula: r.Schedule, iterations: r.Iterations, stepsPerEpoch: r.StepsPerEpoch()}
	_, err := checkedSchedules.get(key, func() (struct{}, error) { return struct{}{}, r.trySchedule() })
	if err != nil {
		return settingsError(diag.At(diag.Span{}, err), ScheduleSetting)
	}
	return nil
}

// trySchedule computes the rate of each early step, then of steps ever further apart, and of the last update.
// An error at a step in between is left for training to find.
func (r *Run) trySchedule() error {
	schedule, err := r.NewSchedule()
	if err != nil {
		return err
	}
	last := r.Iterations - 1
	for step := 0; step <= last; step += max(1, min(step/20_000, last-step)) {
		if _, err := schedule.Rate(step); err != nil {
			return err
		}
	}
	return nil
}
