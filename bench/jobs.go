package main

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

// jobs times whole calls.
func (b bench) jobs() {
	fmt.Println("| Job | Wall | CPU | Peak MiB | |\n|:--|--:|--:|--:|:--|")
	row := func(name string, c cost, remark string, arguments ...any) {
		fmt.Printf("| %s | %.3f | %.3f | %.0f | %s |\n", name, c.wall, c.cpu, c.memory, fmt.Sprintf(remark, arguments...))
	}
	const lecture, seeds = "bench/workloads/lecture.yaml", "bench/workloads/seeds.yaml"
	whole := sideBySide(b.fresh(lecture), func() cost { return measure(exec.Command(*python, "bench/script.py", b.dir)) })
	row("Seven hidden sizes, three PNGs and the pages", whole[0], "%.1f× the NumPy and matplotlib script (%.2f s)", whole[1].wall/whole[0].wall, whole[1].wall)

	scaling := sideBySide(b.onOneCore(seeds), b.fresh(seeds, "--no-report", "--workers", "2"))
	row("`seeds` on two workers", scaling[1], "%.2f× one worker", scaling[0].wall/scaling[1].wall)

	folder := sideBySide(b.fresh("experiments"), b.cached("experiments"))
	row("The whole course", folder[0], "")
	row("The same, cached", folder[1], "")

	for _, runs := range []int{10_000, 100_000} {
		c := sideBySide(b.fresh(b.write("many.yaml", fmt.Sprintf(
			"base: {iterations: 10, samples: 40}\nsweep: {hidden: {from: 1, to: 10}, learning_rate: {from: 0.1, to: 2, count: %d}}", runs/10))))[0]
		page := must(os.Stat(filepath.Join(b.out(), "many", "index.html")))
		row(fmt.Sprintf("%d,000 configurations of 10 steps, with their report", runs/1000), c, "the page has %d KiB", page.Size()>>10)
	}

	plain := sideBySide(b.onOneCore(lecture))[0]
	for _, flags := range [][]string{{"--set", "record_every=1"}, {"--set", "record_every=1", "--json"}, {"--set", "keep_prob=0.8"}, {"--kernel", "portable"}} {
		c := sideBySide(b.onOneCore(lecture, flags...))[0]
		row(fmt.Sprintf("Training `lecture` on one core with `%s`", strings.Join(flags, " ")), c, "%.1f times the CPU of plain training", c.cpu/plain.cpu)
	}
	row("Start-up (`--version`)", sideBySide(b.cached("--version"))[0], "")
}

// tables times reading a file, which a dry run also hashes, splits and standardises.
func (b bench) tables() {
	const columns = 20
	fmt.Println("| Rows of 20 columns | Decimals | pandas | sweep | Peak MiB | Numbers' MiB | Multiple |\n|--:|--:|--:|--:|--:|--:|--:|")
	for _, rows := range []int{100_000, 1_000_000} {
		for _, decimals := range []int{4, 16} {
			path := b.writeTable(rows, columns, decimals)
			costs := sideBySide(peer(nil, "peers.py", "pandas", path), b.fresh(b.write("table.yaml", "base: {dataset: table.csv}"), "--dry-run"))
			own := float64(rows*columns*8) / (1 << 20)
			fmt.Printf("| %d | %d | %.3f | %.3f | %.0f | %.0f | %.1f |\n", rows, decimals, costs[0].wall, costs[1].wall, costs[1].memory, own, costs[1].memory/own)
		}
	}
}

func (b bench) writeTable(rows, columns, decimals int) string {
	file := must(os.Create(filepath.Join(b.dir, "table.csv")))
	defer file.Close()
	out, random := bufio.NewWriter(file), rand.New(rand.NewPCG(1, 2))
	for c := range columns - 1 {
		fmt.Fprintf(out, "c%d,", c)
	}
	out.WriteString("label\n")
	for range rows {
		for range columns - 1 {
			out.Write(append(strconv.AppendFloat(out.AvailableBuffer(), random.NormFloat64(), 'f', decimals, 64), ','))
		}
		fmt.Fprintln(out, random.IntN(3))
	}
	must(0, out.Flush())
	return file.Name()
}
