package dataset

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sweep/sweep/core/infer"
	"github.com/sweep/sweep/core/tabular/tabulartest"
	"github.com/sweep/sweep/core/words"
)

var awkward = "Pebbles\nId,passed,u,note,kind\nno,,cm,,\n" + strings.TrimPrefix(tabulartest.Lines("", 24, func(i int) string {
	return fmt.Sprintf("%d,%d,%s,x,%s", i, i%3/2, scattered(i), "ab"[i%2:][:1])
}), "\n") + "\n30,1,,x,a\n31,0,2,\"two\nlines\",A\n32,0,3,x,c\n"

func TestLoadReportSaysAllThatWasGuessed(t *testing.T) {
	t.Parallel()
	got := words.Texts(words.Locale{}, mustLoad(t, awkward, Spec{Missing: infer.DropGaps, Features: "u"}).LoadReport())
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
	got = words.Texts(words.Locale{}, mustLoad(t, rowNumbers["shuffled"], Spec{Label: "label"}).LoadReport())
	if len(got) != 3 || !strings.Contains(got[2], `numbers the rows: "名次"`) {
		t.Errorf("got %q", got)
	}
}

func TestLoadReportOfAMixedTable(t *testing.T) {
	t.Parallel()
	text := mixedTable(40) + "\n41,1,ely,x,,1,no,3\n42,1,ely,y,,1,no,4\n43,1,Ely,z,,1,no,"
	d := mustLoad(t, text, Spec{Label: "price", Ignore: "Grade", Folds: 3, Fold: 1})
	got := words.Texts(words.Locale{}, d.LoadReport())
	want := []string{
		`Predicting "price" (a quantity) from 3 columns of 42 rows.`,
		"This is a regression because most of its values differ; for classes, set `task: classification`.",
		"Dropped 1 row with no label, starting at row 44.",
		"Held out: 11 rows for testing, and each of 3 folds in turn for validation.",
		`As categories, with a 0/1 input for each value: "town", "label".`,
		`Kept apart, though spelt alike: "Ely" and "ely" in "town".`,
		`Gaps filled with the training rows' median: "u" (6 cells).`,
		`Left out as free text: "note".`,
		`Left out as empty or nearly so: "empty".`,
		"Left out, since it only numbers the rows: \"n\". To keep it, list it under `features`.",
		`Not among the features: "grade".`,
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

func TestRowsKey(t *testing.T) {
	t.Parallel()
	text := "a,b,c,label\n1,,1,x\n2,2,,y\n3,3,3,x\n4,4,4,y\n5,5,5,x\n6,6,6,y\n"
	key := func(features Names) infer.RowsKey {
		return mustLoad(t, text, Spec{Missing: infer.DropGaps, Features: features}).File.RowsKey
	}
	if key("b") != key("a*b") || key("b") == key("c") || key("a") == key("b") {
		t.Error("the keys do not follow the rows")
	}
}
