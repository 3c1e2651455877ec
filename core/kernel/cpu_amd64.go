//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

// available lists the kernels that this CPU runs, slowest first.
var available = func() []Kernel {
	switch x := cpu.X86; {
	case !x.HasAVX2 || !x.HasFMA:
		return []Kernel{Portable}
	case x.HasAVX512F && x.HasAVX512DQ && x.HasAVX512VL:
		return []Kernel{Portable, AVX2, AVX512}
	}
	return []Kernel{Portable, AVX2}
}()
