package main_test

import (
	"encoding/json"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// releasedProject is a copy of what a user of the first release has on disk.
func releasedProject(t *testing.T) project {
	p := project{T: t, dir: t.TempDir()}
	if err := os.CopyFS(p.dir, os.DirFS("testdata/release1")); err != nil {
		t.Fatal(err)
	}
	return p
}

func TestTheReleasedLectureHolds(t *testing.T) {
	p := releasedProject(t)
	claims := 0
	for name, text := range p.report("experiments") {
		if strings.HasSuffix(name, ".yaml") {
			claims += strings.Count(text, "claim: ")
		}
	}
	if held := strings.Count(p.sweep("experiments"), "\n  holds  "); held != claims || claims == 0 {
		t.Errorf("%d of %d claims hold", held, claims)
	}
}

func TestTheReleasedDocsRun(t *testing.T) {
	p := releasedProject(t)
	manifests := txtar.Parse([]byte(p.read("docs.txtar"))).Files
	if len(manifests) != 27 {
		t.Fatalf("found %d manifests", len(manifests))
	}
	for _, m := range manifests {
		p.write(m.Name, string(m.Data))
		p.sweep(m.Name)
	}
}

func TestReleasedWeightsGiveTheSameNetwork(t *testing.T) {
	type line struct {
		Params  map[string][][]float64
		Metrics struct {
			Cost    float64
			TestAcc float64 `json:"test_acc"`
		}
	}
	parse := func(text string) (l line) {
		if err := json.Unmarshal([]byte(text), &l); err != nil || l.Metrics.Cost == 0 || len(l.Params) != 4 {
			t.Fatalf("%v in %s", err, text)
		}
		return l
	}
	p := releasedProject(t)
	for _, file := range []string{"weights.json", "line.json"} {
		p.write("m.yaml", "base: {iterations: 0, hidden: 3, init: "+file+"}")
		if got, want := parse(p.sweep("m.yaml", "--json", "--no-report")), parse(p.read("line.json")); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, want %v", file, got, want)
		}
	}
}

func TestAReleasedResultsFolderIsUpdated(t *testing.T) {
	p := releasedProject(t)
	before := p.report("results")
	text, _, _ := strings.Cut(p.read("stored.yaml"), "  - {kind: curves, name: stale")
	p.write("stored.yaml", text)
	if _, stderr, status := p.try("stored.yaml"); status != 0 || strings.Contains(stderr, "warning") {
		t.Fatalf("exit status %d\n%s", status, stderr)
	}
	after := p.report("results")
	if before["stored/stale.png"] == "" || after["stored/stale.png"] != "" || after["stored/data/stale.csv"] != "" || after["stored/kept.png"] == "" {
		t.Error("the stale figure, and no other, must go")
	}
	for name, contents := range before {
		if strings.HasPrefix(name, "other/") && after[name] != contents {
			t.Errorf("%s has changed", name)
		}
	}
	if index := after["index.html"]; !strings.Contains(index, "Another stored experiment") || !strings.Contains(index, "1 claim holds") {
		t.Errorf("the index has lost the other experiment:\n%s", index)
	}
	// The old cache is either read right or trained again.
	if cached := p.sweep("other.yaml", "--json", "--no-report"); cached != p.sweep("other.yaml", "--json", "--no-report", "--fresh") {
		t.Error("the released cache gives another result")
	}
}
