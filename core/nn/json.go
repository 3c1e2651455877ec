package nn

import (
	"math"
	"strconv"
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
