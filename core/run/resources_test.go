package run_test

import "testing"

func TestEstimatedWorkFollowsTheArithmetic(t *testing.T) {
	t.Parallel()
	work := func(settings string) float64 { return newRun(t, settings, nil).EstimatedWork() }
	base := work("hidden: [200, 200], samples: 1000, iterations: 10000")
	for settings, factor := range map[string]float64{
		"hidden: [400, 400], samples: 1000, iterations: 10000": 4,
		"hidden: [200, 200], samples: 2000, iterations: 10000": 2,
		"hidden: [200, 200], samples: 1000, iterations: 30000": 3,
	} {
		if got := work(settings) / base; got < 0.9*factor || got > 1.1*factor {
			t.Errorf("%s takes %.2f times the work, and %g times the multiplications", settings, got, factor)
		}
	}
}
