package testkit

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report/experiment"
)

// WithCosts trains a manifest's runs for no steps, and then gives them these final costs. NaN is divergence.
// A cost under 3 reaches the target in 100 times as many steps.
func WithCosts(t *testing.T, text string, costs ...float64) *experiment.Experiment {
	e := Train(t, "base: {iterations: 0, record_every: 1}\n"+text)
	for i, o := range e.Outcomes {
		values := slices.Collect(Must(e.Batch.Result(t.Context(), o.Run)).Numbers)[0]
		set := func(name string, x float64) { values[slices.Index(run.MetricNames(), name)] = x }
		set("cost", costs[i])
		if math.IsNaN(costs[i]) {
			set("status", float64(slices.Index(run.Statuses, "diverged")))
			set("diverged_at", 7)
			set("steps_to_target", math.NaN())
		} else if costs[i] < 3 {
			set("steps_to_target", 100*costs[i])
		}
	}
	return e
}

// DataFile writes a table with a header, and returns the setting that reads it.
func DataFile(t *testing.T, header string, rows int, row func(i int, random *rand.Rand) string) string {
	path, text, random := filepath.Join(t.TempDir(), "d.csv"), header+"\n", rand.New(rand.NewPCG(1, 2))
	for i := range rows {
		text += row(i, random) + "\n"
	}
	Must(0, os.WriteFile(path, []byte(text), 0o666))
	return fmt.Sprintf("dataset: %q", path)
}

// RareRing has a rare class around a common one, which no straight line can find.
func RareRing(t *testing.T) string {
	return DataFile(t, "a,b,label", 400, func(_ int, random *rand.Rand) string {
		a, b := random.NormFloat64(), random.NormFloat64()
		return fmt.Sprintf("%.3f,%.3f,%v", a, b, a*a+b*b > 4)
	})
}
