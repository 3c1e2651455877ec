package model

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/encode"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/nn"
	"github.com/sweep/sweep/core/tabular"
	"github.com/sweep/sweep/internal/userfile"
)

// MaxBytes is the limit on a model's file. It holds the largest network.
const MaxBytes = 1 << 30

// A Model is a saved network, ready to predict.
type Model struct {
	// File has the encoding and delimiter that the training file needed, and a new one likely does.
	File tabular.File

	encoder *encode.Encoder
	config  nn.Config
	weights nn.Weights
}

// modelJSON is the part of model.json that predicting needs.
type modelJSON struct {
	Settings struct{ Activation, Encoding, Delimiter string }
	Encoder  *encode.Encoder
	Moments  []nn.NormStats
	Params   json.RawMessage
}

// Read opens a model.json.
func Read(path string) (*Model, error) {
	raw, err := userfile.Read(path, MaxBytes)
	if err != nil {
		return nil, err
	}
	text := []byte(userfile.DecodeText(raw))
	if err := checkFormat(path, text); err != nil {
		return nil, err
	}
	m, err := decode(text)
	if err != nil {
		return nil, damagedError(path, err)
	}
	return m, nil
}

// checkFormat refuses a file that is not a model in a format that this release reads.
func checkFormat(path string, text []byte) error {
	var version struct{ Format int }
	err := json.Unmarshal(text, &version)
	syntax, isMalformed := errors.AsType[*json.SyntaxError](err)
	switch {
	case isMalformed && bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")):
		line := 1 + bytes.Count(text[:syntax.Offset], []byte("\n"))
		return damagedError(path, fmt.Errorf("line %d is not valid JSON: %w", line, err))
	case err != nil || version.Format < 1:
		return diag.Newf("%s is not a model", path).
			Hint("name the %s in an experiment's folder first, and then the table", FileName)
	case version.Format > Format:
		return diag.Newf("%s has format %d, and this sweep reads up to %d", path, version.Format, Format).
			Hint("it was written by a newer sweep; upgrade")
	}
	return nil
}

func damagedError(path string, cause error) error {
	return diag.Newf("%s is damaged: %s", path, diag.At(diag.Span{}, cause).Message).
		Hint("run its manifest again to write it anew")
}

// decode parses a model, and checks that its parts fit together.
func decode(text []byte) (*Model, error) {
	var saved modelJSON
	if err := json.Unmarshal(text, &saved); err != nil {
		if wrong, isWrongType := errors.AsType[*json.UnmarshalTypeError](err); isWrongType {
			return nil, fmt.Errorf("%s cannot be a %s", wrong.Field, wrong.Value)
		}
		return nil, err
	}
	activation, known := kernel.ActivationNamed(saved.Settings.Activation)
	switch {
	case !known:
		return nil, fmt.Errorf("there is no activation %q", saved.Settings.Activation)
	case saved.Encoder == nil || saved.Params == nil:
		return nil, errors.New("it lacks its encoder or its params")
	}
	if err := saved.Encoder.Check(); err != nil {
		return nil, err
	}
	params, err := nn.ParseWeightFile(saved.Params)
	if err != nil {
		return nil, err
	}
	classes := len(saved.Encoder.Label.Classes)
	head := nn.Head{Output: nn.OutputFor(classes)}
	architecture := architectureOf(params, saved.Encoder.Inputs(), head.Units(classes))
	if err := errors.Join(params.Check(architecture), checkMoments(saved.Moments, architecture)); err != nil {
		return nil, err
	}
	return &Model{
		File:    tabular.File{Encoding: saved.Settings.Encoding, Delimiter: saved.Settings.Delimiter},
		encoder: saved.Encoder,
		config:  nn.Config{Architecture: architecture, Activation: activation, Head: head, NormStats: saved.Moments},
		weights: params.Weights(architecture),
	}, nil
}

// architectureOf takes the hidden layers from the shapes of the saved matrices.
func architectureOf(params nn.WeightFile, inputs, outputs int) nn.Architecture {
	sizes := []int{inputs}
	for l := 1; params[fmt.Sprint("W", l+1)] != nil; l++ {
		sizes = append(sizes, len(params[fmt.Sprint("W", l)]))
	}
	return nn.Architecture{Sizes: append(sizes, outputs), BatchNorm: params["gamma1"] != nil}
}

// checkMoments refuses batch norm without a mean and a variance for each hidden unit.
func checkMoments(moments []nn.NormStats, architecture nn.Architecture) error {
	if !architecture.BatchNorm {
		return nil
	}
	for l := 1; l < architecture.Depth(); l++ {
		units := architecture.Sizes[l]
		if l > len(moments) || len(moments[l-1].Mean) != units || len(moments[l-1].Variance) != units {
			return fmt.Errorf("batch norm needs a mean and a variance for each unit of layer %d", l)
		}
	}
	return nil
}
