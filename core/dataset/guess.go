package dataset

// This file and counters.go hold the rules by which sweep guesses about a file. A setting overrides
// each, the account tells its outcome, and where two readings are likely it asks.

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/words"
)

// Thresholds of the guesses.
const (
	// MaxLikelyClasses is the most values that a column may have and look like classes.
	MaxLikelyClasses = 20
	// MinNumberedRows is the fewest rows in which values alone show a row number: a few rows of 1, 2, 3 are a measurement.
	MinNumberedRows = 20
	// RowsPerSlip says that labels in another letter case are slips while they are under one in this many of their class.
	RowsPerSlip = 5
	// RowsPerClass is the fewest rows that many whole numbers must average to be classes.
	RowsPerClass = 10
	// MaxLikelyCategories is the most values that a column of text may have and not be free text.
	MaxLikelyCategories = 200
)

// LabelNames are the usual names of a label column, the likeliest first.
var LabelNames = []string{"label", "class", "target"}

func isLabelName(name string) bool { return slices.Contains(LabelNames, strings.ToLower(name)) }

// The comma comes last, to lose a tie: in "a;1,5" it is the decimal mark.
var usualDelimiters = []string{"\t", ";", "|", ","}

// guessDelimiter keeps the delimiter that yields the most numbers. It returns the last error that any met.
func guessDelimiter(candidates []string, split func(string) ([]record, error)) (delimiter string, records []record, lastErr error) {
	bestScore := -1
	for _, candidate := range candidates {
		found, err := split(candidate)
		if candidate == whitespace && bestScore >= 0 {
			if prefersWhitespace(found, delimiter, records) {
				delimiter, records = candidate, found
			}
			continue
		}
		if err != nil {
			lastErr = err
		}
		score := 0
		for _, r := range found {
			if len(r.cells) > 1 {
				score += 1 + sampleRecords*count(r.cells, isNumber)
			}
		}
		if score > bestScore {
			bestScore, delimiter, records = score, candidate, found
		}
	}
	return delimiter, records, lastErr
}

// prefersWhitespace is for when the best delimiter gives one column; or spaces give even rows where it
// gives cells of several numbers, or is a tab that is sometimes doubled. Spaces within text must not count.
func prefersWhitespace(spaced []record, delimiter string, records []record) bool {
	later := func(records []record) []record { return records[len(records)/2:] }
	if usualWidth(later(records)) < 2 {
		return usualWidth(later(spaced)) >= 2
	}
	uneven := func(records []record) bool {
		first := slices.IndexFunc(records, func(r record) bool { return 2*count(r.cells, isNumber) > len(r.cells) })
		rows := records[min(len(records)/2, max(first, 1)):]
		return slices.ContainsFunc(rows, func(r record) bool { return len(r.cells) != len(rows[0].cells) })
	}
	holdsDelimiter := func(cell string) bool {
		return strings.Contains(cell, delimiter) && !strings.Contains(cell, " ") && !isNumber(cell)
	}
	holdsNumbers := func(cell string) bool { return !isNumber(cell) && count(strings.Fields(cell), isNumber) >= 2 }
	having := func(records []record, test func(string) bool) int {
		return count(later(records), func(r record) bool { return slices.ContainsFunc(r.cells, test) })
	}
	if len(spaced) < len(records) || uneven(spaced) || having(spaced, holdsDelimiter) > 0 {
		return false
	}
	return delimiter == "\t" && uneven(records) || having(records, holdsNumbers) == len(later(records))
}

// startWithNames reports whether each row starts with a word or a whole number of its own. Between
// commas the numbers must rise too, or they could be the whole parts of decimals.
func (l *layout) startWithNames(records []record) bool {
	seen, last := map[string]bool{}, math.Inf(-1)
	for _, r := range records {
		x, _, isNumber := parseNumber(r.cells[0])
		if seen[r.cells[0]] || isNumber && (x != math.Trunc(x) || l.delimiter == "," && x <= last) {
			return false
		}
		seen[r.cells[0]], last = true, x
	}
	return len(records) > 0
}

