package diagram

import (
	"cmp"
	"slices"

	"github.com/sweep/sweep/core/analysis"
	"github.com/sweep/sweep/core/expr"
	"github.com/sweep/sweep/internal/lists"
)

// A graphLayout places a graph in layers from left to right, with each node just before its first user.
// An edge that spans several columns keeps a place free in each, so that it never runs through a box.
type graphLayout struct {
	nodes   []position
	edges   []edge
	columns int
	rows    float64
}

type position struct {
	column int
	row    float64 // from the top
}

type edge struct {
	path []position // from the input to its user
	port float64    // where it enters the user's box: negative above the middle
}

// A vertex takes up room in a column. It is a node's box, or a dummy that an edge passes through.
type vertex struct {
	position
	height float64
	users  []link
}

// A link leads to a vertex in the next column, at an offset from its row.
type link struct {
	to     *vertex
	offset float64
}

func layOutGraph(g *expr.Graph) *graphLayout {
	boxes := make([]*vertex, len(g.Nodes))
	for i := range boxes {
		boxes[i] = &vertex{height: 1}
	}
	for i, n := range slices.Backward(g.Nodes) { // columns count down from 0 at the result
		for _, input := range n.Inputs {
			boxes[input].column = min(boxes[input].column, boxes[i].column-1)
		}
	}

	layout := new(graphLayout)
	all := slices.Clone(boxes)
	var paths [][]*vertex
	for i, n := range g.Nodes {
		for k, input := range n.Inputs {
			port := float64(k) - float64(len(n.Inputs)-1)/2
			path := connect(boxes[input], boxes[i], port)
			dummies := slices.Clone(path[1 : len(path)-1])
			all = append(all, dummies...)
			paths = append(paths, path)
			layout.edges = append(layout.edges, edge{port: 0.8 * port})
		}
	}

	first := slices.MinFunc(all, func(a, b *vertex) int { return a.column - b.column }).column
	for column := -1; column >= first; column-- {
		placeColumn(lists.Filter(all, func(v *vertex) bool { return v.column == column }))
	}
	var top, bottom float64
	for _, v := range all {
		top = min(top, v.row)
		bottom = max(bottom, v.row)
	}
	layout.columns = 1 - first
	layout.rows = bottom - top + 1
	fromTopLeft := func(v *vertex) position { return position{column: v.column - first, row: v.row - top} }
	layout.nodes = lists.Map(boxes, fromTopLeft)
	for i, path := range paths {
		layout.edges[i].path = lists.Map(path, fromTopLeft)
	}
	return layout
}

// connect links an input to a port of its user, through a dummy in each column between. It returns the whole path.
func connect(input, user *vertex, port float64) []*vertex {
	path := []*vertex{input}
	for column := input.column + 1; column < user.column; column++ {
		dummy := &vertex{position: position{column: column}, height: 0.3}
		last := path[len(path)-1]
		last.users = append(last.users, link{to: dummy})
		path = append(path, dummy)
	}
	last := path[len(path)-1]
	last.users = append(last.users, link{to: user, offset: port})
	return append(path, user)
}

// placeColumn gives a column's vertices the rows nearest to their users at which they do not overlap.
func placeColumn(column []*vertex) {
	for _, v := range column {
		for _, user := range v.users {
			v.row += (user.to.row + user.offset) / float64(len(v.users))
		}
	}
	order := func(v *vertex) float64 { return v.users[0].to.row + v.row/100 } // a user's inputs stay together
	slices.SortStableFunc(column, func(a, b *vertex) int { return cmp.Compare(order(a), order(b)) })

	// With the room that the vertices above need taken off, the rows must not decrease: an isotonic regression.
	room := make([]float64, len(column))
	wanted := make([]float64, len(column))
	for i, v := range column {
		if i > 0 {
			room[i] = room[i-1] + (column[i-1].height+v.height)/2
		}
		wanted[i] = v.row - room[i]
	}
	for i, row := range analysis.Isotonic(wanted) {
		column[i].row = row + room[i]
	}
}
