package experiment_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/testkit"
)

const (
	configurations = 4 // hidden: 0 to 3
	repeats        = 4 // a power of two, so that a mean of whole numbers is exact
)

// A randomClaim is a claim about cost, for [randomClaim.failing] to judge in the plainest way.
type randomClaim struct {
	where []int // values of hidden
	over  string
	test  string
	limit float64 // of min, max and equals
	other []int   // values of hidden, for above and below
}

func newRandomClaim(random *rand.Rand) randomClaim {
	order := random.Perm(configurations)
	cut := 1 + random.IntN(configurations-1)
	return randomClaim{
		where: slices.Sorted(slices.Values(order[:cut])),
		over:  []string{"", "mean", "median"}[random.IntN(3)],
		test:  []string{"min", "max", "equals", "above", "below"}[random.IntN(5)],
		limit: float64(random.IntN(5)),
		other: order[cut:],
	}
}

func (c randomClaim) yaml() string {
	filter := func(hidden []int) string {
		return "{hidden: " + strings.ReplaceAll(fmt.Sprint(hidden), " ", ", ") + "}"
	}
	text := "metric: cost, where: " + filter(c.where)
	if c.over != "" {
		text += ", over: " + c.over
	}
	if c.test == "above" || c.test == "below" {
		return fmt.Sprintf("{%s, %s: %s}", text, c.test, filter(c.other))
	}
	return fmt.Sprintf("{%s, %s: %v}", text, c.test, c.limit)
}

// tested returns, for each run of one configuration, the number that it is judged by.
func (c randomClaim) tested(costs []float64, hidden int) []float64 {
	x := slices.Sorted(slices.Values(costs[hidden*repeats:][:repeats])) // NaN sorts first
	switch {
	case c.over == "":
		return x
	case c.over == "mean" || math.IsNaN(x[0]):
		return slices.Repeat([]float64{(x[0] + x[1] + x[2] + x[3]) / 4}, repeats)
	}
	return slices.Repeat([]float64{(x[1] + x[2]) / 2}, repeats)
}

func (c randomClaim) passes(costs []float64, x float64) bool {
	switch c.test {
	case "min":
		return x >= c.limit
	case "max":
		return x <= c.limit
	case "equals":
		return x == c.limit
	}
	for _, hidden := range c.other {
		for _, y := range c.tested(costs, hidden) {
			if c.test == "above" && !(x > y) || c.test == "below" && !(x < y) {
				return false
			}
		}
	}
	return true
}

// failing returns the names of the configurations that fail the claim, and how many runs do.
func (c randomClaim) failing(costs []float64) (names []string, runs int) {
	for _, hidden := range c.where {
		before := runs
		for _, x := range c.tested(costs, hidden) {
			if !c.passes(costs, x) {
				runs++
			}
		}
		if runs > before {
			names = append(names, fmt.Sprint("hidden=", hidden))
		}
	}
	return names, runs
}

func TestVerdictsAgreeWithANaiveJudge(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(5, 6))
	var claims []randomClaim
	text := "base: {iterations: 0, samples: 8}\nsweep: {hidden: [0, 1, 2, 3], seed: [1, 2, 3, 4]}\nexpect:\n"
	for range 60 {
		claim := newRandomClaim(random)
		claims = append(claims, claim)
		text += "  - " + claim.yaml() + "\n"
	}
	e := testkit.Train(t, text)

	held := map[string]int{}
	for range 60 {
		var costs []float64 // small whole numbers, so that ties are common
		for range configurations {
			least := random.IntN(4)
			for range repeats {
				costs = append(costs, float64(least+random.IntN(2)))
			}
		}
		if random.IntN(4) == 0 {
			costs[random.IntN(len(costs))] = math.NaN()
		}
		testkit.SetMetric(t, e, run.Cost, costs...)
		for i, got := range e.Verdicts(words.Locale{}) {
			names, runs := claims[i].failing(costs)
			if got.Holds != (runs == 0) || got.FailedRuns != runs || !slices.Equal(got.Failing, names) {
				t.Fatalf("%s with costs %v:\n got %+v\nwant %d runs failing, of %v", claims[i].yaml(), costs, got, runs, names)
			}
			if got.Holds {
				held[claims[i].test]++
			}
		}
	}
	if len(held) != 5 {
		t.Errorf("some kind of test never held: %v", held)
	}
}
