package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sweep/sweep/core/parallel"
)

// fmaChain computes an element of a product by fused multiply-adds, in the order that every kernel keeps.
func fmaChain[T Float](terms int, factors func(k int) (a, b T)) (sum T) {
	for k := range terms {
		a, b := factors(k)
		sum = fma(a, b, sum)
	}
	return sum
}

func TestLargeProductsKeepTheirBitsOnAnyNumberOfCores(t *testing.T) {
	inBothPrecisions(t, testLargeProductsKeepTheirBitsOnAnyNumberOfCores[float64], testLargeProductsKeepTheirBitsOnAnyNumberOfCores[float32])
}

func testLargeProductsKeepTheirBitsOnAnyNumberOfCores[T Float](t *testing.T) {
	shapes := [][3]int{
		{32, 101, 90}, {75, 130, 37}, {131, 65, 96}, {49, 203, 64}, {140, 150, 9}, {33, 41, 500}, {200, 3, 450},
	}
	for trial, shape := range shapes {
		units, inputs, m := shape[0], shape[1], shape[2]
		var first []T
		for _, k := range kernelsOf[T]() {
			for _, cores := range []int{1, 3} {
				random := rand.New(rand.NewPCG(uint64(trial), 5))
				p := &Multiplier[T]{Of: k, Pool: parallel.NewCores(cores).Acquire()}
				W, _ := guardedMatrix[T](random, units, inputs, WeightStride[T](inputs))
				A, _ := guardedMatrix[T](random, inputs, m, Pad[T](m))
				Z, zIntact := guardedMatrix[T](random, units, m, Pad[T](m))
				dW, dWIntact := guardedMatrix[T](random, units, inputs, W.Stride)
				dA, dAIntact := guardedMatrix[T](random, inputs-1, m, Pad[T](m))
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
					z := fmaChain(inputs, func(k int) (a, b T) { return W.Row(i)[k], A.Row(k)[s] })
					slope := fma(-A.Row(j)[s], A.Row(j)[s], 1)
					d := fmaChain(units, func(k int) (a, b T) { return W.Row(k)[j], Z.Row(k)[s] }) * slope
					w := 2 * fmaChain(m, func(k int) (a, b T) { return Z.Row(i)[k], A.Row(j)[k] })
					// dW may be summed in lanes: up to 1,000 terms of size up to 100.
					if Z.Row(i)[s] != z || dA.Row(j)[s] != d || !(math.Abs(float64(dW.Row(i)[j]-w)) < scaledTo[T](1e-10)) {
						t.Fatalf("%v is wrong at unit %d, input %d, sample %d", shape, i, j, s)
					}
				}
			}
		}
	}
}

func TestTheSlopeFromTheOutputEqualsTheStoredOne(t *testing.T) {
	inBothPrecisions(t, testTheSlopeFromTheOutputEqualsTheStoredOne[float64], testTheSlopeFromTheOutputEqualsTheStoredOne[float32])
}

func testTheSlopeFromTheOutputEqualsTheStoredOne[T Float](t *testing.T) {
	for g := range Activation(len(ActivationNames())) {
		if !g.HasSlopeFromOutput() {
			continue
		}
		for trial := range uint64(60) {
			for _, k := range kernelsOf[T]() {
				random := rand.New(rand.NewPCG(trial, 6))
				p := &Multiplier[T]{Of: k}
				units, inputs := 1+random.IntN(9), 1+random.IntN(20)
				m := 1 + random.IntN([]int{3, 70}[trial%2])
				W, _ := guardedMatrix[T](random, units, inputs+1, WeightStride[T](inputs+1))
				D, _ := guardedMatrix[T](random, units, m, Pad[T](m))
				A, _ := guardedMatrix[T](random, inputs, m, Pad[T](m))
				stored, computed := A, A
				stored.Data, computed.Data = Aligned[T](len(A.Data)), Aligned[T](len(A.Data))
				A.Data[0] = edgeValues[T]()[int(trial)%len(edgeValues[T]())]
				k.Activate(g, A.Data, stored.Data)
				p.TMulHadamard(&stored, &W, &D)
				p.TMulSlope(g, &computed, &A, &W, &D)
				if !slices.EqualFunc(stored.Data, computed.Data, sameBits[T]) {
					t.Fatalf("%s: %s differs in trial %d", k, g, trial)
				}
			}
		}
	}
}

// fma returns a·b + c, rounded once.
func fma[T Float](a, b, c T) T {
	if sizeOf[T]() == 4 {
		return T(fma32(float32(a), float32(b), float32(c)))
	}
	return T(math.FMA(float64(a), float64(b), float64(c)))
}
