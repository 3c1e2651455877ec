package encode

import (
	"slices"
	"strings"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/expr"
	"github.com/sweep/sweep/core/tabular"
	"github.com/sweep/sweep/internal/lists"
)

// A Feature is one numeric input of the network: a column, or an expression over columns.
type Feature struct {
	Name   string
	Column int // if it is not an expression

	graph     *expr.Graph // nil for a plain column
	variables []variable
}

// A variable ties a node of an expression's graph to the column that gives its value.
type variable struct{ node, column int }

// Features are computed from the same rows.
type Features []Feature

// ParseFeatures reads each name as one of the columns, or else as an expression over them.
func ParseFeatures(names, columns []string) (features Features, err error) {
	columnOf := lists.Indexes(columns)
	for _, name := range names {
		if column, isColumn := columnOf[name]; isColumn {
			features = append(features, Feature{Name: name, Column: column})
			continue
		}
		f, err := ParseExpression(name, columns, columnOf)
		if err != nil {
			return nil, tabular.Blame("features", explainBadFeature(name, columns, err))
		}
		features = append(features, f)
	}
	return features, nil
}

// explainBadFeature says why a name is no feature: it is a mistyped column, or an expression with that error.
func explainBadFeature(name string, columns []string, parseErr error) *diag.Error {
	looksLikeExpression := strings.ContainsAny(name, "+*/^") || strings.HasSuffix(name, ")")
	if !looksLikeExpression {
		return diag.Newf("there is no column %q", name).Suggest(name, columns)
	}
	err := diag.At(diag.Span{}, parseErr)
	if nearest, found := diag.Nearest(name, columns); found && !strings.Contains(name, nearest) {
		err.Hint("did you mean the column %q?", nearest)
	}
	return err
}

// ParseExpression reads an expression over some variables, each of which stands for a column.
func ParseExpression(text string, variables []string, columnOf map[string]int) (Feature, error) {
	graph, err := expr.Parse(text, variables)
	if err != nil {
		return Feature{}, err
	}
	f := Feature{Name: text, graph: graph}
	for i, node := range graph.Nodes {
		if node.IsVariable() {
			f.variables = append(f.variables, variable{node: i, column: columnOf[node.Name]})
		}
	}
	return f, nil
}

// IsExpression reports whether the feature is computed, and not a plain column.
func (f Feature) IsExpression() bool { return f.graph != nil }

// Columns lists the columns that the feature reads.
func (f Feature) Columns() []int {
	if !f.IsExpression() {
		return []int{f.Column}
	}
	return lists.Map(f.variables, func(v variable) int { return v.column })
}

// Compute sets dst[j] to the feature's value in rows[j], unscaled. A gap in column i counts as gapFill[i].
func (f *Feature) Compute(dst []float64, rows [][]float64, gapFill []float64) {
	number := func(row []float64, column int) float64 {
		if tabular.IsWord(row[column]) {
			return gapFill[column]
		}
		return row[column]
	}
	if !f.IsExpression() {
		for j, row := range rows {
			dst[j] = number(row, f.Column)
		}
		return
	}
	values := make([]float64, len(f.graph.Nodes))
	for j, row := range rows {
		for _, v := range f.variables {
			values[v.node] = number(row, v.column)
		}
		dst[j] = f.graph.Forward(values)
	}
}

// Columns lists the columns that the features read, each once, in order of first use.
func (fs Features) Columns() (columns []int) {
	seen := map[int]bool{}
	for _, f := range fs {
		for _, column := range f.Columns() {
			if !seen[column] {
				seen[column] = true
				columns = append(columns, column)
			}
		}
	}
	return columns
}

// ForColumns returns the same features for rows that have only the given columns, in that order.
func (fs Features) ForColumns(columns []int) Features {
	return lists.Map(fs, func(f Feature) Feature {
		if !f.IsExpression() {
			f.Column = slices.Index(columns, f.Column)
		}
		f.variables = lists.Map(f.variables, func(v variable) variable {
			return variable{node: v.node, column: slices.Index(columns, v.column)}
		})
		return f
	})
}
