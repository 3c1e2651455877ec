package nn

import "github.com/sweep/sweep/core/kernel"

// A Bug is a mistake in backpropagation, made on purpose for the gradient check to find.
type Bug int

// The bugs, in the order of [BugNames].
const (
	NoBug   Bug = iota
	NoSlope     // forgets g′(Z)
	NoMean      // forgets 1/m
)

// BugNames lists the values of the backprop_bug setting.
var BugNames = []string{"none", "no_slope", "no_mean"}

// forgetSlopes replaces g′(Z) by 1, still masked by dropout.
func (n *Network) forgetSlopes(drop *Dropout, first int) {
	for l := range len(n.layers) - 1 {
		slopes := n.layers[l].dZ
		for i := range slopes.Data {
			slopes.Data[i] = 1
		}
		unused := kernel.Repeated(n.scratch[3][:slopes.Stride], slopes.Rows)
		drop.apply(n.k.Kernel, l, &layer{A: unused, dZ: slopes}, first)
	}
}
