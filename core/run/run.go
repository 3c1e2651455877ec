package run

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"slices"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/nn"
)

// Numerics is the version of the results, and a part of every ID. A test holds the digests
// of many results by their IDs, and fails if one changes while this does not.
const Numerics = "3"

// A Run is one training job.
type Run struct {
	Settings
	Case string // "" without cases
	ID   ID

	// The files that the settings name, or nil.
	Table   *dataset.Table
	Weights *WeightFile
}

// A WeightFile is a file of initial weights, already read.
type WeightFile struct {
	nn.WeightFile
	Digest [sha256.Size]byte
}

// An ID names a run's result. It covers the settings that are not neutral, with each
// file's contents in place of its path.
type ID [12]byte

func (id ID) String() string { return hex.EncodeToString(id[:]) }

// IDs lists those of the runs.
func IDs(runs []Run) []ID {
	ids := make([]ID, len(runs))
	for i := range runs {
		ids[i] = runs[i].ID
	}
	return ids
}

// Identify sets the ID.
func (r *Run) Identify() { new(identifier).identify(r) }

// Identify sets the ID of each run.
func Identify(runs []Run) {
	var same identifier
	for i := range runs {
		same.identify(&runs[i])
	}
}

// An identifier remembers how it last wrote each setting, since most are the same from one run to the next.
type identifier struct {
	key     []byte
	written [len(settingSet{}) * 64]struct {
		value Value
		text  []byte
	}
}

func (w *identifier) identify(r *Run) {
	key := append(w.key[:0], Numerics...)
	for i, s := range AllSettings {
		v, last := s.Get(&r.Settings), &w.written[i]
		if v.Kind == Empty {
			continue
		}
		if v != last.value || s.Path != "" {
			last.value, last.text = v, r.appendToKey(last.text[:0], s, v)
		}
		key = append(key, last.text...)
	}
	digest := sha256.Sum256(key)
	w.key, r.ID = key, ID(digest[:])
}

func (r *Run) appendToKey(key []byte, s *Setting, v Value) []byte {
	if v == s.Neutral {
		return key
	}
	key = append(append(key, s.Name...), '=')
	start := len(key)
	switch {
	case s.Name == "dataset" && r.Table != nil:
		key = append(append(key, dataset.Reading...), r.Table.Digest[:]...)
	case s.Name == "test_dataset" && r.Table != nil: // the table's digest covers it
	case s.Name == "init" && r.Weights != nil:
		key = append(key, r.Weights.Digest[:]...)
	case s.Kind == List:
		key = append(key, v.Text...)
	default:
		key = v.Append(key)
	}
	return binary.LittleEndian.AppendUint32(key, uint32(len(key)-start))
}

// Head is the network's output and its loss.
func (r *Run) Head() nn.Head {
	return nn.Head{Output: nn.OutputFor(r.Shape.Classes), Loss: r.loss()}
}

// Architecture says which parameters the run learns.
func (r *Run) Architecture() nn.Architecture {
	if r.HasObjective() {
		return nn.Architecture{Variables: r.Start.Names()}
	}
	outputs := nn.OutputFor(r.Shape.Classes).Units(r.Shape.Classes)
	return nn.Architecture{Sizes: slices.Concat([]int{r.Shape.Features}, r.Hidden, []int{outputs}), BatchNorm: r.BatchNorm && len(r.Hidden) > 0}
}

// NetworkConfig is the run's network, apart from its weights.
func (r *Run) NetworkConfig(data *dataset.Data) nn.Config {
	d := nn.Config{Architecture: r.Architecture(), G: r.HiddenActivation(), Head: r.Head(), Reference: &data.Sets[dataset.Train]}
	if r.ClassWeight == "balanced" && r.Task() == Classification {
		d.Head.ClassWeights = nn.Balanced(data.ClassCounts(dataset.Train))
	}
	return d
}

// Penalty is what the run's cost adds to the loss.
func (r *Run) Penalty(p nn.Packing) *nn.Penalty {
	return nn.NewPenalty(p, r.L1, r.L2, r.Shape.Rows[dataset.Train])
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

// MakesRepeats reports whether runs that differ in this key alone are repeats.
func (k Key) MakesRepeats() bool { return k != CaseKey && k.Setting.Repeats }
