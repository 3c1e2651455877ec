package train_test

import (
	"bytes"
	"crypto/sha256"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/testkit"
)

var update = flag.Bool("update", false, "write testdata/numerics.txt")

const awkwardRuns = `
base: {iterations: 3, init: he, learning_rate: 0.1}
cases:
  checked: {gradient_check: true, l2: 0.1, hidden: [3, 3]}
  no slope: {gradient_check: true, backprop_bug: no_slope, keep_prob: 0.5, hidden: 3}
  no mean: {backprop_bug: no_mean, hidden: 3}
  clipped: {init: random, init_scale: 100, hidden: 3}
  features: {features: ["sin(x1)", "cos(1e20*x2)", "log(abs(x1))", "abs(x2)^1.5", "exp(x1)/x2"], standardize: true, hidden: 3}
  objective: {objective: "sin(x)*max(y, 0.1)^2", start: {x: 1, y: 2}, noise: 0.1, hidden: 3}
  normed: {batch_norm: true, gradient_check: true, l1: 0.1, loss: mse, hidden: [3, 3]}
  sizes: {}
sweep: {hidden: [11, 12, 43, 44, 399, 400, [300, 300]], activation: [tanh, relu], batch_size: [0, 3, 4, 20]}`

const singleSamples = `
base: {iterations: 5, init: he, learning_rate: 0.1, batch_size: 1, dataset: spiral}
sweep: {hidden: [0, 7, 8, [13, 16], [9, 3, 9]], activation: [sigmoid, gelu], keep_prob: [1, 0.5]}`

// The cache trusts an ID to stand for one result. testdata/numerics.txt pairs many IDs with
// digests of their results: a digest must never change, and an ID only with run.Numerics.
func TestIDsAndResultsChangeOnlyTogether(t *testing.T) {
	t.Parallel()
	runs := append(testkit.Parse(t, awkwardRuns).Runs, testkit.Parse(t, singleSamples).Runs...)
	for _, r := range recordings(t) {
		runs = append(runs, testkit.Parse(t, "base: "+string(r.Settings)).Runs...)
	}
	for _, r := range slices.Clone(runs) {
		if r.HasData() && r.Architecture().Count() < 20_000 { // portable float32 is slow; package kernel compares large products
			r.Set(run.PrecisionSetting, run.TextValue(kernel.Float32.String()))
			r.ComputeID()
			runs = append(runs, r)
		}
	}
	known := map[string]string{}
	for line := range strings.Lines(string(testkit.Must(os.ReadFile("testdata/numerics.txt")))) {
		id, digest, _ := strings.Cut(strings.TrimSpace(line), " ")
		known[id] = digest
	}
	var listing bytes.Buffer
	for _, k := range kernel.Available() {
		listing.Reset()
		for i := range runs {
			id := runs[i].ID.String()
			digest := resultDigest(&runs[i], trainRun(t, k, &runs[i]))
			fmt.Fprintln(&listing, id, digest)
			switch {
			case known[id] == "" && !*update:
				t.Fatalf("run %d has a new ID. A new setting needs a Neutral value; if run.Numerics or the runs have changed, use -update", i)
			case known[id] != "" && known[id] != digest:
				t.Fatalf("with the %s kernel, run %d has another result under the same ID; if that is meant, change run.Numerics and use -update", k, i)
			}
			known[id] = digest
		}
	}
	if *update {
		testkit.Must(0, os.WriteFile("testdata/numerics.txt", listing.Bytes(), 0o666))
	}
}

// resultDigest returns a short hash of a result's metrics, history, weights and confusion counts.
func resultDigest(r *run.Run, result *run.Result) string {
	line := r.AppendJSON(nil, "", result)
	digest := sha256.Sum256(fmt.Append(line[bytes.Index(line, []byte(`"metrics"`)):], result.Counts))
	return fmt.Sprintf("%x", digest[:6])
}
