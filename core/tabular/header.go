package tabular

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/internal/lists"
)

// This file holds the guesses about which row names the columns. The header setting
// overrides each, and where two readings are likely the result is an error that asks.

// LabelNames are the usual names of a label column, the likeliest first.
var LabelNames = []string{"label", "class", "target"}

// IsLabelName reports whether a name is among [LabelNames], in any letter case.
func IsLabelName(name string) bool { return slices.Contains(LabelNames, strings.ToLower(name)) }

// cellCounts describes a record that may be a title, a header or data.
type cellCounts struct {
	// These three count only in the columns of numbers. A mistyped number, such as 7.2o, is no word.
	numbers, words, mistyped int

	filled     int  // the cells that are not empty, in all columns
	fillsTable bool // it has a cell for each column, and over half are filled
}

func (l *Layout) countCells(r Record) (n cellCounts) {
	for i, cell := range r.Cells[:min(len(r.Cells), len(l.numeric))] {
		first, _ := utf8.DecodeRuneInString(strings.TrimLeft(cell, "<>~$€£¥+-."))
		switch parsed := ParseCell(cell); {
		case !l.numeric[i] || parsed.IsGapAmongNumbers() || !parsed.IsNumber() && slices.Contains(l.listedGaps, cell):
		case parsed.IsNumber() && (parsed.Unit == 0 || parsed.Unit == l.units[i]): // over plain numbers, 25% is a name
			n.numbers++
		case unicode.IsDigit(first):
			n.mistyped++
		default:
			n.words++
		}
	}
	n.filled = lists.Count(r.Cells, func(cell string) bool { return cell != "" })
	n.fillsTable = len(r.Cells) >= l.width && 2*n.filled > l.width
	return n
}

// guessHeader returns the index of the record where the table starts, and whether that is a header or data.
func (l *Layout) guessHeader(f File, records []Record) (top int, isHeader bool, err error) {
	if l.isExpected && f.Header != "true" {
		top, isHeader = l.findUnnamedStart(records)
		return top, isHeader && f.Header != "false", nil
	}
	if !slices.Contains(l.numeric, true) {
		// With no column of numbers, all that tells names from data is that categories recur.
		top = max(0, slices.IndexFunc(records, func(r Record) bool { return filledWidth(r.Cells) >= l.width }))
		looksLikeNames := 2*countRecurring(records[top], records[top+1:]) <= l.width
		return top, f.Header == "true" || f.Header == "" && looksLikeNames, nil
	}
	best, firstData := l.findHeaderCandidates(f, records)
	switch {
	case firstData == len(records) && (f.Header == "false" || best == nil):
		return 0, f.Header == "true", nil
	case f.Header == "false":
		return firstData, false, nil
	case best == nil && f.Header == "true":
		return firstData, true, nil
	case best == nil:
		isHeader, err = isHeaderOfNumbers(f.Path, records[firstData], records[firstData+1:])
		return firstData, isHeader, err
	case len(best) > 1:
		a, b := records[best[0]], records[best[1]]
		return 0, false, Blame("header",
			diag.Newf("%s: the columns' names could be in row %d (%s) or in row %d (%s)",
				f.Path, a.Row, a.preview(), b.Row, b.preview()).
				Hint("set `header: %d` or `header: %d`; titles above it and a row of units below it are skipped", a.Row, b.Row))
	}
	return best[0], true, nil
}

// findHeaderCandidates returns the index of the first record of data, or len(records), and those above it that tie
// as the likeliest header. That is the row with a label's usual name, or else the fullest.
func (l *Layout) findHeaderCandidates(f File, records []Record) (best []int, firstData int) {
	bestRank := 0
	for i, r := range records {
		n := l.countCells(r)
		isMostlyNumbers := n.numbers > n.words+n.mistyped
		isShortRowOfNumbers := n.filled == n.numbers && n.filled > 1 && best == nil
		mayHaveCategories := n.words <= n.numbers || bestRank >= l.width
		switch {
		case isMostlyNumbers && (n.fillsTable || isShortRowOfNumbers),
			len(r.Cells) >= l.width && mayHaveCategories && anyRecurs(r, records[i+1:]),
			n.fillsTable && f.Header == "false":
			return best, i
		case !l.couldBeHeader(r, n):
			continue
		}
		rank := n.filled
		if slices.ContainsFunc(r.Cells, IsLabelName) {
			rank += l.width
		}
		followsEmptyRow := i > 0 && r.Row > records[i-1].Row+1 // which ends a title
		if rank > bestRank || rank == bestRank && followsEmptyRow {
			best, bestRank = []int{i}, rank
		} else if rank == bestRank {
			best = append(best, i)
		}
	}
	return best, len(records)
}

