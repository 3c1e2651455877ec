// Package model saves a trained network as model.json, and predicts with one.
//
// The file stands alone, and is a stored format: docs/model.md describes it.
package model

import (
	"encoding/json"
	"fmt"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/nn"
	"github.com/sweep/sweep/core/run"
)

// FileName is the model's name in an experiment's folder.
const FileName = "model.json"

// Format changes only with a migration: a model must open in every later release.
const Format = 1

// Encode returns the model.json of a run that did not diverge.
func Encode(k kernel.Kernel, r *run.Run, result *run.Result, data *dataset.Data) ([]byte, error) {
	encoder, err := json.Marshal(data.Encoder())
	if err != nil {
		return nil, err
	}
	out := fmt.Appendf(nil, "{\n\"format\": %d", Format)
	out = r.AppendSettings(appendKey(out, "settings"))
	out = result.AppendMetrics(appendKey(out, "metrics"))
	out = append(appendKey(out, "encoder"), encoder...)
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
