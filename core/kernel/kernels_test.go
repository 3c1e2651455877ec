package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

const sentinel = -12345.678

// guardedMatrix returns a random matrix with zero padding, at an odd address between two sentinels.
func guardedMatrix(random *rand.Rand, rows, cols, stride int) (m Matrix, intact func() bool) {
	memory := make([]float64, rows*stride+2)
	memory[0], memory[len(memory)-1] = sentinel, sentinel
	m = Matrix{Data: memory[1 : len(memory)-1], Rows: rows, Cols: cols, Stride: stride}
	for i := range rows {
		for j := range cols {
			m.Row(i)[j] = random.NormFloat64()
		}
	}
	return m, func() bool { return memory[0] == sentinel && memory[len(memory)-1] == sentinel }
}

// Every tile and remainder, and both ways of using the lanes, against the textbook loops and each other.
func TestProducts(t *testing.T) {
	shapes := rand.New(rand.NewPCG(3, 4))
	for trial := range uint64(400) {
		units, inputs := 1+shapes.IntN(45), 2+shapes.IntN(30)
		m := 1 + shapes.IntN([]int{4, 20, 110}[trial%3])
		var portable []float64
		for _, k := range Available() {
			random := rand.New(rand.NewPCG(trial, 0))
			p := &Multiplier{Kernel: k}
			W, _ := guardedMatrix(random, units, inputs, WeightStride(inputs))
			A, _ := guardedMatrix(random, inputs, m, Pad(m)+Lanes)
			Z, zIntact := guardedMatrix(random, units, m, Pad(m))
			dW, dWIntact := guardedMatrix(random, units, inputs, W.Stride)
			slope, slopeIntact := guardedMatrix(random, inputs-1, m, Pad(m))
			oldDW, oldSlope := slices.Clone(dW.Data), slices.Clone(slope.Data)
			p.Mul(&Z, &W, &A)
			p.MulT(&dW, &Z, &A, true)
			p.TMulHadamard(&slope, &W, &Z)

			// check compares every element, padding included, with combine(index, Σₖ term(i, j, k)).
			check := func(name string, got *Matrix, terms int,
				term func(i, j, k int) float64, combine func(index int, sum float64) float64) {
				for index := range got.Rows * got.Stride {
					i, j := index/got.Stride, index%got.Stride
					sum := 0.0
					for k := 0; k < terms && j < got.Cols; k++ {
						sum += term(i, j, k)
					}
					want := combine(index, sum)
					// The sums have about 100 terms of size up to 100, in another order.
					if !(math.Abs(got.Data[index]-want) < 1e-11) {
						t.Fatalf("%s: %s of (%d, %d, %d) has %g at (%d, %d), want %g",
							k, name, units, inputs, m, got.Data[index], i, j, want)
					}
				}
			}
			check("Mul", &Z, inputs,
				func(i, j, k int) float64 { return W.Row(i)[k] * A.Row(k)[j] },
				func(_ int, sum float64) float64 { return sum })
			check("MulT", &dW, m,
				func(i, j, k int) float64 { return Z.Row(i)[k] * A.Row(j)[k] },
				func(index int, sum float64) float64 { return oldDW[index] + sum })
			check("TMulHadamard", &slope, units,
				func(i, j, k int) float64 { return W.Row(k)[i] * Z.Row(k)[j] },
				func(index int, sum float64) float64 { return oldSlope[index] * sum })
			if !zIntact() || !dWIntact() || !slopeIntact() {
				t.Fatalf("%s wrote outside a matrix of (%d, %d, %d)", k, units, inputs, m)
			}
			all := slices.Concat(Z.Data, dW.Data, slope.Data)
			if portable == nil {
				portable = all
			} else if !slices.EqualFunc(all, portable, sameBits) {
				t.Fatalf("%s differs from portable on (%d, %d, %d)", k, units, inputs, m)
			}
		}
	}
}

