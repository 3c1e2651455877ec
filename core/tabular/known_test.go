package tabular

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sweep/sweep/core/tabular/tabulartest"
)

// showRows reads a file whose columns are known, and writes its rows or else the error.
func showRows(t *testing.T, text string, expected []string) string {
	reader, err := Open(File{Path: tabulartest.Save(t, text)}, MaxFileBytes, expected)
	if err != nil {
		return err.Error()
	}
	defer reader.Close()
	var rows []string
	for record, err := range reader.Rows() {
		if err != nil {
			return err.Error()
		}
		rows = append(rows, strings.Join(record.Cells, "|"))
	}
	return fmt.Sprintf("%q", rows)
}

func TestKnownColumnsLoseNoRowAndShiftNoCell(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ names, text, want string }{
		{"x y", "x\n1,5\n2,5\n", `["1,5" "2,5"]`},
		{"colour y", "colour\ndark red\nlight blue\n", `["dark red" "light blue"]`},
		{"colour y", "dark red\nlight blue\n", `["dark red" "light blue"]`},
		{"a b y", "a,b\n30,170,5\n", "row 2: 3 cells where the table has 2 columns"},
		{"row.names a b y", "a b\nAnn 1 2\nBo 3 4\n", `["Ann|1|2" "Bo|3|4"]`},
		{"x1 x2 x3 x4", "0,1,2\n4,4,9\n", `["0|1|2" "4|4|9"]`},
		{"x1 x2 x3 x4", ",,3\nNA,NA,NA\n4,4,9\n5,1,2\n", `["||3" "NA|NA|NA" "4|4|9" "5|1|2"]`},
		{"x1 x2 x3", "New rows\np,q\n4,4\n5,1\n", `["4|4" "5|1"]`},
		{"a b y", "a,b\n-,-\n1,2\n3,4\n", `["-|-" "1|2" "3|4"]`},
		{"a b y", "a,b\nkg,cm\n1,2\n3,4\n", `["1|2" "3|4"]`},
		{"a b y", "a,b\n1,1\n2,2\n4,4\n7,7\n", `["1|1" "2|2" "4|4" "7|7"]`},
	} {
		if got := showRows(t, c.text, strings.Fields(c.names)); !strings.Contains(got, c.want) {
			t.Errorf("%q gives %s, want %s", c.text, got, c.want)
		}
	}
}
