package figure

import (
	"cmp"
	"slices"

	"github.com/sweep/sweep/core/expr"
)

// A graphPlan places a graph from left to right, with each node just before its
// first user. An edge that spans several columns keeps a place free in each, so
// that it never runs through a box.
type graphPlan struct {
	spots   []spot // by node
	edges   []edge
	columns int
	rows    float64
}

type spot struct {
	column int
	row    float64
}

type edge struct {
	through []spot  // from the input to its user
	port    float64 // where it enters the box: negative above the middle
}

// An occupant is a box, or an edge passing by.
type occupant struct {
	spot
	height float64
	users  []*occupant
	ports  []float64
}

func (o *occupant) use(user *occupant, port float64) {
	o.users, o.ports = append(o.users, user), append(o.ports, port)
}

func layOutGraph(g *expr.Graph) *graphPlan {
	boxes := make([]*occupant, len(g.Nodes))
	for i := range boxes {
		boxes[i] = &occupant{height: 1}
	}
	for i, n := range slices.Backward(g.Nodes) { // columns count down from 0 at the result
		for _, input := range n.Inputs {
			boxes[input].column = min(boxes[input].column, boxes[i].column-1)
		}
	}
	all := slices.Clone(boxes)
	var chains [][]*occupant
	plan := new(graphPlan)
	for i, n := range g.Nodes {
		for k, input := range n.Inputs {
			port := float64(k) - float64(len(n.Inputs)-1)/2
			chain, offset := []*occupant{boxes[i]}, port
			for column := boxes[i].column - 1; column >= boxes[input].column; column-- {
				next := boxes[input]
				if column > next.column {
					next = &occupant{spot: spot{column: column}, height: 0.3}
					all = append(all, next)
				}
				next.use(chain[len(chain)-1], offset)
				chain, offset = append(chain, next), 0
			}
			slices.Reverse(chain)
			chains, plan.edges = append(chains, chain), append(plan.edges, edge{port: 0.8 * port})
		}
	}
	first := slices.MinFunc(all, func(a, b *occupant) int { return a.column - b.column }).column
	for column := -1; column >= first; column-- {
		settle(slices.DeleteFunc(slices.Clone(all), func(o *occupant) bool { return o.column != column }))
	}
	top, bottom := 0.0, 0.0
	for _, o := range all {
		top, bottom = min(top, o.row), max(bottom, o.row)
	}
	plan.columns, plan.rows = 1-first, bottom-top+1
	final := func(o *occupant) spot { return spot{o.column - first, o.row - top} }
	for _, box := range boxes {
		plan.spots = append(plan.spots, final(box))
	}
	for i, chain := range chains {
		for _, o := range chain {
			plan.edges[i].through = append(plan.edges[i].through, final(o))
		}
	}
	return plan
}

// settle puts a column's occupants as near to their users as they can be without overlapping.
func settle(column []*occupant) {
	for _, o := range column {
		for i, user := range o.users {
			o.row += (user.row + o.ports[i]) / float64(len(o.users))
		}
	}
	order := func(o *occupant) float64 { return o.users[0].row + o.row/100 } // a user's inputs stay together
	slices.SortStableFunc(column, func(a, b *occupant) int { return cmp.Compare(order(a), order(b)) })
	// Without the room that those above it take, no row may be above the last: pool any that are.
	type pool struct{ sum, count float64 }
	var pools []pool
	room := make([]float64, len(column))
	for i, o := range column {
		if i > 0 {
			room[i] = room[i-1] + (column[i-1].height+o.height)/2
		}
		pools = append(pools, pool{o.row - room[i], 1})
		for n := len(pools) - 1; n > 0 && pools[n-1].sum/pools[n-1].count > pools[n].sum/pools[n].count; n-- {
			pools = append(pools[:n-1], pool{pools[n-1].sum + pools[n].sum, pools[n-1].count + pools[n].count})
		}
	}
	i := 0
	for _, p := range pools {
		for range int(p.count) {
			column[i].row = p.sum/p.count + room[i]
			i++
		}
	}
}