// tally counts what a row has in the columns of numbers. A mistyped number is neither a number nor a word.
func (l *layout) tally(r record) (numbers, words, mistyped int) {
	for i, cell := range r.cells[:min(len(r.cells), len(l.numeric))] {
		first, _ := utf8.DecodeRuneInString(strings.TrimLeft(cell, "<>~$€£¥+-."))
		switch {
		case !l.numeric[i] || isMissingNumber(cell):
		case isNumber(cell):
			numbers++
		case unicode.IsDigit(first):
			mistyped++
		default:
			words++
		}
	}
	return numbers, words, mistyped
}

// sharesCell reports whether a row has a value, such as its class, in common with one below.
func sharesCell(r record, below []record) bool {
	for i, cell := range r.cells {
		if cell != "" && inColumn(cell, i, below) {
			return true
		}
	}
	return false
}

func inColumn(cell string, column int, records []record) bool {
	return slices.ContainsFunc(records, func(r record) bool { return column < len(r.cells) && strings.EqualFold(r.cells[column], cell) })
}

// isUnits reports whether the row under the header is no data: it has no number, no value of a row below, and words or the dashes of what has no unit.
func (l *layout) isUnits(r record, below []record) bool {
	numbers, words, _ := l.tally(r)
	return numbers == 0 && (words > 0 || slices.Contains(r.cells, "-")) && !sharesCell(r, below)
}

// guessHeader returns the record where the table starts. Of the rows above the data, the header
// is the one with a label's usual name, or else the fullest; whatever is above it is a title.
func (l *layout) guessHeader(f File, records []record) (top int, isHeader bool, err error) {
	if !slices.Contains(l.numeric, true) { // all that tells names from data is that categories recur
		top = max(0, slices.IndexFunc(records, func(r record) bool { return filledWidth(r.cells) >= l.width }))
		recurring := 0
		for i, cell := range records[top].cells {
			if cell != "" && inColumn(cell, i, records[top+1:]) {
				recurring++
			}
		}
		return top, f.Header == "true" || f.Header == "" && 2*recurring <= l.width, nil
	}
	var best []int
	bestRank, data := 0, 0
	for ; data < len(records); data++ {
		r, below := records[data], records[data+1:]
		numbers, words, mistyped := l.tally(r)
		filled := count(r.cells, func(cell string) bool { return cell != "" })
		fits := len(r.cells) >= l.width && 2*filled > l.width
		if numbers > words+mistyped && (fits || filled == numbers && best == nil && filled > 1) ||
			len(r.cells) >= l.width && (words == 0 || numbers > 0 && words <= numbers || bestRank >= l.width) && sharesCell(r, below) ||
			fits && f.Header == "false" {
			break
		}
		rank := filled
		if slices.ContainsFunc(r.cells, isLabelName) {
			rank += l.width
		}
		switch {
		case filled < 2 && !(l.width == 2 && filledWidth(r.cells) == 2) || 2*filled < l.width || words+mistyped == 0 && (numbers > 0 || !fits):
		case l.delimiter == whitespace && filled > l.width: // the words of a title
		case rank > bestRank || rank == bestRank && r.row > records[data-1].row+1: // an empty row ends a title
			best, bestRank = []int{data}, rank
		case rank == bestRank:
			best = append(best, data)
		}
	}
	switch {
	case f.Header == "false" || best == nil && data == len(records):
		return data % len(records), f.Header == "true", nil
	case best == nil:
		isHeader, err = l.guessHeaderOfNumbers(f, records[data], records[data+1:])
		return data, isHeader, err
	case len(best) > 1:
		a, b := records[best[0]], records[best[1]]
		return 0, false, problem("header", diag.Newf("%s: the columns' names could be in row %d (%s) or in row %d (%s)", f.Path, a.row, a.preview(), b.row, b.preview()).
			Hint("set `header: %d` or `header: %d`; titles above it and a row of units below it are skipped", a.row, b.row))
	}
	return best[0], true, nil
}

