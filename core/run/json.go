package run

import (
	"math"
	"slices"

	"github.com/sweep/sweep/core/nn"
)

// appendKey continues an open JSON object.
func appendKey(out []byte, name string) []byte {
	if out[len(out)-1] != '{' {
		out = append(out, ',')
	}
	return append(append(append(out, '"'), name...), `":`...)
}

func appendField(out []byte, name string, v Value) []byte { return v.AppendJSON(appendKey(out, name)) }

// openJSON starts a line with what is known before training.
func (r *Run) openJSON(out []byte, experiment string) []byte {
	out = appendField(append(out, '{'), "experiment", TextValue(experiment))
	out = appendField(out, "id", TextValue(r.ID.String()))
	out = appendField(out, "case", TextValue(r.Case))
	return r.AppendSettings(appendKey(out, "settings"))
}

// AppendSettings appends every setting, as a JSON object.
func (s *Settings) AppendSettings(out []byte) []byte {
	out = append(out, '{')
	for _, setting := range AllSettings {
		out = appendField(out, setting.Name, setting.Get(s))
	}
	return append(out, '}')
}

// AppendMetrics appends every metric, as a JSON object.
func (m *MetricValues) AppendMetrics(out []byte) []byte {
	out = append(out, '{')
	for _, metric := range MetricsOf(m) {
		out = appendField(out, metric.Name, metric.Of(m))
	}
	return append(out, '}')
}

// AppendPlanJSON appends the run, and whether it is cached, as one line.
func (r *Run) AppendPlanJSON(out []byte, experiment string, cached bool) []byte {
	return append(appendField(r.openJSON(out, experiment), "cached", BoolValue(cached)), "}\n"...)
}

// AppendJSON appends the run and its result as one line. It holds no times, so
// equal runs give equal bytes.
func (r *Run) AppendJSON(out []byte, experiment string, result *Result) []byte {
	out = result.AppendMetrics(appendKey(r.openJSON(out, experiment), "metrics"))
	out = append(out, `,"history":{`...)
	for _, column := range slices.Concat(Columns, layerColumns[:result.Final.Depth()]) {
		if !column.Tasks.AppliesTo(r) {
			continue
		}
		values := result.History.Column(column.Name)
		if values == nil {
			values = slices.Repeat([]float64{math.NaN()}, result.History.Len())
		}
		out = nn.AppendJSONArray(appendKey(out, column.Name), values)
	}
	out = result.Init.AppendJSON(append(out, `},"init":`...))
	out = result.Final.AppendJSON(append(out, `,"params":`...))
	return append(out, "}\n"...)
}
