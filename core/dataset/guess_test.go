package dataset

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sweep/sweep/core/words"
)

// tabulate writes a file from its header and a function of the row's index.
func tabulate(header string, rows int, row func(i int) string) string {
	lines := []string{header}
	for i := range rows {
		lines = append(lines, row(i))
	}
	return strings.Join(lines, "\n")
}

func mustLoad(t *testing.T, text string, spec Spec) *Data {
	t.Helper()
	d, err := load(text, spec, File{})
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// scattered is a measurement that has nothing to do with i, and is different for each.
func scattered(i int) string { return fmt.Sprintf("%d.5", i*7919%10007) }

func beside(column func(i int) int) string {
	return tabulate("名次,u,label", 60, func(i int) string { return fmt.Sprintf("%d,%s,%d", column(i), scattered(i), i/30) })
}

var rowNumbers = map[string]string{
	"from 1001":  beside(func(i int) int { return 1001 + i }),
	"falling":    beside(func(i int) int { return 60 - i }),
	"with gaps":  beside(func(i int) int { return i * 5 / 2 }),
	"one repeat": beside(func(i int) int { return max(i, 1) }),
	"shuffled":   beside(func(i int) int { return i * 37 % 61 }),
	"in blocks":  beside(func(i int) int { return 20260000 + i/20*10000 + i%20 }),
}

var measurements = map[string]string{
	"sorted ages":   beside(func(i int) int { return 18 + i*2/3 }),
	"sorted prices": beside(func(i int) int { return 900 + 7*i*i }),
	"few rows":      "hours,u,label\n1,0.5,a\n2,0.1,a\n3,0.7,b\n4,0.2,b\n",
	"only feature":  tabulate("hours,label", 40, func(i int) string { return fmt.Sprint(i+1, ",", i/20) }),
}

func TestRowNumbersAreKnownByTheirValues(t *testing.T) {
	for name, text := range rowNumbers {
		if d := mustLoad(t, text, Spec{}); !slices.Equal(d.Features, []string{"u"}) || !slices.Equal(d.File.Counters, []string{"名次"}) {
			t.Errorf("%s: the features are %v", name, d.Features)
		}
	}
	for name, text := range measurements {
		if d := mustLoad(t, text, Spec{}); len(d.File.Counters) > 0 {
			t.Errorf("%s: left out %v", name, d.File.Counters)
		}
	}
}

func TestWholeMeasurementsAreSeldomTakenForRowNumbers(t *testing.T) {
	random, taken := rand.New(rand.NewPCG(7, 8)), 0
	for trial := range 1000 {
		values, spread := make([]int, 60), float64(int(2)<<(trial%10))
		for i := range values {
			values[i] = int(1000 + spread*random.NormFloat64())
		}
		if trial%20 < 10 {
			slices.Sort(values)
		}
		taken += len(mustLoad(t, beside(func(i int) int { return values[i] }), Spec{}).File.Counters)
	}
	if taken > 5 { // distinct and close by luck, they are row numbers to any eye
		t.Errorf("%d of 1,000 were left out", taken)
	}
}

var awkward = "Pebbles\nId,passed,u,note,kind\nno,,cm,,\n" + strings.TrimPrefix(tabulate("", 24, func(i int) string {
	return fmt.Sprintf("%d,%d,%s,x,%s", i, i%3/2, scattered(i), "ab"[i%2:][:1])
}), "\n") + "\n30,1,,x,a\n31,0,2,\"two\nlines\",A\n32,0,3,x,c\n"

func TestAccountSaysAllThatWasGuessed(t *testing.T) {
	got := words.All(words.Locale{}, mustLoad(t, awkward, Spec{Missing: DropGaps, Features: "u"}).LoadReport())
	want := []string{
		`Predicting "kind" (3 classes) from 1 column of 26 rows.`,
		"It was chosen because it is the last column; set `label` to predict another, such as \"note\", \"passed\".",
		"Row 2 names the columns.",
		"Skipped as not data: row 1 (Pebbles), row 3 (no, , cm).",
		"Read as one row, since a quoted cell has a line break: row 29.",
		"Dropped 1 row with a missing cell, starting at row 28.",
		"Held out: 7 rows for testing.",
		`Not among the features: "Id", "passed", "note".`,
		`Merged into one class: "A" (1 row) with "a" (12 rows).`,
		`Only one row has the class "c", which may be a slip.`,
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
	if got := words.All(words.Locale{}, mustLoad(t, rowNumbers["shuffled"], Spec{Label: "label"}).LoadReport()); len(got) != 3 || !strings.Contains(got[2], `numbers the rows: "名次"`) {
		t.Errorf("got %q", got)
	}
}

func TestLabelsMayDifferInCaseAlone(t *testing.T) {
	text := tabulate("u,label", 30, func(i int) string { return scattered(i) + "," + []string{"AA", "Aa", "aa"}[i%3] })
	if d := mustLoad(t, text, Spec{MergeLabels: MergeNever}); !slices.Equal(d.Classes, []string{"AA", "Aa", "aa"}) {
		t.Errorf("got %v", d.Classes)
	}
}

func TestGiveaway(t *testing.T) {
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
		text := tabulate("u,v,label", 60, func(i int) string { return fmt.Sprintf("%s,%d,%d", scattered(i), c.column(i%2, i), i%2) })
		if column, found := mustLoad(t, text, Spec{}).LabelLeak(); found != c.found || found && column != "v" {
			t.Errorf("%s: got %q, %v", name, column, found)
		}
	}
}

func TestCopiesOfRowsGiveNothingAway(t *testing.T) {
	text := tabulate("u,v,label", 120, func(i int) string { return fmt.Sprintf("%s,%s,%d", scattered(i/8), scattered(i/8+50), i/8%2) })
	if column, found := mustLoad(t, text, Spec{}).LabelLeak(); found {
		t.Errorf("blamed %s", column)
	}
}

func TestRepeatedRows(t *testing.T) {
	repeated := func(inputs func(i int) string) int {
		return mustLoad(t, tabulate("u,v,w,label", 120, func(i int) string { return fmt.Sprint(inputs(i), ",", i%2) }), Spec{}).Repeated(Test)
	}
	copies := func(n int) func(int) string {
		return func(i int) string { return scattered(i/n) + "," + scattered(i/n+200) + "," + scattered(i/n+400) }
	}
	discrete := func(i int) string { return fmt.Sprintf("%d,%d,%d", i%2, i%3, i%5) }
	if a, b, c := repeated(copies(6)), repeated(copies(1)), repeated(discrete); a != 30 || b != 0 || c != 0 {
		t.Errorf("copies give %d of 30, distinct rows %d, discrete inputs %d", a, b, c)
	}
}

func TestRowsKey(t *testing.T) {
	text := "a,b,c,label\n1,,1,x\n2,2,,y\n3,3,3,x\n4,4,4,y\n5,5,5,x\n6,6,6,y\n"
	key := func(features Names) RowsKey {
		return mustLoad(t, text, Spec{Missing: DropGaps, Features: features}).File.RowsKey
	}
	if key("b") != key("a*b") || key("b") == key("c") || key("a") == key("b") {
		t.Error("the keys do not follow the rows")
	}
}

// Run IDs cover a file's bytes, so they must also cover what is made of those bytes.
func TestReadingVersion(t *testing.T) {
	hash := sha256.New()
	note := func(text string, spec Spec, f File) {
		d, err := load(text, spec, f)
		if err != nil {
			fmt.Fprintln(hash, "refused")
			return
		}
		fmt.Fprintln(hash, d.Sets, d.Features, d.Classes, d.File.Label)
	}
	for _, files := range []map[string]string{sameAsClean, rowNumbers, measurements} {
		for _, name := range slices.Sorted(maps.Keys(files)) {
			note(files[name], Spec{}, File{})
		}
	}
	for _, c := range refusals {
		note(c.text, c.spec, File{})
		c.spec.Missing, c.spec.MergeLabels = DropGaps, MergeAlways
		note(c.text, c.spec, File{})
	}
	note(awkward, Spec{Missing: DropGaps, Features: "log(u)"}, File{})
	note(mixed(60), Spec{Label: "label", Categorical: "grade"}, File{})
	note(mixed(60), Spec{Label: "price"}, File{})
	note(latin, Spec{}, File{Encoding: "windows-1252"})
	random := rand.New(rand.NewPCG(9, 10))
	for range 50 {
		w := writeTable(random, 12)
		note(strings.Join(w.lines, w.end), Spec{Features: JoinNames([]string{"u", "v"})}, w.file)
	}
	if got := fmt.Sprintf("%x", hash.Sum(nil)[:8]); got != Reading {
		t.Errorf("files are now read differently, or these tests have other files: set Reading to %q", got)
	}
}
