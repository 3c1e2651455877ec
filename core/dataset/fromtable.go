package dataset

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"

	"sweep/core/diag"
	"sweep/core/rng"
)

// A FileSummary says what was read, for the page to tell.
type FileSummary struct {
	Rows, Dropped int // rows used, and rows with a missing cell
	Label         string
	Used, Unused  []string // columns
	Counters      []string // columns left out because they number the rows
	ClassCounts   []int
	RowsKey       RowsKey
}

func (s Spec) fromTable() (*Data, error) {
	t := s.Table
	label, err := t.labelColumn(s.Label)
	if err != nil {
		return nil, err
	}
	summary := &FileSummary{Label: t.columns[label].name}
	features, err := t.chooseFeatures(s.Features.List(), label, summary)
	if err != nil {
		return nil, err
	}
	used := features.used()
	rows, err := t.completeRows(label, used, s.DropMissing)
	if err != nil {
		return nil, err
	}
	classes, classOf, err := t.classify(label, rows)
	if err != nil {
		return nil, err
	}
	if err := t.checkNumbers(used, rows); err != nil {
		return nil, err
	}
	train, test, err := s.split(rows)
	if err != nil {
		return nil, err
	}
	source := func(rows []int32) examples {
		return examples{
			count: len(rows),
			row:   func(i int) []float64 { return t.row(int(rows[i])) },
			class: func(i int) int { return classOf[math.Float64bits(t.row(int(rows[i]))[label])] },
			place: func(i int) string { return fmt.Sprintf("%s, row %d", t.Path, t.lines[rows[i]]) },
		}
	}
	d, err := assemble(features, s.Standardize, [Splits]examples{Train: source(train), Test: source(test)})
	if err != nil {
		return nil, err
	}
	d.Classes, d.File = classes, summary
	summary.describe(t, d, used)
	return d, nil
}

func (f *FileSummary) describe(t *Table, d *Data, used []int) {
	f.Rows = d.Shape().AllRows()
	f.Dropped = t.rows() - f.Rows
	f.RowsKey = t.Digest
	f.ClassCounts = make([]int, len(d.Classes))
	for _, set := range d.Sets {
		for _, class := range set.Y[:set.Len()] {
			f.ClassCounts[int(class)]++
		}
	}
	slices.Sort(used)
	for i, c := range t.columns {
		if _, isUsed := slices.BinarySearch(used, i); isUsed {
			f.Used = append(f.Used, c.name)
		} else if c.name != f.Label && !t.isBlank(i) && !slices.Contains(f.Counters, c.name) {
			f.Unused = append(f.Unused, c.name)
		}
	}
}

func (t *Table) chooseFeatures(names []string, label int, summary *FileSummary) (*featureList, error) {
	if names == nil {
		for i, c := range t.columns {
			switch {
			case i == label || t.isBlank(i):
			case t.numbersRows(i):
				summary.Counters = append(summary.Counters, c.name)
			default:
				names = append(names, c.name)
			}
		}
	}
	if names == nil {
		return nil, problem("dataset", diag.Newf("%s has no column to use as a feature", t.Path).
			Hint("a column that only numbers the rows is left out unless `features` names it"))
	}
	features, err := parseFeatures(names, t.names())
	if err == nil && slices.Contains(features.used(), label) {
		err = problem("features", diag.Newf("the label %q cannot be a feature too: the network would be given the answer", summary.Label).
			Hint("remove it from `features`, or choose another `label`"))
	}
	return features, err
}

// isBlank reports whether a column has neither a name nor a cell: a margin in a spreadsheet.
func (t *Table) isBlank(i int) bool {
	c := &t.columns[i]
	return c.unnamed && c.texts == t.rows() && slices.Equal(c.words, []string{""})
}

var identifierName = regexp.MustCompile(`^(?i:(.*[ _.-])?id|index|idx|row|no\.?|nr\.?|#|unnamed: \d+|序号|编号)$|[a-z]I[Dd]$`)

