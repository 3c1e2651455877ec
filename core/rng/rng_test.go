package rng

import (
	"encoding/json"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/sweep/sweep/core/kernel"
)

// Normals agree to 1e-12 rather than exactly, because the ziggurat's tables and the
// logarithm are our own. Everything after them must be exact, or the streams have parted.
func TestStreamsMatchNumPy(t *testing.T) {
	var records []struct {
		RNG                  string
		Seed                 uint64
		First, Last, Uniform []float64
		Largest              float64
		Permutation, Again   []int32
	}
	text, err := os.ReadFile("testdata/numpy.json")
	if err != nil || json.Unmarshal(text, &records) != nil || len(records) == 0 {
		t.Fatal("cannot read the recorded streams", err)
	}
	near := func(a, b float64) bool { return math.Abs(a/b-1) < 1e-12 }
	for _, want := range records {
		stream := map[string]Stream{"pcg64": PCG64(want.Seed), "mt19937": MT19937(uint32(want.Seed))}[want.RNG]
		normals := make([]float64, 50_000)
		largest := 0.0
		for i := range normals {
			normals[i] = stream.Normal()
			largest = max(largest, math.Abs(normals[i]))
		}
		first, last := normals[:5], normals[len(normals)-5:]
		if !slices.EqualFunc(first, want.First, near) || !slices.EqualFunc(last, want.Last, near) ||
			!near(largest, want.Largest) {
			t.Errorf("%s(%d): normals %v … largest %v, want %v … %v",
				want.RNG, want.Seed, first, largest, want.First, want.Largest)
		}
		order := make([]int32, 21)
		uniform := make([]float64, 3)
		again := make([]int32, 6)
		Permute(stream, order)
		stream.Uniform(uniform)
		Permute(stream, again)
		if !slices.Equal(order, want.Permutation) ||
			!slices.Equal(uniform, want.Uniform) || !slices.Equal(again, want.Again) {
			t.Errorf("%s(%d): %v %v %v, want %v %v %v",
				want.RNG, want.Seed, order, uniform, again, want.Permutation, want.Uniform, want.Again)
		}
	}
}

func TestKernelsDrawAsThePlainLoopDoes(t *testing.T) {
	for _, k := range kernel.Available() {
		for seed := range uint64(20) {
			plain, vectorized := PCG64(seed), PCG64(seed)
			for _, n := range []int{0, 1, 7, 8, 9, 127, 128, 129, 400, 5003} {
				want, got := make([]float64, n), make([]float64, n)
				plain.Uniform(want)
				vectorized.UniformVectorized(k, got)
				if !slices.Equal(got, want) || plain.Normal() != vectorized.Normal() {
					t.Fatalf("%s: %d draws from seed %d differ", k, n, seed)
				}
			}
		}
	}
}
