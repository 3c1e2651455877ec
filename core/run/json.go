package run

import (
	"math"
	"slices"

	"github.com/sweep/sweep/core/nn"
)

// appendJSONKey appends `"name":` to an open JSON object, after a comma if one is needed.
func appendJSONKey(out []byte, name string) []byte {
	if out[len(out)-1] != '{' {
		out = append(out, ',')
	}
	out = append(out, '"')
	out = append(out, name...)
	return append(out, `":`...)
}

// appendJSONField appends a key and its value to an open JSON object.
func appendJSONField(out []byte, name string, v Value) []byte {
	return v.AppendJSON(appendJSONKey(out, name))
}

// openJSON opens an object, and appends the fields that are known before training.
func (r *Run) openJSON(out []byte, experiment string) []byte {
	out = append(out, '{')
	out = appendJSONField(out, "experiment", TextValue(experiment))
	out = appendJSONField(out, "id", TextValue(r.ID.String()))
	out = appendJSONField(out, "case", TextValue(r.Case))
	return r.AppendSettings(appendJSONKey(out, "settings"))
}

// AppendSettings appends every setting, as a JSON object.
func (s *Settings) AppendSettings(out []byte) []byte {
	out = append(out, '{')
	for _, setting := range AllSettings {
		out = appendJSONField(out, setting.Name, setting.Get(s))
	}
	return append(out, '}')
}

// AppendMetrics appends every metric, as a JSON object.
func (m *MetricValues) AppendMetrics(out []byte) []byte {
	out = append(out, '{')
	for _, metric := range MetricsOf(m) {
		out = appendJSONField(out, metric.Name, metric.Of(m))
	}
	return append(out, '}')
}

// AppendPlanJSON appends one line of JSON with the run, and whether it is cached.
func (r *Run) AppendPlanJSON(out []byte, experiment string, cached bool) []byte {
	out = r.openJSON(out, experiment)
	out = appendJSONField(out, "cached", BoolValue(cached))
	return append(out, "}\n"...)
}

// AppendJSON appends one line of JSON with the run and its result. It holds no times, so
// equal runs give equal bytes.
func (r *Run) AppendJSON(out []byte, experiment string, result *Result) []byte {
	out = r.openJSON(out, experiment)
	out = result.AppendMetrics(appendJSONKey(out, "metrics"))
	out = r.appendHistory(appendJSONKey(out, "history"), result)
	out = result.Init.AppendJSON(appendJSONKey(out, "init"))
	out = result.Final.AppendJSON(appendJSONKey(out, "params"))
	return append(out, "}\n"...)
}

// appendHistory appends a JSON object with every column of the run's task. A split that the run lacks has nulls.
func (r *Run) appendHistory(out []byte, result *Result) []byte {
	out = append(out, '{')
	for _, column := range slices.Concat(Columns, layerColumns[:result.Final.Depth()]) {
		if !column.Tasks.AppliesTo(r) {
			continue
		}
		values := result.History.Of(column)
		if values == nil {
			values = slices.Repeat([]float64{math.NaN()}, result.History.Len())
		}
		out = nn.AppendJSONArray(appendJSONKey(out, column.Name), values)
	}
	return append(out, '}')
}
