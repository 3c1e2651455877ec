package tabular

import (
	"slices"
	"strings"

	"github.com/sweep/sweep/internal/lists"
)

// usualDelimiters are tried in order. The comma follows the semicolon, to lose a tie: in "a;1,5" it is a decimal comma.
var usualDelimiters = []string{"\t", ";", "|", ",", whitespace}

// guessDelimiter returns the sample of the delimiter that yields the most numbers, and the last error that any met.
func guessDelimiter(start *scanner, candidates []string, headerRow int) (best sample, lastErr error) {
	bestScore := -1
	for i, delimiter := range candidates {
		found, err := readSample(start, delimiter, headerRow)
		if delimiter == whitespace && i > 0 {
			if prefersWhitespace(found.records, best) {
				best = found
			}
			continue
		}
		if err != nil {
			lastErr = err
		}
		if score := delimiterScore(found.records); score > bestScore {
			best, bestScore = found, score
		}
	}
	return best, lastErr
}

// delimiterScore ranks by the numbers in the records that have several cells, and then by how many such records there are.
func delimiterScore(records []Record) int {
	score := 0
	for _, r := range records {
		if len(r.Cells) > 1 {
			score += 1 + sampleRecords*lists.Count(r.Cells, IsNumber)
		}
	}
	return score
}

// prefersWhitespace reports whether the records that white space splits are better than another delimiter's.
// They are if the other gives one column. Otherwise they must be even, while the other gives cells of
// several numbers, or is a tab that is sometimes doubled. So spaces within text do not count.
func prefersWhitespace(spaced []Record, other sample) bool {
	if usualWidth(laterHalf(other.records)) < 2 {
		return usualWidth(laterHalf(spaced)) >= 2
	}
	holdsOtherDelimiter := func(r Record) bool {
		return slices.ContainsFunc(r.Cells, func(cell string) bool {
			return strings.Contains(cell, other.delimiter) && !strings.Contains(cell, " ") && !IsNumber(cell)
		})
	}
	if len(spaced) < len(other.records) || isRagged(spaced) || slices.ContainsFunc(laterHalf(spaced), holdsOtherDelimiter) {
		return false
	}
	hasCellOfNumbers := func(r Record) bool {
		return slices.ContainsFunc(r.Cells, func(cell string) bool {
			return !IsNumber(cell) && !isDate(cell) && lists.Count(strings.Fields(cell), IsNumber) >= 2
		})
	}
	return other.delimiter == "\t" && isRagged(other.records) || lists.All(laterHalf(other.records), hasCellOfNumbers)
}

// isRagged reports whether the records below the titles and the header differ in their number of cells.
func isRagged(records []Record) bool {
	isMostlyNumbers := func(r Record) bool { return 2*lists.Count(r.Cells, IsNumber) > len(r.Cells) }
	firstOfNumbers := slices.IndexFunc(records, isMostlyNumbers)
	data := records[min(len(records)/2, max(firstOfNumbers, 1)):]
	return slices.ContainsFunc(data, func(r Record) bool { return len(r.Cells) != len(data[0].Cells) })
}