func TestProductsOfEdgesGiveTheSameBits(t *testing.T) {
	for trial := range uint64(600) {
		var portable []float64
		for _, k := range Available() {
			random := rand.New(rand.NewPCG(trial, 2))
			p := &Multiplier{Kernel: k}
			units, inputs, m := 1+random.IntN(13), 1+random.IntN(10), 1+random.IntN(10)
			W, _ := guardedMatrix(random, units, inputs, WeightStride(inputs))
			dW, _ := guardedMatrix(random, units, inputs, W.Stride)
			A, slope := NewMatrix(inputs, m), NewMatrix(inputs, m)
			Z, D := NewMatrix(units, m), NewMatrix(units, m)
			// From the zeros alone up to all edge values, or nearly every sum would be NaN.
			values := edgeValues[:2+int(trial)%(len(edgeValues)-1)]
			for _, matrix := range []Matrix{W, dW, A, D, slope} {
				for at := range matrix.Rows * matrix.Cols {
					matrix.Row(at / matrix.Cols)[at%matrix.Cols] = values[random.IntN(len(values))]
				}
			}
			p.Mul(&Z, &W, &A)
			p.MulT(&dW, &D, &A, true)
			p.TMulHadamard(&slope, &W, &D)
			if m == 1 {
				p.RankOneUpdate(&W, &D, &A, 0.3)
			}
			all := slices.Concat(Z.Data, dW.Data, slope.Data, W.Data)
			if portable == nil {
				portable = all
			} else if !slices.EqualFunc(all, portable, sameBits) {
				t.Fatalf("%s differs from portable in trial %d", k, trial)
			}
		}
	}
}

// asMatrix views a vector as rows of one lane each.
func asMatrix(v []float64) *Matrix {
	return &Matrix{Data: v, Rows: len(v) / Lanes, Cols: Lanes, Stride: Lanes}
}

// edgeValues are where the minima, maxima and comparisons of CPUs differ, and where arithmetic overflows or underflows.
var edgeValues = []float64{0, math.Copysign(0, -1), 0.5, 1, -1, math.NaN(), math.Inf(1), math.Inf(-1),
	math.MaxFloat64, -math.MaxFloat64, math.SmallestNonzeroFloat64, -math.SmallestNonzeroFloat64}

