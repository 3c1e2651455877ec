// Package trace gives one step of training as the lecture's named arrays, writes them for NumPy,
// and compares a student's arrays with them.
package trace

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/nn"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/train"
	"github.com/sweep/sweep/internal/humanize"
)

// MaxNumbers is the most numbers that the arrays of a step may have together.
const MaxNumbers = 20_000_000

// An Array is one named matrix of a step. The cost is a matrix of one number.
type Array struct {
	Name    string
	Values  *mat.Dense
	formula string // in NumPy; empty for an input
	// termSize is the size of the largest terms that were summed to get a value, which sets its rounding error.
	termSize float64
}

const costName = "cost"

// A Step is the arrays of one forward and backward pass, in the order in which they are computed.
type Step struct {
	Arrays []Array

	precision kernel.Precision
	batchSize int
	// The same arrays as a backward pass gives them that forgets g′, and one that forgets 1/m.
	withoutSlope, withoutMean []Array
}

// Compute trains a run up to a step, and returns that step's arrays.
func Compute(ctx context.Context, h train.Hardware, r *run.Run, data *dataset.Data, step int) (*Step, error) {
	if err := checkTraceable(r, step); err != nil {
		return nil, err
	}
	traces, err := train.Trace(ctx, h, r, data, step, []nn.Bug{nn.NoBug, nn.NoSlope, nn.NoMean})
	if err != nil {
		return nil, err
	}
	return &Step{
		Arrays:       arraysOf(r, traces[0]),
		withoutSlope: arraysOf(r, traces[1]),
		withoutMean:  arraysOf(r, traces[2]),
		precision:    r.NumberType(),
		batchSize:    len(traces[0].Y),
	}, nil
}

// checkTraceable refuses a run that has arrays or formulas which a trace lacks.
func checkTraceable(r *run.Run, step int) error {
	refuse := func(setting *run.Setting) error {
		return diag.Newf("a run with `%s` cannot be traced", setting.Name).Hint("leave that setting out")
	}
	switch {
	case !r.HasData():
		return refuse(run.ObjectiveSetting)
	case r.Architecture().BatchNorm:
		return refuse(run.BatchNormSetting)
	case r.ClassWeight == "balanced" && r.Task() == run.Classification:
		return refuse(run.ClassWeightSetting)
	case r.Bug() != nn.NoBug:
		return refuse(run.BackpropBugSetting)
	case step < 0 || step > r.Iterations:
		return diag.Newf("there is no step %d: the run's steps go from 0 to %s", step, humanize.Int(r.Iterations))
	}
	architecture := r.Architecture()
	numbers := 2*architecture.Count() + r.Shape.Features*r.BatchLen()
	for _, units := range architecture.Sizes[1:] {
		numbers += 3 * units * r.BatchLen()
	}
	if numbers > MaxNumbers {
		return diag.Newf("the arrays would have %s; the limit is %s", humanize.Count(numbers, "number"), humanize.Int(MaxNumbers)).
			Hint("use a batch_size, or fewer samples or units")
	}
	return nil
}

// arraysOf names the matrices of a trace.
func arraysOf(r *run.Run, t *nn.Trace) []Array {
	var arrays []Array
	add := func(name string, values *mat.Dense, formula string, termSize float64) {
		arrays = append(arrays, Array{Name: name, Values: values, formula: formula, termSize: max(termSize, largest(values))})
	}
	L := t.Weights.Depth()
	m := float64(len(t.Y))
	formulas := newFormulas(r)
	Y := labelMatrix(t)
	A := []*mat.Dense{dense(t.X)} // from layer 0

	add("X", A[0], "", 0)
	add("Y", Y, "", 0)
	for l := 1; l <= L; l++ {
		W := dense(t.Weights.W(l))
		termSize := largestSumOfProducts(W, A[l-1])
		A = append(A, dense(t.A[l-1]))
		add(fmt.Sprint("W", l), W, "", 0)
		add(fmt.Sprint("b", l), column(t.Weights.B(l)), "", 0)
		add(fmt.Sprint("Z", l), dense(t.Z[l-1]), formulas.Z(l), termSize)
		if l <= len(t.Masks) {
			add(fmt.Sprint("D", l), dense(t.Masks[l-1]), "", 0)
		}
		add(fmt.Sprint("A", l), A[l], formulas.A(l), termSize)
	}
	add(costName, column([]float64{t.Cost}), formulas.cost(), 1)

	termSize := max(largest(A[L]), largest(Y))
	for l := L; l >= 1; l-- {
		dZ := dense(t.DZ[l-1])
		add(fmt.Sprint("dZ", l), dZ, formulas.dZ(l), termSize)
		add(fmt.Sprint("dW", l), dense(t.Gradient.W(l)), formulas.dW(l), largestSumOfProducts(dZ, A[l-1].T())/m)
		add(fmt.Sprint("db", l), column(t.Gradient.B(l)), formulas.db(l), mat.Norm(dZ, math.Inf(1))/m)
		termSize = largestSumOfProducts(dense(t.Weights.W(l)).T(), dZ)
	}
	return arrays
}

// labelMatrix returns Y in the shape of the last layer: one row, or for a softmax a one-hot column for each sample.
func labelMatrix(t *nn.Trace) *mat.Dense {
	outputs := t.A[len(t.A)-1].Rows
	if outputs == 1 {
		return mat.NewDense(1, len(t.Y), t.Y)
	}
	Y := mat.NewDense(outputs, len(t.Y), nil)
	for j, class := range t.Y {
		Y.Set(int(class), j, 1)
	}
	return Y
}

// dense returns a view of a matrix that has no padding.
func dense(m kernel.Matrix) *mat.Dense { return mat.NewDense(m.Rows, m.Cols, m.Data[:m.Rows*m.Cols]) }

func column(values []float64) *mat.Dense { return mat.NewDense(len(values), 1, values) }

// largest returns the greatest magnitude in a matrix.
func largest(m *mat.Dense) float64 {
	values := m.RawMatrix().Data
	return max(slices.Max(values), -slices.Min(values))
}

// largestSumOfProducts returns the greatest element of |A|·|B|.
func largestSumOfProducts(a, b mat.Matrix) float64 {
	magnitude := func(_, _ int, x float64) float64 { return math.Abs(x) }
	var absA, absB, product mat.Dense
	absA.Apply(magnitude, a)
	absB.Apply(magnitude, b)
	product.Mul(&absA, &absB)
	return largest(&product)
}
