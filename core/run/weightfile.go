package run

import (
	"crypto/sha256"
	"encoding/json"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/encode"
	"github.com/sweep/sweep/core/nn"
	"github.com/sweep/sweep/internal/userfile"
)

// A WeightFile is the file of initial weights that `init` names. Plain weights are used by position.
// A model.json also says what its inputs and outputs mean, and is matched to the run's data by name.
type WeightFile struct {
	// Activation is that of a model's hidden units. It is "" for plain weights.
	Activation string

	matrices   nn.WeightFile
	encoder    *encode.Encoder // nil for plain weights
	fileDigest [sha256.Size]byte

	conversion *conversion       // nil if the weights are used as they stand
	digest     [sha256.Size]byte // of the file and any conversion; a part of the run's ID
}

// ParseWeightFile reads plain weights, a line of --json output, or a model.json.
func ParseWeightFile(contents []byte) (*WeightFile, error) {
	matrices, members, err := nn.ParseWeightsAndMembers([]byte(userfile.DecodeText(contents)))
	if err != nil {
		return nil, err
	}
	digest := sha256.Sum256(contents)
	file := &WeightFile{matrices: matrices, fileDigest: digest, digest: digest}
	if members["encoder"] == nil {
		return file, nil
	}
	var settings struct{ Activation string }
	file.encoder, err = encode.ParseEncoder(members["encoder"])
	if err == nil && members["settings"] != nil {
		err = json.Unmarshal(members["settings"], &settings)
	}
	if err != nil {
		return nil, diag.Newf("the model is damaged: %s", diag.At(diag.Span{}, err).Message).
			Hint("run its manifest again to write it anew")
	}
	file.Activation = settings.Activation
	return file, nil
}

// IsModel reports whether the file is a model.json, and so needs [WeightFile.MatchTo].
func (f *WeightFile) IsModel() bool { return f.encoder != nil }

// MatchTo returns a copy of a model whose weights suit data that has another encoder. Its network predicts
// what the model does for the same raw row, whatever the order and scaling of the inputs and outputs.
// It is an error for the two encoders to have different inputs or classes.
func (f *WeightFile) MatchTo(encoder *encode.Encoder) (*WeightFile, error) {
	conversion, err := newConversion(f.encoder, encoder)
	if err != nil {
		return nil, err
	}
	matched := *f
	matched.conversion = nil
	matched.digest = f.fileDigest
	if !conversion.isIdentity() {
		matched.conversion = conversion
		matched.digest = sha256.Sum256(conversion.appendTo(f.fileDigest[:]))
	}
	return &matched, nil
}

// Check returns an error unless the file holds exactly the parameters of an architecture.
func (f *WeightFile) Check(architecture nn.Architecture) error { return f.matrices.Check(architecture) }

// Weights returns the initial weights for an architecture that passed [WeightFile.Check].
func (f *WeightFile) Weights(architecture nn.Architecture) nn.Weights {
	weights := f.matrices.Weights(architecture)
	if f.conversion != nil {
		f.conversion.convertInputs(weights)
		f.conversion.convertOutputs(weights)
	}
	return weights
}
