package kernel

// An Activation is a function g that a hidden unit applies. They are defined in
// _gen/activations.go.
type Activation int

type traits struct {
	name      string
	peakSlope float64
	kinked    bool

	apply      func(k Kernel, z *float64, n int)
	mulThrough productRoutine // nil unless g′ follows from g
}

func (g Activation) String() string { return activationTraits[g].name }

// PeakSlope is the largest g′ of a function that flattens at both ends, and 0 for any other.
func (g Activation) PeakSlope() float64 { return activationTraits[g].peakSlope }

// Kinked reports whether g′ jumps at zero.
func (g Activation) Kinked() bool { return activationTraits[g].kinked }

// SlopeFollows reports whether [Multiplier.TMulThrough] can tell g′(z) from g(z).
func (g Activation) SlopeFollows() bool { return activationTraits[g].mulThrough != nil }

// ActivationNames lists the activations in the order of their values.
func ActivationNames() []string {
	names := make([]string, len(activationTraits))
	for i, t := range activationTraits {
		names[i] = t.name
	}
	return names
}

// ActivationNamed finds an activation by its exact name.
func ActivationNamed(name string) (Activation, bool) {
	for i, t := range activationTraits {
		if t.name == name {
			return Activation(i), true
		}
	}
	return 0, false
}

// At returns g(z) and g′(z).
func (g Activation) At(z float64) (a, slope float64) {
	Portable.activate(g, &z, &slope, 1)
	return z, slope
}

// Activate replaces the padded vector z by g(z). Unless slope is nil, it sets slope = g′(z).
func (k Kernel) Activate(g Activation, z, slope []float64) {
	if slope == nil {
		activationTraits[g].apply(k, first(z, len(z)), len(z))
		return
	}
	k.activate(g, first(z, len(z)), first(slope, len(z)), len(z))
}

// Softmax replaces each column of Z by exp(z) / Σ exp(z). The padded rows of Z
// must be adjacent; scratch holds one of them.
func (k Kernel) Softmax(z *Matrix, scratch []float64) {
	mustMatch(z.Stride == Pad(z.Cols))
	scratch = scratch[:z.Stride]
	perColumn := Repeated(scratch, z.Rows)
	copy(scratch, z.Data)
	k.combine(Kernel.maxRows, &perColumn, z)
	k.combine(Kernel.subtractRows, z, &perColumn) // so that exp cannot overflow
	k.expOfNegative(z.start(z.Stride), z.Rows*z.Stride)
	clear(scratch)
	k.combine(Kernel.addRows, &perColumn, z)
	k.invert(&scratch[0], len(scratch))
	k.combine(Kernel.multiplyRows, z, &perColumn)
}

// ThroughSigmoid carries a derivative back through a = sigmoid(z): d = d ⊙ a ⊙ (1 − a).
func (k Kernel) ThroughSigmoid(d, a []float64) {
	n := len(d)
	k.throughSigmoid(first(d, n), first(a, n), n)
}

// ThroughSoftmax carries a derivative back through A = softmax(Z): D = A ⊙ (D − Σ A ⊙ D),
// with the sum down each column. scratch holds a padded row.
func (k Kernel) ThroughSoftmax(d, a *Matrix, scratch []float64) {
	sums := Repeated(scratch[:Pad(d.Cols)], d.Rows)
	k.ColumnDots(sums.Data, a, d)
	k.combine(Kernel.subtractRows, d, &sums)
	k.combine(Kernel.multiplyRows, d, a)
}

// CrossEntropy sets loss = −[y·log p + (1−y)·log(1−p)], with p clipped to [1e-12, 1−1e-12].
func (k Kernel) CrossEntropy(loss, p, y []float64) {
	n := len(p)
	k.crossEntropy(first(loss, n), first(p, n), first(y, n), n)
}

// Agree sets hit = 1 where p > ½ agrees with y, and 0 elsewhere.
func (k Kernel) Agree(hit, p, y []float64) {
	n := len(p)
	k.agree(first(hit, n), first(p, n), first(y, n), n)
}

// Dropout zeroes A and slope where draw ≥ keep, and divides the rest by keep. draw may have more columns.
func (k Kernel) Dropout(a, slope, draw *Matrix, keep float64) {
	m := Pad(a.Cols)
	mustMatch(slope.Rows == a.Rows && draw.Rows == a.Rows)
	k.dropout(a.start(m), slope.start(m), draw.start(m), a.strideBytes(), slope.strideBytes(), draw.strideBytes(), a.Rows, m, keep, 1/keep)
}