// guessHeaderOfNumbers recognises names such as "2019,2020,result", or the "0,1,2" of pandas: whole numbers
// that rise evenly, and words that are not found below. If the numbers would also pass for data, it asks.
func (l *layout) guessHeaderOfNumbers(f File, r record, below []record) (bool, error) {
	var numbers []float64
	hasWord, passesForData := false, true
	for i, cell := range r.cells {
		x, _, ok := parseNumber(cell)
		switch {
		case ok:
			numbers, passesForData = append(numbers, x), passesForData && amongWholeNumbers(x, i, below)
		case isMissing(cell) || inColumn(cell, i, below):
		case isLabelName(cell):
			return true, nil
		default:
			hasWord = true
		}
	}
	if f.Header == "true" || len(numbers) < 2 {
		return f.Header == "true", nil
	}
	step := numbers[1] - numbers[0]
	for i, x := range numbers {
		if x != math.Trunc(x) || i > 0 && x-numbers[i-1] != step {
			return false, nil
		}
	}
	isHeader := hasWord && (step == 1 || step > 0 && len(numbers) > 2) || numbers[0] == 0 && step == 1 && len(numbers) > 2
	if isHeader && passesForData {
		return false, problem("header", diag.Newf("%s, row %d (%s) could be the columns' names or a row of data", f.Path, r.row, r.preview()).
			Hint("set `header: %d` or `header: false`", r.row))
	}
	return isHeader, nil
}

// amongWholeNumbers reports whether a column's numbers are whole, and x is within their range or next to it.
func amongWholeNumbers(x float64, column int, records []record) bool {
	low, high := math.Inf(1), math.Inf(-1)
	for _, r := range records {
		if column >= len(r.cells) {
			continue
		}
		if value, _, ok := parseNumber(r.cells[column]); ok && value != math.Trunc(value) {
			return false
		} else if ok {
			low, high = min(low, value), max(high, value)
		}
	}
	return x >= low-1 && x <= high+1
}

// holdsRows reports whether two lines of one record would each be a row of the table. Then
// its quotation marks are strays that happen to pair up, as ditto marks do.
func (l *layout) holdsRows(lines string) bool {
	s := scanner{delimiter: l.delimiter, text: strings.ReplaceAll(lines, `"`, "")}
	wanted, rows := max(1, count(l.numeric, func(numeric bool) bool { return numeric })), 0
	for r, err := s.next(nil); err == nil && rows < 2; r, err = s.next(r.cells[:0]) {
		if len(r.cells) >= l.width && count(r.cells, func(cell string) bool { return isNumber(strings.TrimSpace(cell)) }) >= wanted {
			rows++
		}
	}
	return rows == 2
}

// guessLabel takes a column with a label's usual name, else a lone column of text in a file without
// a header, else the last. It asks if a name and the last place point at different columns of classes.
func (t *Table) guessLabel(features []string, ignored []int) (label int, reason words.Phrase, err error) {
	names, last := t.names(), len(t.columns)-1
	for last > 0 && slices.Contains(ignored, last) {
		last--
	}
	var named, text []int
	for _, usual := range LabelNames {
		for i, name := range names {
			if strings.EqualFold(name, usual) && !slices.Contains(features, name) && !slices.Contains(ignored, i) {
				named = append(named, i)
			}
		}
	}
	for i, c := range t.columns {
		if 2*c.texts > t.rows() && !slices.Contains(ignored, i) && t.roleOf(new(selection), i, upTo(min(t.ownRows, 2000))) == categories {
			text = append(text, i)
		}
	}
	switch {
	case named == nil && t.layout.header.row == 0 && len(text) == 1:
		return text[0], words.Say("it is the only column of text"), nil
	case named == nil && last < len(names)-1:
		return last, words.Say("it is the last column that is not ignored"), nil
	case named == nil:
		return last, words.Say("it is the last column"), nil
	}
	label, reason = named[0], words.Say("that is a usual name for a label")
	if strings.EqualFold(names[label], "label") { // a class or a target may be an input, but this name has one meaning
		return label, reason, nil
	}
	if !slices.Contains(named, last) && !slices.Contains(features, names[last]) && !t.isInSeries(last) {
		named = append(named, last)
	}
	if likely := slices.DeleteFunc(named, func(i int) bool { return !t.looksLikeClasses(i) }); len(likely) > 1 {
		return 0, nil, problem("label", diag.Newf("%s: the label could be %q or %q", t.Path, names[likely[0]], names[likely[1]]).
			Hint("say what to predict: %s", t.labelSettings(likely)))
	}
	return label, reason, nil
}

// mostDiffer reports whether a column has too many values for its rows to be classes or categories.
func mostDiffer(values, rows int) bool {
	return values > 2 && (values == rows || rows >= 10 && 2*values > rows)
}

