// Package kernel is arithmetic that gives the same bits on every CPU.
//
// The vector routines are generated from _gen for AVX-512, AVX2 and plain Go.
// They use only operations that IEEE 754 defines exactly, in an order that
// depends on the shapes alone. Package math makes no such promise, so whatever
// decides a run's result takes its logarithms, sines and powers from here.
package kernel

//go:generate go run -C _gen .

import (
	"fmt"
	"slices"
	"strings"
	"unsafe"
)

// A Kernel is a set of instructions to compute with. The choice affects speed alone.
type Kernel int

// The kernels, slowest first.
const (
	Portable Kernel = iota
	AVX2
	AVX512
)

var kernelNames = []string{Portable: "portable", AVX2: "avx2", AVX512: "avx512"}

func (k Kernel) String() string { return kernelNames[k] }

// Names lists what [Select] accepts.
func Names() []string { return append([]string{"auto"}, kernelNames...) }

// Best is the fastest kernel that this CPU runs.
func Best() Kernel { return best }

// Available lists the kernels that this CPU runs.
func Available() []Kernel { return []Kernel{Portable, AVX2, AVX512}[:best+1] }

// Select finds a kernel by name; "auto" is [Best].
func Select(name string) (Kernel, error) {
	name = strings.ToLower(name)
	k := Kernel(slices.Index(kernelNames, name))
	switch {
	case name == "auto":
		return best, nil
	case k < 0:
		return 0, fmt.Errorf("unknown kernel %q: choose from %s", name, strings.Join(Names(), ", "))
	case k > best:
		return 0, fmt.Errorf("this CPU cannot run the %s kernel; %s gives the same results", k, best)
	}
	return k, nil
}

// at and ifLess serve the generated portable routines.
func at(array *float64, offset int) *float64 {
	return (*float64)(unsafe.Add(unsafe.Pointer(array), offset))
}

func ifLess(a, b, then, otherwise float64) float64 {
	if a < b {
		return then
	}
	return otherwise
}
