package trace

import (
	"fmt"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/nn"
	"github.com/sweep/sweep/core/run"
)

// formulas writes what each array of a run follows, in NumPy's notation. Layers count from 1.
type formulas struct {
	*run.Run
	last int // the number of the output layer
}

func newFormulas(r *run.Run) formulas { return formulas{Run: r, last: r.Architecture().Depth()} }

// inputOf names the input of a layer.
func inputOf(l int) string {
	if l == 1 {
		return "X"
	}
	return fmt.Sprint("A", l-1)
}

// dropout is the factor that dropout gives a hidden layer's A and dZ.
func (f formulas) dropout(l int) string {
	if f.KeepProb == 1 {
		return ""
	}
	return fmt.Sprintf(" * D%d / %v", l, f.KeepProb)
}

func (f formulas) Z(l int) string { return fmt.Sprintf("W%d @ %s + b%[1]d", l, inputOf(l)) }

func (f formulas) A(l int) string {
	switch {
	case l < f.last:
		return fmt.Sprintf("%s(Z%d)%s", f.Activation, l, f.dropout(l))
	case f.Head().Output == nn.Sigmoid:
		return fmt.Sprintf("sigmoid(Z%d)", l)
	case f.Head().Output == nn.Softmax:
		return fmt.Sprintf("exp(Z%d) / exp(Z%[1]d).sum(axis=0)", l)
	}
	return fmt.Sprint("Z", l)
}

func (f formulas) cost() string {
	text := fmt.Sprintf("-(Y * log(A%d)).sum() / m", f.last)
	if f.Head().Loss == nn.SquaredError {
		text = fmt.Sprintf("((A%d - Y)**2).sum() / (2 * m)", f.last)
	} else if f.Head().Output == nn.Sigmoid {
		text = fmt.Sprintf("-(Y * log(A%d) + (1 - Y) * log(1 - A%[1]d)).sum() / m", f.last)
	}
	if f.L2 != 0 {
		text += fmt.Sprintf(" + %v / (2 * %d) * (the sum of all W**2)", f.L2, f.trainingRows())
	}
	if f.L1 != 0 {
		text += fmt.Sprintf(" + %v / %d * (the sum of all abs(W))", f.L1, f.trainingRows())
	}
	return text
}

func (f formulas) dZ(l int) string {
	head := f.Head()
	switch {
	case l < f.last:
		return fmt.Sprintf("(W%d.T @ dZ%[1]d) * g′(Z%d)%s, where g is %s", l+1, l, f.dropout(l), f.Activation)
	case head.Loss == nn.CrossEntropy || head.Output == nn.Linear:
		return fmt.Sprintf("A%d - Y", l)
	case head.Output == nn.Sigmoid:
		return fmt.Sprintf("(A%d - Y) * A%[1]d * (1 - A%[1]d)", l)
	}
	return fmt.Sprintf("A%d * (A%[1]d - Y - (A%[1]d * (A%[1]d - Y)).sum(axis=0))", l)
}

func (f formulas) dW(l int) string {
	text := fmt.Sprintf("dZ%d @ %s.T / m", l, inputOf(l))
	if f.L2 != 0 {
		text += fmt.Sprintf(" + %v / %d * W%d", f.L2, f.trainingRows(), l)
	}
	if f.L1 != 0 {
		text += fmt.Sprintf(" + %v / %d * sign(W%d)", f.L1, f.trainingRows(), l)
	}
	return text
}

func (f formulas) db(l int) string { return fmt.Sprintf("dZ%d.sum(axis=1, keepdims=True) / m", l) }

// trainingRows divides a penalty, even where m is the size of a mini-batch.
func (f formulas) trainingRows() int { return f.Shape.Rows[dataset.Train] }
