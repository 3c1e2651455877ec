package tabular

import (
	"io"
	"strings"

	"github.com/sweep/sweep/internal/lists"
)

// A sample is the first records of a file, as one delimiter splits them. Every guess about the layout rests on one.
type sample struct {
	delimiter string
	records   []Record // trimmed, and none empty
}

// sampleRecords is how many records a sample has, from the header on.
const sampleRecords = 200

// readSample splits the text that a scanner holds, and leaves it there. After an error it returns the records before it.
func readSample(start *scanner, delimiter string, headerRow int) (sample, error) {
	s := *start
	s.delimiter = delimiter
	s.source = nil
	result := sample{delimiter: delimiter}
	for wanted := sampleRecords; wanted > 0; {
		r, err := s.next(nil)
		if err == io.EOF {
			break
		} else if err != nil {
			return result, err
		}
		if filledWidth(r.Cells) == 0 {
			continue
		}
		r.Cells = lists.Map(r.Cells, strings.TrimSpace)
		// np.savetxt writes "# " before its header. "# of rooms" is a name.
		if name, hasHash := strings.CutPrefix(r.Cells[0], "# "); hasHash && !strings.HasPrefix(name, "of ") {
			r.Cells[0] = name
		} else if r.Cells[0] == "#" && delimiter == whitespace && len(r.Cells) > 1 {
			r.Cells = r.Cells[1:]
			r.hadHash = true
		}
		result.records = append(result.records, r)
		if r.Row >= headerRow {
			wanted--
		}
	}
	return result, nil
}

// laterHalf returns the second half of some records, which is clear of titles.
func laterHalf(records []Record) []Record { return records[len(records)/2:] }

// usualWidth is the commonest number of cells, less the columns that trailing delimiters add.
func usualWidth(records []Record) int {
	recordsOfWidth := map[int]int{}
	commonest, filled := 0, 0
	for _, r := range records {
		width := len(r.Cells)
		recordsOfWidth[width]++
		if recordsOfWidth[width] > recordsOfWidth[commonest] {
			commonest = width
		}
		filled = max(filled, filledWidth(r.Cells))
	}
	return min(commonest, filled)
}

// numericColumns marks the columns in which at least half the records have a number.
func numericColumns(records []Record, width int) []bool {
	numeric := make([]bool, width)
	for i := range numeric {
		numbers := lists.Count(records, func(r Record) bool { return i < len(r.Cells) && IsNumber(r.Cells[i]) })
		numeric[i] = 2*numbers >= len(records)
	}
	return numeric
}
