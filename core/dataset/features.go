package dataset

import (
	"slices"
	"strings"

	"sweep/core/diag"
	"sweep/core/expr"
	"sweep/core/kernel"
)

// A feature is one input of the network: a column, or an expression over columns.
type feature struct {
	name      string
	column    int
	graph     *expr.Graph // nil for a plain column
	variables []variable
}

type variable struct{ node, column int }

// A featureList computes the inputs, unscaled, from rows that have certain columns.
type featureList []feature

func parseFeatures(names, columns []string) (list featureList, err error) {
	position := make(map[string]int, len(columns))
	for i, name := range columns {
		position[name] = i
	}
	for _, name := range names {
		f := feature{name: name}
		if column, exact := position[name]; exact {
			f.column = column
		} else if err := f.parse(columns, position); err != nil {
			return nil, problem("features", err)
		}
		list = append(list, f)
	}
	return list, nil
}

func (f *feature) parse(columns []string, position map[string]int) *diag.Error {
	graph, err := expr.Parse(f.name, columns)
	if err != nil {
		if !strings.ContainsAny(f.name, "+*/^") && !strings.HasSuffix(f.name, ")") {
			return noColumn(f.name, columns)
		}
		unparsed := diag.At(diag.Span{}, err)
		if nearest, found := diag.Nearest(f.name, columns); found && !strings.Contains(f.name, nearest) {
			unparsed.Hint("did you mean the column %q?", nearest)
		}
		return unparsed
	}
	f.graph = graph
	for i, node := range graph.Nodes {
		if node.IsVariable() {
			f.variables = append(f.variables, variable{i, position[node.Name]})
		}
	}
	return nil
}

// fill computes the feature, unscaled, for each row.
func (f *feature) fill(dst []float64, rows [][]float64) {
	if f.graph == nil {
		for j, row := range rows {
			dst[j] = row[f.column]
		}
		return
	}
	values := make([]float64, len(f.graph.Nodes))
	for j, row := range rows {
		for _, v := range f.variables {
			values[v.node] = row[v.column]
		}
		dst[j] = f.graph.Forward(values)
	}
}

// used lists the columns that the features read, in order of first use.
func (l featureList) used() (columns []int) {
	seen := map[int]bool{}
	use := func(column int) {
		if !seen[column] {
			seen[column], columns = true, append(columns, column)
		}
	}
	for _, f := range l {
		if f.graph == nil {
			use(f.column)
		}
		for _, v := range f.variables {
			use(v.column)
		}
	}
	return columns
}

// examples is a source of rows with their classes.
type examples struct {
	count int
	row   func(i int) []float64
	class func(i int) int
	place func(i int) string // for messages
}

// unlabelled makes examples of rows whose class is not known.
func unlabelled(count int, row func(i int) []float64) examples {
	return examples{count: count, row: row, class: func(int) int { return 0 }}
}

func (l featureList) compute(source examples) Set {
	set := NewSet(len(l), source.count)
	// Shuffled rows miss the cache. Taken a few hundred at a time, their misses overlap.
	const group = 256
	rows := make([][]float64, 0, min(group, source.count))
	for first := 0; first < source.count; first += group {
		rows = rows[:min(group, source.count-first)]
		for j := range rows {
			rows[j] = source.row(first + j)
		}
		for i := range l {
			l[i].fill(set.X.Row(i)[first:], rows)
		}
		for j := range rows {
			set.Y[first+j] = float64(source.class(first + j))
		}
	}
	return set
}

func (l featureList) checkFinite(set *Set, source examples) error {
	for i, f := range l {
		if !kernel.Best().AllFinite(set.X.PaddedRow(i)) {
			j := slices.IndexFunc(set.X.Row(i), func(x float64) bool { return !kernel.Finite(x) })
			return problem("features", diag.Newf("%s: the feature %q is not a finite number", source.place(j), f.name).
				Hint("correct the value, or write a feature that is defined there, such as log(abs(x) + 1) for log(x)"))
		}
	}
	return nil
}

func noColumn(name string, columns []string) *diag.Error {
	return diag.Newf("there is no column %q", name).Suggest(name, columns)
}
