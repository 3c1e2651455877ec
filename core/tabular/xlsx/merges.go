package xlsx

import (
	"slices"

	"github.com/sweep/sweep/core/tabular"
	"github.com/sweep/sweep/internal/lists"
)

// merges gives each merged cell the value of its block, which a sheet stores in the first cell only.
// It leaves titles and headers as they are, since copies would make those look like rows of the table.
type merges struct {
	waiting   []block // from the top
	open      []block // those that the current row crosses
	headerRow int     // the first with several cells
	hasGroups bool    // it names groups of columns, so the next row has the names
}

// fill copies values into a row's cells. It is called for the rows in order.
func (m *merges) fill(row int, cells []string) {
	m.open = slices.DeleteFunc(m.open, func(b block) bool { return b.bottom < row })
	for len(m.waiting) > 0 && m.waiting[0].top <= row {
		b := m.waiting[0]
		m.waiting = m.waiting[1:]
		if b.top == row && b.left <= len(cells) && cells[b.left-1] != "" {
			b.value = cells[b.left-1]
			m.open = append(m.open, b)
		}
	}
	if m.headerRow > 0 && len(m.open) == 0 {
		return
	}
	filled := lists.Count(cells, func(cell string) bool { return cell != "" })
	if m.headerRow == 0 && filled > 1 {
		m.headerRow = row
		m.hasGroups = slices.ContainsFunc(m.open, func(b block) bool { return b.right > b.left })
	}
	hasNumber := slices.ContainsFunc(cells, tabular.IsNumber)
	for _, b := range m.open {
		isAlone := filled == 0 || filled == 1 && b.top == row && len(m.open) == 1 // as a title or a footnote is
		switch {
		case isAlone || b.bottom < row:
		case hasNumber:
			for i := b.left - 1; i < min(b.right, len(cells)); i++ {
				cells[i] = b.value
			}
		case b.top > m.headerRow || m.hasGroups: // not a row of units under a header
			cells[b.left-1] = b.value
		}
	}
}
