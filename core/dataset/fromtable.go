package dataset

import (
	"math"
	"slices"

	"github.com/sweep/sweep/core/diag"
)

// A plan is a table's rows, divided, and what the training rows say each column is.
type plan struct {
	spec   Spec
	from   source
	picked *selection
	roles  cast
}

func (s Spec) plan() (*plan, error) {
	t := s.Table
	if p := t.planned.Load(); p != nil && p.spec == s {
		return p, nil
	}
	picked, err := s.selection()
	if err != nil {
		return nil, err
	}
	from := &source{columns: t.names(), place: t.rowPlace, row: func(i int32) []float64 { return t.row(int(i)) }}
	from.hasGaps = func(i int) bool { return t.columns[i].texts > 0 }
	from.label = Label{Name: picked.summary.Label, Position: picked.labelColumn + 1, Classes: picked.classes, Spellings: picked.spellings}
	from.target = func(i int32) float64 {
		cell := t.cell(i, picked.labelColumn)
		if picked.classes == nil {
			return cell
		}
		return float64(picked.classOf[math.Float64bits(cell)])
	}
	own, _ := slices.BinarySearch(picked.rows, int32(t.ownRows))
	if from.sets, err = s.split(picked.rows[:own], picked.rows[own:], from.classOf()); err != nil {
		return nil, err
	}
	// The rows that `samples` leaves unused help to tell what a column is, so that each size has the same columns.
	roles, err := t.cast(picked, inOrder(from.sets[Train], t.rows()))
	if err != nil {
		return nil, err
	}
	from.sets[Train] = s.fewer(from.sets[Train])
	from.features, from.train = roles.numeric, inOrder(from.sets[Train], t.rows())
	for _, i := range roles.categorical {
		from.codings = append(from.codings, t.coding(i, from.train))
		if len(from.codings[len(from.codings)-1].names) > MaxCategories || len(t.columns[i].words) >= maxWords {
			return nil, problem("categorical", diag.Newf("%q has more than %s values, which is too many for categories", t.columns[i].name, diag.Grouped(MaxCategories)).
				Hint("take it out of `categorical`"))
		}
	}
	p := &plan{s, *from, picked, roles}
	t.planned.Store(p)
	return p, nil
}

// inOrder sorts some of n rows. A table is many times quicker to read that way.
func inOrder(rows []int32, n int) []int32 {
	chosen, sorted := make([]bool, n), make([]int32, 0, len(rows))
	for _, row := range rows {
		chosen[row] = true
	}
	for row, isChosen := range chosen {
		if isChosen {
			sorted = append(sorted, int32(row))
		}
	}
	return sorted
}

func (s Spec) tableShape() (Shape, error) {
	p, err := s.plan()
	if err != nil {
		return Shape{}, err
	}
	var sizes [Splits]int
	for split, rows := range p.from.sets {
		sizes[split] = len(rows)
	}
	return s.shapeOf(p.from.features, indicators(p.from.codings), len(p.from.label.Classes), sizes)
}

func (s Spec) fromTable() (*Data, error) {
	p, err := s.plan()
	if err != nil {
		return nil, err
	}
	d, err := s.assemble(new(p.from)) // a copy, which gets the label's scale
	if err == nil {
		d.File = d.summarize(p.picked, p.roles)
	}
	return d, err
}
