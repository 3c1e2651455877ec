package main

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// An armCore is one of llvm-mca's models, and a dispatch width of about half the model's own.
type armCore struct {
	name      string
	halfWidth int
}

var armCores = []armCore{
	{name: "neoverse-n1", halfWidth: 4},
	{name: "neoverse-n2", halfWidth: 5},
	{name: "neoverse-v1", halfWidth: 8},
	{name: "neoverse-v2", halfWidth: 8},
}

func commandOutput(t *testing.T, input, program string, arguments ...string) string {
	command := exec.Command(program, arguments...)
	command.Stdin = strings.NewReader(input)
	command.Stderr = os.Stderr
	out, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v", program, err)
	}
	return string(out)
}

// hottestLoop returns the innermost loop of a routine that has the most arithmetic, as the assembler encoded it.
func hottestLoop(t *testing.T, binary, routine string) string {
	symbol := "github.com/sweep/sweep/core/kernel." + routine + "64NEON.abi0"
	listing := commandOutput(t, "", "llvm-objdump-19", "--disassemble-symbols="+symbol, "--no-show-raw-insn", binary)
	var loops []string
	lines := regexp.MustCompile(`(?m)^ *(\w+):\s+(.*?)( <.*)?$`).FindAllStringSubmatch(listing, -1)
	for end, line := range lines {
		if top, closes := strings.CutPrefix(line[2], "b.ge\t0x"); closes {
			start := slices.IndexFunc(lines, func(line []string) bool { return line[1] == top })
			body := strings.Join(tabulate(end-start, func(i int) string { return lines[start+i][2] }), "\n")
			if !strings.Contains(body, "b.ge") {
				loops = append(loops, "top:\n"+body+"\nb.ge top\n")
			}
		}
	}
	if len(loops) == 0 {
		t.Fatalf("%s has no loop", symbol)
	}
	return slices.MaxFunc(loops, func(a, b string) int { return strings.Count(a, "\nf") - strings.Count(b, "\nf") })
}

// cycles is llvm-mca's estimate for one iteration of a loop. A width of 0 is the model's own.
func (c armCore) cycles(t *testing.T, loop string, width int) float64 {
	const iterations = 300
	report := commandOutput(t, loop, "llvm-mca-19", "-mtriple=aarch64", "-mcpu="+c.name,
		fmt.Sprint("-dispatch=", width), fmt.Sprint("-iterations=", iterations))
	total, err := strconv.ParseFloat(regexp.MustCompile(`Total Cycles: +(\d+)`).FindStringSubmatch(report)[1], 64)
	if err != nil {
		t.Fatal(err)
	}
	return total / iterations
}

// peak is how many vector multiply-adds the model starts in a cycle when it has nothing else to do.
func (c armCore) peak(t *testing.T) float64 {
	independent := tabulate(30, func(i int) string { return fmt.Sprintf("fmla v%d.2d, v30.2d, v31.2d", i) })
	return math.Round(float64(len(independent)) / c.cycles(t, strings.Join(independent, "\n"), 0))
}

// With -v, this prints the table of docs/performance.md.
func TestEstimateNEON(t *testing.T) {
	if _, err := exec.LookPath("llvm-mca-19"); err != nil && os.Getenv("CI") != "true" {
		t.Skip("needs llvm-mca-19")
	}
	binary := filepath.Join(t.TempDir(), "kernel")
	t.Setenv("GOOS", "linux")
	t.Setenv("GOARCH", "arm64")
	commandOutput(t, "", "go", "test", "-C", "..", "-c", "-o", binary)

	var table strings.Builder
	row := func(title string, cell func(c armCore) string) {
		cells := tabulate(len(armCores), func(i int) string { return cell(armCores[i]) })
		fmt.Fprintf(&table, "\n| %s | %s |", title, strings.Join(cells, " | "))
	}
	row("Estimate", func(c armCore) string { return c.name })
	table.WriteString("\n|:--|" + strings.Repeat("--:|", len(armCores)))
	row("Peak, vector multiply-adds in a cycle", func(c armCore) string { return fmt.Sprint(c.peak(t)) })
	for _, routine := range []string{"mul", "mulHadamard", "addMul", "mulSlopeTanh", "addMulT"} {
		loop := hottestLoop(t, binary, routine)
		row("`"+routine+"`, share of peak", func(c armCore) string {
			share := func(width int) string {
				percent := 100 * float64(strings.Count(loop, "fmla")) / c.cycles(t, loop, width) / c.peak(t)
				if percent < 75 {
					t.Errorf("%s reaches %.0f%% of the peak of %s at width %d", routine, percent, c.name, width)
				}
				return fmt.Sprintf("%.0f%%", percent)
			}
			return share(0) + " (" + share(c.halfWidth) + ")"
		})
	}
	g := (&arm64{number: double}).tiling()
	for _, routine := range []string{"applyTanh", "updateAdam"} {
		loop := hottestLoop(t, binary, routine)
		row("`"+routine+"`, cycles for a number", func(c armCore) string {
			return fmt.Sprintf("%.1f", c.cycles(t, loop, 0)/float64(g.unroll*g.lanes))
		})
	}
	t.Log(table.String())
}
