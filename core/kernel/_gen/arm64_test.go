package main

import (
	"encoding/binary"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/arch/arm64/arm64asm"
)

// Each register takes every number, and never that of its neighbour. As an address, 31 is no register.
func TestEncodingsAgainstADisassembler(t *testing.T) {
	for instruction := range encodings {
		for n := range 32 {
			numbers := []int{n, (n + 7) % 32, (n + 19) % 32}[:strings.Count(instruction, "{")]
			line := encode(instruction, numbers)
			if regexp.MustCompile(`[\[,]x31`).MatchString(line) {
				continue
			}
			var word uint32
			if _, err := fmt.Sscanf(line, "WORD $0x%x", &word); err != nil {
				t.Fatalf("%s: %v", line, err)
			}
			decoded, err := arm64asm.Decode(binary.LittleEndian.AppendUint32(nil, word))
			_, want, _ := strings.Cut(line, "// ")
			if err != nil || arm64asm.GNUSyntax(decoded) != want {
				t.Fatalf("%s is %s, %v", line, arm64asm.GNUSyntax(decoded), err)
			}
		}
	}
}

// registerPressureRoutine returns the assembly of a loop that keeps so many pointers and sums live. That takes
// two more integer registers, to count and to find the constants, and two more vectors, for the factors.
func registerPressureRoutine(pointers, sums int) (string, error) {
	emit := func(m machine) {
		p := tabulate(pointers, func(int) integer { return copyArgument(m, "x") })
		s := tabulate(sums, func(int) vector { return m.zero() })
		m.countDown(copyArgument(m, "n"), 1, func() {
			for i := range max(pointers, sums) {
				m.accumulate(s[i%sums], m.load(address{base: p[i%pointers]}), m.constant(3))
			}
		})
	}
	text, err := neonAssembly([]routine{{name: "f", arrays: []string{"x"}, sizes: []string{"n"}, emit: emit, onlyFloat64: true}})
	return string(text), err
}

func TestNEONUsesEveryRegisterButTheReserved(t *testing.T) {
	text, err := registerPressureRoutine(24, 30)
	if err != nil {
		t.Fatal(err)
	}
	if reserved := regexp.MustCompile(`\bR(18|2[7-9]|3\d)\b`).FindString(text); reserved != "" {
		t.Errorf("%s is used", reserved)
	}
	_, err = registerPressureRoutine(25, 30)
	if err == nil || !strings.Contains(err.Error(), "f64NEON: out of integer registers") {
		t.Errorf("got %v", err)
	}
	_, err = registerPressureRoutine(24, 31)
	if err == nil || !strings.Contains(err.Error(), "f64NEON: out of vector registers") {
		t.Errorf("got %v", err)
	}
}

func TestAConstantIsLoadedOnceBeforeItsLoop(t *testing.T) {
	text, err := registerPressureRoutine(2, 5)
	before, loop, _ := strings.Cut(text, "loop1:")
	if err != nil || strings.Count(before, "// 3") != 1 || strings.Contains(loop, "// 3") {
		t.Errorf("%v\n%s", err, text)
	}
}
