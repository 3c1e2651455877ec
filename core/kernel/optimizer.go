package kernel

import "slices"

// An Optimizer is a rule that turns gradients into steps. They are defined in _gen/optimizers.go.
type Optimizer int

type optimizerTrait struct {
	name  string
	decay float64
	needs []string
}

func (o Optimizer) String() string { return optimizerTraits[o].name }

// Needs reports whether the rule's formula has the moment or the constant of that name, such as "beta1".
func (o Optimizer) Needs(name string) bool { return slices.Contains(optimizerTraits[o].needs, name) }

// Decay is the weight decay that goes with the rule, unless another is asked for.
func (o Optimizer) Decay() float64 { return optimizerTraits[o].decay }

// Adaptive reports whether the rule divides by the size of the gradient.
func (o Optimizer) Adaptive() bool { return o.Needs("square") }

// OptimizerNames lists the optimizers in the order of their values.
func OptimizerNames() []string {
	names := make([]string, len(optimizerTraits))
	for i, t := range optimizerTraits {
		names[i] = t.name
	}
	return names
}

// OptimizerNamed returns the optimizer for one of [OptimizerNames].
func OptimizerNamed(name string) Optimizer {
	return Optimizer(slices.IndexFunc(optimizerTraits[:], func(t optimizerTrait) bool { return t.name == name }))
}

// Moments are the constants of an optimizer's running averages.
type Moments struct {
	Beta1, Beta2, Epsilon float64
	Biased                bool // the averages are not corrected for starting at zero
}

// An Updater takes an optimizer's steps, and keeps its moments. To stay clear of
// slow subnormal numbers, a moment under 2⁻⁹⁰⁰ becomes zero.
type Updater struct {
	k            Kernel
	optimizer    Optimizer
	mean, square []float64

	beta1, beta2, epsilon float64
	power1, power2        float64 // βᵗ
	unbias1, unbias2      float64 // 1/(1 − βᵗ)
}

// NewUpdater prepares to update n parameters.
func NewUpdater(k Kernel, o Optimizer, n int, m Moments) *Updater {
	u := &Updater{k: k, optimizer: o, beta1: m.Beta1, beta2: m.Beta2, epsilon: m.Epsilon, unbias1: 1, unbias2: 1}
	if o.Needs("mean") {
		u.mean = Aligned(n)
	}
	if o.Needs("square") {
		u.square = Aligned(n)
	}
	if o.Needs("unbias1") && !m.Biased {
		u.power1, u.power2 = 1, 1
	}
	return u
}

// Advance begins a step.
func (u *Updater) Advance() {
	const negligible = 0x1p-60 // smaller powers change nothing, and end up subnormal
	if u.power1 > negligible {
		u.power1 = float64(u.power1 * u.beta1)
		u.unbias1 = 1 / (1 - u.power1)
	}
	if u.power2 > negligible {
		u.power2 = float64(u.power2 * u.beta2)
		u.unbias2 = 1 / (1 - u.power2)
	}
}

// Update sets w −= rate·direction, from one index of the padded vectors up to another.
// Calls for different ranges may be concurrent.
func (u *Updater) Update(w, grad []float64, from, to int, rate float64) {
	n := to - from
	u.update(first(w[from:], n), first(grad[from:], n), from, n, rate)
}
