package dataset

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sweep/sweep/core/infer"
	"github.com/sweep/sweep/core/tabular/tabulartest"
)

// tableWithColumn is sorted by class, and has a column of whole numbers whose name gives no hint.
func tableWithColumn(column func(i int) int) string {
	return tabulartest.Lines("名次,u,label", 60, func(i int) string {
		return fmt.Sprintf("%d,%s,%d", column(i), scattered(i), i/30)
	})
}

var rowNumbers = map[string]string{
	"from 1001":  tableWithColumn(func(i int) int { return 1001 + i }),
	"falling":    tableWithColumn(func(i int) int { return 60 - i }),
	"with gaps":  tableWithColumn(func(i int) int { return i * 5 / 2 }),
	"one repeat": tableWithColumn(func(i int) int { return max(i, 1) }),
	"shuffled":   tableWithColumn(func(i int) int { return i * 37 % 61 }),
	"in blocks":  tableWithColumn(func(i int) int { return 20260000 + i/20*10000 + i%20 }),
}

var measurements = map[string]string{
	"sorted ages":   tableWithColumn(func(i int) int { return 18 + i*2/3 }),
	"sorted prices": tableWithColumn(func(i int) int { return 900 + 7*i*i }),
	"few rows":      "hours,u,label\n1,0.5,a\n2,0.1,a\n3,0.7,b\n4,0.2,b\n",
	"only feature":  tabulartest.Lines("hours,label", 40, func(i int) string { return fmt.Sprint(i+1, ",", i/20) }),
}

func TestRowNumbersAreKnownByTheirValues(t *testing.T) {
	t.Parallel()
	for name, text := range rowNumbers {
		d := mustLoad(t, text, Spec{})
		if !slices.Equal(d.Features, []string{"u"}) || !slices.Equal(d.File.RowNumberColumns, []string{"名次"}) {
			t.Errorf("%s: the features are %v", name, d.Features)
		}
	}
	for name, text := range measurements {
		if d := mustLoad(t, text, Spec{}); len(d.File.RowNumberColumns) > 0 {
			t.Errorf("%s: left out %v", name, d.File.RowNumberColumns)
		}
	}
}

func TestWholeMeasurementsAreSeldomTakenForRowNumbers(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(7, 8))
	taken := 0
	for trial := range 1000 {
		values := make([]int, 60)
		spread := float64(int(2) << (trial % 10))
		for i := range values {
			values[i] = int(1000 + spread*random.NormFloat64())
		}
		if trial%20 < 10 {
			slices.Sort(values)
		}
		taken += len(mustLoad(t, tableWithColumn(func(i int) int { return values[i] }), Spec{}).File.RowNumberColumns)
	}
	if taken > 5 { // distinct and close by luck, they are row numbers to any eye
		t.Errorf("%d of 1,000 were left out", taken)
	}
}

func TestLabelsMayDifferInCaseAlone(t *testing.T) {
	t.Parallel()
	text := tabulartest.Lines("u,label", 30, func(i int) string {
		return scattered(i) + "," + []string{"AA", "Aa", "aa"}[i%3]
	})
	if d := mustLoad(t, text, Spec{MergeLabels: infer.MergeNever}); !slices.Equal(d.Classes, []string{"AA", "Aa", "aa"}) {
		t.Errorf("got %v", d.Classes)
	}
}

func TestOccasionalRemarksAreNoCategories(t *testing.T) {
	t.Parallel()
	text := tabulartest.Lines("u,note,label", 24, func(i int) string {
		return fmt.Sprintf("%s,%s,%d", scattered(i), map[int]string{1: "wet"}[i%6], i%2)
	})
	left := mustLoad(t, text, Spec{})
	kept := mustLoad(t, text, Spec{Features: "note"})
	if !slices.Equal(left.File.NearlyEmpty, []string{"note"}) || len(kept.Features) != 2 {
		t.Errorf("got %v, and %v on request", left.Features, kept.Features)
	}
}
