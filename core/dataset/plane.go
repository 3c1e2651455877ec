package dataset

import "slices"

// A Plane holds the two columns that all the features come from, in their own
// units. It is what decision boundaries are drawn over.
type Plane struct {
	Names       [2]string
	Train, Test [2][]float64

	columns  [2]int
	features *featureList
}

func newPlane(l *featureList, train, test examples) *Plane {
	used := l.used()
	if len(used) != 2 {
		return nil
	}
	if slices.Equal(l.columns, PlaneColumns) {
		slices.Sort(used) // generated data looks the same whatever the order of its features
	}
	p := &Plane{columns: [2]int(used), features: l}
	for axis, column := range used {
		values := func(source examples) []float64 {
			v := make([]float64, source.count)
			for j := range v {
				row, _ := source.at(j)
				v[j] = row[column]
			}
			return v
		}
		p.Names[axis], p.Train[axis], p.Test[axis] = l.columns[column], values(train), values(test)
	}
	return p
}

// Grid returns the network's inputs at every (x, y), with x changing fastest. A
// feature may be NaN where it is not defined.
func (p *Plane) Grid(xs, ys []float64) Set {
	row := make([]float64, len(p.features.columns))
	set := p.features.compute(examples{count: len(xs) * len(ys), at: func(i int) ([]float64, int) {
		row[p.columns[0]], row[p.columns[1]] = xs[i%len(xs)], ys[i/len(xs)]
		return row, 0
	}})
	p.features.scale(&set)
	return set
}
