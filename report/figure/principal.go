package figure

import (
	"cmp"
	"math"
	"slices"

	"github.com/sweep/sweep/report/display"
)

func inner(a, b []float64) (sum float64) {
	for i, x := range a {
		sum += float64(x * b[i])
	}
	return sum
}

// addScaled sets dst += factor·v.
func addScaled(dst []float64, factor float64, v []float64) {
	for i, x := range v {
		dst[i] += float64(factor * x)
	}
}

func difference(a, b []float64) []float64 {
	d := slices.Clone(a)
	addScaled(d, -1, b)
	return d
}

// A section is a plane in a space of any size: origin + x·along[0] + y·along[1], with both of length 1 and at right angles.
type section struct {
	origin []float64
	along  [2][]float64
}

// axisSection is the plane of two coordinates, with the others as they are at a point. A space of one coordinate has no second.
func axisSection(point []float64, x, y int) section {
	c := section{origin: slices.Clone(point)}
	for i, index := range [2]int{x, y} {
		c.along[i] = make([]float64, len(point))
		if index < len(point) {
			c.along[i][index], c.origin[index] = 1, 0
		}
	}
	return c
}

func (c section) project(point []float64) (x, y float64) {
	d := difference(point, c.origin)
	return inner(d, c.along[0]), inner(d, c.along[1])
}

func (c section) point(dst []float64, x, y float64) []float64 {
	dst = append(dst[:0], c.origin...)
	across, up := c.along[0][:len(dst)], c.along[1][:len(dst)]
	for i := range dst {
		dst[i] = dst[i] + float64(x*across[i]) + float64(y*up[i])
	}
	return dst
}

// principalSection is the plane through origin that the points lie nearest to, with the share of their
// squared distances from origin that each direction holds. Power iteration needs no matrix of covariances,
// which for a network's weights would not fit in memory.
func principalSection(points [][]float64, origin []float64) (c section, shares [2]float64) {
	c.origin = origin
	rows, largest, total := make([][]float64, len(points)), 0.0, 0.0
	for i, point := range points {
		rows[i] = difference(point, origin)
		largest = max(largest, slices.Max(rows[i]), -slices.Min(rows[i]))
	}
	for _, row := range rows {
		for j := range row {
			row[j] /= cmp.Or(largest, 1) // or else squares may overflow
		}
		total += inner(row, row)
	}
	for k := range c.along {
		v := make([]float64, len(origin))
		for j := range v {
			v[j] = math.Mod(float64((j+1)*(j+k+2))*math.Phi, 1) - 0.5 // any start that is not special
		}
		orthonormalise(v, c.along[:k])
		for range max(20, min(500, 1e8/(1+len(rows)*len(v)))) {
			next := make([]float64, len(v))
			for _, row := range rows {
				addScaled(next, inner(row, v), row)
			}
			spread := orthonormalise(next, c.along[:k])
			if !(spread > 1e-12*total) { // nothing is left, and any direction will do
				break
			}
			change := difference(next, v)
			v, shares[k] = next, spread/total
			if inner(change, change) < 1e-24 {
				break
			}
		}
		if -slices.Min(v) > slices.Max(v) { // one sign of the two, so that like panels look alike
			addScaled(v, -2, v)
		}
		c.along[k] = v
	}
	return c, shares
}

// orthonormalise takes from v its parts along the others, and then scales it to 1 from the length that it returns.
func orthonormalise(v []float64, others [][]float64) (length float64) {
	for _, other := range others {
		addScaled(v, -inner(v, other), other)
	}
	length = math.Sqrt(inner(v, v))
	for j := range v {
		v[j] /= length
	}
	return length
}

func (s *scene) directionLabels(shares [2]float64) [2]string {
	var labels [2]string
	for i, share := range shares {
		rounded := math.Round(share*1e6) / 1e6 // Percent would spell out a rounding error rather than write 100%
		labels[i] = s.say("direction %d (%s)", i+1, display.Percent(rounded, 1))
	}
	return labels
}
