package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

const sentinel = -12345.678

// guarded returns a random matrix with zero padding, at an odd address between two sentinels.
func guarded(random *rand.Rand, rows, cols, stride int) (m Matrix, intact func() bool) {
	memory := make([]float64, rows*stride+2)
	memory[0], memory[len(memory)-1] = sentinel, sentinel
	m = Matrix{memory[1 : len(memory)-1], rows, cols, stride}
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
		units, inputs, m := 1+shapes.IntN(45), 2+shapes.IntN(30), 1+shapes.IntN([]int{4, 20, 110}[trial%3])
		var portable []float64
		for _, k := range Available() {
			random, p := rand.New(rand.NewPCG(trial, 0)), &Multiplier{Kernel: k}
			W, _ := guarded(random, units, inputs, WeightStride(inputs))
			A, _ := guarded(random, inputs, m, Pad(m)+Lanes)
			Z, zIntact := guarded(random, units, m, Pad(m))
			dW, dWIntact := guarded(random, units, inputs, W.Stride)
			slope, slopeIntact := guarded(random, inputs-1, m, Pad(m))
			oldDW, oldSlope := slices.Clone(dW.Data), slices.Clone(slope.Data)
			p.Mul(&Z, &W, &A)
			p.MulT(&dW, &Z, &A, true)
			p.TimesTMul(&slope, &W, &Z)

			check := func(name string, got *Matrix, terms int, term func(i, j, k int) float64, finish func(at int, sum float64) float64) {
				for at := range got.Rows * got.Stride {
					want, i, j := 0.0, at/got.Stride, at%got.Stride
					for k := 0; k < terms && j < got.Cols; k++ {
						want += term(i, j, k)
					}
					// The sums have about 100 terms of size up to 100, in another order.
					if want = finish(at, want); !(math.Abs(got.Data[at]-want) < 1e-11) {
						t.Fatalf("%s: %s of (%d, %d, %d) has %g at (%d, %d), want %g", k, name, units, inputs, m, got.Data[at], i, j, want)
					}
				}
			}
			check("Mul", &Z, inputs, func(i, j, k int) float64 { return W.Row(i)[k] * A.Row(k)[j] }, func(_ int, s float64) float64 { return s })
			check("AddMulT", &dW, m, func(i, j, k int) float64 { return Z.Row(i)[k] * A.Row(j)[k] }, func(at int, s float64) float64 { return oldDW[at] + s })
			check("TimesTMul", &slope, units, func(i, j, k int) float64 { return W.Row(k)[i] * Z.Row(k)[j] }, func(at int, s float64) float64 { return oldSlope[at] * s })
			if !zIntact() || !dWIntact() || !slopeIntact() {
				t.Fatalf("%s wrote outside a matrix of (%d, %d, %d)", k, units, inputs, m)
			}
			if all := slices.Concat(Z.Data, dW.Data, slope.Data); portable == nil {
				portable = all
			} else if !slices.EqualFunc(all, portable, same) {
				t.Fatalf("%s differs from portable on (%d, %d, %d)", k, units, inputs, m)
			}
		}
	}
}

func TestProductsOfEdgesGiveTheSameBits(t *testing.T) {
	for trial := range uint64(600) {
		var portable []float64
		for _, k := range Available() {
			random, p := rand.New(rand.NewPCG(trial, 2)), &Multiplier{Kernel: k}
			units, inputs, m := 1+random.IntN(13), 1+random.IntN(10), 1+random.IntN(10)
			W, _ := guarded(random, units, inputs, WeightStride(inputs))
			dW, _ := guarded(random, units, inputs, W.Stride)
			A, Z, D, slope := NewMatrix(inputs, m), NewMatrix(units, m), NewMatrix(units, m), NewMatrix(inputs, m)
			pool := edges[:2+int(trial)%(len(edges)-1)] // from zeros alone to all, or nearly every sum would be NaN
			for _, matrix := range []Matrix{W, dW, A, D, slope} {
				for at := range matrix.Rows * matrix.Cols {
					matrix.Row(at / matrix.Cols)[at%matrix.Cols] = pool[random.IntN(len(pool))]
				}
			}
			p.Mul(&Z, &W, &A)
			p.MulT(&dW, &D, &A, true)
			p.TimesTMul(&slope, &W, &D)
			if m == 1 {
				p.Descend(&W, &D, &A, 0.3)
			}
			if all := slices.Concat(Z.Data, dW.Data, slope.Data, W.Data); portable == nil {
				portable = all
			} else if !slices.EqualFunc(all, portable, same) {
				t.Fatalf("%s differs from portable in trial %d", k, trial)
			}
		}
	}
}

// narrow views a vector as rows of one lane each.
func narrow(v []float64) *Matrix { return &Matrix{v, len(v) / Lanes, Lanes, Lanes} }

