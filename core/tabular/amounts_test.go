package tabular

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/sweep/sweep/core/tabular/tabulartest"
)

func TestColumnIsReadOneWay(t *testing.T) {
	t.Parallel()
	for cells, want := range map[string]string{
		"20%|4.5 %|0|-3%|７％":                       "20 4.5 0 -3 7",
		"$1,403.66|-$5|$-6|($7.50)|$ (8)|9|$2,000": "1403.66 -5 -6 -7.5 -8 9 2000",
		"1.403,66 €|5 €|2.000 €":                   "1403.66 5 2000",
		"9.47|(12.30)|12.30-":                      "9.47 -12.3 -12.3",
		"2,146|950|-1,005":                         "2146 950 -1005",
		"2,146|1.234|0.5":                          "2146 1.234 0.5",
		"2,146|0,5":                                "2.146 0.5",
		"20%|0.3|30%":                              `20 "0.3" 30`,
		"0.2|30%|0.4":                              `0.2 "30%" 0.4`,
		"$5|€5|$6":                                 `5 "€5" 6`,
		"3|3-|3+|(2)":                              `3 "3-" "3+" "(2)"`,
		"1|(-2)|--3|4%%|$5%|()":                    `1 "(-2)" "--3" "4%%" "$5%" "()"`,
		"9007199254740992|9007199254740993|7|9007199254740993": `"9007199254740992" "9007199254740993" 7 "9007199254740993"`,
		"10000000000000000|20000000000000000":                  "10000000000000000 20000000000000000",
	} {
		table := tabulartest.Must(loadText(withLabels(",", strings.Split(cells, "|")...)))
		if got := showColumn(table, 0); got != want || table.AmbiguousNumber(0) != nil {
			t.Errorf("%s gives %s (%v), want %s", cells, got, table.AmbiguousNumber(0), want)
		}
	}
}

func TestOtherColumnsSettleASeparator(t *testing.T) {
	t.Parallel()
	for rows, want := range map[string]string{
		"2,146;0.5\n3,500;1":    "2146 3500",
		"2,146;0,5\n3,500;1":    "2.146 3.5",
		"2.146;0,5\n3.500;1":    "2146 3500",
		"2.146;5\n3.500;1":      "2.146 3.5",
		"2,146;5\n3,500;1":      "row 2, column 1 (u): 2,146 is ambiguous",
		"2,146;5\n0.5;1\n0,5;2": "2,146 is ambiguous",
	} {
		table := tabulartest.Must(loadText("u;label\n" + rows))
		err := table.AmbiguousNumber(0)
		if got := showColumn(table, 0); err == nil && got != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %s (%v), want %s", rows, got, err, want)
		}
	}
}

func TestLateCellSettlesTheWholeColumn(t *testing.T) {
	t.Parallel()
	cells := append(slices.Repeat([]string{"2,146"}, 2*sampleRecords), "0,5")
	table := tabulartest.Must(loadText(withLabels(",", cells...)))
	if got := table.Value(0, 0); got != 2.146 {
		t.Errorf("got %v", got)
	}
}

func TestNotesShowHowNumbersWereRead(t *testing.T) {
	t.Parallel()
	table := tabulartest.Must(loadText("a,b,c,d\n5%,$1,\"2,146\",1\n7%,($2),3,2\n"))
	want := `Read as numbers: "5%" as 5 in "a", "($2)" as -2 in "b", "2,146" as 2146 in "c".`
	if got := inEnglish(table.NotesOn([]int{0, 1, 2, 3})); got != want {
		t.Errorf("got %s", got)
	}
}

func TestNamesWithUnitsAreAHeader(t *testing.T) {
	t.Parallel()
	table := tabulartest.Must(loadText("25%,60%,result\n1,2,a\n3,5,b\n4,4,a\n"))
	if table.Names[1] != "60%" {
		t.Errorf("got %q", table.Names)
	}
}

func TestListedGapsReplaceTheUsualWords(t *testing.T) {
	t.Parallel()
	text := withLabels(",", "1", "-200", "2.5", "-200.0", "NA", "", "lost", "-")
	for gaps, want := range map[Gaps]string{
		{}:                                 `1 -200 2.5 -200 _ _ "lost" "-"`,
		ListGaps(nil):                      `1 -200 2.5 -200 "NA" _ "lost" "-"`,
		ListGaps([]string{"-200", "lost"}): `1 _ 2.5 _ "NA" _ _ "-"`,
	} {
		table := tabulartest.Must(loadFrom(File{Gaps: gaps}, strings.NewReader(text), plentyOfMemory))
		if got := showColumn(table, 0); got != want {
			t.Errorf("%q gives %s, want %s", gaps.List(), got, want)
		}
		if isGap := table.Cell(7, 0).IsGapAmongNumbers(); isGap != (gaps.List() == nil) {
			t.Errorf("%q: a dash is a gap among numbers: %v", gaps.List(), isGap)
		}
	}
}

func TestSpellingsOfCodesAreHandedOn(t *testing.T) {
	t.Parallel()
	path := tabulartest.Save(t, "zip,n,label\n10027,0,3.1\n30301,0.5,3.10\n02134,10,3.2\n")
	table := tabulartest.Must(Load(File{Path: path}, plentyOfMemory))
	got := fmt.Sprintf("%q %q %q", table.Columns[0].LeadingZero, table.Columns[1].LeadingZero, table.MergedSpellings(2))
	if got != `"02134" "" [["3.1" "3.10"]]` {
		t.Errorf("got %s", got)
	}
}

func TestWordsPastTheLimitKeepValuesOfTheirOwn(t *testing.T) {
	t.Parallel()
	const people = 2 * MaxWords
	table := tabulartest.Must(loadText(tabulartest.Lines("id,label", 2*people, func(i int) string {
		return fmt.Sprintf("p%d,%d", i%people, i%2)
	})))
	values := map[uint64]bool{}
	for row := range int32(table.Rows()) {
		values[math.Float64bits(table.Value(row, 0))] = true
	}
	if last := table.Cell(2*people-1, 0); len(values) != people || last.IsNumber() || last.IsGap() {
		t.Errorf("got %d values, and last %v", len(values), last)
	}
}
