package main

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"time"

	"sweep/core/dataset"
	"sweep/core/kernel"
	"sweep/core/manifest"
)

var workloads = []string{
	"lecture", "seeds", "activations", "deep", "minibatch", "digits",
	"odd_sizes", "ten_classes", "three_layers", "batch_24", "no_hidden", "hidden_1000", "samples_100000", "layers_512", "batch_1", "batch_1_wide",
}

// A peerRun is a run as peers.py reads it.
type peerRun struct {
	Sizes      []int   `json:"sizes"`
	Samples    int     `json:"samples"`
	Batch      int     `json:"batch"`
	Iterations int     `json:"iterations"`
	Activation string  `json:"activation"`
	Optimizer  string  `json:"optimizer"`
	Rate       float64 `json:"rate"`
}

// describe returns a workload's runs for the peers, and the floating-point operations in its matrix products.
func describe(path string) (runs []byte, flops float64) {
	loader := manifest.Loader{Library: new(dataset.Library), Memory: 1 << 32}
	var list []peerRun
	for _, r := range must(loader.Parse(path, must(os.ReadFile(path)))).Runs {
		sizes := r.Layout().Sizes
		list = append(list, peerRun{sizes, r.Shape.Rows[dataset.Train], r.Batch(), r.Iterations, r.Activation, r.Optimizer, r.LearningRate})
		for l := 1; l < len(sizes); l++ {
			products := min(l+1, 3) // Z and dW, and dA except in the first layer
			flops += float64(2 * products * sizes[l] * sizes[l-1] * r.Batch() * r.Iterations)
		}
	}
	return must(json.Marshal(list)), flops
}

var sink uint64

// peakFlops assumes two 512-bit fused multiply-adds in a cycle. It finds the clock
// from a chain of multiplications, each of which takes three cycles on current x86.
func peakFlops() (peak float64) {
	const chain = 20_000_000
	for range 10 {
		x, start := sink|3, time.Now()
		for range chain {
			x *= x
		}
		sink, peak = x, max(peak, 32*3*chain/time.Since(start).Seconds())
	}
	return peak
}

func (b bench) training() {
	kernels := slices.Clone(kernel.Available())
	slices.Reverse(kernels)
	peak := peakFlops()
	fmt.Printf("Peak with AVX-512: %.0f GFLOP/s.\n\n| Workload | NumPy | JAX |", peak/1e9)
	rule := "|:--|--:|--:|--:|"
	for _, k := range kernels {
		fmt.Printf(" %s |", k)
		rule += "--:|"
	}
	fmt.Printf(" Share of peak |\n%s\n", rule)
	for _, name := range workloads {
		path := "bench/workloads/" + name + ".yaml"
		runs, flops := describe(path)
		contenders := []func() cost{peer(runs, "numpy"), peer(runs, "jax")}
		for _, k := range kernels {
			contenders = append(contenders, b.fresh(path, "--no-report", "--workers", "1", "--kernel", k.String()))
		}
		costs := sideBySide(contenders...)
		fmt.Printf("| %s | %.2f | %.2f |", name, costs[0].cpu, costs[1].cpu)
		for _, c := range costs[2:] {
			fmt.Printf(" %.3f (%.2f×) |", c.cpu, costs[1].cpu/c.cpu)
		}
		fmt.Printf(" %.0f%% |\n", 100*flops/costs[2].cpu/peak)
	}
}
