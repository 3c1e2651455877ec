package dataset

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/expr"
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
	if err := f.compile(columns, position); err != nil {
		if !strings.ContainsAny(f.name, "+*/^") && !strings.HasSuffix(f.name, ")") {
			return noColumn(f.name, columns)
		}
		unparsed := diag.At(diag.Span{}, err)
		if nearest, found := diag.Nearest(f.name, columns); found && !strings.Contains(f.name, nearest) {
			unparsed.Hint("did you mean the column %q?", nearest)
		}
		return unparsed
	}
	return nil
}

func (f *feature) compile(columns []string, position map[string]int) error {
	graph, err := expr.Parse(f.name, columns)
	if err != nil {
		return err
	}
	f.graph = graph
	for i, node := range graph.Nodes {
		if node.IsVariable() {
			f.variables = append(f.variables, variable{i, position[node.Name]})
		}
	}
	return nil
}

// fill computes the feature, unscaled, for each row. A gap in a column counts as that column's filler.
func (f *feature) fill(dst []float64, rows [][]float64, fillers []float64) {
	cell := func(row []float64, column int) float64 {
		if isWord(row[column]) {
			return fillers[column]
		}
		return row[column]
	}
	if f.graph == nil {
		for j, row := range rows {
			dst[j] = cell(row, f.column)
		}
		return
	}
	values := make([]float64, len(f.graph.Nodes))
	for j, row := range rows {
		for _, v := range f.variables {
			values[v.node] = cell(row, v.column)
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

// countProducts is how many products of some features there are, up to a degree. It is exact while it is small.
func countProducts(features, degree int) float64 {
	count := 1.0
	for d := 1; d <= max(degree, 1); d++ {
		count = count * float64(features+d) / float64(d)
	}
	return count - 1
}

// products lists the factors of each product up to a degree, in the order of scikit-learn's PolynomialFeatures.
func products(features, degree int) (all [][]int) {
	for i := range features {
		all = append(all, []int{i})
	}
	for next := 0; next < len(all) && len(all[next]) < degree; next++ {
		for i := slices.Max(all[next]); i < features; i++ {
			all = append(all, append(slices.Clone(all[next]), i))
		}
	}
	return all
}

// productName writes a product as in x1^2*x2.
func (l featureList) productName(factors []int) string {
	if len(factors) == 1 {
		return l[factors[0]].name
	}
	var parts []string
	for _, i := range slices.Compact(slices.Clone(factors)) {
		name := l[i].name
		if l[i].graph != nil {
			name = "(" + name + ")"
		}
		if power := count(factors, func(k int) bool { return k == i }); power > 1 {
			name += "^" + strconv.Itoa(power)
		}
		parts = append(parts, name)
	}
	return strings.Join(parts, "*")
}

func noColumn(name string, columns []string) *diag.Error {
	return diag.Newf("there is no column %q", name).Suggest(name, columns)
}

// moved returns the same features for rows whose columns are in other places.
func (l featureList) moved(to func(column int) int) featureList {
	l = slices.Clone(l)
	for i := range l {
		f := &l[i]
		if f.graph == nil {
			f.column = to(f.column)
		}
		f.variables = slices.Clone(f.variables)
		for k, v := range f.variables {
			f.variables[k].column = to(v.column)
		}
	}
	return l
}
