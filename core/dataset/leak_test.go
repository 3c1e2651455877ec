package dataset

import (
	"fmt"
	"testing"

	"github.com/sweep/sweep/core/tabular/tabulartest"
)

func TestLabelLeak(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		column func(class, i int) int
		found  bool
	}{
		"twin":                 {func(class, _ int) int { return 1 - class }, true},
		"recoded":              {func(class, _ int) int { return 70 - 30*class }, true},
		"finer code":           {func(_, i int) int { return i % 6 }, true},
		"separating, fine":     {func(class, i int) int { return 1000*class + i/4 }, false},
		"separating, coarse":   {func(class, i int) int { return 10*class + i%3 }, false},
		"right most of a time": {func(class, i int) int { return min(class, i%7) }, false},
	} {
		text := tabulartest.Lines("u,v,label", 60, func(i int) string {
			return fmt.Sprintf("%s,%d,%d", scattered(i), c.column(i%2, i), i%2)
		})
		if column, found := mustLoad(t, text, Spec{}).LabelLeak(); found != c.found || found && column != "v" {
			t.Errorf("%s: got %q, %v", name, column, found)
		}
	}
}

func TestCopiesOfRowsGiveNothingAway(t *testing.T) {
	t.Parallel()
	text := tabulartest.Lines("u,v,label", 120, func(i int) string {
		return fmt.Sprintf("%s,%s,%d", scattered(i/8), scattered(i/8+50), i/8%2)
	})
	if column, found := mustLoad(t, text, Spec{}).LabelLeak(); found {
		t.Errorf("blamed %s", column)
	}
}

func TestDuplicateRows(t *testing.T) {
	t.Parallel()
	repeated := func(inputs func(i int) string) int {
		text := tabulartest.Lines("u,v,w,label", 120, func(i int) string { return fmt.Sprint(inputs(i), ",", i%2) })
		return mustLoad(t, text, Spec{}).DuplicateRows(Test)
	}
	copies := func(n int) func(int) string {
		return func(i int) string { return scattered(i/n) + "," + scattered(i/n+200) + "," + scattered(i/n+400) }
	}
	discrete := func(i int) string { return fmt.Sprintf("%d,%d,%d", i%2, i%3, i%5) }
	if a, b, c := repeated(copies(6)), repeated(copies(1)), repeated(discrete); a != 30 || b != 0 || c != 0 {
		t.Errorf("copies give %d of 30, distinct rows %d, discrete inputs %d", a, b, c)
	}
}

func TestSerialNumbersLeakInAFileSortedByClass(t *testing.T) {
	t.Parallel()
	for rowsInTurn, want := range map[int]bool{30: true, 10: false} {
		text := tabulartest.Lines("serial,u,label", 60, func(i int) string {
			return fmt.Sprintf("%d,%s,%d", 900+70*i*i, scattered(i), i/rowsInTurn%2)
		})
		if column, found := mustLoad(t, text, Spec{}).LabelLeak(); found != want || found && column != "serial" {
			t.Errorf("classes in turns of %d: got %q, %v", rowsInTurn, column, found)
		}
	}
}

func TestLabelParts(t *testing.T) {
	t.Parallel()
	for want, label := range map[string]func(a, b int) int{
		"a b true true":  func(a, b int) int { return a + b },
		"b a false true": func(a, b int) int { return b - a },
		"  false false":  func(a, b int) int { return a + b + a%2 },
	} {
		text := tabulartest.Lines("u,a,b,y", 40, func(i int) string {
			a, b := i*i*31%997, i*i*i%1009
			return fmt.Sprintf("%s,%g,%g,%g", scattered(i), float64(a)/10, float64(b)/10, float64(label(a, b))/10)
		})
		first, second, isSum, found := mustLoad(t, text, Spec{}).LabelParts()
		if got := fmt.Sprintf("%s %s %v %v", first, second, isSum, found); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestRowsWithTheSameInputsNeedNotBeCopies(t *testing.T) {
	t.Parallel()
	for rowsPerID, want := range map[int]int{6: 30, 1: 0} {
		text := tabulartest.Lines("ticket,u,v,label", 120, func(i int) string {
			return fmt.Sprintf("T%d,%s,%s,%d", i/rowsPerID, scattered(i/6), scattered(i/6+200), i/6%2)
		})
		d := mustLoad(t, text, Spec{Ignore: "ticket"})
		if d.DuplicateRows(Test) != 30 || d.CopiedRows(Test) != want {
			t.Errorf("%d rows have a training row's inputs, and %d are copies", d.DuplicateRows(Test), d.CopiedRows(Test))
		}
	}
}
