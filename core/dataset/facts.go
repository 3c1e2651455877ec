package dataset

import (
	"maps"
	"math"
	"math/bits"
	"slices"
	"sync"
)

// ClassCounts returns how many rows of a set each class has; nil for a regression.
func (d *Data) ClassCounts(s Split) []int {
	if d.Classes == nil {
		return nil
	}
	counts, set := make([]int, len(d.Classes)), &d.Sets[s]
	for _, class := range set.Y[:set.Len()] {
		counts[int(class)]++
	}
	return counts
}

// Giveaway finds a column of a file that is the label under another name: on the
// training rows it is a code, and each of its values stands for one class.
func (d *Data) Giveaway() (column string, found bool) {
	const fewestRows, fewestInMinority = 10, 3 // with fewer, chance is explanation enough
	train := &d.Sets[Train]
	if d.File == nil || d.Classes == nil || train.Len() < fewestRows || train.Len()-slices.Max(d.ClassCounts(Train)) < fewestInMinority {
		return "", false
	}
	distinctRows := sync.OnceValue(func() int { return len(slices.Compact(slices.Sorted(slices.Values(rowHashes(train))))) })
	for i, name := range d.Features {
		if isCodeFor(train.X.Row(i), train.Y, distinctRows) {
			return name, true
		}
	}
	return "", false
}

// isCodeFor reports whether each of a few values goes with one class. A good measurement
// does that too, but it gives each class one stretch of several values. Copies of a row are no evidence.
func isCodeFor(values, classes []float64, distinctRows func() int) bool {
	const rowsPerValue = 4
	classOf := map[float64]float64{}
	for j, x := range values {
		if class, seen := classOf[x]; seen && class != classes[j] || len(classOf)*rowsPerValue > len(values) {
			return false
		}
		classOf[x] = classes[j]
	}
	var stretches []float64
	for _, x := range slices.Sorted(maps.Keys(classOf)) {
		stretches = append(stretches, classOf[x])
	}
	stretches = slices.Compact(stretches)
	present := len(slices.Compact(slices.Sorted(slices.Values(stretches))))
	return len(classOf) == present || len(stretches) >= 2*present && len(classOf)*rowsPerValue <= distinctRows()
}

// Repeated counts the test rows that have the inputs of some training row. It is 0
// unless they are over twice as many as would meet by chance, as rows of a few discrete inputs do.
func (d *Data) Repeated() (repeated int) {
	train, test := &d.Sets[Train], &d.Sets[Test]
	seen := make(map[uint64]bool, train.Len())
	for _, hash := range rowHashes(train) {
		seen[hash] = true
	}
	for _, hash := range rowHashes(test) {
		if seen[hash] {
			repeated++
		}
	}
	if repeated == 0 || float64(repeated) <= 2*repeatsByChance(train, test) {
		return 0
	}
	return repeated
}

func rowHashes(set *Set) []uint64 {
	hashes := make([]uint64, set.Len())
	for i := range set.X.Rows - 1 {
		for j, x := range set.X.Row(i) {
			high, low := bits.Mul64(hashes[j]^math.Float64bits(x+0)^0xa0761d6478bd642f, 0x9e3779b97f4a7c15)
			hashes[j] = high ^ low
		}
	}
	return hashes
}

// repeatsByChance is about how many test rows would be among the training rows if the inputs were independent.
func repeatsByChance(train, test *Set) (expected float64) {
	m := float64(train.Len())
	twins := slices.Repeat([]float64{m}, test.Len())
	for i := 0; i < train.X.Rows-1 && slices.Max(twins)*float64(len(twins)) > 0.01; i++ {
		rows := map[float64]float64{}
		for _, x := range train.X.Row(i) {
			rows[x]++
		}
		for j, x := range test.X.Row(i) {
			twins[j] *= rows[x] / m
		}
	}
	for _, n := range twins {
		expected += min(n, 1)
	}
	return expected
}
