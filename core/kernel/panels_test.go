package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sweep/sweep/core/parallel"
)

// fmaChain computes an element of a product by fused multiply-adds, in the order that every kernel keeps.
func fmaChain(terms int, factors func(k int) (a, b float64)) (sum float64) {
	for k := range terms {
		a, b := factors(k)
		sum = math.FMA(a, b, sum)
	}
	return sum
}

func TestLargeProductsKeepTheirBitsOnAnyNumberOfCores(t *testing.T) {
	shapes := [][3]int{
		{32, 101, 90}, {75, 130, 37}, {131, 65, 96}, {49, 203, 64}, {140, 150, 9}, {33, 41, 500}, {200, 3, 450},
	}
	for trial, shape := range shapes {
		units, inputs, m := shape[0], shape[1], shape[2]
		var first []float64
		for _, k := range Available() {
			for _, cores := range []int{1, 3} {
				random := rand.New(rand.NewPCG(uint64(trial), 5))
				p := &Multiplier{Kernel: k, Pool: parallel.NewCores(cores).Acquire()}
				W, _ := guardedMatrix(random, units, inputs, WeightStride(inputs))
				A, _ := guardedMatrix(random, inputs, m, Pad(m))
				Z, zIntact := guardedMatrix(random, units, m, Pad(m))
				dW, dWIntact := guardedMatrix(random, units, inputs, W.Stride)
				dA, dAIntact := guardedMatrix(random, inputs-1, m, Pad(m))
				p.Mul(&Z, &W, &A)
				p.MulT(&dW, &Z, &A, false)
				p.MulT(&dW, &Z, &A, true)
				p.TMulSlope(Tanh, &dA, &A, &W, &Z)
				if !zIntact() || !dWIntact() || !dAIntact() {
					t.Fatalf("%s wrote outside a matrix of %v", k, shape)
				}
				all := slices.Concat(Z.Data, dW.Data, dA.Data)
				if first != nil {
					if !slices.Equal(all, first) {
						t.Fatalf("%s on %d cores differs on %v", k, cores, shape)
					}
					continue
				}
				first = all
				for range 500 {
					i, j, s := random.IntN(units), random.IntN(inputs-1), random.IntN(m)
					z := fmaChain(inputs, func(k int) (a, b float64) { return W.Row(i)[k], A.Row(k)[s] })
					slope := math.FMA(-A.Row(j)[s], A.Row(j)[s], 1)
					d := fmaChain(units, func(k int) (a, b float64) { return W.Row(k)[j], Z.Row(k)[s] }) * slope
					w := 2 * fmaChain(m, func(k int) (a, b float64) { return Z.Row(i)[k], A.Row(j)[k] })
					// dW may be summed in lanes: up to 1,000 terms of size up to 100.
					if Z.Row(i)[s] != z || dA.Row(j)[s] != d || !(math.Abs(dW.Row(i)[j]-w) < 1e-10) {
						t.Fatalf("%v is wrong at unit %d, input %d, sample %d", shape, i, j, s)
					}
				}
			}
		}
	}
}

func TestTheSlopeFromTheOutputEqualsTheStoredOne(t *testing.T) {
	for g := range Activation(len(ActivationNames())) {
		if !g.HasSlopeFromOutput() {
			continue
		}
		for trial := range uint64(60) {
			for _, k := range Available() {
				random := rand.New(rand.NewPCG(trial, 6))
				p := &Multiplier{Kernel: k}
				units, inputs := 1+random.IntN(9), 1+random.IntN(20)
				m := 1 + random.IntN([]int{3, 70}[trial%2])
				W, _ := guardedMatrix(random, units, inputs+1, WeightStride(inputs+1))
				D, _ := guardedMatrix(random, units, m, Pad(m))
				A, _ := guardedMatrix(random, inputs, m, Pad(m))
				stored, computed := A, A
				stored.Data, computed.Data = Aligned(len(A.Data)), Aligned(len(A.Data))
				A.Data[0] = edgeValues[int(trial)%len(edgeValues)]
				k.Activate(g, A.Data, stored.Data)
				p.TMulHadamard(&stored, &W, &D)
				p.TMulSlope(g, &computed, &A, &W, &D)
				if !slices.EqualFunc(stored.Data, computed.Data, sameBits) {
					t.Fatalf("%s: %s differs in trial %d", k, g, trial)
				}
			}
		}
	}
}
