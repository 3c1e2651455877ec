package run

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"

	"sweep/core/dataset"
	"sweep/core/nn"
)

// Numerics is the version of the arithmetic, and a part of every ID. It is the
// digest of a fixed set of results: when a change alters any bit of those, a test
// fails and gives the new value, and runs in users' caches are trained again.
const Numerics = "b165ae6b8c0995f6"

// A Run is one training job.
type Run struct {
	Settings
	Case  string // "" without cases
	ID    ID
	Shape dataset.Shape

	// The files that the settings name, or nil.
	Table   *dataset.Table
	Weights *WeightFile
}

// A WeightFile is a file of initial weights, already read.
type WeightFile struct {
	nn.WeightFile
	Digest [sha256.Size]byte
}

// An ID names a run's result. It covers the settings, with each file's contents in
// place of its path.
type ID [12]byte

func (id ID) String() string { return hex.EncodeToString(id[:]) }

// Identify sets the ID.
func (r *Run) Identify() {
	key := append(make([]byte, 0, 1024), Numerics...)
	for _, s := range Table {
		key = append(append(key, s.Name...), '=')
		start := len(key)
		switch {
		case s.Name == "dataset" && r.Table != nil:
			key = append(key, r.Table.Digest[:]...)
		case s.Name == "init" && r.Weights != nil:
			key = append(key, r.Weights.Digest[:]...)
		case s.Kind == List:
			key = append(key, s.Get(&r.Settings).Text...)
		default:
			key = s.Get(&r.Settings).Append(key)
		}
		key = binary.LittleEndian.AppendUint32(key, uint32(len(key)-start))
	}
	digest := sha256.Sum256(key)
	copy(r.ID[:], digest[:])
}

// Sizes lists the network's inputs, hidden layers and outputs.
func (r *Run) Sizes() []int { return nn.LayerSizes(r.Shape.Features, r.Hidden, r.Shape.Classes) }

func (s *Settings) generatedClasses() int {
	if s.Generator().TakesClasses {
		return s.Classes
	}
	return s.Generator().Classes
}

// DataSpec describes the run's data, leaving out the settings that have no effect on it.
func (r *Run) DataSpec() dataset.Spec {
	spec := dataset.Spec{Seed: uint32(r.DataSeed), Features: r.Features, Standardize: r.Standardize}
	if r.Table != nil {
		spec.Table, spec.Label, spec.TestFraction, spec.DropMissing = r.Table, r.Label, r.TestFraction, r.Missing == "drop"
	} else {
		spec.Generator, spec.Samples, spec.TestSamples = r.Dataset, r.Samples, r.TestSamples
		spec.Classes, spec.Noise, spec.Factor = r.generatedClasses(), r.Noise, r.Factor
	}
	return spec
}

// A Key is something that tells runs apart: a setting, or the case.
type Key struct{ Setting *Setting }

// CaseKey is the key of the case.
var CaseKey = Key{}

// Name is the key's name in a manifest.
func (k Key) Name() string {
	if k == CaseKey {
		return "case"
	}
	return k.Setting.Name
}

// Of returns the run's value.
func (k Key) Of(r *Run) Value {
	if k == CaseKey {
		return TextValue(r.Case)
	}
	return k.Setting.Get(&r.Settings)
}

// Repeats reports whether runs that differ in this key alone are repeats.
func (k Key) Repeats() bool { return k != CaseKey && k.Setting.Repeats }
