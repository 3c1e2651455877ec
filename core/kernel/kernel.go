// Package kernel is arithmetic that gives the same bits on every CPU.
//
// The vector routines are generated from _gen for AVX-512, AVX2, NEON and plain Go.
// They use only operations that IEEE 754 defines exactly, in an order that
// depends on the shapes alone. Package math makes no such promise, so whatever
// decides a run's result takes its logarithms, sines and powers from here.
package kernel

//go:generate go run -C _gen .

import (
	"fmt"
	"slices"
	"strings"
)

// A Kernel is an instruction set to compute with. The choice affects speed alone.
type Kernel int

// The kernels. Each architecture lists in available those that the CPU runs, slowest first.
const (
	Portable Kernel = iota
	AVX2
	AVX512
	NEON
)

var kernelNames = []string{Portable: "portable", AVX2: "avx2", AVX512: "avx512", NEON: "neon"}

func (k Kernel) String() string { return kernelNames[k] }

// Names lists what [Select] accepts.
func Names() []string { return append([]string{"auto"}, kernelNames...) }

// Best is the fastest kernel that this CPU runs.
func Best() Kernel { return available[len(available)-1] }

// Available lists the kernels that this CPU runs, slowest first.
func Available() []Kernel { return slices.Clone(available) }

// Select finds a kernel by name; "auto" is [Best].
func Select(name string) (Kernel, error) {
	name = strings.ToLower(name)
	k := Kernel(slices.Index(kernelNames, name))
	switch {
	case name == "auto":
		return Best(), nil
	case k < 0:
		return 0, fmt.Errorf("unknown kernel %q: choose from %s", name, strings.Join(Names(), ", "))
	case !slices.Contains(available, k):
		return 0, fmt.Errorf("this CPU cannot run the %s kernel; %s gives the same results", k, Best())
	}
	return k, nil
}
