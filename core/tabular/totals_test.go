package tabular

import (
	"slices"
	"strings"
	"testing"

	"github.com/sweep/sweep/core/tabular/tabulartest"
)

func TestClosingTotalIsLeftOutAndSaid(t *testing.T) {
	t.Parallel()
	const rows = "n,u,v\n1,1.5,\"1,000\"\n2,2.5,\"2,000\"\n4,3,500\n"
	for last, isTotal := range map[string]bool{
		`Total,7,"3,500"`: true,
		`合计,2.3,3500`:     true,
		`,7.01,3500`:      true,
		`5,7,800`:         false,
		`Total,6,800`:     false,
	} {
		table := tabulartest.Must(loadText(rows + last))
		isSaid := strings.Contains(inEnglish(table.Notes), "Left out row 5")
		if isSaid != isTotal || (table.Rows() == 3) != isTotal {
			t.Errorf("%s: %d rows, and %q", last, table.Rows(), inEnglish(table.Notes))
		}
		if c := table.Columns[0]; isTotal && (c.WordCells > 0 || len(c.Words) > 0) {
			t.Errorf("%s leaves the words %q", last, c.Words)
		}
	}
}

func TestTestRowsFollowATotal(t *testing.T) {
	t.Parallel()
	const text = "n,u\na,1\nb,2\nc,4\nTotal,7\n"
	path := tabulartest.Save(t, text)
	table := tabulartest.Must(Load(File{Path: path, TestPath: path}, plentyOfMemory))
	got := showColumn(table, 1)
	keepsWord := slices.Contains(table.Columns[0].Words, "Total")
	if got != "1 2 4 1 2 4" || table.MainRows != 3 || keepsWord || len(table.Notes) != 2 {
		t.Errorf("got %s, and %s", got, inEnglish(table.Notes))
	}
}
