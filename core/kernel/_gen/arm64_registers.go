package main

import (
	"fmt"
	"slices"
	"strings"
)

// A registerClass is the registers of one kind that a routine may overwrite.
type registerClass struct {
	name     string
	size     int
	reserved []int
}

var (
	// R18 is the system's. Go keeps R27 for its assembler, R28 for the goroutine,
	// R29 for the frame and R30 for the return.
	integerClass = &registerClass{name: "integer", size: 31, reserved: []int{18, 27, 28, 29, 30}}
	vectorClass  = &registerClass{name: "vector", size: 32}
)

// An armRegister is a virtual register. It has no number until [armCode.allocate] gives it one.
type armRegister struct {
	class        *registerClass
	scalarSource *armRegister // if both lanes are copies of that one's low lane
}

func (r *armRegister) Asm() string { return r.class.name }

// An effect is what an instruction does to its first register, or to the flow. It only reads the other registers.
type effect int

const (
	readsOnly     effect = iota
	definesPure          // gives it its first value, from the other registers and from memory that never changes
	definesByLoad        // gives it its first value, from memory that may change
	updates
	opensLoop
	closesLoop
)

// An armInstruction is a line of assembly, with {0}, {1}, … for its virtual registers.
type armInstruction struct {
	effect    effect
	text      string
	registers []*armRegister
}

// armCode is one routine. Its loops nest, and a register is not used outside the loop that gave it its first value.
type armCode []armInstruction

// assemble optimizes the code, allocates its registers, and returns its text.
func (code armCode) assemble() (string, error) {
	code = code.withoutDeadCode().withInvariantsHoisted()
	numbers, err := code.allocate()
	if err != nil {
		return "", err
	}
	var out strings.Builder
	for _, i := range code {
		if !strings.HasSuffix(i.text, ":") {
			out.WriteString("\t")
		}
		operands := tabulate(len(i.registers), func(k int) int { return numbers[i.registers[k]] })
		fmt.Fprintln(&out, encode(i.text, operands))
	}
	return out.String(), nil
}

// lastUses gives the index of the instruction after which each register is free.
// A register from outside a loop is needed until the loop ends.
func (code armCode) lastUses() map[*armRegister]int {
	last := map[*armRegister]int{}
	var outside [][]*armRegister // for each open loop, the registers from before it
	var defined []*armRegister
	var starts []int // of the open loops
	for at, i := range code {
		for _, r := range i.registers {
			last[r] = at
		}
		switch i.effect {
		case definesPure, definesByLoad:
			defined = append(defined, i.registers[0])
		case opensLoop:
			starts = append(starts, at)
			outside = append(outside, defined)
		case closesLoop:
			depth := len(starts) - 1
			for _, r := range outside[depth] {
				if last[r] > starts[depth] {
					last[r] = at
				}
			}
			defined = outside[depth]
			starts = starts[:depth]
			outside = outside[:depth]
		}
	}
	return last
}

// allocate gives each register the lowest number that is free for its whole life. Nothing is spilled.
func (code armCode) allocate() (map[*armRegister]int, error) {
	last := code.lastUses()
	numbers := map[*armRegister]int{}
	busyUntil := map[*registerClass][]int{
		integerClass: make([]int, integerClass.size),
		vectorClass:  make([]int, vectorClass.size),
	}
	for class, busy := range busyUntil {
		for _, number := range class.reserved {
			busy[number] = len(code)
		}
	}
	for at, i := range code {
		if i.effect != definesPure && i.effect != definesByLoad {
			continue
		}
		r := i.registers[0]
		number := slices.IndexFunc(busyUntil[r.class], func(until int) bool { return until <= at })
		if number < 0 {
			return nil, fmt.Errorf("out of %s registers at %q", r.class.name, i.text)
		}
		numbers[r] = number
		busyUntil[r.class][number] = last[r]
	}
	return numbers, nil
}

// withoutDeadCode drops the pure instructions whose result is never read.
func (code armCode) withoutDeadCode() armCode {
	last := code.lastUses()
	var kept armCode
	for at, i := range code {
		if i.effect != definesPure || last[i.registers[0]] > at {
			kept = append(kept, i)
		}
	}
	return kept
}

// withInvariantsHoisted moves loop-invariant instructions out of each innermost loop, while registers last.
func (code armCode) withInvariantsHoisted() armCode {
	start := -1
	for end := 0; end < len(code); end++ {
		if code[end].effect == opensLoop {
			start = end
		}
		if code[end].effect != closesLoop || start < 0 {
			continue
		}
		for at := start + 1; at < end; at++ {
			if !code[start:end].isInvariant(code[at]) {
				continue
			}
			loop := code[start:end].withoutInvariant(code[at])
			hoisted := slices.Concat(code[:start], code[at:at+1], loop, code[end:])
			if _, err := hoisted.allocate(); err == nil {
				code = hoisted
				start++
				end = start + len(loop)
			}
		}
		start = -1
	}
	return code
}

// isInvariant reports whether an instruction has the same result in every iteration of the loop.
func (loop armCode) isInvariant(i armInstruction) bool {
	return i.effect == definesPure && !slices.ContainsFunc(loop, func(other armInstruction) bool {
		switch other.effect {
		case updates:
			return slices.Contains(i.registers, other.registers[0])
		case definesPure, definesByLoad:
			return slices.Contains(i.registers[1:], other.registers[0])
		}
		return false
	})
}

// withoutInvariant drops an invariant instruction and its duplicates. Their readers read its result instead.
func (loop armCode) withoutInvariant(invariant armInstruction) (rest armCode) {
	repeats := map[*armRegister]bool{}
	for _, i := range loop {
		if i.text == invariant.text && slices.Equal(i.registers[1:], invariant.registers[1:]) && loop.isInvariant(i) {
			repeats[i.registers[0]] = true
			continue
		}
		i.registers = slices.Clone(i.registers)
		for k, r := range i.registers {
			if repeats[r] {
				i.registers[k] = invariant.registers[0]
			}
		}
		rest = append(rest, i)
	}
	return rest
}
