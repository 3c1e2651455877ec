package kernel

import "slices"

// An Optimizer is a rule that turns gradients into steps. They are defined in _gen/optimizers.go.
type Optimizer int

// optimizerInfo is a row of the generated table of optimizers.
type optimizerInfo struct {
	name        string
	weightDecay float64  // the default
	uses        []string // the moments and hyperparameters in its formula
}

func (o Optimizer) String() string { return optimizerTable[o].name }

// A Term is a moment or a hyperparameter that an optimizer's formula may have.
type Term string

// The terms, under their names in the generator.
const (
	Mean           Term = "mean"
	Square         Term = "square"
	Beta1          Term = "beta1"
	Beta2          Term = "beta2"
	Epsilon        Term = "epsilon"
	BiasCorrection Term = "correction1"
)

// Uses reports whether the rule's formula has a term.
func (o Optimizer) Uses(term Term) bool { return slices.Contains(optimizerTable[o].uses, string(term)) }

// DefaultWeightDecay is the optimizer's weight decay where the manifest sets none.
func (o Optimizer) DefaultWeightDecay() float64 { return optimizerTable[o].weightDecay }

// Adaptive reports whether the rule divides by the size of the gradient.
func (o Optimizer) Adaptive() bool { return o.Uses(Square) }

// OptimizerNames lists the optimizers in the order of their values.
func OptimizerNames() []string {
	names := make([]string, len(optimizerTable))
	for i, info := range optimizerTable {
		names[i] = info.name
	}
	return names
}

// OptimizerNamed returns the optimizer for one of [OptimizerNames].
func OptimizerNamed(name string) Optimizer {
	return Optimizer(slices.IndexFunc(optimizerTable[:], func(info optimizerInfo) bool { return info.name == name }))
}

// Hyperparameters are β₁, β₂ and ε of an optimizer's moment estimates.
type Hyperparameters struct {
	Beta1, Beta2, Epsilon float64
	NoBiasCorrection      bool // the averages are not corrected for starting at zero
}

// An Updater takes an optimizer's steps, and keeps its moments. To stay clear of
// slow subnormal numbers, a moment under 2⁻⁹⁰⁰ (2⁻¹⁰⁰ in float32) becomes zero.
type Updater[T Float] struct {
	k            Of[T]
	optimizer    Optimizer
	mean, square []T // the first and the second moment of the gradient

	beta1, beta2, epsilon    T
	beta1Power, beta2Power   float64 // βᵗ
	correction1, correction2 T       // of the bias: 1/(1 − βᵗ)
}

// NewUpdater prepares to update n parameters.
func NewUpdater[T Float](k Of[T], o Optimizer, n int, h Hyperparameters) *Updater[T] {
	u := &Updater[T]{
		k: k, optimizer: o,
		beta1: T(h.Beta1), beta2: T(h.Beta2), epsilon: T(h.Epsilon),
		correction1: 1, correction2: 1,
	}
	if o.Uses(Mean) {
		u.mean = Aligned[T](n)
	}
	if o.Uses(Square) {
		u.square = Aligned[T](n)
	}
	if o.Uses(BiasCorrection) && !h.NoBiasCorrection {
		u.beta1Power, u.beta2Power = 1, 1
	}
	return u
}

// BeginStep advances the bias corrections. Call it once before the updates of each step.
func (u *Updater[T]) BeginStep() {
	const negligible = 0x1p-60 // smaller powers change nothing, and end up subnormal
	if u.beta1Power > negligible {
		u.beta1Power = float64(u.beta1Power * float64(u.beta1))
		u.correction1 = T(1 / (1 - u.beta1Power))
	}
	if u.beta2Power > negligible {
		u.beta2Power = float64(u.beta2Power * float64(u.beta2))
		u.correction2 = T(1 / (1 - u.beta2Power))
	}
}

// Update sets w −= rate·direction, from one index of the padded vectors up to another.
// Calls for different ranges may be concurrent.
func (u *Updater[T]) Update(w, grad []T, from, to int, rate float64) {
	n := to - from
	u.update(vectorPointer(w[from:], n), vectorPointer(grad[from:], n), from, n, T(rate))
}
