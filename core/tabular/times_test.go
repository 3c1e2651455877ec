package tabular

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/sweep/sweep/core/tabular/tabulartest"
)

// showTimes reads some cells as a column of dates, and writes their times or else the error.
func showTimes(cells string, order DateOrder) string {
	table := tabulartest.Must(loadText(withLabels(",", strings.Split(cells, "|")...)))
	if table.Columns[0].DateOrder == NotDates {
		return "not dates"
	}
	times, err := table.Times(0, order)
	if err != nil {
		return err.Error()
	}
	var shown []string
	for _, seconds := range times {
		if math.IsNaN(seconds) {
			shown = append(shown, "_")
			continue
		}
		text := time.UnixMilli(int64(1000 * seconds)).UTC().Format("2006-01-02 15:04:05.999")
		shown = append(shown, strings.TrimSuffix(text, " 00:00:00"))
	}
	return strings.Join(shown, "|")
}

func TestDatesAsPeopleWriteThem(t *testing.T) {
	t.Parallel()
	for want, texts := range map[string][]string{
		"2004-03-10": {
			"2004-03-10", "2004/3/10", "2004.3.10", "10.03.2004", "10. 3. 2004", "10.03.04",
			"2004年3月10日", "２００４年３月１０日",
			"10 Mar 2004", "10-MAR-04", "March 10, 2004", "2004-03-10 12:00 AM",
			"Wed, 10 Mar 2004", "Wednesday, March 10th, 2004",
		},
		"2004-03-01": {"2004-03", "2004年3月", "Mar 2004"},
		"2004-03-10 18:05:00": {
			"2004-03-10T18:05", "2004-03-10T18:05:00Z", "2004-03-10T20:35:00+02:30", "2004-03-10 13:05:00 -0500",
			"10.03.2004 18.05.00", "2004/3/10 6:05 PM", "2004年3月10日 下午6:05", "2004年3月10日18时05分",
		},
		"2004-03-10 12:00:01.5": {"2004-03-10 12:00:01.5 pm"},
		"1999-12-25":            {"12/25/99", "25/12/1999", "25-12-1999"},
		"not dates": {
			"2003-02-29", "13/13/2004", "2004-03-10 25:00", "2004-03-10 x", "1.2.3", "10-20", "2004-2005", "192.168.1.1",
			"555-12-3456", "May", "3/4",
		},
	} {
		for _, text := range texts {
			if got := showTimes(text+"|"+text, UnsettledOrder); !strings.HasSuffix(got, want) {
				t.Errorf("%s gives %s, want %s", text, got, want)
			}
		}
	}
}

func TestDayAndMonthAreSettledByTheColumnOrAskedFor(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ setting, cells, want string }{
		{"u", "3/10/2004|NA|3/13/2004", "2004-03-10|_|2004-03-13"},
		{"u", "3/10/2004|13/10/2004", "2004-10-03|2004-10-13"},
		{"u", "3/10/2004|4/10/2004", "set `time: u (day first)` or `time: u (month first)`"},
		{"u (day first)", "3/10/2004|4/10/2004", "2004-10-03|2004-10-04"},
		{"u (month first)", "3/10/2004|4/10/2004", "2004-03-10|2004-04-10"},
		{"u (month first)", "3/10/2004|13/10/2004", "row 3, column 1 (u): this date has its day and month in the other order"},
		{"u", "13/3/2004|14/3/2004|3/15/2004", "row 4, column 1 (u): this date has its day and month in the other order"},
		{"u", "2004-03-10|2004-03-11|soon", "row 4, column 1 (u): this is not a date"},
	} {
		name, order := CutDateOrder(c.setting)
		if got := showTimes(c.cells, order); name != "u" || !strings.Contains(got, c.want) {
			t.Errorf("%s of %s gives %s, want %s", c.setting, c.cells, got, c.want)
		}
	}
}

func TestEveryRowHasItsTime(t *testing.T) {
	t.Parallel()
	const rows = 2 * MaxWords
	table := tabulartest.Must(loadText(tabulartest.Lines("when,label", rows, func(i int) string {
		return fmt.Sprint(time.Unix(int64(3600*i), 0).UTC().Format("2/1/2006 3:04 PM"), ",", i%2)
	})))
	for i, seconds := range tabulartest.Must(table.Times(0, UnsettledOrder))[:rows] {
		if seconds != float64(3600*i) {
			t.Fatalf("row %d is at %v", i, seconds)
		}
	}
}
