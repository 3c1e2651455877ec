package main

import (
	"fmt"
	"slices"
	"strings"
)

// dispatchSource returns the Go source of a method of Kernel for each routine, which
// calls the version for one of an architecture's kernels, or else the portable one. A branch,
// unlike a table of functions, lets the compiler see that no argument escapes.
func dispatchSource(routines []routine, constraint string, kernels ...string) string {
	var out strings.Builder
	fmt.Fprintf(&out, "//go:build %s\n\npackage kernel\n", constraint)
	for _, r := range routines {
		kernels := kernels
		if r.onlyX86 && slices.Contains(kernels, "NEON") {
			kernels = nil
		}
		arguments := strings.Join(r.arguments(), ", ")
		fmt.Fprintf(&out, "\nfunc (k Kernel) %s%s {\n", r.name, r.signature())
		for _, kernel := range kernels {
			fmt.Fprintf(&out, "if k == %s {\n%s%[1]s(%[3]s)\nreturn\n}\n", kernel, r.name, arguments)
		}
		fmt.Fprintf(&out, "%sPortable(%s)\n}\n", r.name, arguments)
		for _, kernel := range kernels {
			fmt.Fprintf(&out, "\n//go:noescape\nfunc %s%s%s\n", r.name, kernel, r.signature())
		}
	}
	return out.String()
}
