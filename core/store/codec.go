package store

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/sweep/sweep/core/run"
)

// A result is stored as little-endian words: the length of its history, and then its numbers.
// All other lengths follow from the run.

func encode(out []byte, r *run.Result) []byte {
	out = binary.LittleEndian.AppendUint64(out, uint64(r.History.Len()))
	for numbers := range r.Numbers {
		start := len(out)
		out = slices.Grow(out, 8*len(numbers))[:start+8*len(numbers)]
		for i, x := range numbers {
			if math.IsNaN(x) { // CPUs differ in which NaN they make
				x = math.NaN()
			}
			binary.LittleEndian.PutUint64(out[start+8*i:], math.Float64bits(x))
		}
	}
	return out
}

// decode returns nil unless the payload is a result of exactly the run's shape.
func decode(payload []byte, of *run.Run) *run.Result {
	if len(payload) < 8 || binary.LittleEndian.Uint64(payload) > uint64(of.Records()) {
		return nil
	}
	r := of.NewResult(int(binary.LittleEndian.Uint64(payload)))
	payload = payload[8:]
	for numbers := range r.Numbers {
		if len(payload) < 8*len(numbers) {
			return nil
		}
		for i := range numbers {
			numbers[i] = math.Float64frombits(binary.LittleEndian.Uint64(payload[8*i:]))
		}
		payload = payload[8*len(numbers):]
	}
	if len(payload) > 0 {
		return nil
	}
	return r
}
