package main_test

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sweep/sweep/internal/testkit"
)

func (p project) must(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func TestCleaningAReleasedFolder(t *testing.T) {
	p := releasedProject(t)
	before := p.report("results")
	if said := p.sweep("clean"); !strings.Contains(said, "2 cached runs, 0 cached figures and 0 reports") || !maps.Equal(before, p.report("results")) {
		t.Errorf("only the cache, which cannot be read, should go: %s", said)
	}
	p.sweep("other.yaml", "--no-report")
	p.must(os.Remove(p.path("stored.yaml")))
	p.sweep("clean")
	after := p.report("results")
	for name, contents := range before {
		if name != "index.html" && (after[name] == contents) != strings.HasPrefix(name, "other/") {
			t.Errorf("%s is wrongly kept, or lost", name)
		}
	}
	if index := after["index.html"]; strings.Contains(index, `"stored/`) || !strings.Contains(index, `"other/`) {
		t.Errorf("the index is out of date:\n%s", index)
	}
	p.must(os.Remove(p.path("other.yaml"))) // that release did not note where the results were
	if said := p.sweep("clean"); !strings.Contains(said, "may have been moved") || !maps.Equal(after, p.report("results")) {
		t.Errorf("got %s", said)
	}
}

func TestCleaningSparesTheReportsOfAnUnmountedDrive(t *testing.T) {
	p := newProject(t, "base: {iterations: 5}\nfigures: []")
	p.must(os.Mkdir(p.path("drive"), 0o777))
	p.must(os.Rename(p.path("m.yaml"), p.path("drive/m.yaml")))
	p.sweep("drive")
	p.must(os.Remove(p.path("drive/m.yaml")))
	lastYear := time.Now().AddDate(-1, 0, 0)
	p.must(os.Chtimes(p.path("drive"), lastYear, lastYear)) // as the bare mount point is
	if said := p.sweep("clean"); !strings.Contains(said, "not mounted") || !strings.Contains(said, "freed 0 KiB") {
		t.Errorf("got %s", said)
	}
}

func TestCleaningSparesACallThatRunsOrWasKilled(t *testing.T) {
	p := newProject(t, "base: {iterations: 10}\ncases:\n  a: {seed: 1}\n  endless: {iterations: 1e9, record_every: 1e9}")
	command := p.command(binary, "m.yaml", "--workers", "2")
	p.must(command.Start())
	eventually(t, "the quick run", func() bool { return p.cachedRuns() == 1 })
	during := p.sweep("clean")
	command.Process.Kill()
	command.Wait()
	if after := p.sweep("clean"); !strings.Contains(during, "kept 1 cached run") || after != during || p.cachedRuns() != 1 {
		t.Errorf("while it ran: %safterwards: %s", during, after)
	}
	longAgo := time.Now().AddDate(0, 0, -31)
	p.must(os.Chtimes(testkit.Must(filepath.Glob(p.path("results/.cache/holds/*")))[0], longAgo, longAgo))
	if said := p.sweep("clean"); p.cachedRuns() != 0 {
		t.Errorf("a month later: %s", said)
	}
}

func TestCleaningDropsSecondCopies(t *testing.T) {
	p := newProject(t, "base: {iterations: 5}\nsweep: {seed: [1, 2]}\nfigures: []")
	p.sweep("m.yaml")
	once := testkit.Must(os.Stat(p.packs()[0])).Size()
	p.sweep("m.yaml", "--fresh")
	p.sweep("clean")
	if len(p.packs()) != 1 || testkit.Must(os.Stat(p.packs()[0])).Size() != once || !strings.Contains(p.sweep("m.yaml"), "2 reused") {
		t.Errorf("the packs are %q", p.packs())
	}
}

func TestTwoManifestsOfOneNameStartedTogetherDoNotBothSucceed(t *testing.T) {
	p := newProject(t, "name: same\ntitle: First\nbase: {iterations: 3000}")
	p.write("n.yaml", "name: same\ntitle: Second\nbase: {iterations: 3001}")
	refusal := make(chan string)
	for _, name := range []string{"m.yaml", "n.yaml"} {
		go func() {
			_, stderr, _ := p.try(name)
			refusal <- stderr
		}()
	}
	said := <-refusal + <-refusal
	if strings.Count(said, "holds the results of another manifest") != 1 || strings.HasPrefix(said, "n.yaml") != strings.Contains(p.read("results/same/index.html"), "<h1>First") {
		t.Errorf("got %s", said)
	}
}
