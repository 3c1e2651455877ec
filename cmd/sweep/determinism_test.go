package main_test

import (
	"maps"
	"runtime"
	"testing"

	"golang.org/x/sys/cpu"

	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/internal/testkit"
)

// In these runs a difference in the last bit of any draw, sample or sum would grow to show.
const chaotic = `
base: {iterations: 150, samples: 61, learning_rate: 9, hidden: [9, 5], init: xavier, record_every: 50}
cases:
  flower: {}
  moons: {dataset: moons, rng: mt19937, optimizer: momentum, l2: 0.01}
  circles: {dataset: circles, optimizer: rmsprop, learning_rate: 0.3, batch_size: 7, features: [x1^2, sin(9*x2), exp(x1)/3, abs(x2)^0.7 + x1*x2]}
  blobs: {dataset: blobs, optimizer: adam, learning_rate: 0.5, keep_prob: 0.8, standardize: true}
  quantiles: {dataset: gaussian_quantiles, classes: 4, batch_size: 2, learning_rate: 1}
  spiral: {dataset: spiral, gradient_check: true, init: he, l2: 0.1}
  xor: {dataset: xor, noise: 0.1, hidden: [300, 40], iterations: 2, init: random}
  file: {dataset: experiments/data/iris.csv}
sweep:
  activation: [linear, sigmoid, tanh, relu, leaky_relu, gelu, gelu_tanh]
  init_scale: {from: 0.03, to: 0.7, count: 3, scale: log}
  precision: [float64, float32]
sample: {count: 120}
`

func TestSameBitsEverywhere(t *testing.T) {
	t.Parallel()
	p := newProject(t, chaotic)
	p.sweep("init")
	arguments := []string{"m.yaml", "--json", "--no-report", "--fresh"}
	want := p.sweep(arguments...)
	check := func(t *testing.T, command ...string) {
		if got, stderr, status := outcome(p.command(command[0], append(command[1:], arguments...)...)); got != want || len(got) < 100_000 {
			t.Errorf("the output differs; exit status %d\n%s", status, stderr)
		}
	}
	for _, k := range kernel.Available() {
		t.Run(k.String(), func(t *testing.T) { check(t, binary, "--kernel", k.String()) })
	}
	for _, workers := range []string{"1", "7"} {
		t.Run("workers="+workers, func(t *testing.T) { check(t, binary, "--workers", workers) })
	}
	t.Run("GOAMD64=v3", func(t *testing.T) {
		testkit.OnlyInCI(t)
		if runtime.GOARCH != "amd64" || !cpu.X86.HasAVX2 {
			testkit.Lack(t, "a CPU with AVX2")
		}
		check(t, testkit.Must(build(t.TempDir(), "GOAMD64=v3")), "--kernel", "portable")
	})
	t.Run("Haswell", func(t *testing.T) { // which has AVX2, and faults on anything of AVX-512
		testkit.OnlyInCI(t)
		check(t, testkit.Need(t, "qemu-x86_64"), "-cpu", "Haswell", testkit.Must(build(t.TempDir(), "GOARCH=amd64")), "--kernel", "avx2")
	})
	t.Run("arm64", func(t *testing.T) {
		testkit.OnlyInCI(t)
		qemu := testkit.Need(t, "qemu-aarch64")
		arm := testkit.Must(build(t.TempDir(), "GOARCH=arm64"))
		for _, name := range []string{"neon", "portable"} {
			t.Run(name, func(t *testing.T) { check(t, qemu, arm, "--kernel", name) })
		}
	})
}

func TestTheSameCallWritesTheSameBytes(t *testing.T) {
	t.Parallel()
	p := newProject(t, "formats: [svg, pdf]\nbase: {iterations: 50}\nsweep: {hidden: [2, 3], seed: [1, 2]}\nfigures: [curves, boundaries, {kind: animation, frames: 2}]")
	p.sweep("m.yaml")
	first := p.report("results")
	p.sweep("m.yaml")
	p.sweep("m.yaml", "--out", "another", "--workers", "1", "--kernel", "portable")
	if !maps.Equal(first, p.report("results")) || !maps.Equal(first, p.report("another")) {
		t.Error("the reports differ")
	}
}