// edges are where the minima, maxima and comparisons of CPUs differ, and where arithmetic overflows or underflows.
var edges = []float64{0, math.Copysign(0, -1), 0.5, 1, -1, math.NaN(), math.Inf(1), math.Inf(-1),
	math.MaxFloat64, -math.MaxFloat64, math.SmallestNonzeroFloat64, -math.SmallestNonzeroFloat64}

func TestElementwiseKernelsGiveTheSameBits(t *testing.T) {
	normal := func(v [5][]float64) *Normal { return &Normal{*narrow(v[1]), v[2], v[3]} }
	routines := map[string]func(k Kernel, v [5][]float64){
		"Softmax":        func(k Kernel, v [5][]float64) { k.Softmax(narrow(v[0]), v[1]) },
		"CrossEntropy":   func(k Kernel, v [5][]float64) { k.CrossEntropy(v[0], v[1], v[2]) },
		"Agree":          func(k Kernel, v [5][]float64) { k.Agree(v[0], v[1], v[2]) },
		"Dropout":        func(k Kernel, v [5][]float64) { k.Dropout(narrow(v[0]), narrow(v[1]), narrow(v[2]), 0.3) },
		"Difference":     func(k Kernel, v [5][]float64) { k.Difference(v[0], v[1], v[2]) },
		"Product":        func(k Kernel, v [5][]float64) { k.Product(v[0], v[1], v[2]) },
		"AddSign":        func(k Kernel, v [5][]float64) { k.AddSign(v[0], v[1], v[2]) },
		"Shrink":         func(k Kernel, v [5][]float64) { k.Shrink(v[0], v[1], 0.3) },
		"ThroughSigmoid": func(k Kernel, v [5][]float64) { k.ThroughSigmoid(v[0], v[1]) },
		"ThroughSoftmax": func(k Kernel, v [5][]float64) { k.ThroughSoftmax(narrow(v[0]), narrow(v[1]), v[2]) },
		"RowSums":        func(k Kernel, v [5][]float64) { k.RowSums(v[0], narrow(v[1]), v[2]) },
		"SumSquares":     func(k Kernel, v [5][]float64) { k.SumSquares(v[0], normal(v), v[4]) },
		"SumAlong":       func(k Kernel, v [5][]float64) { k.SumAlong(v[0], narrow(v[4]), normal(v), v[4]) },
		"Rescale":        func(k Kernel, v [5][]float64) { k.Rescale(narrow(v[0]), normal(v), v[4], v[1]) },
		"Project":        func(k Kernel, v [5][]float64) { k.Project(narrow(v[0]), normal(v), v[4], v[1], v[2]) },
		"Dot":            func(k Kernel, v [5][]float64) { v[0][0] = k.Dot(v[1], v[2]) },
		"Scale":          func(k Kernel, v [5][]float64) { k.Scale(v[0], 0.3) },
		"AddDecay":       func(k Kernel, v [5][]float64) { k.AddDecay(v[0], v[1], v[2]) },
	}
	for g, name := range ActivationNames() {
		routines[name] = func(k Kernel, v [5][]float64) { k.Activate(Activation(g), v[0], v[1]) }
		routines[name+" alone"] = func(k Kernel, v [5][]float64) { k.Activate(Activation(g), v[0], nil) }
	}
	for o, name := range OptimizerNames() {
		routines[name] = func(k Kernel, v [5][]float64) {
			u := NewUpdater(k, Optimizer(o), 0, Moments{Beta1: 0.9, Beta2: 0.99, Epsilon: 1e-8})
			u.mean, u.square = v[3], v[4]
			u.Advance()
			u.Update(v[0], v[1], 0, len(v[0]), 0.3)
		}
	}
	for name, routine := range routines {
		for trial := range uint64(400) {
			var portable []float64
			for _, k := range Available() {
				random, n := rand.New(rand.NewPCG(trial, 1)), Lanes*(1+int(trial)%37)
				var v [5][]float64
				var guards [5]func() bool
				for i := range v {
					var m Matrix
					m, guards[i] = guarded(random, 1, n, n)
					v[i] = m.Data
					for j := range v[i] {
						v[i][j] = []float64{v[i][j], 20 * v[i][j], math.Float64frombits(random.Uint64()), edges[random.IntN(len(edges))]}[trial%4]
					}
				}
				routine(k, v)
				if slices.ContainsFunc(guards[:], func(intact func() bool) bool { return !intact() }) {
					t.Fatalf("%s: %s wrote outside its %d numbers", k, name, n)
				}
				if all := slices.Concat(v[:]...); portable == nil {
					portable = all
				} else if !slices.EqualFunc(all, portable, same) {
					t.Fatalf("%s: %s differs from portable in trial %d", k, name, trial)
				}
			}
		}
	}
}

func TestMomentsNeverTurnSubnormal(t *testing.T) {
	u := NewUpdater(Best(), Momentum, 1, Moments{Beta1: 0.9})
	mean, zeros := u.mean, Aligned(1)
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
					if x[i] = value; k.AllFinite(x) != Finite(value) {
						t.Fatalf("%s is wrong about %g at %d of %d", k, value, i, n)
					}
				}
			}
		}
	}
}
