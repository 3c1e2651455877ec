// Package model saves a trained network as model.json, and predicts with one.
//
// The file stands alone, and is a stored format: docs/model.md describes it.
package model

import (
	"encoding/json"
	"fmt"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/encode"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/nn"
	"github.com/sweep/sweep/core/run"
)

// FileName is the model's name in an experiment's folder.
const FileName = "model.json"

// LatestFormat is the newest format that this release reads and writes. Every later release must read it too.
const LatestFormat = 2

// formatOf returns 1 for a model that a reader of that format would use rightly, and 2 for one that it would not.
func formatOf(r *run.Run, encoder *encode.Encoder) int {
	hasThreshold := r.Shape.Classes == 2 && r.Threshold != run.DefaultThreshold
	if hasThreshold || r.NumberType() != kernel.Float64 || !encoder.HasPlainSyntax() {
		return 2
	}
	return 1
}

// Encode returns the model.json of a run that did not diverge.
func Encode(k kernel.Kernel, r *run.Run, result *run.Result, data *dataset.Data) ([]byte, error) {
	encoder := data.Encoder()
	if len(data.Classes) == 2 {
		encoder.Label.Positive = data.Classes[r.Shape.Positive()]
	}
	encoderJSON, err := json.Marshal(encoder)
	if err != nil {
		return nil, err
	}
	out := fmt.Appendf(nil, "{\n\"format\": %d", formatOf(r, encoder))
	out = r.AppendSettings(appendKey(out, "settings"))
	out = result.AppendMetrics(appendKey(out, "metrics"))
	out = append(appendKey(out, "encoder"), encoderJSON...)
	if moments := nn.New(k, r.NetworkConfig(data), result.Final).NormStats(); moments != nil {
		encoded, err := json.Marshal(moments)
		if err != nil {
			return nil, err
		}
		out = append(appendKey(out, "moments"), encoded...)
	}
	out = result.Final.AppendJSON(appendKey(out, "params"))
	return append(out, "\n}\n"...), nil
}

// appendKey starts the next member of a JSON object, on a line of its own.
func appendKey(out []byte, key string) []byte { return fmt.Appendf(out, ",\n%q: ", key) }
