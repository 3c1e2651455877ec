package dataset

import (
	"math"
	"slices"
	"strings"

	"sweep/core/diag"
	"sweep/core/expr"
	"sweep/core/kernel"
)

// A feature is one input of the network: a column, or an expression over columns.
type feature struct {
	name         string
	column       int
	graph        *expr.Graph // nil for a plain column
	variables    []variable
	mean, spread float64
}

type variable struct{ node, column int }

// A featureList turns a row of the source into a column of X.
type featureList struct {
	features []feature
	columns  []string
}

func parseFeatures(names, columns []string) (*featureList, error) {
	list := &featureList{columns: columns}
	position := make(map[string]int, len(columns))
	for i, name := range columns {
		position[name] = i
	}
	for _, name := range names {
		f := feature{name: name, spread: 1}
		if column, exact := position[name]; exact {
			f.column = column
		} else if err := f.parse(columns, position); err != nil {
			return nil, problem("features", err)
		}
		list.features = append(list.features, f)
	}
	return list, nil
}

func (f *feature) parse(columns []string, position map[string]int) *diag.Error {
	graph, err := expr.Parse(f.name, columns)
	if err != nil {
		if !strings.ContainsAny(f.name, "+*/^") && !strings.HasSuffix(f.name, ")") {
			return diag.Newf("there is no column %q", f.name).Suggest(f.name, columns)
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
func (l *featureList) used() (columns []int) {
	seen := make([]bool, len(l.columns))
	use := func(column int) {
		if !seen[column] {
			seen[column], columns = true, append(columns, column)
		}
	}
	for _, f := range l.features {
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

func (l *featureList) compute(source examples) Set {
	set := NewSet(len(l.features), source.count)
	// Shuffled rows miss the cache. Taken a few hundred at a time, their misses overlap.
	const group = 256
	rows := make([][]float64, 0, min(group, source.count))
	for first := 0; first < source.count; first += group {
		rows = rows[:min(group, source.count-first)]
		for j := range rows {
			rows[j] = source.row(first + j)
		}
		for i := range l.features {
			l.features[i].fill(set.X.Row(i)[first:], rows)
		}
		for j := range rows {
			set.Y[first+j] = float64(source.class(first + j))
		}
	}
	return set
}

func (l *featureList) checkFinite(set *Set, source examples) error {
	for i, f := range l.features {
		if !kernel.Best().AllFinite(set.X.PaddedRow(i)) {
			j := slices.IndexFunc(set.X.Row(i), func(x float64) bool { return !kernel.Finite(x) })
			return problem("features", diag.Newf("%s: the feature %q is not a finite number", source.place(j), f.name).
				Hint("correct the value, or write a feature that is defined there, such as log(abs(x) + 1) for log(x)"))
		}
	}
	return nil
}

// measure takes each feature's mean and deviation from the training set.
func (l *featureList) measure(train *Set) {
	m := float64(train.Len())
	deviations := make([]float64, train.Len())
	for i := range l.features {
		f, row := &l.features[i], train.X.Row(i)
		if !slices.ContainsFunc(row, func(x float64) bool { return x != row[0] }) {
			f.mean = row[0] // exactly, so that a constant column becomes zeros
			continue
		}
		f.mean = kernel.Best().Dot(train.X.PaddedRow(i), train.Ones()) / m
		for j, x := range row {
			deviations[j] = x - f.mean
		}
		f.spread = kernel.Norm(deviations) / math.Sqrt(m)
	}
}

func (l *featureList) scale(set *Set) {
	for i, f := range l.features {
		row := set.X.Row(i)
		for j, x := range row {
			row[j] = (x - f.mean) / f.spread
		}
	}
}

func assemble(l *featureList, standardize bool, sources [Splits]examples) (*Data, error) {
	d := &Data{features: l}
	for split, source := range sources {
		d.Sets[split] = l.compute(source)
	}
	check := func() error {
		for split, source := range sources {
			if err := l.checkFinite(&d.Sets[split], source); err != nil {
				return err
			}
		}
		return nil
	}
	if err := check(); err != nil {
		return nil, err
	}
	if standardize {
		l.measure(&d.Sets[Train])
		for split := range Splits {
			l.scale(&d.Sets[split])
		}
		if err := check(); err != nil {
			return nil, err
		}
	}
	for _, f := range l.features {
		d.Features = append(d.Features, f.name)
	}
	d.Plane = newPlane(l, sources)
	return d, nil
}

// Unscaled returns feature i of a set in its own units.
func (d *Data) Unscaled(set *Set, i int) []float64 {
	values := slices.Clone(set.X.Row(i))
	for j, x := range values {
		values[j] = x*d.features.features[i].spread + d.features.features[i].mean
	}
	return values
}
