package encode

import (
	"fmt"
	"slices"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/tabular"
	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/internal/lists"
)

// matchColumns returns the index in the file of each of the encoder's columns, and then of the label, or −1 for no label.
// It also reports whether they had to be matched by position.
func (e *Encoder) matchColumns(file *tabular.Reader) (indexes []int, byPosition bool, err error) {
	indexes = tabular.MatchNames(e.namesWithLabel(), file.Names)
	trainedWithoutHeader := lists.All(e.Columns, func(c Column) bool { return c.Name == fmt.Sprint("x", c.Position) })
	noNameMatches := slices.Max(indexes) < 0
	if !file.HasHeader() || trainedWithoutHeader && noNameMatches {
		indexes, err = e.matchByPosition(file)
		return indexes, true, err
	}
	var absent []string
	for i, c := range e.Columns {
		if indexes[i] < 0 {
			absent = append(absent, c.Name)
		}
	}
	if absent != nil {
		return nil, false, e.absentColumnsError(file, absent)
	}
	return indexes, false, nil
}

// namesWithLabel lists the names of the encoder's columns, and then of the label.
func (e *Encoder) namesWithLabel() []string { return append(e.columnNames(), e.Label.Name) }

// expectedNames are those by which [tabular.Open] finds the header. They allow R's row names only if training had them.
func (e *Encoder) expectedNames() []string {
	// A model that does not say may have had them if it left its first column unused.
	hadRowNames := e.Label.Position > 1 && lists.All(e.Columns, func(c Column) bool { return c.Position > 1 })
	if e.RowNames != nil {
		hadRowNames = *e.RowNames
	}
	if hadRowNames {
		return append(e.namesWithLabel(), tabular.RowNamesColumn)
	}
	return e.namesWithLabel()
}

func (e *Encoder) absentColumnsError(file *tabular.Reader, absent []string) error {
	err := diag.Newf("%s has no column %s, which the model needs", file.Path, tabular.FirstFew(absent, tabular.Quote))
	if nearest, found := diag.Nearest(absent[0], file.Names); found && !slices.Contains(e.namesWithLabel(), nearest) {
		return err.Hint("if %q is that column, rename it", nearest)
	}
	return err.Hint("its columns are %s", humanize.List(file.Names, 20))
}

// matchByPosition takes a file that has the training file's columns, with or without the label.
func (e *Encoder) matchByPosition(file *tabular.Reader) (indexes []int, err error) {
	width := len(file.Names)
	hasLabel := width == e.Width
	if !hasLabel && width != e.Width-1 {
		return nil, diag.Newf("%s has %s and does not name them, and the model was trained on %d with the label",
			file.Path, humanize.Count(width, "column"), e.Width).
			Hint("add a header that names %s", tabular.FirstFew(e.columnNames(), tabular.Quote))
	}
	// A delimiter at the end of every row adds no column, but here it would if the label is there.
	endsInDelimiter := lists.All(file.Sample, func(r tabular.Record) bool { return len(r.Cells) == e.Width })
	if !hasLabel && endsInDelimiter && e.Label.Position < e.Width {
		return nil, diag.Newf("%s does not name its columns, and the end of each row could be an empty last cell", file.Path).
			Hint("add a header that names %s", tabular.FirstFew(e.columnNames(), tabular.Quote))
	}
	for _, c := range e.Columns {
		index := c.Position - 1
		if !hasLabel && c.Position > e.Label.Position {
			index--
		}
		indexes = append(indexes, index)
	}
	if hasLabel {
		return append(indexes, e.Label.Position-1), nil
	}
	return append(indexes, -1), nil
}
