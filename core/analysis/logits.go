package analysis

import (
	"math"
	"slices"
)

// Margins returns, for each class and example, by how much the class's logit exceeds the highest of the others.
// A class is predicted where its margin is positive. Logits has a row for each output. A single row is
// a sigmoid's, which answers class 1 where its probability is above the threshold.
func Margins(logits [][]float64, threshold float64) [][]float64 {
	examples := len(logits[0])
	if len(logits) == 1 {
		margins := newRows(2, examples)
		limit := math.Log(threshold / (1 - threshold))
		for j, z := range logits[0] {
			margins[0][j] = limit - z
			margins[1][j] = z - limit
		}
		return margins
	}
	margins := newRows(len(logits), examples)
	for j := range examples {
		predicted := 0
		highest := logits[0][j]
		second := math.Inf(-1)
		for class := 1; class < len(logits); class++ {
			z := logits[class][j]
			if z > highest || math.IsNaN(z) {
				predicted = class
				second = highest
				highest = z
			} else if z > second {
				second = z
			}
		}
		for class := range margins {
			margins[class][j] = logits[class][j] - highest
		}
		margins[predicted][j] = highest - second
	}
	return margins
}

// LogOdds returns log(p / (1−p)) for each class and example, from the same logits as [Margins].
func LogOdds(logits [][]float64) [][]float64 {
	if len(logits) == 1 {
		return Margins(logits, 0.5)
	}
	odds := newRows(len(logits), len(logits[0]))
	exponentials := make([]float64, len(logits))
	for j := range logits[0] {
		highest := math.Inf(-1)
		for _, row := range logits {
			highest = max(highest, row[j])
		}
		sum := 0.0
		for class, row := range logits {
			exponentials[class] = math.Exp(row[j] - highest)
			sum += exponentials[class]
		}
		for class, row := range logits {
			odds[class][j] = row[j] - (highest + math.Log(max(sum-exponentials[class], 1e-15)))
		}
	}
	return odds
}

// KthLargest returns, for each of ks, the kth largest value in each column of the rows.
// Of several models' margins, it is positive where at least k models predict the class.
func KthLargest(rows [][]float64, ks []int) [][]float64 {
	largest := newRows(len(ks), len(rows[0]))
	column := make([]float64, len(rows))
	for j := range rows[0] {
		for i, row := range rows {
			column[i] = row[j]
		}
		slices.Sort(column)
		for i, k := range ks {
			largest[i][j] = column[len(column)-k]
		}
	}
	return largest
}

func newRows(rows, columns int) [][]float64 {
	all := make([][]float64, rows)
	for i := range all {
		all[i] = make([]float64, columns)
	}
	return all
}
