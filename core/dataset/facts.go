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

// variables returns a set's numeric features, without their products, and then each categorical column as one row of codes.
func (d *Data) variables(s Split) (rows [][]float64) {
	for i := range d.binding.features {
		rows = append(rows, d.Sets[s].X.Row(i))
	}
	for range d.binding.codings {
		rows = append(rows, make([]float64, d.Sets[s].Len()))
	}
	codes := rows[len(d.binding.features):]
	for j, row := range d.from.sets[s] { // they are shuffled, so each is fetched only once
		for k, c := range d.binding.codings {
			codes[k][j] = float64(c.code(d.from.row(row)[c.column]))
		}
	}
	return rows
}

// LabelLeak finds a column of a file that is the label under another name. On the training rows
// it is a code, each of whose values stands for one class; or the quantity in other units.
func (d *Data) LabelLeak() (column string, found bool) {
	const fewestRows, fewestInMinority = 10, 3 // with fewer, chance is explanation enough
	m, b := d.Sets[Train].Len(), d.binding
	if d.File == nil || m < fewestRows || d.Classes != nil && m-slices.Max(d.ClassCounts(Train)) < fewestInMinority {
		return "", false
	}
	variables, targets := d.variables(Train), d.Targets(Train)
	distinctRows := sync.OnceValue(func() int { return len(slices.Compact(slices.Sorted(slices.Values(rowHashes(variables))))) })
	for i, f := range b.features {
		// A line through a file's only column is the lesson, and no leak.
		if d.Classes == nil && len(variables) > 1 && isLineThrough(variables[i], targets) || d.Classes != nil && isCodeFor(variables[i], targets, true, distinctRows) {
			if columns := (featureList{f}).used(); len(columns) == 1 {
				return d.from.columns[columns[0]], true
			}
		}
	}
	for i, c := range b.codings {
		if d.Classes != nil && isCodeFor(variables[len(b.features)+i], targets, false, distinctRows) {
			return d.from.columns[c.column], true
		}
	}
	return "", false
}

// isLineThrough reports whether y is a straight line in x, but for rounding.
func isLineThrough(x, y []float64) bool {
	var meanX, meanY, xx, xy, yy float64
	for j := range x {
		meanX, meanY = meanX+x[j]/float64(len(x)), meanY+y[j]/float64(len(x))
	}
	for j := range x {
		dx, dy := x[j]-meanX, y[j]-meanY
		xx, xy, yy = xx+float64(dx*dx), xy+float64(dx*dy), yy+float64(dy*dy)
	}
	return xy*xy > 0.9999*xx*yy
}

// isCodeFor reports whether each of a few values goes with one class. A good measurement
// does that too, but it gives each class one stretch of several values. Copies of a row are no evidence.
func isCodeFor(values, classes []float64, ordered bool, distinctRows func() int) bool {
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
	return len(classOf) == present || (!ordered || len(stretches) >= 2*present) && len(classOf)*rowsPerValue <= distinctRows()
}

// Repeated counts the rows of a held-out set that have the inputs of some training row. It is 0
// unless they are over twice as many as would meet by chance, as rows of a few discrete inputs do.
func (d *Data) Repeated(held Split) (repeated int) {
	train, test := d.variables(Train), d.variables(held)
	seen := make(map[uint64]bool, len(train[0]))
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

func rowHashes(variables [][]float64) []uint64 {
	hashes := make([]uint64, len(variables[0]))
	for _, values := range variables {
		for j, x := range values {
			high, low := bits.Mul64(hashes[j]^math.Float64bits(x+0)^0xa0761d6478bd642f, 0x9e3779b97f4a7c15)
			hashes[j] = high ^ low
		}
	}
	return hashes
}

// repeatsByChance is about how many test rows would be among the training rows if the inputs were independent.
func repeatsByChance(train, test [][]float64) (expected float64) {
	m := float64(len(train[0]))
	twins := slices.Repeat([]float64{m}, len(test[0]))
	for i := 0; i < len(train) && slices.Max(twins)*float64(len(twins)) > 0.01; i++ {
		rows := map[float64]float64{}
		for _, x := range train[i] {
			rows[x]++
		}
		for j, x := range test[i] {
			twins[j] *= rows[x] / m
		}
	}
	for _, n := range twins {
		expected += min(n, 1)
	}
	return expected
}
