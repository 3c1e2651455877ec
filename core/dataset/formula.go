package dataset

import (
	"regexp"
	"slices"
	"strconv"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/encode"
	"github.com/sweep/sweep/core/rng"
	"github.com/sweep/sweep/core/tabular"
	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/internal/lists"
)

// MaxVariables is the most variables that a formula may have.
const MaxVariables = 1000

// A Formula is the true function behind a generated regression.
type Formula struct {
	Columns []string // x alone, or x1, x2, …

	expression encode.Feature
}

var (
	firstVariable    = regexp.MustCompile(`\bx1?\b`)
	numberedVariable = regexp.MustCompile(`\bx([1-9]\d*)\b`)
)

// parseFormula reads a formula in x1, x2, …, where x is another name for x1.
func parseFormula(text string) (*Formula, error) {
	n := 1
	for _, match := range numberedVariable.FindAllStringSubmatch(text, -1) {
		number, _ := strconv.Atoi(match[1]) // one that overflows is read as the largest int
		n = max(n, number)
	}
	if n > MaxVariables {
		return nil, tabular.Blame("formula", diag.Newf("a formula may have up to %s", humanize.Count(MaxVariables, "variable")))
	}
	var columns []string
	for i := range n {
		columns = append(columns, "x"+strconv.Itoa(i+1))
	}
	columnOf := lists.Indexes(columns)
	columnOf["x"] = 0
	expression, err := encode.ParseExpression(text, slices.Concat([]string{"x"}, columns), columnOf)
	if err != nil {
		return nil, tabular.Blame("formula", diag.At(diag.Span{}, err))
	}
	if n == 1 {
		columns = []string{"x"}
	}
	return &Formula{Columns: columns, expression: expression}, nil
}

// At returns the formula's value, without noise, at points that have a number for each of its columns.
func (f *Formula) At(points [][]float64) []float64 {
	values := make([]float64, len(points))
	f.expression.Compute(values, points, make([]float64, len(f.Columns)))
	return values
}

// appendRows draws m points from the domain, and appends each with its noisy value.
func (f *Formula) appendRows(cells []float64, s Spec, m int, random rng.Stream) []float64 {
	points := make([][]float64, m)
	for j := range points {
		points[j] = make([]float64, len(f.Columns))
		random.Uniform(points[j])
		for i, u := range points[j] {
			points[j][i] = s.Domain[0] + float64((s.Domain[1]-s.Domain[0])*u)
		}
	}
	for j, y := range f.At(points) {
		cells = append(cells, points[j]...)
		cells = append(cells, y+float64(s.Noise*random.Normal()))
	}
	return cells
}