// whyQuantity says why a label is a quantity, to complete "because". It returns nil for classes.
func (t *Table) whyQuantity(label int) words.Phrase {
	c := &t.columns[label]
	values, rows, texts, fractional := map[float64]bool{}, 0, 0, false
	for row := 0; row < t.rows() && len(values) <= MaxClasses; row++ {
		switch x := t.row(row)[label]; {
		case !isWord(x):
			values[x], rows, fractional = true, rows+1, fractional || x != math.Trunc(x)
		case !isMissingNumber(c.word(x)):
			texts++
		}
	}
	switch many := len(values) > MaxLikelyClasses; {
	case texts >= rows:
	case len(values) > MaxClasses:
		return words.Say("it has over %s", words.Count(MaxClasses, "value"))
	case mostDiffer(len(values), rows):
		return words.Say("most of its values differ")
	case many && fractional:
		return words.Say("it has %s, with fractions", words.Count(len(values), "value"))
	case many && rows < RowsPerClass*len(values):
		return words.Say("it has %s, with few rows each", words.Count(len(values), "value"))
	}
	return nil
}

// guessRole takes a column for numbers even if a few cells are words, so that those are refused and not
// encoded. Words are few if they are under a fifth, or one or two, or the same few beside many numbers.
func (n census) guessRole(crowded bool) role {
	filled, distinct := n.numbers+n.words, n.distinctWords+len(n.distinctNumbers)
	switch {
	case filled == 0:
		return blank
	case n.numbers >= n.words && (5*n.words < filled || n.words <= 2 || n.distinctWords <= 3 && distinct > MaxLikelyClasses):
		return numbers
	case crowded || distinct > MaxLikelyCategories || mostDiffer(distinct, filled):
		return freeText
	}
	return categories
}

var withUnit = regexp.MustCompile(`^[-+]?([$€£¥]?) ?[-+]?\d[\d.,]* ?([%°€/\pL]{0,5})$`)

// hasUnit reports whether a column's words are all numbers with one unit, such as 3.5 kg or $20.
// They are meant as numbers, so they are refused rather than left out as free text.
func (n census) hasUnit(c *column) bool {
	units := map[string]bool{}
	for k, word := range c.words {
		if n.seen[k] && !isMissingNumber(word) {
			match := withUnit.FindStringSubmatch(word)
			if match == nil {
				return false
			}
			units[match[1]+match[2]] = true
		}
	}
	return len(units) == 1
}

// isNearlyEmpty reports whether a column of text has a remark here and there, too few to learn from.
func (n census) isNearlyEmpty(rows int) bool {
	filled := n.numbers + n.words
	return filled < 5 && 3*filled < rows
}

// isInSeries reports whether a column is named as the one before it but for a number, as pixels are.
func (t *Table) isInSeries(i int) bool {
	stem := func(i int) string { return strings.TrimRight(t.columns[i].name, "0123456789") }
	return i > 0 && !t.columns[i].unnamed && stem(i) == stem(i-1)
}

// looksLikeClasses reports whether a column has a few words or whole numbers, which repeat.
func (t *Table) looksLikeClasses(i int) bool {
	const enoughRows = 2000
	c, step := &t.columns[i], 1+t.rows()/enoughRows
	var values []uint64
	for row := 0; row < t.rows() && len(values) <= MaxLikelyClasses; row += step {
		cell := t.row(row)[i]
		switch {
		case !isWord(cell) && cell != math.Trunc(cell):
			return false
		case !slices.Contains(values, math.Float64bits(cell)) && !(isWord(cell) && isMissing(c.word(cell))):
			values = append(values, math.Float64bits(cell))
		}
	}
	return len(values) >= 2 && len(values) <= min(MaxLikelyClasses, t.rows()/2)
}

// likelyLabels lists the columns that look like classes, besides one. Those of text, which can be nothing else, come first.
func (t *Table) likelyLabels(besides int) []int {
	var text, numbers []int
	for i, c := range t.columns {
		switch {
		case i == besides || t.isInSeries(i) || i < len(t.columns)-1 && t.isInSeries(i+1) || !t.looksLikeClasses(i):
		case 2*c.texts > t.rows():
			text = append(text, i)
		default:
			numbers = append(numbers, i)
		}
	}
	return append(text, numbers...)
}
