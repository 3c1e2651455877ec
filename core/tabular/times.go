package tabular

import (
	"math"
	"strings"
	"time"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/internal/lists"
)

// A DateOrder says whether the day or the month comes first in dates such as 3/10/2004.
type DateOrder int8

// The orders.
const (
	NotDates       DateOrder = iota
	UnsettledOrder           // either could, since no number is over 12
	PlainOrder               // the year is first or the month is named, so there is no doubt
	DayFirst
	MonthFirst
)

// CutDateOrder splits a setting such as "date (day first)" into a column's name and an order.
// If the setting names no order, it returns UnsettledOrder.
func CutDateOrder(setting string) (name string, order DateOrder) {
	if name, found := strings.CutSuffix(setting, " (day first)"); found {
		return name, DayFirst
	}
	if name, found := strings.CutSuffix(setting, " (month first)"); found {
		return name, MonthFirst
	}
	return setting, UnsettledOrder
}

// holdsDates reports whether most of some cells are dates.
func holdsDates(cells []Cell) bool {
	dates := lists.Count(cells, func(cell Cell) bool { return isDate(cell.Word) })
	return 2*dates > len(cells)
}

// settleDateOrder gives a column of dates the order that is declared, or that more of its cells show.
func (c *Column) settleDateOrder() {
	var cells [MonthFirst + 1]int
	for _, d := range c.dates {
		cells[d.order]++
	}
	switch {
	case c.DateOrder == NotDates:
	case c.Declared.dateOrder != NotDates:
		c.DateOrder = c.Declared.dateOrder
	case cells[MonthFirst] > cells[DayFirst]:
		c.DateOrder = MonthFirst
	case cells[DayFirst] > 0:
		c.DateOrder = DayFirst
	case cells[UnsettledOrder] > 0:
		c.DateOrder = UnsettledOrder
	default:
		c.DateOrder = PlainOrder
	}
}

// Times returns each row's time in a column of dates, in seconds since 1970, or NaN for a gap.
// If order is UnsettledOrder it takes the column's, and if that is unsettled too the error asks for one.
func (t *Table) Times(column int, order DateOrder) ([]float64, error) {
	c := &t.Columns[column]
	if order == UnsettledOrder {
		order = c.DateOrder
	}
	times := make([]float64, len(c.dates))
	for i, d := range c.dates {
		row := int32(i)
		switch {
		case t.Cell(row, column).IsGapAmongNumbers():
			times[i] = math.NaN()
			continue
		case d.order == NotDates:
			return nil, diag.Newf("%s: this is not a date, as the column's other cells are", t.CellPlace(row, column)).
				Hint("write it like them, or empty it")
		case d.order == UnsettledOrder && order == UnsettledOrder && d.day != d.month:
			return nil, diag.Newf("%s: %s could have its day or its month first, and no other date shows which",
				t.CellPlace(row, column), Quote(t.Cell(row, column).Word)).
				Hint("set `time: %s (day first)` or `time: %s (month first)`", c.Name, c.Name)
		case d.order == UnsettledOrder && order == DayFirst:
			d.month, d.day = d.day, d.month
		case d.order == DayFirst && order == MonthFirst, d.order == MonthFirst && order == DayFirst:
			return nil, diag.Newf("%s: this date has its day and month in the other order", t.CellPlace(row, column)).
				Hint("write all the dates one way, such as 2004-03-10")
		}
		midnight := time.Date(int(d.year), time.Month(d.month), int(d.day), 0, 0, 0, 0, time.UTC)
		times[i] = float64(midnight.Unix()) + d.seconds
	}
	return times, nil
}
