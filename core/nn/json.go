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
)

// AppendJSON appends {"W1": [[…]], "b1": [[…]], …}, with each bias as a column and each variable as a number.
func (w Weights) AppendJSON(out []byte) []byte {
	separator := byte('{')
	for _, p := range w.Parameters() {
		out, separator = append(strconv.AppendQuote(append(out, separator), p.Name()), ':'), ','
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

// A WeightFile holds named matrices that have yet to be matched with a network.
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
	} else if err != nil {
		return nil, diag.Newf(`expected an object such as {"W1": [[…]], "b1": [[…]]}`)
	}
	file := WeightFile{}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		var rows [][]float64
		var column []float64
		if json.Unmarshal(fields[name], &column) == nil {
			rows = slices.Collect(slices.Chunk(column, 1))
		} else {
			err = json.Unmarshal(fields[name], &rows)
		}
		if err != nil || len(rows) == 0 || bytes.Contains(fields[name], []byte("null")) {
			return nil, diag.Newf("%s is not a list of rows of finite numbers", name)
		}
		if i := slices.IndexFunc(rows, func(row []float64) bool { return len(row) != len(rows[0]) }); i >= 0 {
			return nil, diag.Newf("row %d of %s has %s, but row 1 has %d", i+1, name, diag.Count(len(rows[i]), "number"), len(rows[0]))
		}
		file[name] = rows
	}
	return file, nil
}

// Check reports whether the file holds exactly the parameters of a layout.
func (f WeightFile) Check(t Architecture) error {
	var names []string
	for p := range t.Shapes {
		name, rows, cols := p.Name(), p.Rows, p.Cols
		names = append(names, name)
		found, present := f[name]
		if !present {
			return diag.Newf("%s is missing; the network needs one of shape (%d, %d)", name, rows, cols)
		}
		if len(found) != rows || len(found[0]) != cols {
			return diag.Newf("%s has shape (%d, %d), but the network needs (%d, %d)", name, len(found), len(found[0]), rows, cols).
				Hint("a matrix has a row for each unit and a column for each input; the layer sizes are %v", t.Sizes)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(f)) {
		if !slices.Contains(names, name) {
			return diag.Newf("%s belongs to no layer: the network has only %s", name, diag.Several(names, 8))
		}
	}
	return nil
}

// Weights returns the contents of a file that passed [WeightFile.Check].
func (f WeightFile) Weights(t Architecture) Weights {
	w := NewWeights(t)
	for _, p := range w.Parameters() {
		for i, row := range f[p.Name()] {
			copy(p.Row(i), row)
		}
	}
	return w
}
