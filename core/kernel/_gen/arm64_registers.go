package main

import (
	"fmt"
	"slices"
	"strings"
)

// A bank is the registers of one kind that a routine may overwrite.
type bank struct {
	name     string
	size     int
	reserved []int
}

var (
	// R18 is the system's. Go keeps R27 for its assembler, R28 for the goroutine, R29 for the frame and R30 for the return.
	integers = &bank{"integer", 31, []int{18, 27, 28, 29, 30}}
	vectors  = &bank{"vector", 32, nil}
)

// An armRegister has no number until [armCode.allocate] gives it one.
type armRegister struct {
	bank   *bank
	single *armRegister // if both lanes are copies of that one's low lane
}

func (r *armRegister) Asm() string { return r.bank.name }

// An effect is what an instruction does to its first register, or to the flow. It only reads the other registers.
type effect int

const (
	reads      effect = iota
	calculates        // its first value, from the other registers and from memory that never changes
	loads             // its first value
	updates
	opensLoop
	closesLoop
)

type armInstruction struct {
	effect    effect
	text      string
	registers []*armRegister
}

// armCode is one routine. Its loops nest, and a register is not used outside the loop that gave it its first value.
type armCode []armInstruction

func (code armCode) finish() (string, error) {
	code = code.withoutUnused().withInvariantsHoisted()
	numbers, err := code.allocate()
	if err != nil {
		return "", err
	}
	var out strings.Builder
	for _, i := range code {
		if !strings.HasSuffix(i.text, ":") {
			out.WriteString("\t")
		}
		fmt.Fprintln(&out, spell(i.text, makeEach(len(i.registers), func(k int) int { return numbers[i.registers[k]] })))
	}
	return out.String(), nil
}

// lastUses gives the place after which each register is free. One from outside a loop is needed to the loop's end.
func (code armCode) lastUses() map[*armRegister]int {
	last := map[*armRegister]int{}
	var outside [][]*armRegister // for each open loop, the registers from before it
	var known []*armRegister
	var starts []int
	for at, i := range code {
		for _, r := range i.registers {
			last[r] = at
		}
		switch depth := len(starts) - 1; i.effect {
		case calculates, loads:
			known = append(known, i.registers[0])
		case opensLoop:
			starts, outside = append(starts, at), append(outside, known)
		case closesLoop:
			for _, r := range outside[depth] {
				if last[r] > starts[depth] {
					last[r] = at
				}
			}
			known, starts, outside = outside[depth], starts[:depth], outside[:depth]
		}
	}
	return last
}

// allocate gives each register the lowest number that is free for its whole life. Nothing is spilled.
func (code armCode) allocate() (map[*armRegister]int, error) {
	last, numbers := code.lastUses(), map[*armRegister]int{}
	busyUntil := map[*bank][]int{integers: make([]int, integers.size), vectors: make([]int, vectors.size)}
	for b, busy := range busyUntil {
		for _, number := range b.reserved {
			busy[number] = len(code)
		}
	}
	for at, i := range code {
		if i.effect != calculates && i.effect != loads {
			continue
		}
		r := i.registers[0]
		number := slices.IndexFunc(busyUntil[r.bank], func(until int) bool { return until <= at })
		if number < 0 {
			return nil, fmt.Errorf("out of %s registers at %q", r.bank.name, i.text)
		}
		numbers[r], busyUntil[r.bank][number] = number, last[r]
	}
	return numbers, nil
}

func (code armCode) withoutUnused() armCode {
	last := code.lastUses()
	var kept armCode
	for at, i := range code {
		if i.effect != calculates || last[i.registers[0]] > at {
			kept = append(kept, i)
		}
	}
	return kept
}

// withInvariantsHoisted calculates before each innermost loop what is the same in all its turns, while registers last.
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
			loop := code[start:end].without(code[at])
			hoisted := slices.Concat(code[:start], code[at:at+1], loop, code[end:])
			if _, err := hoisted.allocate(); err == nil {
				code, start, end = hoisted, start+1, start+1+len(loop)
			}
		}
		start = -1
	}
	return code
}

func (loop armCode) isInvariant(i armInstruction) bool {
	return i.effect == calculates && !slices.ContainsFunc(loop, func(other armInstruction) bool {
		switch other.effect {
		case updates:
			return slices.Contains(i.registers, other.registers[0])
		case calculates, loads:
			return slices.Contains(i.registers[1:], other.registers[0])
		}
		return false
	})
}

// without drops an invariant and its repeats, whose readers get its result instead.
func (loop armCode) without(invariant armInstruction) (rest armCode) {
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
