package main

import (
	"fmt"
	"slices"
	"strings"
)

// families groups the routines by family, in order. A routine of no family is a group of its own.
func families(routines []routine) (groups [][]routine) {
	for _, r := range routines {
		i := slices.IndexFunc(groups, func(group []routine) bool { return r.family != "" && group[0].family == r.family })
		if i < 0 {
			groups = append(groups, []routine{r})
		} else {
			groups[i] = append(groups[i], r)
		}
	}
	return groups
}

// familiesSource returns the Go source of a type for each family, with a constant for each of its routines.
func familiesSource(routines []routine) string {
	var out strings.Builder
	out.WriteString("package kernel\n")
	for _, group := range families(routines) {
		family := group[0].family
		if family == "" {
			continue
		}
		fmt.Fprintf(&out, "\n// A %sRoutine chooses what [Of.run%[1]s] computes. Zero is none.\n", family)
		fmt.Fprintf(&out, "type %sRoutine int\n\nconst (\n", lowerFirst(family))
		for i, r := range group {
			fmt.Fprintf(&out, "%sRoutine %sRoutine = %d\n", r.name, lowerFirst(family), i+1)
		}
		out.WriteString(")\n")
	}
	return out.String()
}

func lowerFirst(name string) string { return strings.ToLower(name[:1]) + name[1:] }

// dispatchSource returns the Go source of a method for each routine, or each family, which calls the version for its
// number type and for one of an architecture's kernels, or else the portable one. A branch, unlike a table of
// functions, lets the compiler see that no argument escapes; and it drops the branch of the other number type.
func dispatchSource(routines []routine, constraint string, kernels ...string) string {
	var out strings.Builder
	fmt.Fprintf(&out, "//go:build %s\n\npackage kernel\n\nimport \"unsafe\"\n", constraint)
	for _, group := range families(routines) {
		first := group[0]
		kernels := kernels
		if first.onlyX86 && slices.Contains(kernels, "NEON") {
			kernels = nil
		}
		if first.family == "" {
			fmt.Fprintf(&out, "\nfunc (k Of[T]) %s(%s) {\n", first.name, first.signature("T"))
		} else {
			fmt.Fprintf(&out, "\nfunc (k Of[T]) run%s(routine %sRoutine, %s) {\n",
				first.family, lowerFirst(first.family), first.signature("T"))
		}
		for _, p := range first.precisions() {
			writeCalls(&out, group, p, kernels)
		}
		out.WriteString("}\n")
		for _, r := range group {
			for _, p := range r.precisions() {
				for _, kernel := range kernels {
					fmt.Fprintf(&out, "\n//go:noescape\nfunc %s(%s)\n", r.symbol(p, kernel), r.signature(p.goType()))
				}
			}
		}
	}
	return out.String()
}

// writeCalls writes the branch of a dispatching method for one precision.
func writeCalls(out *strings.Builder, group []routine, p *precision, kernels []string) {
	first := group[0]
	fmt.Fprintf(out, "if unsafe.Sizeof(T(0)) == %d {\n", p.bytes)
	for _, name := range first.arrays {
		fmt.Fprintf(out, "%s := (*%s)(unsafe.Pointer(%[1]s))\n", name, p.goType())
	}
	for _, name := range first.scalars {
		fmt.Fprintf(out, "%s := %s(%[1]s)\n", name, p.goType())
	}
	writeCase := func(label, kernel string) {
		fmt.Fprintln(out, label)
		arguments := strings.Join(first.arguments(), ", ")
		if first.family == "" {
			fmt.Fprintf(out, "%s(%s)\n", first.symbol(p, kernel), arguments)
			return
		}
		out.WriteString("switch routine {\n")
		for _, r := range group {
			fmt.Fprintf(out, "case %sRoutine:\n%s(%s)\n", r.name, r.symbol(p, kernel), arguments)
		}
		out.WriteString("}\n")
	}
	out.WriteString("switch Kernel(k) {\n")
	for _, kernel := range kernels {
		writeCase("case "+kernel+":", kernel)
	}
	writeCase("default:", "Portable")
	out.WriteString("}\n}\n")
}
