package manifest

import (
	"cmp"
	"encoding/binary"
	"iter"
	"slices"

	"github.com/sweep/sweep/core/run"
)

// A point is a place in the grid, and so stands for one run.
type point struct {
	caseIndex int
	positions []int // the index of its value on each axis
}

// firstPoint is the point of a case that has the first value of every axis.
func (g *grid) firstPoint(caseIndex int) point {
	return point{caseIndex: caseIndex, positions: make([]int, len(g.axes))}
}

func (p point) clone() point {
	return point{caseIndex: p.caseIndex, positions: slices.Clone(p.positions)}
}

// comparePoints orders points as the manifest orders its runs.
func comparePoints(a, b point) int {
	return cmp.Or(cmp.Compare(a.caseIndex, b.caseIndex), slices.Compare(a.positions, b.positions))
}

// An axisFilter chooses the axes to count or to vary.
type axisFilter func(*axis) bool

func allAxes(*axis) bool             { return true }
func repeatAxes(a *axis) bool        { return a.setting.Repeats }
func configurationAxes(a *axis) bool { return !a.setting.Repeats }

// axisLengths gives the number of values of each axis in a case. That is 1 for an axis
// that the case fixes, or that is not wanted.
func (g *grid) axisLengths(caseIndex int, wanted axisFilter) []int {
	lengths := make([]int, len(g.axes))
	for i, a := range g.axes {
		lengths[i] = 1
		if wanted(a) && g.cases[caseIndex].fixedValue(a.setting) == nil {
			lengths[i] = a.count
		}
	}
	return lengths
}

// caseSize counts the combinations of the wanted axes in one case. An int might not hold them.
func (g *grid) caseSize(caseIndex int, wanted axisFilter) float64 {
	size := 1.0
	for _, length := range g.axisLengths(caseIndex, wanted) {
		size = float64(size * float64(length))
	}
	return size
}

// size counts the combinations of the wanted axes in all the cases.
func (g *grid) size(wanted axisFilter) float64 {
	total := 0.0
	for c := range g.cases {
		total += g.caseSize(c, wanted)
	}
	return total
}

// combinations yields p with every combination of the wanted axes, the last changing fastest.
// p must start at their first values, and is changed in place.
func (g *grid) combinations(p point, wanted axisFilter) iter.Seq[point] {
	return func(yield func(point) bool) {
		lengths := g.axisLengths(p.caseIndex, wanted)
		for yield(p) {
			if !p.advance(lengths) {
				return
			}
		}
	}
}

// advance moves to the next combination, as an odometer does, and returns false if there is none.
// An axis of length 1 keeps its position.
func (p point) advance(lengths []int) bool {
	for i, length := range slices.Backward(lengths) {
		if length == 1 {
			continue
		}
		p.positions[i]++
		if p.positions[i] < length {
			return true
		}
		p.positions[i] = 0
	}
	return false
}

// allPoints yields the points in the order of the runs. Each is valid only until the next.
func (g *grid) allPoints() iter.Seq[point] {
	return func(yield func(point) bool) {
		for c := range g.cases {
			for p := range g.combinations(g.firstPoint(c), allAxes) {
				if !yield(p) {
					return
				}
			}
		}
	}
}

// fillRun gives a run the case and the settings of a point. A case outranks the axes, and they outrank base.
func (g *grid) fillRun(into *run.Run, p point) {
	into.Settings = run.Settings{}
	for _, a := range g.base {
		into.Set(a.setting, a.value)
	}
	for i, a := range g.axes {
		into.Set(a.setting, a.valueAt(p.positions[i]))
	}
	c := &g.cases[p.caseIndex]
	for _, a := range c.settings {
		into.Set(a.setting, a.value)
	}
	into.Case = c.name
	into.ApplyDefaults()
}

// configurationKey returns a map key that is equal for points that are repeats of each other.
func (g *grid) configurationKey(p point) string {
	key := binary.AppendUvarint(make([]byte, 0, 32), uint64(p.caseIndex))
	for i, a := range g.axes {
		if configurationAxes(a) {
			key = binary.AppendUvarint(key, uint64(p.positions[i]))
		}
	}
	return string(key)
}
