package outdir

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

// files maps names to contents.
type files = map[string]string

// refusedName is too long for any file system, whoever asks, and is moved after the other files.
var refusedName = strings.Repeat("z", 300)

// stage stages a report for the folder "m".
func stage(t *testing.T, d Dir, contents files) *Staging {
	t.Helper()
	staging, err := d.NewStaging("m")
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range contents {
		if err := staging.Add(name, []byte(text)); err != nil {
			t.Fatal(err)
		}
	}
	return staging
}

// commit stages and commits a report for the folder "m".
func commit(t *testing.T, d Dir, contents files) (warnings []string, err error) {
	t.Helper()
	staging := stage(t, d, contents)
	defer staging.Discard()
	return staging.Commit("m.yaml", IndexEntry{Title: contents[indexName]})
}

func mustCommit(t *testing.T, d Dir, contents files) (warnings []string) {
	t.Helper()
	warnings, err := commit(t, d, contents)
	if err != nil {
		t.Fatal(err)
	}
	return warnings
}

// readAll reads every file in a results folder. Its folders are listed too, as empty files.
func readAll(t *testing.T, d Dir) files {
	t.Helper()
	found := files{}
	root := os.DirFS(string(d))
	err := fs.WalkDir(root, ".", func(name string, _ fs.DirEntry, err error) error {
		text, _ := fs.ReadFile(root, name)
		found[name] = string(text)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestARefusedRenameLeavesTheOldReportWhole(t *testing.T) {
	t.Parallel()
	for _, earlierBackup := range []string{"another model", "1"} {
		d := Dir(t.TempDir())
		mustCommit(t, d, files{"a.png": "1", "stale.png": "1", "summary.md": "1", "model.json": "1", indexName: "1"})
		writeFile(t, d.path("m/summary.md"), "mine")
		writeFile(t, d.path("m/model.previous.json"), earlierBackup)
		before := readAll(t, d)

		next := files{"a.png": "2", "data/new.csv": "2", "summary.md": "2", refusedName: "2", indexName: "2"}
		warnings, err := commit(t, d, next)
		if err == nil || !strings.Contains(err.Error(), "zzz") || warnings != nil {
			t.Errorf("got %v, with the warnings %q", err, warnings)
		}
		if after := readAll(t, d); !maps.Equal(before, after) {
			t.Errorf("before: %q\nafter:  %q", before, after)
		}
	}
}

func TestEveryModelThatAReportLosesIsKeptOnce(t *testing.T) {
	t.Parallel()
	d := Dir(t.TempDir())
	for _, step := range []struct{ model, backup string }{
		{model: "first", backup: "model.previous.json"},
		{model: "second", backup: "model.previous-2.json"},
		{model: "first", backup: "model.previous.json"},
	} {
		if warnings := mustCommit(t, d, files{"model.json": step.model, indexName: "1"}); warnings != nil {
			t.Errorf("a new model brought the warnings %q", warnings)
		}
		warnings := mustCommit(t, d, files{indexName: "2"})
		if len(warnings) != 1 || !strings.HasSuffix(warnings[0], d.path("m", step.backup)) {
			t.Errorf("losing the %s model brought the warnings %q", step.model, warnings)
		}
	}
	got := readAll(t, d)
	maps.DeleteFunc(got, func(name, _ string) bool { return !strings.HasPrefix(name, "m/model") })
	if want := (files{"m/model.previous.json": "first", "m/model.previous-2.json": "second"}); !maps.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheUsersOwnModelIsLeftAlone(t *testing.T) {
	t.Parallel()
	d := Dir(t.TempDir())
	mustCommit(t, d, files{indexName: "1"})
	writeFile(t, d.path("m/model.json"), "mine")
	warnings := mustCommit(t, d, files{indexName: "2"})
	if got := readAll(t, d); warnings != nil || got["m/model.json"] != "mine" {
		t.Errorf("got %q, with the warnings %q", got, warnings)
	}
}

func TestAFileOfAKilledCommitIsNotTakenForAnEdit(t *testing.T) {
	t.Parallel()
	d := Dir(t.TempDir())
	mustCommit(t, d, files{"a.png": "1", indexName: "1"})
	const one, two = "2212294583", "450215437" // the checksums of "1" and "2"
	interim := `{"format":1,"files":{"a.png":` + one + `,"index.html":` + one + `},"coming":{"a.png":` + two + `}}`
	writeFile(t, d.path("m", metadataName), interim)
	writeFile(t, d.path("m/a.png"), "2")
	if warnings := mustCommit(t, d, files{"a.png": "3", indexName: "3"}); warnings != nil {
		t.Errorf("got the warnings %q", warnings)
	}
}

func TestOnlyAnAbandonedStagingFolderIsRemoved(t *testing.T) {
	t.Parallel()
	d := Dir(t.TempDir())
	abandoned := stage(t, d, files{indexName: "12345"})
	inUse := stage(t, d, files{"a.png": "1"})
	twoDaysAgo := time.Now().AddDate(0, 0, -2)
	for _, staging := range []*Staging{abandoned, inUse} {
		if err := os.Chtimes(staging.tempDir, twoDaysAgo, twoDaysAgo); err != nil {
			t.Fatal(err)
		}
	}
	if err := inUse.Add(indexName, []byte("1")); err != nil {
		t.Fatal(err)
	}
	removed, freed, err := d.RemoveAbandonedStaging()
	if removed != 1 || freed != 5 || err != nil || exists(abandoned.tempDir) {
		t.Errorf("removed %d folders with %d bytes; error %v", removed, freed, err)
	}
	if _, err := inUse.Commit("m.yaml", IndexEntry{}); err != nil {
		t.Error(err)
	}
}

func TestOfManifestsThatCommitToOneFolderTogetherJustOneSucceeds(t *testing.T) {
	t.Parallel()
	for round := range 40 {
		project := t.TempDir()
		d := Dir(filepath.Join(project, "results"))
		if round%2 == 1 { // the folder is there to be taken over
			mustCommit(t, d, files{indexName: "old"})
		}
		var calls sync.WaitGroup
		start := make(chan struct{})
		errs := make([]error, 4)
		for i := range errs {
			manifestPath := filepath.Join(project, fmt.Sprint(i, ".yaml"))
			writeFile(t, manifestPath, "name: m")
			staging := stage(t, d, files{indexName: strconv.Itoa(i)})
			calls.Go(func() {
				defer staging.Discard()
				<-start
				_, errs[i] = staging.Commit(manifestPath, IndexEntry{})
			})
		}
		close(start)
		calls.Wait()
		page := readAll(t, d)["m/"+indexName]
		for i, err := range errs {
			_, refused := errors.AsType[*TakenError](err)
			wrotePage := page == strconv.Itoa(i)
			if refused == wrotePage || page == "old" {
				t.Fatalf("the page is %q, and the calls ended with %v", page, errs)
			}
		}
	}
}
