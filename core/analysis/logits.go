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

// EnsembleLogits returns logits whose probabilities are the mean of those of several classifiers.
func EnsembleLogits(members [][][]float64) [][]float64 {
	sums := newRows(max(2, len(members[0])), len(members[0][0]))
	for _, logits := range members {
		for class, row := range LogOdds(logits) {
			for j, odds := range row {
				sums[class][j] += 1 / (1 + math.Exp(-odds))
			}
		}
	}
	for _, row := range sums {
		for j, sum := range row {
			row[j] = math.Log(max(sum, 1e-300)) // a softmax cancels the common factor
		}
	}
	if len(members[0]) == 1 { // a sigmoid's logit is log(p₁/p₀)
		return [][]float64{Difference(sums[1], sums[0])}
	}
	return sums
}

// Accuracy is the share of the examples whose class is the one that some logits predict, as [Margins] reads them.
// A tie goes to the first class.
func Accuracy(logits [][]float64, threshold float64, classes []float64) float64 {
	margins := Margins(logits, threshold)
	correct := 0
	for j, class := range classes {
		if slices.IndexFunc(margins, func(row []float64) bool { return row[j] >= 0 }) == int(class) {
			correct++
		}
	}
	return float64(correct) / float64(len(classes))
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
