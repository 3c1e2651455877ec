package main_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/internal/testkit"
)

// documentedManifestsOf counts the manifests in each release's docs. Its keys are the releases' folders in testdata.
var documentedManifestsOf = map[string]int{"release1": 27, "release2": 45}

// copyOfRelease is a copy of what a user of that release has on disk.
func copyOfRelease(t *testing.T, release string) project {
	p := project{T: t, dir: t.TempDir()}
	if err := os.CopyFS(p.dir, os.DirFS(filepath.Join("testdata", release))); err != nil {
		t.Fatal(err)
	}
	return p
}

func forEachRelease(t *testing.T, test func(p project, release string)) {
	for release := range documentedManifestsOf {
		t.Run(release, func(t *testing.T) {
			t.Parallel()
			test(copyOfRelease(t, release), release)
		})
	}
}

func TestTheReleasedLectureHolds(t *testing.T) {
	t.Parallel()
	testkit.OnlyInCI(t)
	forEachRelease(t, func(p project, _ string) {
		claims := 0
		for name, text := range p.report("experiments") {
			if strings.HasSuffix(name, ".yaml") {
				claims += strings.Count(text, "claim: ")
			}
		}
		p.sweep("experiments")
		held := 0
		for _, path := range testkit.Must(filepath.Glob(p.path("experiments/*.yaml"))) {
			held += p.claimsThatHold(strings.TrimSuffix(filepath.Base(path), ".yaml"))
		}
		if held != claims || claims == 0 {
			p.Errorf("%d of %d claims hold", held, claims)
		}
	})
}

// claimsThatHold counts them in an experiment's claims.csv. One without claims has no such file.
func (p project) claimsThatHold(name string) int {
	text, err := os.ReadFile(p.path("results/" + name + "/claims.csv"))
	if err != nil {
		return 0
	}
	rows := testkit.Must(csv.NewReader(bytes.NewReader(text)).ReadAll())
	column := slices.Index(rows[0], "holds")
	return len(lists.Filter(rows[1:], func(row []string) bool { return row[column] == "true" }))
}

func TestTheReleasedDocsRun(t *testing.T) {
	t.Parallel()
	testkit.OnlyInCI(t)
	forEachRelease(t, func(p project, release string) {
		manifests := txtar.Parse([]byte(p.read("docs.txtar"))).Files
		if len(manifests) != documentedManifestsOf[release] {
			p.Fatalf("found %d manifests", len(manifests))
		}
		for _, m := range manifests {
			p.write(m.Name, string(m.Data))
			p.sweep(m.Name)
		}
	})
}

// A runLine is a line of --json output, without the settings, which each release adds to.
type runLine struct {
	Metrics      map[string]json.RawMessage
	History      map[string][]json.RawMessage
	Init, Params map[string][][]float64
}

func parseRunLines(text string) (runs []runLine) {
	for line := range strings.Lines(text) {
		var r runLine
		testkit.Must(0, json.Unmarshal([]byte(line), &r))
		runs = append(runs, r)
	}
	return runs
}

func TestReleasedWeightsGiveTheSameNetwork(t *testing.T) {
	t.Parallel()
	p := copyOfRelease(t, "release1")
	want := parseRunLines(p.read("line.json"))[0]
	for _, file := range []string{"weights.json", "line.json"} {
		p.write("m.yaml", "base: {iterations: 0, hidden: 3, init: "+file+"}")
		got := parseRunLines(p.sweep("m.yaml", "--json", "--no-report"))[0]
		if len(got.Params) != 4 || !reflect.DeepEqual(got.Params, want.Params) {
			t.Errorf("%s: got the weights %v, want %v", file, got.Params, want.Params)
		}
		for _, metric := range []string{"cost", "test_acc"} {
			if got.Metrics[metric] == nil || string(got.Metrics[metric]) != string(want.Metrics[metric]) {
				t.Errorf("%s: %s is %s, want %s", file, metric, got.Metrics[metric], want.Metrics[metric])
			}
		}
	}
}

func TestAReleasedResultsFolderIsUpdated(t *testing.T) {
	t.Parallel()
	forEachRelease(t, func(p project, _ string) {
		before := p.report("results")
		text, _, _ := strings.Cut(p.read("stored.yaml"), "  - {kind: curves, name: stale")
		p.write("stored.yaml", text)
		if _, stderr, status := p.try("stored.yaml"); status != 0 || strings.Contains(stderr, "warning") {
			p.Fatalf("exit status %d\n%s", status, stderr)
		}
		after := p.report("results")
		if before["stored/stale.png"] == "" || after["stored/stale.png"] != "" || after["stored/data/stale.csv"] != "" || after["stored/kept.png"] == "" {
			p.Error("the stale figure, and no other, must go")
		}
		for name, contents := range before {
			// Each call writes the index and the links to neighbours again.
			rewritten := name == "index.html" || strings.HasSuffix(name, "/nav.html") || strings.HasPrefix(name, "stored/")
			if !rewritten && after[name] != contents {
				p.Errorf("%s has changed", name)
			}
		}
		if index := after["index.html"]; !strings.Contains(index, "Another stored experiment") || !strings.Contains(index, "1 claim holds") {
			p.Errorf("the index has lost the other experiment:\n%s", index)
		}
	})
}

// Whether a cached run is read or trained again, it must have the numbers that the release printed.
func TestAReleasedCacheIsNeverMisread(t *testing.T) {
	t.Parallel()
	p := copyOfRelease(t, "release2")
	released := parseRunLines(p.read("runs.jsonl"))
	runs := parseRunLines(p.sweep("classes.yaml", "quantity.yaml", "stored.yaml", "other.yaml", "--json", "--no-report"))
	if len(runs) != 7 || len(released) != 7 {
		t.Fatalf("%d runs, and %d released ones", len(runs), len(released))
	}
	for i, want := range released {
		got := runs[i]
		for name, value := range want.Metrics {
			if string(got.Metrics[name]) != string(value) {
				t.Errorf("run %d: %s is %s, want %s", i, name, got.Metrics[name], value)
			}
		}
		for name, column := range want.History {
			if !reflect.DeepEqual(got.History[name], column) {
				t.Errorf("run %d: the history of %s is %s, want %s", i, name, got.History[name], column)
			}
		}
		if !reflect.DeepEqual(got.Init, want.Init) || !reflect.DeepEqual(got.Params, want.Params) {
			t.Errorf("run %d: the weights differ", i)
		}
	}
}

func TestReleasedModelsPredictTheSame(t *testing.T) {
	t.Parallel()
	p := copyOfRelease(t, "release2")
	for _, name := range []string{"classes", "quantity"} {
		got := p.sweep("predict", fmt.Sprintf("results/%s/model.json", name), "new.csv")
		if want := p.read(name + ".predicted.csv"); got != want {
			t.Errorf("%s: got\n%s\nwant\n%s", name, got, want)
		}
	}
}

func TestAReleasedModelStartsAnotherRun(t *testing.T) {
	t.Parallel()
	p := copyOfRelease(t, "release2")
	p.write("m.yaml", strings.Replace(p.read("quantity.yaml"), "iterations: 20", "iterations: 0, init: results/quantity/model.json", 1))
	got := parseRunLines(p.sweep("m.yaml", "--json", "--no-report"))[0].Metrics["test_rmse"]
	want := parseRunLines(p.read("runs.jsonl"))[4].Metrics["test_rmse"]
	if string(got) != string(want) || string(want) == "null" {
		t.Errorf("the test RMSE is %s, want %s", got, want)
	}
}
