package report_test

import (
	"bytes"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sweep/sweep/core/batch"
	"github.com/sweep/sweep/core/store"
	"github.com/sweep/sweep/internal/testkit"
	"github.com/sweep/sweep/report"
	"github.com/sweep/sweep/report/diagnose"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/outdir"
)

// writeReport brings the report in a results folder up to date, and returns its files.
func writeReport(t *testing.T, results, text string) map[string][]byte {
	t.Helper()
	m := testkit.Parse(t, text)
	b := testkit.Batch(t)
	b.Store = store.New(results)
	dir := outdir.Dir(results)
	testkit.Must(0, dir.Prepare())
	missing := testkit.Must(b.LoadCached(t.Context(), b.Plan(m.Runs)))
	testkit.Must(0, b.Train(t.Context(), missing, func(*batch.Job) {}))
	e := experiment.New(m, b)
	testkit.Must(0, e.ChooseWinner(t.Context(), e.Batch.LoadOrTrain))
	diagnoses := testkit.Must(diagnose.Examine(t.Context(), e))
	writer := report.NewWriter(dir, b.Workers, b.Memory, false)
	if remarks := testkit.Must(writer.Write(t.Context(), e, diagnoses, nil, "")); remarks.Failures != nil {
		t.Fatalf("%s\n%v", text, remarks.Failures)
	}

	files := map[string][]byte{}
	folder := os.DirFS(filepath.Join(results, m.Folder()))
	testkit.Must(0, fs.WalkDir(folder, ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			files[path], err = fs.ReadFile(folder, path)
		}
		return err
	}))
	return files
}

// requireFresh fails unless the report that a used results folder gets equals the one that an empty folder gets.
func requireFresh(t *testing.T, results, text string) {
	t.Helper()
	got := writeReport(t, results, text)
	want := writeReport(t, t.TempDir(), text)
	gotNames := slices.Sorted(maps.Keys(got))
	wantNames := slices.Sorted(maps.Keys(want))
	if !slices.Equal(gotNames, wantNames) {
		t.Fatalf("%s\nthe files are %q, want %q", text, gotNames, wantNames)
	}
	for _, name := range wantNames {
		if !bytes.Equal(got[name], want[name]) {
			t.Fatalf("%s\n%s differs from a fresh one", text, name)
		}
	}
}

const irisBase = "base: {dataset: ../experiments/data/iris.csv, iterations: 5, val_fraction: 0.2}\n"

// The final model's figure takes the name "confusion" when the manifest gives it up.
func TestTheFinalModelIsNotGivenAnotherFigureOfItsName(t *testing.T) {
	t.Parallel()
	results := t.TempDir()
	for _, figures := range []string{"[curves, confusion]", "[curves]", "[curves, confusion]"} {
		requireFresh(t, results, irisBase+"sweep: {hidden: [1, 4]}\nfigures: "+figures)
	}
}

func TestAfterAnyEditsTheReportEqualsAFreshOne(t *testing.T) {
	t.Parallel()
	// Each part of the manifest has several versions. Many of them leave the runs, and the figures' names, as they are.
	parts := [][]string{
		{irisBase, strings.Replace(irisBase, "data/", "data/../data/", 1), strings.Replace(irisBase, "5", "6", 1)},
		{
			"sweep: {activation: [tanh, relu], seed: [1, 2]}",
			"sweep: {activation: [relu, tanh], seed: [1, 2]}",
			"sweep: {activation: [tanh, relu], seed: [1, 2], l2: [0]}",
			"sweep: {activation: [tanh, relu], seed: [1, 2]}\nsample: {count: 2}",
			"cases: {a: {activation: tanh}, b: {activation: relu}}\nsweep: {seed: [1, 2]}",
			"cases: {b: {activation: tanh}, a: {activation: relu}}\nsweep: {seed: [1, 2]}",
		},
		{"", "select: val_acc", "select: val_f1"},
		{"", "style: print", "formats: [svg]"},
		{"", "rename: {tanh: T}", "rename: {tanh: U}"},
		{
			"figures: [{kind: scatter, dpi: 20}]",
			"figures: [{kind: scatter, dpi: 20}, confusion]",
			"figures: [confusion]",
			"figures: [{kind: scatter, dpi: 20, where: {seed: 1}}]",
			"figures: [{kind: scatter, dpi: 20, marks: {y: 0.5}}]",
			"figures: [{kind: scatter, dpi: 20, rename: {relu: R}}]",
			"figures: [{kind: scatter, dpi: 20, y: val_acc}]",
			"figures: [{kind: summary, dpi: 20, y: val_acc, name: scatter}]",
		},
	}
	for seed := range uint64(2) {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(seed, 0))
			results := t.TempDir()
			lines := make([]string, len(parts))
			for i, versions := range parts {
				lines[i] = versions[0]
			}
			for range 30 {
				i := min(random.IntN(len(parts)+2), len(parts)-1) // the figures change most often
				lines[i] = parts[i][random.IntN(len(parts[i]))]
				requireFresh(t, results, strings.Join(lines, "\n"))
			}
		})
	}
}
