package dataset

import "slices"

// A Plane holds the one or two columns that all the features come from, in their
// own units. It is what boundaries and fitted curves are drawn over.
type Plane struct {
	Axes   int // 1 or 2; with 1, the second name and the second list of points are empty
	Names  [2]string
	Points [Splits][2][]float64

	data    *Data
	columns []int
}

// planeAxes is 0 where there is no plane.
func planeAxes(features featureList, indicators int) int {
	if axes := len(features.used()); axes <= 2 && indicators == 0 {
		return axes
	}
	return 0
}

func (d *Data) newPlane(generated bool) *Plane {
	b := d.binding
	p := &Plane{Axes: planeAxes(b.features, len(d.Features)-len(b.products)), data: d, columns: b.features.used()}
	if p.Axes == 0 {
		return nil
	}
	if generated {
		slices.Sort(p.columns) // it looks the same whatever the order of its features
	}
	for axis, column := range p.columns {
		p.Names[axis] = d.from.columns[column]
		for split, rows := range d.from.sets {
			p.Points[split][axis] = make([]float64, len(rows))
			(&feature{column: column}).fill(p.Points[split][axis], d.Points(Split(split)), b.fillers)
		}
	}
	return p
}

// Grid returns the network's inputs at every (x, y), with x changing fastest; with one
// axis, at every x, and ys is not used. A feature may be NaN where it is not defined.
func (p *Plane) Grid(xs, ys []float64) Set {
	b := *p.data.binding
	b.features = b.features.moved(func(column int) int { return slices.Index(p.columns, column) })
	points := p.grid(xs, ys)
	return b.apply(len(points), func(j int) []float64 { return points[j] })
}

// Truth returns the formula's value, without noise and in the data's units, at the points of [Plane.Grid].
// It is nil if there is no formula, or if that has a variable which no feature uses.
func (p *Plane) Truth(xs, ys []float64) []float64 {
	if f := p.data.Formula; f != nil && len(f.Columns) == p.Axes {
		return f.At(p.grid(xs, ys))
	}
	return nil
}

func (p *Plane) grid(xs, ys []float64) [][]float64 {
	if p.Axes == 1 {
		ys = []float64{0}
	}
	cells := make([]float64, 0, 2*len(xs)*len(ys))
	for _, y := range ys {
		for _, x := range xs {
			cells = append(cells, x, y)
		}
	}
	return slices.AppendSeq(make([][]float64, 0, len(cells)/2), slices.Chunk(cells, 2))
}
