package kernel

// An Activation is a function g that a hidden unit applies. They are defined in
// _gen/activations.go.
type Activation int

// activationInfo is a row of the generated table of activations.
type activationInfo struct {
	name      string
	peakSlope float64
	hasKink   bool

	apply    func(k Kernel, z *float64, n int)
	mulSlope productRoutine // nil unless g′(z) can be computed from g(z)
}

func (g Activation) String() string { return activationTable[g].name }

// PeakSlope is the largest g′ of a function that flattens at both ends, and 0 for any other.
func (g Activation) PeakSlope() float64 { return activationTable[g].peakSlope }

// HasKink reports whether g′ jumps at zero.
func (g Activation) HasKink() bool { return activationTable[g].hasKink }

// HasSlopeFromOutput reports whether [Multiplier.TMulSlope] can compute g′(z) from g(z) alone.
func (g Activation) HasSlopeFromOutput() bool { return activationTable[g].mulSlope != nil }

// ActivationNames lists the activations in the order of their values.
func ActivationNames() []string {
	names := make([]string, len(activationTable))
	for i, info := range activationTable {
		names[i] = info.name
	}
	return names
}

// ActivationNamed finds an activation by its exact name.
func ActivationNamed(name string) (Activation, bool) {
	for i, info := range activationTable {
		if info.name == name {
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
		activationTable[g].apply(k, vectorPointer(z, len(z)), len(z))
		return
	}
	k.activate(g, vectorPointer(z, len(z)), vectorPointer(slope, len(z)), len(z))
}

// Softmax replaces each column of Z by exp(z) / Σ exp(z). The padded rows of Z
// must be adjacent; scratch holds one of them.
func (k Kernel) Softmax(z *Matrix, scratch []float64) {
	mustMatch(z.Stride == Pad(z.Cols))
	scratch = scratch[:z.Stride]
	perColumn := Broadcast(scratch, z.Rows)
	copy(scratch, z.Data)
	k.combineRows(Kernel.maxRows, &perColumn, z)
	k.combineRows(Kernel.subtractRows, z, &perColumn) // so that exp cannot overflow
	k.expOfNegative(z.pointer(z.Stride), z.Rows*z.Stride)
	clear(scratch)
	k.combineRows(Kernel.addRows, &perColumn, z)
	k.invert(&scratch[0], len(scratch))
	k.combineRows(Kernel.multiplyRows, z, &perColumn)
}

// SigmoidBackward turns d = ∂J/∂a into ∂J/∂z = d ⊙ a ⊙ (1 − a), where a = sigmoid(z).
func (k Kernel) SigmoidBackward(d, a []float64) {
	n := len(d)
	k.sigmoidBackward(vectorPointer(d, n), vectorPointer(a, n), n)
}

// SoftmaxBackward turns D = ∂J/∂A into ∂J/∂Z = A ⊙ (D − Σ A ⊙ D), where A = softmax(Z)
// and the sum runs down each column. scratch holds a padded row.
func (k Kernel) SoftmaxBackward(d, a *Matrix, scratch []float64) {
	sums := Broadcast(scratch[:Pad(d.Cols)], d.Rows)
	k.ColumnDots(sums.Data, a, d)
	k.combineRows(Kernel.subtractRows, d, &sums)
	k.combineRows(Kernel.multiplyRows, d, a)
}

// CrossEntropy sets loss = −[y·log p + (1−y)·log(1−p)], with p clipped to [1e-12, 1−1e-12].
func (k Kernel) CrossEntropy(loss, p, y []float64) {
	n := len(p)
	k.crossEntropy(vectorPointer(loss, n), vectorPointer(p, n), vectorPointer(y, n), n)
}

// MarkCorrect sets correct = 1 where p > ½ agrees with y, and 0 elsewhere.
func (k Kernel) MarkCorrect(correct, p, y []float64) {
	n := len(p)
	k.markCorrect(vectorPointer(correct, n), vectorPointer(p, n), vectorPointer(y, n), n)
}

// Dropout zeroes A and slope where draw ≥ keep, and divides the rest by keep. draw may have more columns.
func (k Kernel) Dropout(a, slope, draw *Matrix, keep float64) {
	m := Pad(a.Cols)
	mustMatch(slope.Rows == a.Rows && draw.Rows == a.Rows)
	k.dropout(a.pointer(m), slope.pointer(m), draw.pointer(m),
		a.strideBytes(), slope.strideBytes(), draw.strideBytes(), a.Rows, m, keep, 1/keep)
}
