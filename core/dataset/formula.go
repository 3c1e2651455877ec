package dataset

import (
	"regexp"
	"strconv"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/rng"
)

// MaxVariables is the most variables that a formula may have.
const MaxVariables = 1000

// A Formula is the truth behind a generated regression.
type Formula struct {
	Columns []string // x alone, or x1, x2, …
	feature
}

var (
	firstVariable    = regexp.MustCompile(`\bx1?\b`)
	numberedVariable = regexp.MustCompile(`\bx([1-9]\d*)\b`)
)

func parseFormula(text string) (*Formula, error) {
	n := 1
	for _, match := range numberedVariable.FindAllStringSubmatch(text, -1) {
		number, _ := strconv.Atoi(match[1]) // too large is the largest
		n = max(n, number)
	}
	if n > MaxVariables {
		return nil, problem("formula", diag.Newf("a formula may have up to %s", diag.Count(MaxVariables, "variable")))
	}
	names, position := []string{"x"}, map[string]int{"x": 0}
	for i := range n {
		names = append(names, "x"+strconv.Itoa(i+1))
		position[names[i+1]] = i
	}
	f := &Formula{Columns: names[1:], feature: feature{name: text}}
	if n == 1 {
		f.Columns = names[:1]
	}
	if err := f.compile(names, position); err != nil {
		return nil, problem("formula", diag.At(diag.Span{}, err))
	}
	return f, nil
}

// At returns the formula's value, without noise, at points that have a number for each of its columns.
func (f *Formula) At(points [][]float64) []float64 {
	values := make([]float64, len(points))
	f.fill(values, points, make([]float64, len(f.Columns)))
	return values
}

// draw appends m rows: a point, and its noisy value.
func (f *Formula) draw(cells []float64, s Spec, m int, r rng.Stream) []float64 {
	points := make([][]float64, m)
	for j := range points {
		points[j] = make([]float64, len(f.Columns))
		r.Uniform(points[j])
		for i, u := range points[j] {
			points[j][i] = s.Domain[0] + float64((s.Domain[1]-s.Domain[0])*u)
		}
	}
	for j, y := range f.At(points) {
		cells = append(append(cells, points[j]...), y+float64(s.Noise*r.Normal()))
	}
	return cells
}
