package encode

import (
	"maps"
	"slices"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/tabular"
	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/internal/lists"
)

// MaxCategories is the most categories that a column may be set to have.
const MaxCategories = 1000

// gapName stands for the category of gaps in what people read.
const gapName = "(missing)"

// A OneHot gives each category of a column an input that is 0 or 1.
type OneHot struct {
	Column     int
	Categories []string // "" is a gap, and comes last
	// Index returns the index in Categories of one of the column's values, or −1.
	Index func(value float64) int
}

// CountCategories is how many inputs some columns of categories give.
func CountCategories(oneHots []OneHot) (n int) {
	for _, oneHot := range oneHots {
		n += len(oneHot.Categories)
	}
	return n
}

// FitOneHot finds the categories that a column has in some rows. They are sorted
// as numbers if all are, and else by code point.
func FitOneHot(t *tabular.Table, column int, rows []int32) (OneHot, error) {
	c := &t.Columns[column]
	hasWord := make([]bool, len(c.Words))
	indexOfNumber := map[float64]int{}
	for _, row := range rows {
		if value := t.Value(row, column); tabular.IsWord(value) {
			hasWord[tabular.WordIndex(value)] = true
		} else if len(indexOfNumber) <= MaxCategories {
			indexOfNumber[value] = -1
		}
	}
	numbers := slices.Sorted(maps.Keys(indexOfNumber))
	categories := sortedCategories(c, numbers, hasWord)
	if len(categories) > MaxCategories || c.HasTooManyWords() {
		return OneHot{}, tabular.Blame("categorical",
			diag.Newf("%q has more than %s values, which is too many for categories", c.Name, humanize.Int(MaxCategories)).
				Hint("take it out of `categorical`"))
	}

	// Each distinct value is decoded once.
	index := newNameIndex(categories)
	for _, x := range numbers {
		indexOfNumber[x] = index.Of(c.Cell(x))
	}
	indexOfWord := make([]int, len(c.Words))
	for k := range c.Words {
		indexOfWord[k] = index.Of(c.WordCell(k))
	}
	indexOf := func(value float64) int {
		if tabular.IsWord(value) {
			return indexOfWord[tabular.WordIndex(value)]
		}
		if i, found := indexOfNumber[value]; found {
			return i
		}
		return -1
	}
	return OneHot{Column: column, Categories: categories, Index: indexOf}, nil
}

// sortedCategories names the categories of some sorted numbers, and of the column's words that are marked.
func sortedCategories(c *tabular.Column, numbers []float64, hasWord []bool) []string {
	categories := lists.Map(numbers, func(x float64) string { return c.Cell(x).Category() })
	hasGap := false
	for k := range c.Words {
		switch cell := c.WordCell(k); {
		case !hasWord[k]:
		case cell.IsGap():
			hasGap = true
		default:
			categories = append(categories, cell.Category())
		}
	}
	if len(categories) > len(numbers) {
		slices.Sort(categories)
	}
	if hasGap {
		categories = append(categories, "")
	}
	return categories
}
