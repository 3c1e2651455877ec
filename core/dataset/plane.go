package dataset

import "slices"

// A Plane holds the two columns that all the features come from, in their own
// units. It is what decision boundaries are drawn over.
type Plane struct {
	Names  [2]string
	Points [Splits][2][]float64

	encoding *Binding // for rows that hold just the two columns
}

func newPlane(e *Encoder, used []int, columns []string, sources [Splits]examples) (*Plane, error) {
	if slices.Equal(columns, PlaneColumns) {
		slices.Sort(used) // generated data looks the same whatever the order of its features
	}
	p := new(Plane)
	for axis, column := range used {
		values := func(source examples) []float64 {
			v := make([]float64, source.count)
			for j := range v {
				v[j] = source.row(j)[column]
			}
			return v
		}
		p.Names[axis] = columns[column]
		for split, source := range sources {
			p.Points[split][axis] = values(source)
		}
	}
	var err error
	p.encoding, err = e.Bind(p.Names[:])
	return p, err
}

// Grid returns the network's inputs at every (x, y), with x changing fastest. A
// feature may be NaN where it is not defined.
func (p *Plane) Grid(xs, ys []float64) Set {
	cells := make([]float64, 0, 2*len(xs)*len(ys))
	for _, y := range ys {
		for _, x := range xs {
			cells = append(cells, x, y)
		}
	}
	return p.encoding.apply(unlabelled(len(cells)/2, func(i int) []float64 { return cells[2*i:][:2] }))
}
