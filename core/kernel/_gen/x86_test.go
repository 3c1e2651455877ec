package main

import (
	"regexp"
	"slices"
	"testing"

	"github.com/mmcloughlin/avo/reg"
)

func avx2() instructionSet {
	i := slices.IndexFunc(instructionSets, func(set instructionSet) bool { return set.name == "AVX2" })
	return instructionSets[i]
}

func TestATileTooLargeForAVX2IsRefused(t *testing.T) {
	set := avx2()
	if _, err := x86Assembly(productRoutines(), []instructionSet{set}); err != nil {
		t.Fatal(err)
	}
	set.mulRows = []int{6, 4, 2, 1}
	_, err := x86Assembly(productRoutines(), []instructionSet{set})
	if err == nil || !regexp.MustCompile(`register Y(1[6-9]|[23]\d)`).MatchString(err.Error()) {
		t.Errorf("got %v", err)
	}
}

func TestAVX512InTheAVX2KernelIsRefused(t *testing.T) {
	for want, emit := range map[string]func(m *x86){
		"register Y16":             func(m *x86) { m.VADDPD(reg.Y0, reg.Y1, reg.Y16) },
		"register X31":             func(m *x86) { m.VADDPD(reg.X31, reg.X1, reg.X2) },
		"register Z0":              func(m *x86) { m.VADDPD(reg.Z0, reg.Z1, reg.Z2) },
		"register K1":              func(m *x86) { m.VADDPD(reg.Y0, reg.Y1, reg.K1, reg.Y2) },
		"VRCP14PD needs AVX512":    func(m *x86) { m.VRCP14PD(reg.Y0, reg.Y1) },
		"VADDPD.BCST needs AVX512": func(m *x86) { m.VADDPD_BCST(m.constant(1), reg.Y1, reg.Y2) },
	} {
		r := routine{name: "f", emit: func(m machine) { emit(m.(*x86)) }}
		_, err := x86Assembly([]routine{r}, []instructionSet{avx2()})
		if err == nil || !regexp.MustCompile(want).MatchString(err.Error()) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