// numbersRows recognises a row index. In a file sorted by class it would give the label away.
func (t *Table) numbersRows(i int) bool {
	c := &t.columns[i]
	namedLikeIndex := identifierName.MatchString(c.name) || t.hasHeader && c.unnamed && i == 0
	first := t.row(0)[i]
	counts := true
	for row := 0; row < t.rows() && counts; row++ {
		counts = t.row(row)[i] == first+float64(row)
	}
	if !namedLikeIndex {
		// A few rows of "hours: 1, 2, 3" are a measurement.
		long := t.rows() >= 20 || !t.hasHeader && i == 0 && t.rows() >= 5
		return counts && long && (first == 0 || first == 1) && len(t.columns) > 2
	}
	if counts || c.texts == t.rows() && len(c.words) >= min(t.rows(), maxWords) {
		return true
	}
	values := make([]float64, t.rows()) // an index keeps its numbers when rows are sorted or removed
	for row := range values {
		if values[row] = t.row(row)[i]; values[row] != math.Trunc(values[row]) {
			return false
		}
	}
	slices.Sort(values)
	return len(slices.Compact(values)) == t.rows()
}

// completeRows lists the rows that have a label and every used cell.
func (t *Table) completeRows(label int, used []int, drop bool) ([]int32, error) {
	suspects := slices.DeleteFunc(append([]int{label}, used...), func(i int) bool {
		return !slices.ContainsFunc(t.columns[i].words, isMissingNumber)
	})
	rows := make([]int32, 0, t.rows())
	for row := range t.rows() {
		cells := t.row(row)
		gap := slices.IndexFunc(suspects, func(i int) bool {
			return isWord(cells[i]) && (isMissing(t.columns[i].word(cells[i])) || i != label && isMissingNumber(t.columns[i].word(cells[i])))
		})
		switch {
		case gap < 0:
			rows = append(rows, int32(row))
		case !drop:
			i, what := suspects[gap], "the cell is empty"
			if word := t.columns[i].word(cells[i]); word != "" {
				what = fmt.Sprintf("%q marks a missing value", word)
			}
			return nil, problem("dataset", diag.Newf("%s: %s", t.place(int(t.lines[row]), i), what).
				Hint("fill it in, or leave out such rows with `missing: drop`"))
		}
	}
	if len(rows) == 0 {
		return nil, problem("missing", diag.Newf("every row of %s has a missing cell", t.Path).
			Hint("list the columns that are filled in under `features`"))
	}
	return rows, nil
}

func (t *Table) checkNumbers(used []int, rows []int32) error {
	for _, i := range used {
		c := &t.columns[i]
		if c.texts == 0 {
			continue
		}
		for _, row := range rows {
			cell := t.row(int(row))[i]
			if !isWord(cell) {
				continue
			}
			fault := "is text, where a feature needs a number"
			if x, _ := strconv.ParseFloat(c.word(cell), 64); math.IsInf(x, 0) {
				fault = "is not a finite number"
			}
			err := diag.Newf("%s: %q %s", t.place(int(t.lines[row]), i), diag.Shorten(c.word(cell), 40), fault).Hint("correct the cell")
			if 2*c.texts > t.rows() {
				err.Hint("list the numeric columns under `features`, or if this column is the class, set `label: %s`", c.name)
			}
			return problem("dataset", err)
		}
	}
	return t.checkMarks(used)
}

// split divides the rows as scikit-learn's train_test_split does.
func (s Spec) split(rows []int32) (train, test []int32, err error) {
	if s.TestFraction == 0 {
		return rows, nil, nil
	}
	tests := int(math.Ceil(s.TestFraction * float64(len(rows))))
	if tests >= len(rows) {
		return nil, nil, problem("test_fraction", diag.Newf("a test_fraction of %v leaves none of the %s for training",
			s.TestFraction, diag.Count(len(rows), "row")).Hint("lower it; 0 means no test set"))
	}
	order := make([]int32, len(rows))
	rng.Permute(rng.MT19937(s.Seed), order)
	for i, from := range order {
		order[i] = rows[from]
	}
	return order[tests:], order[:tests], nil
}
