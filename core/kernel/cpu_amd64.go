//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

var best = func() Kernel {
	switch x := cpu.X86; {
	case !x.HasAVX2 || !x.HasFMA:
		return Portable
	case x.HasAVX512F && x.HasAVX512DQ && x.HasAVX512VL:
		return AVX512
	}
	return AVX2
}()
