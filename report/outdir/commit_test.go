package outdir

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

type files = map[string]string

func commit(t *testing.T, d Dir, contents files) ([]string, error) {
	t.Helper()
	draft, err := d.Begin("m")
	if err != nil {
		t.Fatal(err)
	}
	defer draft.Discard()
	for name, text := range contents {
		if err := draft.Add(name, []byte(text)); err != nil {
			t.Fatal(err)
		}
	}
	return draft.Commit("m.yaml", IndexEntry{Title: contents[indexName]})
}

// onDisk reads every file, and notes every folder.
func onDisk(t *testing.T, d Dir) files {
	t.Helper()
	found, root := files{}, os.DirFS(string(d))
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

func overwrite(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

// No file system takes a name of 300 letters, whoever asks, and its turn comes after the other files'.
func TestARefusedRenameLeavesTheOldReportWhole(t *testing.T) {
	d := Dir(t.TempDir())
	if _, err := commit(t, d, files{"a.png": "1", "stale.png": "1", "summary.md": "1", indexName: "1"}); err != nil {
		t.Fatal(err)
	}
	overwrite(t, d.path("m/summary.md"), "mine")
	before := onDisk(t, d)
	warnings, err := commit(t, d, files{"a.png": "2", "data/new.csv": "2", "summary.md": "2", strings.Repeat("z", 300): "2", indexName: "2"})
	if err == nil || !strings.Contains(err.Error(), "zzz") || warnings != nil {
		t.Errorf("got %v, with the warnings %q", err, warnings)
	}
	if after := onDisk(t, d); !maps.Equal(before, after) {
		t.Errorf("before: %q\nafter:  %q", before, after)
	}
}

func TestAFileOfAKilledCommitIsNotTakenForAnEdit(t *testing.T) {
	d := Dir(t.TempDir())
	if _, err := commit(t, d, files{"a.png": "1", indexName: "1"}); err != nil {
		t.Fatal(err)
	}
	const one, two = "2212294583", "450215437" // the checksums of "1" and "2"
	overwrite(t, d.path("m", recordName), `{"format":1,"files":{"a.png":`+one+`,"index.html":`+one+`},"coming":{"a.png":`+two+`}}`)
	overwrite(t, d.path("m/a.png"), "2")
	if warnings, err := commit(t, d, files{"a.png": "3", indexName: "3"}); err != nil || warnings != nil {
		t.Errorf("got %v, with the warnings %q", err, warnings)
	}
}

func TestOfManifestsThatCommitToOneFolderTogetherJustOneSucceeds(t *testing.T) {
	for round := range 40 {
		home := t.TempDir()
		d := Dir(filepath.Join(home, "results"))
		if round%2 == 1 { // the folder is there to be taken over
			if _, err := commit(t, d, files{indexName: "old"}); err != nil {
				t.Fatal(err)
			}
		}
		var calls sync.WaitGroup
		start, failures := make(chan struct{}), make([]error, 4)
		for i := range failures {
			path := filepath.Join(home, fmt.Sprint(i, ".yaml"))
			overwrite(t, path, "name: m")
			draft, err := d.Begin("m")
			if err != nil || draft.Add(indexName, []byte(fmt.Sprint(i))) != nil {
				t.Fatal(err)
			}
			calls.Go(func() {
				defer draft.Discard()
				<-start
				_, failures[i] = draft.Commit(path, IndexEntry{})
			})
		}
		close(start)
		calls.Wait()
		page := onDisk(t, d)["m/"+indexName]
		for i, err := range failures {
			if _, taken := errors.AsType[*TakenError](err); taken == (page == fmt.Sprint(i)) || page == "old" {
				t.Fatalf("the page is %q, and the calls ended with %v", page, failures)
			}
		}
	}
}
