package marking

import (
	"maps"
	"slices"
	"strings"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/report/display"
	"github.com/sweep/sweep/report/experiment"
)

// A classPage is all that the lecturer's page shows.
type classPage struct {
	Locale       words.Locale
	Title        string
	Possible     run.Value
	Claims       []string
	Rows         []classRow
	Distribution []bar
	Equal        []equalGroup
}

// A classRow is one submission in the table of marks.
type classRow struct {
	Name, Page, Notes string
	Invalid           bool
	Points            run.Value
	Cells             []claimCell // one for each claim
}

// A claimCell is what one claim measured of one submission. It is zero for an invalid one.
type claimCell struct {
	Measured string
	Holds    bool
}

// A bar counts the submissions that have one mark.
type bar struct {
	Label   string
	Count   int
	Percent int // its length, of the longest bar's
}

// An equalGroup is two or more submissions that were marked with the same settings.
type equalGroup struct {
	Settings string
	Rows     []classRow
}

func (c *class) newClassPage() *classPage {
	p := &classPage{Locale: c.locale(), Title: c.rubric.Title, Possible: run.RealValue(sumPoints(c.rubric.Claims))}
	for _, claim := range c.rubric.Claims {
		p.Claims = append(p.Claims, experiment.ClaimText(p.Locale, claim))
	}
	rowsBySettings := map[string][]classRow{}
	for _, m := range c.marks {
		row := c.newClassRow(m)
		p.Rows = append(p.Rows, row)
		if m.err == nil {
			settings := "{" + strings.Join(m.settings(), ", ") + "}"
			rowsBySettings[settings] = append(rowsBySettings[settings], row)
		}
	}
	for _, settings := range slices.Sorted(maps.Keys(rowsBySettings)) {
		if rows := rowsBySettings[settings]; len(rows) > 1 {
			p.Equal = append(p.Equal, equalGroup{Settings: settings, Rows: rows})
		}
	}
	p.Distribution = c.distribution()
	return p
}

func (c *class) newClassRow(m *mark) classRow {
	locale := c.locale()
	row := classRow{
		Name:    m.file.name,
		Page:    studentsFolder + "/" + pageName(m.file.name),
		Notes:   m.notes(locale),
		Invalid: m.err != nil,
		Points:  run.RealValue(m.points),
		Cells:   make([]claimCell, len(c.rubric.Claims)),
	}
	for i, verdict := range m.verdicts {
		row.Cells[i].Holds = verdict.Holds
		if metric := c.rubric.Claims[i].Metric; metric.Unit == run.Word {
			row.Cells[i].Measured = display.Status(locale, verdict.Worst.Text)
		} else {
			format := m.experiment.Outcomes.Formatter(locale, metric, display.DefaultDigits)
			row.Cells[i].Measured = format(verdict.Worst.Number())
		}
	}
	return row
}

// distribution has a bar for each mark that was given, the highest first, and one for the invalid submissions.
func (c *class) distribution() []bar {
	counts := map[float64]int{}
	invalid := 0
	for _, m := range c.marks {
		if m.err != nil {
			invalid++
		} else {
			counts[m.points]++
		}
	}
	var bars []bar
	for _, points := range slices.Backward(slices.Sorted(maps.Keys(counts))) {
		bars = append(bars, bar{Label: run.RealValue(points).String(), Count: counts[points]})
	}
	if invalid > 0 {
		bars = append(bars, bar{Label: c.locale().Say("invalid"), Count: invalid})
	}
	longest := slices.MaxFunc(bars, func(a, b bar) int { return a.Count - b.Count }).Count
	for i := range bars {
		bars[i].Percent = 100 * bars[i].Count / longest
	}
	return bars
}
