package nn

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/internal/humanize"
)

// AppendJSON appends {"W1": [[…]], "b1": [[…]], …}, with each bias as a column and each variable as a number.
func (w Weights) AppendJSON(out []byte) []byte {
	out = append(out, '{')
	for i, p := range w.Parameters() {
		if i > 0 {
			out = append(out, ',')
		}
		out = strconv.AppendQuote(out, p.Name())
		out = append(out, ':')
		if p.Layer == 0 {
			out = strconv.AppendFloat(out, p.Data[0], 'g', -1, 64)
			continue
		}
		out = append(out, '[')
		for i := range p.Rows {
			if i > 0 {
				out = append(out, ',')
			}
			out = AppendJSONArray(out, p.Row(i))
		}
		out = append(out, ']')
	}
	return append(out, '}')
}

// AppendJSONArray appends finite numbers in their shortest exact form, and null for a NaN.
func AppendJSONArray(out []byte, values []float64) []byte {
	out = append(out, '[')
	for i, x := range values {
		if i > 0 {
			out = append(out, ',')
		}
		switch {
		case math.IsNaN(x):
			out = append(out, "null"...)
		case x == math.Trunc(x) && math.Abs(x) < 1e15: // a step is 1000000, not 1e+06
			out = strconv.AppendInt(out, int64(x), 10)
		default:
			out = strconv.AppendFloat(out, x, 'g', -1, 64)
		}
	}
	return append(out, ']')
}

// A WeightFile holds the matrices of a JSON file of weights, by name. Their shapes have not been checked.
type WeightFile map[string][][]float64

// ParseWeightFile reads what [Weights.AppendJSON] writes, or a whole line of
// results, whose "params" it takes. A flat list stands for a column.
func ParseWeightFile(text []byte) (WeightFile, error) {
	var fields map[string]json.RawMessage
	err := json.Unmarshal(text, &fields)
	if params, isResult := fields["params"]; err == nil && isResult {
		return ParseWeightFile(params)
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(text[:syntax.Offset], []byte("\n"))
		return nil, diag.Newf("line %d is not valid JSON: %v", line, err).
			Hint("JSON has no NaN or Infinity, no comma before a closing bracket, and only double quotes")
	}
	if err != nil {
		return nil, diag.Newf(`expected an object such as {"W1": [[…]], "b1": [[…]]}`)
	}
	file := WeightFile{}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		rows, err := parseMatrix(name, fields[name])
		if err != nil {
			return nil, err
		}
		file[name] = rows
	}
	return file, nil
}

// parseMatrix reads a JSON list of rows of equal length, or a flat list as one column.
func parseMatrix(name string, text json.RawMessage) ([][]float64, error) {
	var rows [][]float64
	var column []float64
	err := json.Unmarshal(text, &column)
	if err == nil {
		rows = slices.Collect(slices.Chunk(column, 1))
	} else {
		err = json.Unmarshal(text, &rows)
	}
	if err != nil || len(rows) == 0 || bytes.Contains(text, []byte("null")) {
		return nil, diag.Newf("%s is not a list of rows of finite numbers", name)
	}
	for i, row := range rows {
		if len(row) != len(rows[0]) {
			return nil, diag.Newf("row %d of %s has %s, but row 1 has %d",
				i+1, name, humanize.Count(len(row), "number"), len(rows[0]))
		}
	}
	return rows, nil
}

// Check returns an error unless the file holds exactly the parameters of an architecture.
func (f WeightFile) Check(a Architecture) error {
	var names []string
	for p := range a.Shapes {
		name := p.Name()
		names = append(names, name)
		found, present := f[name]
		if !present {
			return diag.Newf("%s is missing; the network needs one of shape (%d, %d)", name, p.Rows, p.Cols)
		}
		if len(found) != p.Rows || len(found[0]) != p.Cols {
			return diag.Newf("%s has shape (%d, %d), but the network needs (%d, %d)",
				name, len(found), len(found[0]), p.Rows, p.Cols).
				Hint("a matrix has a row for each unit and a column for each input; the layer sizes are %v", a.Sizes)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(f)) {
		if !slices.Contains(names, name) {
			return diag.Newf("%s belongs to no layer: the network has only %s", name, humanize.List(names, 8))
		}
	}
	return nil
}

// Weights returns the contents of a file that passed [WeightFile.Check].
func (f WeightFile) Weights(a Architecture) Weights {
	w := NewWeights(a)
	for _, p := range w.Parameters() {
		for i, row := range f[p.Name()] {
			copy(p.Row(i), row)
		}
	}
	return w
}
