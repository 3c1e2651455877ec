package main

import (
	"fmt"
	"slices"
	"strings"
)

// dispatchSource writes a method of Kernel for each routine. A switch, unlike a
// table of functions, lets the compiler see that no argument escapes.
func dispatchSource(routines []routine, constraint string, sets []instructionSet) string {
	var out strings.Builder
	fmt.Fprintf(&out, "//go:build %s\n\npackage kernel\n", constraint)
	for _, r := range routines {
		arguments := strings.Join(slices.Concat(r.arrays, r.sizes, r.scalars), ", ")
		fmt.Fprintf(&out, "\nfunc (k Kernel) %s%s {\n", r.name, r.signature())
		for _, set := range sets {
			fmt.Fprintf(&out, "if k == %s {\n%s%[1]s(%[3]s)\nreturn\n}\n", set.name, r.name, arguments)
		}
		fmt.Fprintf(&out, "%sPortable(%s)\n}\n", r.name, arguments)
		for _, set := range sets {
			fmt.Fprintf(&out, "\n//go:noescape\nfunc %s%s%s\n", r.name, set.name, r.signature())
		}
	}
	return out.String()
}
