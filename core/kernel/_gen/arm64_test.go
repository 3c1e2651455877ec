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
			line := spell(instruction, numbers)
			if regexp.MustCompile(`[\[,]x31`).MatchString(line) {
				continue
			}
			var word uint32
			if _, err := fmt.Sscanf(line, "WORD $0x%x", &word); err != nil {
				t.Fatalf("%s: %v", line, err)
			}
			decoded, err := arm64asm.Decode(binary.LittleEndian.AppendUint32(nil, word))
			if _, want, _ := strings.Cut(line, "// "); err != nil || arm64asm.GNUSyntax(decoded) != want {
				t.Fatalf("%s is %s, %v", line, arm64asm.GNUSyntax(decoded), err)
			}
		}
	}
}

// crowded holds so many pointers and sums through a loop. That takes two more integers, to count and to
// find the constants, and two more vectors, for the factors.
func crowded(pointers, sums int) (string, error) {
	text, err := neonAssembly([]routine{{name: "f", arrays: []string{"x"}, sizes: []string{"n"}, emit: func(m machine) {
		p, s := makeEach(pointers, func(int) integer { return local(m, "x") }), makeEach(sums, func(int) vector { return m.zero() })
		m.countDown(local(m, "n"), 1, func() {
			for i := range max(pointers, sums) {
				m.accumulate(s[i%sums], m.load(address{base: p[i%pointers]}), m.constant(3))
			}
		})
	}}})
	return string(text), err
}

func TestNEONUsesEveryRegisterButTheReserved(t *testing.T) {
	text, err := crowded(24, 30)
	if err != nil {
		t.Fatal(err)
	}
	if reserved := regexp.MustCompile(`\bR(18|2[7-9]|3\d)\b`).FindString(text); reserved != "" {
		t.Errorf("%s is used", reserved)
	}
	if _, err := crowded(25, 30); err == nil || !strings.Contains(err.Error(), "fNEON: out of integer registers") {
		t.Errorf("got %v", err)
	}
	if _, err := crowded(24, 31); err == nil || !strings.Contains(err.Error(), "fNEON: out of vector registers") {
		t.Errorf("got %v", err)
	}
}

func TestAConstantIsLoadedOnceBeforeItsLoop(t *testing.T) {
	text, err := crowded(2, 5)
	if before, loop, _ := strings.Cut(text, "loop1:"); err != nil || strings.Count(before, "// 3") != 1 || strings.Contains(loop, "// 3") {
		t.Errorf("%v\n%s", err, text)
	}
}
