package dataset

import "slices"

// A Plane holds the two columns that all the features come from, in their own
// units. It is what decision boundaries are drawn over.
type Plane struct {
	Names  [2]string
	Points [Splits][2][]float64

	features *featureList // of rows that hold just the two columns
}

func newPlane(l *featureList, sources [Splits]examples) *Plane {
	used := l.used()
	if len(used) != 2 {
		return nil
	}
	if slices.Equal(l.columns, PlaneColumns) {
		slices.Sort(used) // generated data looks the same whatever the order of its features
	}
	p := &Plane{features: l.over(used)}
	for axis, column := range used {
		values := func(source examples) []float64 {
			v := make([]float64, source.count)
			for j := range v {
				v[j] = source.row(j)[column]
			}
			return v
		}
		p.Names[axis] = l.columns[column]
		for split, source := range sources {
			p.Points[split][axis] = values(source)
		}
	}
	return p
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
	set := p.features.compute(examples{
		count: len(cells) / 2,
		row:   func(i int) []float64 { return cells[2*i:][:2] },
		class: func(int) int { return 0 },
	})
	p.features.scale(&set)
	return set
}

// over returns the same features for rows that hold only the given columns.
func (l *featureList) over(columns []int) *featureList {
	narrow := &featureList{features: slices.Clone(l.features)}
	for i := range narrow.features {
		f := &narrow.features[i]
		f.column, f.variables = slices.Index(columns, f.column), slices.Clone(f.variables)
		for k, v := range f.variables {
			f.variables[k].column = slices.Index(columns, v.column)
		}
	}
	return narrow
}
