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

// backdate sets a file's modification time to some days ago.
func (p project) backdate(path string, days int) {
	p.Helper()
	then := time.Now().AddDate(0, 0, -days)
	p.must(os.Chtimes(path, then, then))
}

func TestCleaningAReleasedFolderRemovesAReportOnlyWhenAsked(t *testing.T) {
	t.Parallel()
	firstCleaning := map[string]string{
		"release1": "removed 2 files that the cache cannot use",
		"release2": "freed 0 KiB", // its reports use all of the cache
	}
	forEachRelease(t, func(p project, release string) {
		before := p.report("results")
		p.must(os.Remove(p.path("stored.yaml")))
		said := p.sweep("clean")
		if !strings.Contains(said, firstCleaning[release]) || !strings.Contains(said, "stored.yaml is gone") {
			p.Errorf("got %s", said)
		}
		if !maps.Equal(before, p.report("results")) {
			p.Error("a report has changed")
		}

		p.sweep("clean", "--reports")
		after := p.report("results")
		for name, contents := range before {
			if name == "index.html" || strings.HasSuffix(name, "/nav.html") { // these are written again
				continue
			}
			if kept := after[name] == contents; kept == strings.HasPrefix(name, "stored/") {
				p.Errorf("%s was kept: %t", name, kept)
			}
		}
		if index := after["index.html"]; strings.Contains(index, `"stored/`) || !strings.Contains(index, `"other/`) {
			p.Errorf("the index is out of date:\n%s", index)
		}
	})
}

func TestCleaningSparesACallThatRunsOrWasKilled(t *testing.T) {
	t.Parallel()
	p := newProject(t, "base: {iterations: 10}\ncases:\n  a: {seed: 1}\n  endless: {iterations: 1e9, record_every: 1e9}")
	command := p.command(binary, "m.yaml", "--workers", "2")
	p.must(command.Start())
	eventually(t, "the quick run", func() bool { return p.cachedRuns() == 1 })
	during := p.sweep("clean")
	command.Process.Kill()
	command.Wait()
	after := p.sweep("clean")
	if !strings.Contains(during, "kept 1 cached run") || after != during || p.cachedRuns() != 1 {
		t.Errorf("while it ran: %safterwards: %s", during, after)
	}

	pins := testkit.Must(filepath.Glob(p.path("results/.cache/holds/*")))
	p.backdate(pins[0], 31)
	if said := p.sweep("clean"); p.cachedRuns() != 0 {
		t.Errorf("a month later: %s", said)
	}
}

func TestCleaningRemovesOldStagingFolders(t *testing.T) {
	t.Parallel()
	p := newProject(t, "")
	for _, name := range []string{"results/.sweep-staging-old", "results/.sweep-staging-new"} {
		p.must(os.MkdirAll(p.path(name), 0o777))
		p.write(name+"/1", "a staged file")
	}
	p.backdate(p.path("results/.sweep-staging-old"), 2)
	said := p.sweep("clean")
	left := testkit.Must(os.ReadDir(p.path("results")))
	if !strings.Contains(said, "removed 1 staging folder") || len(left) != 1 || left[0].Name() != ".sweep-staging-new" {
		t.Errorf("%q is left, after: %s", left, said)
	}
}

func TestCleaningDropsSecondCopies(t *testing.T) {
	t.Parallel()
	p := newProject(t, "base: {iterations: 5}\nsweep: {seed: [1, 2]}\nfigures: []\ndiagnoses: false")
	packBytes := func() (total int64) {
		for _, path := range p.packs() {
			total += testkit.Must(os.Stat(path)).Size()
		}
		return total
	}
	p.sweep("m.yaml")
	once := packBytes()
	p.sweep("m.yaml", "--fresh")
	p.sweep("clean")
	if len(p.packs()) != 1 || packBytes() != once || !strings.Contains(p.sweep("m.yaml"), "2 reused") {
		t.Errorf("the packs are %q, with %d bytes, and one copy has %d", p.packs(), packBytes(), once)
	}
}

func TestTwoManifestsOfOneNameStartedTogetherDoNotBothSucceed(t *testing.T) {
	t.Parallel()
	p := newProject(t, "name: same\ntitle: First\nbase: {iterations: 3000}")
	p.write("n.yaml", "name: same\ntitle: Second\nbase: {iterations: 3001}")
	stderrs := make(chan string)
	for _, name := range []string{"m.yaml", "n.yaml"} {
		go func() {
			_, stderr, _ := p.try(name)
			stderrs <- stderr
		}()
	}
	said := <-stderrs + <-stderrs
	secondWasRefused := strings.HasPrefix(said, "n.yaml")
	firstWroteThePage := strings.Contains(p.read("results/same/index.html"), "<h1>First")
	if strings.Count(said, "holds the results of another manifest") != 1 || secondWasRefused != firstWroteThePage {
		t.Errorf("got %s", said)
	}
}
