package diagnose_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/testkit"
	"github.com/sweep/sweep/report/diagnose"
)

const briefly = ", iterations: 300, optimizer: adam, learning_rate: 0.05, init: xavier"

func summaryOf(t *testing.T, found []diagnose.SymptomSummary, name string) diagnose.SymptomSummary {
	t.Helper()
	i := slices.Index(names(found), name)
	if i < 0 {
		t.Fatalf("%q is not among %v", name, found)
	}
	return found[i]
}

// In each table the other columns are noise, so an honest score is that of guessing.
func TestIgnoringALeakMakesTheScoreHonest(t *testing.T) {
	t.Parallel()
	const name = "a column gives the label away"
	for score, twin := range map[string]func(i int, x float64) string{
		"test_acc": func(i int, _ float64) string { return fmt.Sprintf("room %d,%d", i%6, i%3) },
		"val_acc":  func(i int, _ float64) string { return fmt.Sprintf("%d,%d", 1-i%2, i%2) },
		"test_r2":  func(_ int, x float64) string { return fmt.Sprintf("%.2f,%.3f", 32+1.8*x, x) },
	} {
		base := testkit.DataFile(t, `u,spare,"twin, coded",label`, 240, func(i int, random *rand.Rand) string {
			return fmt.Sprintf("%.3f,%.3f,%s", random.NormFloat64(), random.NormFloat64(), twin(i, 10*random.NormFloat64()))
		}) + briefly + ", val_fraction: 0.3, ignore: spare"
		before, found := examine(t, base, "")
		after, left := examine(t, base, summaryOf(t, found, name).Settings)
		if metric := run.MustMetric(score); before.Get(metric) < 0.95 || after.Get(metric) > 0.7 || after.Shape.Features != 1 || slices.Contains(names(left), name) {
			t.Errorf("%s went from %g to %g, with %v", score, before.Get(metric), after.Get(metric), left)
		}
	}
}

func TestRemovingRepeatedRowsMakesTheScoreHonest(t *testing.T) {
	t.Parallel()
	const name = "test rows repeat training rows"
	copies := func(n int) string {
		return testkit.DataFile(t, "u,v,w,town,label", 80*n, func(i int, _ *rand.Rand) string {
			random := rand.New(rand.NewPCG(uint64(i/n), 3))
			return fmt.Sprintf("%.3f,%.3f,%.3f,town %d,%d", random.NormFloat64(), random.NormFloat64(), random.NormFloat64(), random.IntN(3), random.IntN(2))
		}) + briefly + ", hidden: 32"
	}
	for score, split := range map[string]string{"test_acc": "", "val_acc": "test_fraction: 0, folds: 3, fold: 1"} {
		before, found := examine(t, copies(6), split)
		after, left := examine(t, copies(1), split)
		if metric := run.MustMetric(score); summaryOf(t, found, name).Advice == nil || before.Get(metric) < 0.95 || after.Get(metric) > 0.75 || slices.Contains(names(left), name) {
			t.Errorf("%s went from %g to %g, with %v", score, before.Get(metric), after.Get(metric), left)
		}
	}
}

func TestStratifyingGivesARareClassItsRows(t *testing.T) {
	t.Parallel()
	const name = "a class has no training row"
	base := testkit.DataFile(t, "u,label", 40, func(i int, random *rand.Rand) string {
		class := i % 2
		if i == 2 || i == 31 { // both are held out by default
			class = 2
		}
		return fmt.Sprintf("%.3f,%d", 9*float64(class)+random.NormFloat64(), class)
	}) + briefly
	before, found := examine(t, base, "")
	after, left := examine(t, base, summaryOf(t, found, name).Settings)
	if metric := run.MustMetric("test_acc"); after.Get(metric) <= before.Get(metric) || slices.Contains(names(left), name) {
		t.Errorf("the accuracy went from %g to %g, with %v", before.Get(metric), after.Get(metric), left)
	}
}

func TestFillingGapsComparesOnTheSameRows(t *testing.T) {
	t.Parallel()
	const name = "compared on different rows"
	base := testkit.DataFile(t, "u,v,label", 60, func(i int, random *rand.Rand) string {
		return fmt.Sprintf("%.3f,%s,%.3f", random.NormFloat64(), []string{"", "1.5", "4"}[i%3], random.NormFloat64())
	}) + briefly
	train := func(missing string) *diagnose.Report {
		e := testkit.Train(t, "base: {"+base+", "+missing+"}\nsweep: {features: [[u], [u, v]]}")
		return testkit.Must(diagnose.Examine(t.Context(), e))
	}
	after := train(summaryOf(t, train("missing: drop").Summaries(), name).Settings)
	if a, b := after.Outcomes[0].Shape.Rows, after.Outcomes[1].Shape.Rows; a != b || slices.Contains(names(after.Summaries()), name) {
		t.Errorf("the sets have %v and %v rows, with %v", a, b, after.Summaries())
	}
}

func TestALabelThatIsASumNamesBothParts(t *testing.T) {
	t.Parallel()
	base := testkit.DataFile(t, "u,a,b,total", 80, func(_ int, random *rand.Rand) string {
		a, b := random.IntN(9000), random.IntN(9000)
		return fmt.Sprintf("%.3f,%d,%d,%d", random.NormFloat64(), a, b, a+b)
	}) + briefly
	_, found := examine(t, base, "")
	if got := summaryOf(t, found, "a column gives the label away").Settings; got != "ignore: [a, b]" {
		t.Errorf("the advice is %q", got)
	}
}

func TestRowsWithTheSameInputsAreNotCalledRepeats(t *testing.T) {
	t.Parallel()
	base := testkit.DataFile(t, "id,u,v,label", 120, func(i int, random *rand.Rand) string {
		return fmt.Sprintf("%d,%d.5,%d.5,%d", i, i/4, i/4*7%30, random.IntN(2))
	}) + briefly
	_, found := examine(t, base, "")
	if got := names(found); !slices.Contains(got, "inputs coincide") || slices.Contains(got, "test rows repeat training rows") {
		t.Errorf("got %v", got)
	}
}
