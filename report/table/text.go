package table

import (
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/internal/lists"
)

// maxTextCell is the most characters that a cell takes in a terminal.
const maxTextCell = 40

// Text lays the table out for a terminal, without ranges or counts that are all 0, and with a star before the winner.
// Of more than maxRows rows it shows an excerpt.
func (s *Summary) Text(maxRows int) string {
	rows := s.Rows
	var notes []string
	if s.experiment.Selection.IsChoice() {
		notes = append(notes, "* marks the winner.")
	}
	if note := s.classNote(); note != "" {
		notes = append(notes, note)
	}
	if len(rows) > maxRows {
		excerpt, note := s.excerpt(maxRows)
		rows = excerpt
		notes = append(notes, note)
	}

	columns := lists.Filter(s.Columns, func(c Column) bool { return !s.isAllZero(c) })
	var lines []textLine
	if s.hasRepeats && len(s.Metrics) > 0 {
		lines = append(lines, textLine{cells: lists.Map(columns, func(c Column) string { return c.Statistic })})
	}
	lines = append(lines, textLine{cells: lists.Map(columns, func(c Column) string { return c.Name })})
	for _, repeats := range rows {
		cells := lists.Map(columns, func(c Column) string { return humanize.Truncate(s.cell(repeats, c).Text, maxTextCell) })
		lines = append(lines, textLine{cells: cells, starred: s.isWinner(repeats)})
	}

	text := align(columns, lines)
	if len(notes) > 0 {
		text += "  " + strings.Join(notes, " ") + "\n"
	}
	return text
}

// A textLine is one line of the terminal's table.
type textLine struct {
	cells   []string
	starred bool
}

// align pads the cells to their columns' widths: keys to the left, and numbers to the right.
func align(columns []Column, lines []textLine) string {
	widths := make([]int, len(columns))
	for _, line := range lines {
		for i, text := range line.cells {
			widths[i] = max(widths[i], runewidth.StringWidth(text))
		}
	}
	var out strings.Builder
	for _, line := range lines {
		padded := make([]string, len(line.cells))
		for i, text := range line.cells {
			if columns[i].Kind == KeyColumn {
				padded[i] = runewidth.FillRight(text, widths[i])
			} else {
				padded[i] = runewidth.FillLeft(text, widths[i])
			}
		}
		margin := "  "
		if line.starred {
			margin = "* "
		}
		out.WriteString(margin + strings.Join(padded, "  ") + "\n")
	}
	return out.String()
}
