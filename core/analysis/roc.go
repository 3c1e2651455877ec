package analysis

import (
	"iter"
	"math"
	"slices"
)

// A Curve has a point for each threshold on a classifier's scores, from +Inf down.
type Curve struct {
	Thresholds, X, Y []float64
	Area             float64
}

// ROC is the true positive rate against the false positive rate, with its area by the trapezoid rule.
// It takes the sorted scores of the positive and of the negative examples.
func ROC(positives, negatives []float64) Curve {
	c := Curve{Thresholds: []float64{math.Inf(1)}, X: []float64{0}, Y: []float64{0}}
	for above := range countAbove(positives, negatives) {
		x := above.negatives / float64(len(negatives))
		y := above.positives / float64(len(positives))
		c.add(above.threshold, x, y, (y+c.Y[len(c.Y)-1])/2)
	}
	return c
}

// PrecisionRecall is precision against recall, from the same scores as [ROC]. Its area is the average precision.
func PrecisionRecall(positives, negatives []float64) Curve {
	c := Curve{Thresholds: []float64{math.Inf(1)}, X: []float64{0}, Y: []float64{1}}
	for above := range countAbove(positives, negatives) {
		recall := above.positives / float64(len(positives))
		precision := above.positives / (above.positives + above.negatives)
		c.add(above.threshold, recall, precision, precision)
	}
	return c
}

// add appends a point, and the area of a strip of that height from the point before.
func (c *Curve) add(threshold, x, y, height float64) {
	c.Area += (x - c.X[len(c.X)-1]) * height
	c.Thresholds = append(c.Thresholds, threshold)
	c.X = append(c.X, x)
	c.Y = append(c.Y, y)
}

// thresholdCounts are how many examples of each kind score at least a threshold.
type thresholdCounts struct{ threshold, positives, negatives float64 }

// countAbove yields the counts at each distinct score, from the highest down.
func countAbove(positives, negatives []float64) iter.Seq[thresholdCounts] {
	return func(yield func(thresholdCounts) bool) {
		p, n := len(positives), len(negatives) // how many lie below the threshold
		for p+n > 0 {
			threshold := math.Inf(-1)
			if p > 0 {
				threshold = positives[p-1]
			}
			if n > 0 {
				threshold = max(threshold, negatives[n-1])
			}
			p, _ = slices.BinarySearch(positives[:p], threshold)
			n, _ = slices.BinarySearch(negatives[:n], threshold)
			counts := thresholdCounts{
				threshold: threshold,
				positives: float64(len(positives) - p),
				negatives: float64(len(negatives) - n),
			}
			if !yield(counts) {
				return
			}
		}
	}
}

// Calibration sorts the examples by their probability, and splits them into bins of about equal counts. It has a point
// for each: the share of positives against the mean probability. Equal probabilities stay in one bin, and a bin's threshold
// is its least. In place of an area it has the expected calibration error, the mean of |y − x| over the examples.
// It takes sorted probabilities, as [ROC] does.
func Calibration(positives, negatives []float64) Curve {
	total := float64(len(positives) + len(negatives))
	bins := min(max(math.Floor(total/30), 2), 10) // the share among fewer than 30 examples is mostly noise
	var c Curve
	var previous, binStart thresholdCounts
	sum := 0.0 // of the probabilities in the bin
	for above := range countAbove(positives, negatives) {
		sum += above.threshold * (above.examples() - previous.examples())
		previous = above
		if math.Floor(above.examples()*bins/total) == math.Floor(binStart.examples()*bins/total) {
			continue
		}
		count := above.examples() - binStart.examples()
		x := sum / count
		y := (above.positives - binStart.positives) / count
		c.Thresholds = append(c.Thresholds, above.threshold)
		c.X = append(c.X, x)
		c.Y = append(c.Y, y)
		c.Area += math.Abs(y-x) * count / total
		binStart = above
		sum = 0
	}
	return c
}

func (c thresholdCounts) examples() float64 { return c.positives + c.negatives }
