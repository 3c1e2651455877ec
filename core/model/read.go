package model

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/encode"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/nn"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/userfile"
)

// MaxBytes is the limit on a model's file. It holds the largest network.
const MaxBytes = 1 << 30

// A Model is a saved network, ready to predict. It is not safe for concurrent use.
type Model struct {
	settings  settings
	encoder   *encode.Encoder
	network   nn.Network
	precision kernel.Precision
}

// settings are those of the run that predicting needs, or that show a part to be missing.
type settings struct {
	Activation, Encoding, Delimiter string
	BatchNorm                       bool `json:"batch_norm"`
	Precision                       string
	Threshold                       float64
}

// Read opens a model.json.
func Read(path string) (*Model, error) {
	file, err := userfile.Open(path, MaxBytes)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	// An editor may have saved it with a byte-order mark.
	params, members, readErr := nn.ReadParams(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))

	var format int
	formatErr := json.Unmarshal(members["format"], &format)
	switch {
	case formatErr != nil || format < 1:
		return nil, diag.Newf("%s is not a model", path).
			Hint("name the %s in an experiment's folder first, and then the table", FileName)
	case format > LatestFormat:
		return nil, diag.Newf("%s has format %d, and this sweep reads up to %d", path, format, LatestFormat).
			Hint("it was written by a newer sweep; upgrade")
	case readErr != nil:
		return nil, damagedError(path, readErr)
	}
	m, err := decode(format, members, params)
	if err != nil {
		return nil, damagedError(path, err)
	}
	return m, nil
}

func damagedError(path string, cause error) error {
	if wrong, isWrongType := errors.AsType[*json.UnmarshalTypeError](cause); isWrongType {
		cause = fmt.Errorf("%s cannot be a %s", cmp.Or(wrong.Field, "one of its parts"), wrong.Value)
	}
	return diag.Newf("%s is damaged: %s", path, diag.At(diag.Span{}, cause).Message).
		Hint("run its manifest again to write it anew")
}

// decode makes a model of the file's parts, and checks that all are there and fit together.
func decode(format int, members nn.Members, params nn.WeightFile) (m *Model, err error) {
	if members["settings"] == nil || members["encoder"] == nil || params == nil {
		return nil, errors.New("it lacks its settings, its encoder or its params")
	}
	m = new(Model)
	if m.encoder, err = encode.ParseEncoder(members["encoder"]); err != nil {
		return nil, err
	}
	if err := json.Unmarshal(members["settings"], &m.settings); err != nil {
		return nil, err
	}
	if format == 1 {
		m.settings.Precision = kernel.Float64.String()
		m.settings.Threshold = run.DefaultThreshold
	} else if err := m.checkFormat2(members["encoder"]); err != nil {
		return nil, err
	}
	m.precision = kernel.Precision(slices.Index(kernel.PrecisionNames, m.settings.Precision))
	config, err := m.networkConfig(params, members["moments"])
	if err != nil {
		return nil, err
	}
	m.network = nn.New(kernel.Best(), config, params.Weights(config.Architecture))
	return m, nil
}

// checkFormat2 refuses a model that lacks a part that format 2 added.
func (m *Model) checkFormat2(encoderJSON []byte) error {
	var encoder struct{ Gaps json.RawMessage } // null is not absent
	if err := json.Unmarshal(encoderJSON, &encoder); err != nil {
		return err
	}
	label := &m.encoder.Label
	switch {
	case !slices.Contains(kernel.PrecisionNames, m.settings.Precision):
		return errors.New("its precision must be float64 or float32")
	case encoder.Gaps == nil:
		return errors.New("its encoder lacks gaps")
	case len(label.Classes) == 2 && (label.Positive == "" || m.settings.Threshold <= 0 || m.settings.Threshold >= 1):
		return errors.New("two classes need a positive one, and a threshold between 0 and 1")
	}
	return nil
}

// networkConfig describes the network that has these params, and these moments if it has batch norm.
func (m *Model) networkConfig(params nn.WeightFile, moments []byte) (config nn.Config, err error) {
	activation, known := kernel.ActivationNamed(m.settings.Activation)
	if !known {
		return config, fmt.Errorf("there is no activation %q", m.settings.Activation)
	}
	classes := len(m.encoder.Label.Classes)
	config.Activation = activation
	config.Precision = m.precision
	config.Head = nn.Head{Output: nn.OutputFor(classes)}
	if classes == 2 {
		config.Head.Threshold = run.OutputThreshold(m.settings.Threshold, m.positiveClass())
	}
	config.Sizes = layerSizes(params, m.encoder.Inputs(), config.Head.Units(classes))
	// Any sign of batch norm calls for all of its parts.
	config.BatchNorm = config.Depth() > 1 && (m.settings.BatchNorm || moments != nil || params["gamma1"] != nil)
	if err := params.Check(config.Architecture); err != nil {
		return config, err
	}
	if config.BatchNorm {
		config.NormStats, err = parseMoments(moments, config.Architecture)
	}
	return config, err
}

// positiveClass is the index of the positive one of two classes: the second, in a model that does not say.
func (m *Model) positiveClass() int {
	if label := &m.encoder.Label; label.Positive == label.Classes[0] {
		return 0
	}
	return 1
}

// layerSizes takes the hidden layers from the shapes of the saved matrices.
func layerSizes(params nn.WeightFile, inputs, outputs int) []int {
	sizes := []int{inputs}
	for l := 1; params[fmt.Sprint("W", l+1)] != nil; l++ {
		sizes = append(sizes, len(params[fmt.Sprint("W", l)]))
	}
	return append(sizes, outputs)
}

// parseMoments reads batch norm's statistics, which must have a mean and a variance for each hidden unit.
func parseMoments(text []byte, architecture nn.Architecture) (moments []nn.NormStats, err error) {
	if text == nil || bytes.Contains(text, []byte("null")) { // which would be read as 0
		return nil, errors.New("batch norm needs its moments")
	}
	if err := json.Unmarshal(text, &moments); err != nil {
		return nil, err
	}
	for l := 1; l < architecture.Depth(); l++ {
		units := architecture.Sizes[l]
		if l > len(moments) || len(moments[l-1].Mean) != units || len(moments[l-1].Variance) != units {
			return nil, fmt.Errorf("batch norm needs a mean and a variance for each unit of layer %d", l)
		}
	}
	return moments[:architecture.Depth()-1], nil
}
