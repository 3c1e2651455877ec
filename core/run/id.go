package run

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"

	"github.com/sweep/sweep/core/dataset"
)

// Numerics is the version of the results, and a part of every ID. A test holds the digests
// of many results by their IDs, and fails if one changes while this does not.
const Numerics = "3"

// An ID is the cache key of a run's result: a hash of the settings that are not at their
// [Setting.Neutral] value, with each file's contents in place of its path.
type ID [12]byte

func (id ID) String() string { return hex.EncodeToString(id[:]) }

// IDs returns the ID of each run.
func IDs(runs []Run) []ID {
	ids := make([]ID, len(runs))
	for i := range runs {
		ids[i] = runs[i].ID
	}
	return ids
}

// ComputeID computes the ID, once the run has its files and the shape of its data.
func (r *Run) ComputeID() {
	text := append(make([]byte, 0, 1024), Numerics...)
	for _, setting := range AllSettings {
		value := setting.Get(&r.Settings)
		if value.Kind == Empty || value == setting.Neutral {
			continue
		}
		text = append(text, setting.Name...)
		text = append(text, '=')
		start := len(text)
		text = r.appendHashedValue(text, setting, value)
		// The length keeps the end of one value from passing for the start of the next name.
		text = binary.LittleEndian.AppendUint32(text, uint32(len(text)-start))
	}
	digest := sha256.Sum256(text)
	r.ID = ID(digest[:])
}

// appendHashedValue appends what stands for a setting's value in the ID.
func (r *Run) appendHashedValue(text []byte, setting *Setting, value Value) []byte {
	switch {
	case setting == DatasetSetting && r.Table != nil:
		text = append(text, dataset.Reading...)
		return append(text, r.Table.Digest[:]...)
	case setting == TestDatasetSetting && r.Table != nil:
		return text // the table's digest covers it
	case setting == InitSetting && r.Weights != nil:
		return append(text, r.Weights.digest[:]...)
	case setting.Kind == List:
		return append(text, value.Text...) // still packed, since a name may hold a comma
	}
	return value.Append(text)
}