func TestElementwiseKernelsGiveTheSameBits(t *testing.T) {
	type vectors = [5][]float64
	normalized := func(v vectors) *Normalized {
		return &Normalized{U: *asMatrix(v[1]), Mean: v[2], InvStd: v[3]}
	}
	routines := map[string]func(k Kernel, v vectors){
		"Softmax":              func(k Kernel, v vectors) { k.Softmax(asMatrix(v[0]), v[1]) },
		"CrossEntropy":         func(k Kernel, v vectors) { k.CrossEntropy(v[0], v[1], v[2]) },
		"MarkCorrect":          func(k Kernel, v vectors) { k.MarkCorrect(v[0], v[1], v[2]) },
		"Dropout":              func(k Kernel, v vectors) { k.Dropout(asMatrix(v[0]), asMatrix(v[1]), asMatrix(v[2]), 0.3) },
		"Difference":           func(k Kernel, v vectors) { k.Difference(v[0], v[1], v[2]) },
		"Product":              func(k Kernel, v vectors) { k.Product(v[0], v[1], v[2]) },
		"AddL1Gradient":        func(k Kernel, v vectors) { k.AddL1Gradient(v[0], v[1], v[2]) },
		"DecayWeights":         func(k Kernel, v vectors) { k.DecayWeights(v[0], v[1], 0.3) },
		"SigmoidBackward":      func(k Kernel, v vectors) { k.SigmoidBackward(v[0], v[1]) },
		"SoftmaxBackward":      func(k Kernel, v vectors) { k.SoftmaxBackward(asMatrix(v[0]), asMatrix(v[1]), v[2]) },
		"RowSums":              func(k Kernel, v vectors) { k.RowSums(v[0], asMatrix(v[1]), v[2]) },
		"SumSquaredDeviations": func(k Kernel, v vectors) { k.SumSquaredDeviations(v[0], normalized(v), v[4]) },
		"SumTimesNormalized":   func(k Kernel, v vectors) { k.SumTimesNormalized(v[0], asMatrix(v[4]), normalized(v), v[4]) },
		"BatchNormForward":     func(k Kernel, v vectors) { k.BatchNormForward(asMatrix(v[0]), normalized(v), v[4], v[1]) },
		"BatchNormBackward":    func(k Kernel, v vectors) { k.BatchNormBackward(asMatrix(v[0]), normalized(v), v[4], v[1], v[2]) },
		"Dot":                  func(k Kernel, v vectors) { v[0][0] = k.Dot(v[1], v[2]) },
		"Scale":                func(k Kernel, v vectors) { k.Scale(v[0], 0.3) },
		"AddL2Gradient":        func(k Kernel, v vectors) { k.AddL2Gradient(v[0], v[1], v[2]) },
	}
	for g, name := range ActivationNames() {
		routines[name] = func(k Kernel, v vectors) { k.Activate(Activation(g), v[0], v[1]) }
		routines[name+" alone"] = func(k Kernel, v vectors) { k.Activate(Activation(g), v[0], nil) }
	}
	for o, name := range OptimizerNames() {
		routines[name] = func(k Kernel, v vectors) {
			u := NewUpdater(k, Optimizer(o), 0, Hyperparameters{Beta1: 0.9, Beta2: 0.99, Epsilon: 1e-8})
			u.mean, u.square = v[3], v[4]
			u.BeginStep()
			u.Update(v[0], v[1], 0, len(v[0]), 0.3)
		}
	}
	for name, routine := range routines {
		for trial := range uint64(400) {
			var portable []float64
			for _, k := range Available() {
				random := rand.New(rand.NewPCG(trial, 1))
				n := Lanes * (1 + int(trial)%37)
				var v vectors
				var guards [5]func() bool
				for i := range v {
					var m Matrix
					m, guards[i] = guardedMatrix(random, 1, n, n)
					v[i] = m.Data
					for j := range v[i] {
						anyBits := math.Float64frombits(random.Uint64())
						edge := edgeValues[random.IntN(len(edgeValues))]
						v[i][j] = []float64{v[i][j], 20 * v[i][j], anyBits, edge}[trial%4]
					}
				}
				routine(k, v)
				if slices.ContainsFunc(guards[:], func(intact func() bool) bool { return !intact() }) {
					t.Fatalf("%s: %s wrote outside its %d numbers", k, name, n)
				}
				all := slices.Concat(v[:]...)
				if portable == nil {
					portable = all
				} else if !slices.EqualFunc(all, portable, sameBits) {
					t.Fatalf("%s: %s differs from portable in trial %d", k, name, trial)
				}
			}
		}
	}
}

func TestMomentsNeverTurnSubnormal(t *testing.T) {
	u := NewUpdater(Best(), Momentum, 1, Hyperparameters{Beta1: 0.9})
	mean := u.mean
	zeros := Aligned(1)
	mean[0] = 1
	for mean[0] != 0 {
		u.Update(Aligned(1), zeros, 0, Lanes, 0.1)
		if mean[0] != 0 && mean[0] < 0x1p-1022 {
			t.Fatalf("the mean decayed to %g", mean[0])
		}
	}
}

func TestAllFiniteLooksEverywhere(t *testing.T) {
	for _, k := range Available() {
		for n := Lanes; n < 30*Lanes; n += 7 * Lanes {
			x := Aligned(n)
			for i := range x {
				for _, value := range []float64{math.NaN(), math.Inf(-1), math.MaxFloat64, 0} {
					x[i] = value
					if k.AllFinite(x) != Finite(value) {
						t.Fatalf("%s is wrong about %g at %d of %d", k, value, i, n)
					}
				}
			}
		}
	}
}
