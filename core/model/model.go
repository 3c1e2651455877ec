// Package model saves a trained network as model.json, and predicts with one.
//
// The file stands alone, and is a stored format: docs/model.md describes it.
package model

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/nn"
	"github.com/sweep/sweep/core/run"
)

// FileName is the model's name in an experiment's folder.
const FileName = "model.json"

// Format changes only with a migration: a model must open in every later release.
const Format = 1

// MaxBytes holds the largest network.
const MaxBytes = 1 << 30

// Encode returns the model.json of a run that did not diverge.
func Encode(k kernel.Kernel, r *run.Run, result *run.Result, data *dataset.Data) ([]byte, error) {
	encoder, err := json.Marshal(data.Encoder())
	if err != nil {
		return nil, err
	}
	out := fmt.Appendf(nil, "{\n\"format\": %d,\n\"settings\": ", Format)
	out = append(r.AppendSettings(out), ",\n\"metrics\": "...)
	out = append(result.AppendMetrics(out), ",\n\"encoder\": "...)
	out = append(out, encoder...)
	if moments := nn.New(k, r.NetworkConfig(data), result.Final).Moments(); moments != nil {
		encoded, err := json.Marshal(moments)
		if err != nil {
			return nil, err
		}
		out = append(append(out, ",\n\"moments\": "...), encoded...)
	}
	out = result.Final.AppendJSON(append(out, ",\n\"params\": "...))
	return append(out, "\n}\n"...), nil
}

// A Model is a saved network, ready to predict.
type Model struct {
	// File has the ways of reading that the training file needed, and a new one likely does.
	File dataset.File

	encoder *dataset.Encoder
	design  nn.Config
	weights nn.Weights
}

type stored struct {
	Settings struct{ Activation, Encoding, Delimiter string }
	Encoder  *dataset.Encoder
	Moments  []nn.Moments
	Params   json.RawMessage
}

// Read opens a model.json.
func Read(path string) (*Model, error) {
	raw, err := diag.ReadFile(path, MaxBytes)
	if err != nil {
		return nil, err
	}
	text := []byte(diag.Decode(raw))
	var head struct{ Format int }
	err = json.Unmarshal(text, &head)
	syntax, malformed := errors.AsType[*json.SyntaxError](err)
	switch {
	case malformed && bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")):
		return nil, damaged(path, fmt.Errorf("line %d is not valid JSON: %w", 1+bytes.Count(text[:syntax.Offset], []byte("\n")), err))
	case err != nil || head.Format < 1:
		return nil, diag.Newf("%s is not a model", path).Hint("name the %s in an experiment's folder first, and then the table", FileName)
	case head.Format > Format:
		return nil, diag.Newf("%s has format %d, and this sweep reads up to %d", path, head.Format, Format).Hint("it was written by a newer sweep; upgrade")
	}
	m, err := decode(text)
	if err != nil {
		return nil, damaged(path, err)
	}
	return m, nil
}

func damaged(path string, cause error) error {
	return diag.Newf("%s is damaged: %s", path, diag.At(diag.Span{}, cause).Message).Hint("run its manifest again to write it anew")
}

func decode(text []byte) (*Model, error) {
	var s stored
	if err := json.Unmarshal(text, &s); err != nil {
		if wrong, known := errors.AsType[*json.UnmarshalTypeError](err); known {
			return nil, fmt.Errorf("%s cannot be a %s", wrong.Field, wrong.Value)
		}
		return nil, err
	}
	g, known := kernel.ActivationNamed(s.Settings.Activation)
	switch {
	case !known:
		return nil, fmt.Errorf("there is no activation %q", s.Settings.Activation)
	case s.Encoder == nil || s.Params == nil:
		return nil, errors.New("it lacks its encoder or its params")
	}
	if err := s.Encoder.Check(); err != nil {
		return nil, err
	}
	file, err := nn.ParseWeightFile(s.Params)
	if err != nil {
		return nil, err
	}
	classes := len(s.Encoder.Label.Classes)
	head := nn.Head{Output: nn.OutputFor(classes)}
	layout := nn.Architecture{Sizes: []int{s.Encoder.Inputs()}, BatchNorm: file["gamma1"] != nil}
	for l := 1; file[fmt.Sprint("W", l+1)] != nil; l++ {
		layout.Sizes = append(layout.Sizes, len(file[fmt.Sprint("W", l)]))
	}
	layout.Sizes = append(layout.Sizes, head.Units(classes))
	if err := errors.Join(file.Check(layout), checkMoments(s.Moments, layout)); err != nil {
		return nil, err
	}
	return &Model{
		File:    dataset.File{Encoding: s.Settings.Encoding, Delimiter: s.Settings.Delimiter},
		encoder: s.Encoder, design: nn.Config{Architecture: layout, G: g, Head: head, Moments: s.Moments}, weights: file.Weights(layout),
	}, nil
}

func checkMoments(moments []nn.Moments, layout nn.Architecture) error {
	for l := 1; layout.BatchNorm && l < layout.Depth(); l++ {
		if l > len(moments) || len(moments[l-1].Mean) != layout.Sizes[l] || len(moments[l-1].Variance) != layout.Sizes[l] {
			return fmt.Errorf("batch norm needs a mean and a variance for each unit of layer %d", l)
		}
	}
	return nil
}