// couldBeHeader is false for a row above the data that can only be a title.
func (l *Layout) couldBeHeader(r Record, n cellCounts) bool {
	namesSecondOfTwo := l.width == 2 && filledWidth(r.Cells) == 2
	switch {
	case n.filled < 2 && !namesSecondOfTwo, 2*n.filled < l.width:
		return false
	case l.delimiter == whitespace && n.filled > l.width: // the words of a sentence
		return false
	}
	return n.words+n.mistyped > 0 || n.numbers == 0 && n.fillsTable
}

// isHeaderOfNumbers recognises names such as "2019,2020,result", or the "0,1,2" of pandas: whole numbers
// that rise evenly, and words that are not found below. If the numbers would also pass for data, it asks.
func isHeaderOfNumbers(path string, r Record, below []Record) (bool, error) {
	var numbers []float64
	hasName := false
	passesForData := true
	for i, cell := range r.Cells {
		x, _, isNumber := parseNumber(cell)
		switch {
		case isNumber:
			numbers = append(numbers, x)
			passesForData = passesForData && fitsWholeNumbers(x, i, below)
		case ParseCell(cell).IsGap() || occursIn(cell, i, below):
		case IsLabelName(cell):
			return true, nil
		default:
			hasName = true
		}
	}
	if len(numbers) < 2 {
		return false, nil
	}
	step := numbers[1] - numbers[0]
	for i, x := range numbers {
		if x != math.Trunc(x) || i > 0 && x-numbers[i-1] != step {
			return false, nil
		}
	}
	likeYears := hasName && (step == 1 || step > 0 && len(numbers) > 2)
	likePandas := numbers[0] == 0 && step == 1 && len(numbers) > 2
	isHeader := likeYears || likePandas
	if isHeader && passesForData {
		return false, Blame("header",
			diag.Newf("%s, row %d (%s) could be the columns' names or a row of data", path, r.Row, r.preview()).
				Hint("set `header: %d` or `header: false`", r.Row))
	}
	return isHeader, nil
}

// fitsWholeNumbers reports whether a column's numbers are whole, and x is within their range or next to it.
func fitsWholeNumbers(x float64, column int, records []Record) bool {
	low, high := math.Inf(1), math.Inf(-1)
	for _, r := range records {
		if column >= len(r.Cells) {
			continue
		}
		value, _, isNumber := parseNumber(r.Cells[column])
		if !isNumber {
			continue
		}
		if value != math.Trunc(value) {
			return false
		}
		low, high = min(low, value), max(high, value)
	}
	return x >= low-1 && x <= high+1
}

// isUnitsRow reports whether the row under the header holds units, and no data. It then has no number
// and no value of a row below, but words, or dashes for what has no unit.
func (l *Layout) isUnitsRow(r Record, below []Record) bool {
	n := l.countCells(r)
	hasUnits := n.words > 0 || slices.Contains(r.Cells, "-")
	if l.isExpected { // dashes would be a row of gaps, and one word a slip to be refused
		hasUnits = n.words > 1
	}
	return n.numbers == 0 && hasUnits && !anyRecurs(r, below)
}

// haveRowNames reports whether each record starts with a word or a whole number of its own, as R writes them.
// Between commas the numbers must rise too, or they could be the whole parts of decimals.
func (l *Layout) haveRowNames(records []Record) bool {
	seen := map[string]bool{}
	previous := math.Inf(-1)
	for _, r := range records {
		name := r.Cells[0]
		x, _, isNumber := parseNumber(name)
		if seen[name] || isNumber && (x != math.Trunc(x) || l.delimiter == "," && x <= previous) {
			return false
		}
		seen[name] = true
		previous = x
	}
	return len(records) > 0
}

// anyRecurs reports whether any cell of a record, such as its class, is also in that column below.
func anyRecurs(r Record, below []Record) bool { return countRecurring(r, below) > 0 }

// countRecurring counts the filled cells of a record that are also in their column below.
func countRecurring(r Record, below []Record) int {
	n := 0
	for i, cell := range r.Cells {
		if cell != "" && occursIn(cell, i, below) {
			n++
		}
	}
	return n
}

// occursIn reports whether any record has that cell in that column, in any letter case.
func occursIn(cell string, column int, records []Record) bool {
	return slices.ContainsFunc(records, func(r Record) bool {
		return column < len(r.Cells) && strings.EqualFold(r.Cells[column], cell)
	})
}
