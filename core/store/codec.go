package store

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/sweep/sweep/core/run"
)

// A result is stored as little-endian words: the length of its history, and then its numbers.
// All other lengths follow from the run.

// wordBytes is the size of each stored number, be it an integer or a float.
const wordBytes = 8

// appendResult appends the encoding of a result to out.
func appendResult(out []byte, result *run.Result) []byte {
	out = binary.LittleEndian.AppendUint64(out, uint64(result.History.Len()))
	for numbers := range result.Numbers {
		start := len(out)
		size := wordBytes * len(numbers)
		out = slices.Grow(out, size)[:start+size]
		for i, x := range numbers {
			if math.IsNaN(x) { // CPUs differ in which NaN they make
				x = math.NaN()
			}
			binary.LittleEndian.PutUint64(out[start+wordBytes*i:], math.Float64bits(x))
		}
	}
	return out
}

// decodeResult undoes [appendResult]. It returns nil unless the payload is a result of exactly the run's shape.
func decodeResult(payload []byte, r *run.Run) *run.Result {
	if len(payload) < wordBytes {
		return nil
	}
	records := binary.LittleEndian.Uint64(payload)
	if records > uint64(r.RecordCount()) {
		return nil
	}
	payload = payload[wordBytes:]
	result := r.NewResult(int(records))
	for numbers := range result.Numbers {
		size := wordBytes * len(numbers)
		if len(payload) < size {
			return nil
		}
		for i := range numbers {
			numbers[i] = math.Float64frombits(binary.LittleEndian.Uint64(payload[wordBytes*i:]))
		}
		payload = payload[size:]
	}
	if len(payload) > 0 {
		return nil
	}
	return result
}
