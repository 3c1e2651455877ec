package testkit

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/experiment"
)

// SetMetric overwrites a metric of each of an experiment's runs. NaN also marks the run as diverged.
func SetMetric(t *testing.T, e *experiment.Experiment, metric *run.Metric, values ...float64) {
	for i, x := range e.Outcomes {
		setMetric(t, e, x, metric, values[i])
		status, step := "ok", math.NaN()
		if math.IsNaN(values[i]) {
			status, step = "diverged", 7
		}
		setMetric(t, e, x, run.Status, float64(slices.Index(run.Statuses, status)))
		setMetric(t, e, x, run.DivergedAt, step)
	}
}

func setMetric(t *testing.T, e *experiment.Experiment, x experiment.Outcome, metric *run.Metric, value float64) {
	result := Must(e.Batch.Result(t.Context(), x.Run))
	metrics := slices.Collect(result.Numbers)[0] // a view of the values, in the order of run.Metrics
	metrics[slices.Index(run.Metrics, metric)] = value
}

// WithCosts trains a manifest's runs for no steps, and then gives them these final costs. NaN is divergence.
// A cost under 3 reaches the target in 100 times as many steps.
func WithCosts(t *testing.T, text string, costs ...float64) *experiment.Experiment {
	e := Train(t, "base: {iterations: 0, record_every: 1}\n"+text)
	SetMetric(t, e, run.Cost, costs...)
	for i, x := range e.Outcomes {
		if costs[i] < 3 || math.IsNaN(costs[i]) {
			setMetric(t, e, x, run.StepsToTarget, 100*costs[i])
		}
	}
	return e
}

// WithValidationCosts trains a manifest's runs for no steps, gives each of them its number as val_cost and ten times
// that as cost, and chooses the winner. NaN is divergence.
func WithValidationCosts(t *testing.T, text string, costs ...float64) *experiment.Experiment {
	e := Train(t, "base: {iterations: 0, samples: 20, test_samples: 20, val_fraction: 0.25}\n"+text)
	SetMetric(t, e, run.MeanLoss.On(dataset.Val), costs...)
	SetMetric(t, e, run.Cost, lists.Map(costs, func(x float64) float64 { return 10 * x })...)
	Must(0, e.ChooseWinner(t.Context(), e.Batch.LoadOrTrain))
	return e
}

// DataFile writes a table with a header, and returns the setting that reads it.
func DataFile(t *testing.T, header string, rows int, row func(i int, random *rand.Rand) string) string {
	path := filepath.Join(t.TempDir(), "d.csv")
	random := rand.New(rand.NewPCG(1, 2))
	text := header + "\n"
	for i := range rows {
		text += row(i, random) + "\n"
	}
	Must(0, os.WriteFile(path, []byte(text), 0o666))
	return fmt.Sprintf("dataset: %q", path)
}

// RareRing is a [DataFile] with a rare class in a ring around a common one, which no straight line can find.
func RareRing(t *testing.T) string {
	return DataFile(t, "a,b,label", 400, func(_ int, random *rand.Rand) string {
		a, b := random.NormFloat64(), random.NormFloat64()
		return fmt.Sprintf("%.3f,%.3f,%v", a, b, a*a+b*b > 4)
	})
}
