package dataset

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sweep/sweep/core/infer"
	"github.com/sweep/sweep/core/tabular"
	"github.com/sweep/sweep/core/tabular/tabulartest"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/lists"
)

// tableWithSizes has the labels first, first+1, … in some format, each on so many rows.
func tableWithSizes(format string, first int, sizes []int) string {
	var labels []string
	for i, size := range sizes {
		labels = append(labels, slices.Repeat([]string{fmt.Sprintf(format, first+i)}, size)...)
	}
	return tabulartest.Lines("u,label", len(labels), func(i int) string { return scattered(i) + "," + labels[i] })
}

func reportOf(d *Data) string { return strings.Join(words.Texts(words.Locale{}, d.LoadReport()), "\n") }

func TestTaskFollowsTheLabel(t *testing.T) {
	t.Parallel()
	const classes, quantity, question = "classes", "a quantity", "a question"
	longTail := lists.Map(lists.UpTo[int](40), func(i int) int { return 1 + 4000/((i+2)*(i+2)) })
	unequal := lists.Map(lists.UpTo[int](30), func(i int) int { return 10 + i*7%5*30 })
	for name, c := range map[string]struct {
		format string
		first  int
		sizes  []int
		want   string
	}{
		"two with fractions":   {"%d.5", 0, []int{30, 10}, classes},
		"three, unequal":       {"%d", 1, []int{150, 35, 30}, classes},
		"digits":               {"%d", 0, []int{18, 22, 17, 25, 20, 16, 21, 23, 19, 19}, classes},
		"codes in tens":        {"%d0", 1, []int{20, 20, 20, 20, 20}, classes},
		"letters":              {"%d", 1, slices.Repeat([]int{12, 17}, 13), classes},
		"a hundred, five each": {"%d", 0, slices.Repeat([]int{5}, 100), classes},
		"sizes in no order":    {"%d", 1, []int{70, 12, 76, 9, 29, 50}, classes},
		"words":                {"k%d", 0, slices.Repeat([]int{3}, 30), classes},
		"half stars":           {"%d.5", 0, []int{20, 20, 20, 20, 20}, quantity},
		"a rating":             {"%d", 1, []int{20, 60, 110, 70, 25}, quantity},
		"a rating, few rows":   {"%d", 1, []int{2, 8, 16, 10, 4}, quantity},
		"a small count":        {"%d", 0, []int{400, 270, 95, 22, 4}, quantity},
		"a count, many rows":   {"%d", 0, longTail, quantity},
		"most differ":          {"%d", 0, []int{2, 2, 2, 2, 2, 2, 2, 1}, quantity},
		"numbered by size":     {"%d", 0, []int{160, 55, 36, 35, 20}, question},
		"many, unequal":        {"%d", 0, unequal, question},
		"ages, even":           {"%d", 18, slices.Repeat([]int{12}, 40), question},
	} {
		d, err := load(t, tableWithSizes(c.format, c.first, c.sizes), Spec{}, tabular.File{})
		got := fmt.Sprint(err)
		switch {
		case strings.Contains(got, "could be classes or a quantity"):
			got = question
		case err != nil:
		case d.Classes == nil:
			got = quantity
		case len(d.Classes) == len(c.sizes):
			got = classes
		}
		if got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestDeclaredTypesAreNotGuessed(t *testing.T) {
	t.Parallel()
	arff := func(labelType string, label func(i int) string) string {
		header := "@relation r\n@attribute u numeric\n@attribute kind {1,2,3}\n@attribute hour numeric\n" +
			"@attribute y " + labelType + "\n@data"
		return tabulartest.Lines(header, 90, func(i int) string {
			return fmt.Sprintf("%s,%d,0%d,%s", scattered(i), 1+i%3, i%4, label(i))
		})
	}
	d := mustLoad(t, arff("numeric", func(i int) string { return fmt.Sprint(i % 3) }), Spec{})
	if want := []string{"u", "hour", "kind = 1", "kind = 2", "kind = 3"}; d.Classes != nil || !slices.Equal(d.Features, want) {
		t.Errorf("got the classes %v from %v", d.Classes, d.Features)
	}
	d = mustLoad(t, arff("{0.5,1.5,2.5}", func(i int) string { return fmt.Sprint(i%3, ".5") }), Spec{})
	if len(d.Classes) != 3 {
		t.Errorf("got the classes %v", d.Classes)
	}
}

func TestCodesAndYears(t *testing.T) {
	t.Parallel()
	text := tabulartest.Lines("year,zip,price", 60, func(i int) string {
		return fmt.Sprintf("%d,%s,%s", 1950+i, []string{"02134", "10027"}[i%2], scattered(i))
	})
	d := mustLoad(t, text, Spec{})
	if !slices.Equal(d.Features, []string{"year", "zip = 2134", "zip = 10027"}) || !strings.Contains(reportOf(d), `leading zeros: "zip"`) {
		t.Errorf("got %v, and\n%s", d.Features, reportOf(d))
	}
	if d := mustLoad(t, text, Spec{Features: "zip + 0"}); len(d.Features) != 1 {
		t.Errorf("in an expression, got %v", d.Features)
	}
}

func TestLostClassesAreSaid(t *testing.T) {
	t.Parallel()
	table := func(labels ...string) string {
		return tabulartest.Lines("u,label", 30, func(i int) string { return scattered(i) + "," + labels[i%3] })
	}
	if got := reportOf(mustLoad(t, table("3.1", "3.10", "3.2"), Spec{Task: infer.Classify})); !strings.Contains(got, `"3.1" with "3.10"`) {
		t.Errorf("got\n%s", got)
	}
	regions := table("EU", "NA", "AS")
	if got := reportOf(mustLoad(t, regions, Spec{})); !strings.Contains(got, "\"NA\" counts as missing; if it is a class, set `gaps: []`") {
		t.Errorf("got\n%s", got)
	}
	d := tabulartest.Must(load(t, regions, Spec{}, tabular.File{Gaps: tabular.ListGaps(nil)}))
	if !slices.Equal(d.Classes, []string{"AS", "EU", "NA"}) {
		t.Errorf("got %v", d.Classes)
	}
}

func TestGapCodes(t *testing.T) {
	t.Parallel()
	// table has a code in every tenth row of some columns, among numbers from 1000.5 to 1016.5.
	table := func(code string, columns ...int) string {
		return tabulartest.Lines("u,v,label", 80, func(i int) string {
			row := []string{fmt.Sprint(1000+i%11, ".5"), fmt.Sprint(1000+i%13, ".5"), fmt.Sprint(1000+i%17, ".5")}
			for _, column := range columns {
				if i%10 == column {
					row[column] = code
				}
			}
			if i == 5 {
				row[0] = "?"
			}
			return strings.Join(row, ",")
		})
	}
	for name, c := range map[string]struct{ text, want string }{
		"the label":    {table("-200", 2), "`gaps: [-200, \"?\"]` if it is one, or `gaps: [\"?\"]`"},
		"two features": {table("9999", 0, 1), `9999 repeats far from all other values in "u", "v"`},
		"one feature":  {table("9999", 1), "<nil>"},
		"zero":         {table("0", 0, 1, 2), "<nil>"},
		"near":         {table("990", 0, 1, 2), "<nil>"},
	} {
		if _, err := load(t, c.text, Spec{}, tabular.File{}); !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	for rows, gaps := range map[int][]string{72: {"-200", "?"}, 80: {"?"}} {
		d := tabulartest.Must(load(t, table("-200", 2), Spec{}, tabular.File{Gaps: tabular.ListGaps(gaps)}))
		if d.File.Rows != rows {
			t.Errorf("the gaps %v leave %d rows", gaps, d.File.Rows)
		}
	}
}

func TestPositiveClass(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ rare, common, setting, want string }{
		{rare: "fraud", common: "normal", want: "fraud"},
		{rare: "spam", common: "ham", want: "spam"},
		{rare: "0", common: "1", want: "1"},
		{rare: "No", common: "Yes", want: "Yes"},
		{rare: "fraud", common: "normal", setting: "Normal", want: "normal"},
	} {
		text := tabulartest.Lines("u,label", 60, func(i int) string {
			return scattered(i) + "," + []string{c.rare, c.common}[min(i%5, 1)]
		})
		if d := mustLoad(t, text, Spec{Positive: c.setting}); d.Classes[d.Shape().Positive()] != c.want {
			t.Errorf("%+v: got class %d of %v", c, d.Shape().Positive(), d.Classes)
		}
	}
}
