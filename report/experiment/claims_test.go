package experiment_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/testkit"
)

func TestClaims(t *testing.T) {
	t.Parallel()
	for claim, want := range map[string]string{
		"where: {hidden: 1}, metric: cost, min: 1, max: 6":                    "true: 3 runs: 1.000 to 6.000",
		"where: {hidden: 1}, metric: cost, max: 5.99999":                      "false: 3 runs: 1.000000 to 6.000000; hidden=1",
		"where: {hidden: 1}, metric: cost, over: median, equals: 2":           "true: median of 3 runs: 2.000",
		"where: {hidden: 1}, metric: cost, over: mean, min: 2.9, max: 3.1":    "true: mean of 3 runs: 3.000",
		"where: {hidden: 1}, metric: cost, below: {hidden: 2}":                "false: 3 runs: 1.000 to 6.000; against 3 runs: 4.000 to 7.000; hidden=1",
		"where: {hidden: 1}, metric: cost, over: median, below: {hidden: 2}":  "true: median of 3 runs: 2.000; against median of 3 runs: 5.000",
		"where: {hidden: 2}, metric: cost, over: mean, above: {hidden: 1}":    "true: mean of 3 runs: 5.333; against mean of 3 runs: 3.000",
		"where: {hidden: 1}, metric: cost, over: mean, above: {hidden: 1}":    "false: mean of 3 runs: 3.000; against mean of 3 runs: 3.000; hidden=1",
		"where: {hidden: 2}, metric: steps_to_target, equals: never":          "true: all 3 runs: never",
		"where: {hidden: 1}, metric: steps_to_target, over: median, max: 200": "true: median of 3 runs: 200",
		"where: {hidden: 1}, metric: steps_to_target, over: mean, max: 1e9":   "false: mean of 3 runs: never; hidden=1",
		"where: {hidden: 3}, metric: cost, over: median, max: 100":            "false: no cost in 1 of 3 runs (1 diverged); hidden=3",
		"where: {hidden: 1}, metric: cost, below: {hidden: 3}":                "false: no cost in 1 of 3 runs (1 diverged) to compare with; hidden=1",
		"where: {hidden: 1}, metric: dead_units, max: 0":                      "false: no dead_units in 3 of 3 runs; hidden=1",
		"where: {hidden: 3}, metric: status, equals: diverged":                "false: ok in 2 runs, diverged in 1 run; hidden=3",
		"metric: cost, where: {hidden: [1, 2]}, over: median, max: 3":         "false: medians of 2 configurations: 2.000 to 5.000; hidden=2",
		"where: {hidden: 3, seed: 1}, metric: status, equals: diverged":       "true: diverged in 1 run",
	} {
		v := testkit.WithCosts(t, "sweep: {hidden: [1, 2, 3], seed: [1, 2, 3]}\nexpect: [{"+claim+"}]", 1, 2, 6, 4, 5, 7, math.NaN(), 8, 9).Verdicts(words.Locale{})[0]
		if got := strings.Join(append([]string{fmt.Sprintf("%v: %s", v.Holds, v.Measured)}, v.Failing...), "; "); got != want {
			t.Errorf("%s\n got %s\nwant %s", claim, got, want)
		}
	}
}

func TestAClaimMayTestANumericSetting(t *testing.T) {
	t.Parallel()
	const start = "base: {epochs: 2, samples: 40}\ncases: {a: {hidden: 3}, b: {hidden: [3, 3], batch_size: 8}}\n"
	for claim, want := range map[string]string{
		"metric: learning_rate, max: 2":             "true: all 2 runs: 1.200",
		"metric: iterations, above: {case: a}":      "false: 2 runs: 2 to 10; against 1 run: 2",
		"metric: batch_size, max: 8":                "false: 2 runs: 8 to 40",
		"metric: hidden, max: 3, where: {case: a}":  "true: 1 run: 3",
		"metric: hidden, max: 99, where: {case: b}": "false: no hidden in 1 of 1 run",
	} {
		v := testkit.Train(t, start+"expect: {"+claim+"}").Verdicts(words.Locale{})[0]
		if got := fmt.Sprintf("%v: %s", v.Holds, v.Measured); got != want {
			t.Errorf("%s\n got %s\nwant %s", claim, got, want)
		}
	}
}

func TestWorstValueOfAClaim(t *testing.T) {
	t.Parallel()
	for claim, want := range map[string]string{
		"where: {hidden: 1}, metric: cost, min: 0":               "1",
		"where: {hidden: 1}, metric: cost, max: 3":               "6",
		"where: {hidden: 1}, metric: cost, min: 0.5, max: 9":     "1",
		"where: {hidden: 1}, metric: cost, over: median, max: 3": "2",
		"where: {hidden: 1}, metric: cost, equals: 2":            "1",
		"where: {hidden: 1}, metric: steps_to_target, min: 0":    "100",
		"metric: cost, max: 9":                                   "",
		"metric: status, equals: ok":                             "diverged",
	} {
		text := "sweep: {hidden: [1, 2], seed: [1, 2, 3]}\nexpect: [{" + claim + "}]"
		v := testkit.WithCosts(t, text, 2, 1, 6, 4, math.NaN(), 7).Verdicts(words.Locale{})[0]
		if got := v.Worst.String(); got != want {
			t.Errorf("%s: got %q, want %q", claim, got, want)
		}
	}
}

func TestMedianRepeatIsTheLowerOfTwoWithDivergedLast(t *testing.T) {
	t.Parallel()
	if got := testkit.WithCosts(t, "sweep: {seed: [1, 2, 3, 4]}", math.NaN(), 5, 1, 2).Outcomes.MedianRepeat().Seed; got != 4 {
		t.Errorf("got seed %d", got)
	}
}

// The truth is 80 steps; with a record every 100, all that is known is 1 to 100.
func TestClaimsRestOnlyOnWhatWasMeasured(t *testing.T) {
	t.Parallel()
	const unsettled = "; that does not settle it: lower record_every, or train for longer"
	for text, want := range map[string]string{
		"iterations: 200, record_every: 100}\nexpect: {max: 100":    "true: 1 run: ≤ 100",
		"iterations: 200, record_every: 100}\nexpect: {min: 90":     "false: 1 run: ≤ 100" + unsettled,
		"iterations: 200, record_every: 100}\nexpect: {equals: 100": "false: 1 run: ≤ 100" + unsettled,
		"iterations: 200, record_every: 1}\nexpect: {equals: 80":    "true: 1 run: 80",
		"iterations: 10}\nexpect: {min: 5000":                       "false: 1 run: never" + unsettled,
		"iterations: 10}\nexpect: {min: 11":                         "true: 1 run: never",
	} {
		v := testkit.Train(t, "base: {"+text+", metric: steps_to_target}").Verdicts(words.Locale{})[0]
		if got := fmt.Sprintf("%v: %s", v.Holds, v.Measured); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}
