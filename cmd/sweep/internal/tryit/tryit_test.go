package tryit

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sweep/sweep/core/batch"
	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/store"
	"github.com/sweep/sweep/experiments"
	"github.com/sweep/sweep/internal/testkit"
	"github.com/sweep/sweep/report/figure"
)

func load(t testing.TB, path, text string) *Subject {
	t.Helper()
	b := &batch.Batch{Kernel: kernel.Best(), Datasets: new(dataset.Cache), Memory: batch.UsableMemory(), Store: store.In(t.TempDir())}
	m, err := (&manifest.Loader{Kinds: figure.Kinds(), Datasets: b.Datasets, Memory: b.Memory}).Parse(path, []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return NewSubject(m, b)
}

// withTables has own.csv, which the manifest names, beside other.csv.
func withTables(t *testing.T) *Subject {
	dir, rows := t.TempDir(), "\"a, b\",c: d,null,#e,label\n"
	for i := range 24 {
		rows += fmt.Sprintf("%d.5,%d.25,%d.5,%d.5,%c\n", i*7%11, i*5%13, i*3%7, i*2%9, 'x'+i%2)
	}
	for _, name := range []string{"own.csv", "other.csv"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(rows), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return load(t, filepath.Join(dir, "m.yaml"), `base: {dataset: own.csv, features: ["a, b", "c: d", "null", "#e"], iterations: 20}`)
}

func last(t testing.TB, b *Bench, s *Subject, q request) (u update) {
	t.Helper()
	if err := b.answer(t.Context(), s, q, func(next update) { u = next }); err != nil {
		t.Fatal(err)
	}
	return u
}

func TestAnUnchangedTryIsTheExperimentsOwnRun(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, experiments.Files); err != nil {
		t.Fatal(err)
	}
	subjects := []*Subject{withTables(t), load(t, "m.yaml", "base: {folds: 3, epochs: 2}\nsweep: {l2: {from: 0.001, to: 1, count: 4, scale: log}}")}
	for _, path := range testkit.Must(filepath.Glob(filepath.Join(dir, "*.yaml"))) {
		subjects = append(subjects, load(t, path, string(testkit.Must(os.ReadFile(path)))))
	}
	for _, s := range subjects {
		if len(s.index().starts) != len(s.Configurations) {
			t.Errorf("%s: configurations share a name", s.Name)
		}
		for name, start := range s.index().starts {
			m, wrong := s.read(start, nil)
			if wrong != nil || len(m.Runs) != 1 || m.Runs[0].ID != start.ID {
				t.Errorf("%s, %s is another run: %v", s.Name, name, wrong)
			}
		}
	}
}

func TestNoSettingNamesAnotherFile(t *testing.T) {
	s := withTables(t)
	for _, setting := range run.AllSettings {
		for _, text := range []string{"other.csv", "own.csv/../other.csv", "1\n  test_dataset: other.csv", "a]\u2028  test_dataset: other.csv #"} {
			draft, _ := s.draft(&s.Runs[0], typed{setting.Name: text})
			loader := manifest.Loader{Datasets: s.batch.Datasets, Memory: s.batch.Memory, OnRead: func(path string) {
				if filepath.Base(path) != "own.csv" {
					t.Errorf("%s: %q reads %s", setting.Name, text, path)
				}
			}}
			loader.Parse(s.Path, []byte(draft))
		}
	}
}

func TestAnErrorGoesToItsControl(t *testing.T) {
	s := load(t, "m.yaml", "base: {iterations: 5}")
	for name, text := range map[string]string{
		"learning_rate": "0,5", "hidden": "90000, 90000", "iterations": "1e10", "seed": "[1, 2]", "features": "x1, [", "schedule": "1/",
		"dataset": "iris.csv", "folds": "1", "l2": "１", "activation": "rlu",
	} {
		if _, wrong := s.read(&s.Runs[0], typed{name: text}); !slices.Equal(slices.Collect(maps.Keys(wrong)), []string{name}) {
			t.Errorf("%s: %s gives %q", name, text, wrong)
		}
	}
}

func TestATrySaysWhatItDoubtsAndGuesses(t *testing.T) {
	s := load(t, "m.yaml", "base: {dataset: moons, iterations: 1}")
	var readings map[string]reading
	NewBench().answer(t.Context(), s, request{Changes: typed{"noise": "0", "beta1": "0.5", "hidden": "2, 3, 4"}}, func(u update) {
		if u.Readings != nil {
			readings = u.Readings
		}
	})
	for name, want := range map[string]string{"noise": "equals the training set", "beta1": "gd does not use it", "hidden": ""} {
		if got := readings[name]; got.Hidden || !strings.Contains(got.Note, want) || (got.Note == "") != (want == "") {
			t.Errorf("%s: %+v", name, got)
		}
	}
	s = withTables(t)
	if strings.Contains(last(t, NewBench(), s, request{}).Findings, "account") {
		t.Error("the page's own account is repeated")
	}
	if findings := last(t, NewBench(), s, request{Changes: typed{"label": "#e", "features": ""}}).Findings; !strings.Contains(findings, "Predicting") {
		t.Errorf("another label is read in silence: %s", findings)
	}
}

func TestEveryTaskIsDrawnComparedAndReplayed(t *testing.T) {
	for _, base := range []string{
		"dataset: spiral", "patience: 20, init: he", "formula: x^2", "formula: x1*x2", "formula: x1*x2*x3", "activation: linear, learning_rate: 1e9",
		"objective: x^2 + 3*y^2, start: {x: 1, y: 1}", "objective: x^4, start: {x: 1}", "objective: x^2 + y^2 + z^4, start: {x: 1, y: 2, z: 1}",
	} {
		b, s := NewBench(), load(t, "m.yaml", "base: {iterations: 60, "+base+"}")
		alone := last(t, b, s, request{})
		first := last(t, b, s, request{Changes: typed{"learning_rate": "0.003"}})
		second := last(t, b, s, request{Earlier: first.Shown})
		replayed := last(t, b, s, request{Earlier: second.Shown, Frame: new(1)})
		if replayed.Step != "step 1" || !slices.Equal(replayed.Shown, []string{alone.Shown[0], first.Shown[0]}) || !strings.Contains(second.Findings, "learning_rate=0.003") {
			t.Errorf("%s: %s of %v\n%s", base, replayed.Step, replayed.Shown, second.Findings)
		}
		for i := range 2 {
			shadowless := i == 0 && strings.Contains(base, "x1*x2")
			if slices.Equal(alone.Pictures[i].PNG, second.Pictures[i].PNG) != shadowless || slices.Equal(second.Pictures[i].PNG, replayed.Pictures[i].PNG) {
				t.Errorf("%s: picture %d ignores the previous try or the frame", base, i)
			}
		}
	}
}

func TestALongTryShowsItselfUntilCancelled(t *testing.T) {
	for _, base := range []string{"patience: 1000000", "formula: x1*x2*x3", "objective: x^2, start: {x: 1}"} {
		ctx, cancel := context.WithCancel(t.Context())
		s, shares := load(t, "m.yaml", "base: {iterations: 1e9, record_every: 1e4, "+base+"}"), []float64(nil)
		err := NewBench().answer(ctx, s, request{}, func(u update) {
			if u.Share > 0 && ctx.Err() == nil {
				shares = append(shares, u.Share)
				if u.Pictures[1] == nil || (u.Pictures[0] == nil) != s.Runs[0].HasObjective() {
					t.Errorf("%s: a picture is missing", base)
				}
			}
			if len(shares) == 2 {
				cancel()
			}
		})
		if cancel(); err != context.Canceled || shares[1] <= shares[0] {
			t.Errorf("%s: %v after %v", base, err, shares)
		}
	}
}

func BenchmarkTry(b *testing.B) {
	bench, s, q := NewBench(), load(b, "m.yaml", "base: {}"), request{Pixels: 400}
	for i := 0; b.Loop(); i++ {
		q.Changes = typed{"learning_rate": fmt.Sprint(1.2 + float64(i)/1e4)}
		q.Earlier = last(b, bench, s, q).Shown
	}
}
