package pipeline

import (
	"io"
	"os"
	"testing"
	"time"

	"github.com/sweep/sweep/core/dataset"
)

func TestDataStaysLoadedUntilItChanges(t *testing.T) {
	t.Chdir(t.TempDir())
	write := func(name, text string) { // all at one time, as on a disk with a coarse clock
		if os.WriteFile(name, []byte(text), 0o666) != nil || os.Chtimes(name, time.Time{}, time.Unix(1e9, 0)) != nil {
			t.Fatal("cannot write", name)
		}
	}
	p := &Pipeline{Options: Options{Out: "results", Workers: 1, Kernel: "auto"}, Stdout: io.Discard, Stderr: io.Discard}
	read := func(manifest string) *dataset.Table {
		write("m.yaml", manifest)
		c := p.NewCall()
		if c.Plan(t.Context(), []string{"m.yaml"}) != nil {
			return nil
		}
		return c.Manifests[0].Runs[0].Table
	}
	const valid = "base: {dataset: d.csv, test_fraction: 0}"
	write("d.csv", "a,b,label\n1,2,cat\n4,3,dog\n")
	first := read(valid)
	if first == nil || read("base: {hiden: 1}") != nil || read(valid+"\ntitle: Edited") != first {
		t.Fatal("the table was read again")
	}
	write("d.csv", "a,b,label\n1,2,cat\n4,3,fox\n")
	if read(valid).Digest == first.Digest {
		t.Error("the change was missed")
	}
}
