package tabular

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sweep/sweep/core/tabular/tabulartest"
	"github.com/sweep/sweep/internal/lists"
)

func TestARFFHandsOnItsTypes(t *testing.T) {
	t.Parallel()
	table := tabulartest.Must(loadText(`@relation r
@attribute 'mass, in g' REAL % weighed dry
@attribute grade{3, 1, 'a, b'}
@attribute note string
@attribute day date "dd/MM/yyyy"
@data
1.5,3,x,01/03/2026
2.5,1,y,02/03/2026
`))
	got := lists.Map(table.Columns, func(c Column) Declaration { return c.Declared })
	want := []Declaration{
		{Type: Numbers}, {Type: Categories, Categories: []string{"3", "1", "a, b"}}, {Type: Text},
		{Type: Dates, dateOrder: DayFirst},
	}
	if !reflect.DeepEqual(got, want) || table.Names[0] != "mass, in g" || table.Columns[3].DateOrder != DayFirst {
		t.Errorf("got %v as %v, want %v", table.Names, got, want)
	}
}

// twoAttributes is ARFF whose names are numbers, and whose second attribute has some type.
func twoAttributes(secondType, rows string) string {
	return "@relation r\n@attribute 1 numeric\n@attribute 5 " + secondType + "\n@data\n" + rows
}

func TestARFFIsReadAsWekaReadsIt(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ kind, rows, want string }{
		{"{hi,lo}", "1,hi % checked\n% none\n2,lo%x", `"hi" "lo"`},
		{"{hi lo}", "1\thi\n2   lo,\n3 , , hi", `"hi" "lo" "hi"`},
		{"string", `1,'a\tb'` + "\n" + `2,"it's 5%"` + "\n" + `3,'x\'\\\ny'` + "\n4,007", `"a\tb" "it's 5%" "x'\\\ny" "007"`},
		{"{NA,EU}", "1,NA\n2,?\n3,EU", `"NA" _ "EU"`},
		{"{3.1,3.10}", "1,3.1\n2,3.10", `"3.1" "3.10"`},
		{"{0,1}", "?,0\n2,1\n3,1", "0 1 1"},
		{"{'dark red',blue}", "1,dark red\n2,", `"dark red" _`},
	} {
		table, err := loadText(twoAttributes(c.kind, c.rows))
		if err != nil {
			t.Errorf("%q: %v", c.rows, err)
		} else if got := showColumn(table, 1); got != c.want || !slices.Equal(table.Names, []string{"1", "5"}) {
			t.Errorf("%q gives %q and %s, want %s", c.rows, table.Names, got, c.want)
		}
	}
}

func TestARFFThatCannotBeReadIsRefused(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		twoAttributes("real", "1,2,{0.5}"):    "row 5 has a weight",
		twoAttributes("string", "1,'a"):       "row 5: a quotation mark opens here",
		twoAttributes("real", "1,2,3\n4,5,6"): "row 5: 3 cells where the table has 2 columns",
		twoAttributes("relational", ""):       `row 3: the attribute "5" is relational`,
		"@relation r\n@attribute a real\n":    "no line of @data",
	} {
		if _, err := loadText(text); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
