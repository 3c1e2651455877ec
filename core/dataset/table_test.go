package dataset

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/sweep/sweep/core/infer"
	"github.com/sweep/sweep/core/tabular"
	"github.com/sweep/sweep/core/tabular/tabulartest"
)

func TestCacheReadsAFileOnce(t *testing.T) {
	t.Parallel()
	file := tabular.File{Path: tabulartest.Save(t, clean)}
	cache := new(Cache)
	first := tabulartest.Must(cache.Table(file, plentyOfMemory))
	tabulartest.Must(0, os.Remove(file.Path))
	if second, err := cache.Table(file, plentyOfMemory); err != nil || second != first {
		t.Errorf("the second request gave %v", err)
	}
}

// Run IDs cover a file's bytes, so they must also cover what is made of those bytes.
func TestReadingVersion(t *testing.T) {
	t.Parallel()
	digest := sha256.New()
	addToDigest := func(text string, spec Spec, f tabular.File) {
		d, err := load(t, text, spec, f)
		if err != nil {
			fmt.Fprintln(digest, "refused")
			return
		}
		fmt.Fprintln(digest, d.Sets, d.Features, d.Classes, d.File.Label)
	}
	for _, files := range []map[string]string{sameAsClean, rowNumbers, measurements} {
		for _, name := range slices.Sorted(maps.Keys(files)) {
			addToDigest(files[name], Spec{}, tabular.File{})
		}
	}
	for _, c := range refusals {
		addToDigest(c.text, c.spec, tabular.File{})
		c.spec.Missing = infer.DropGaps
		c.spec.MergeLabels = infer.MergeAlways
		addToDigest(c.text, c.spec, tabular.File{})
	}
	addToDigest(awkward, Spec{Missing: infer.DropGaps, Features: "log(u)"}, tabular.File{})
	addToDigest(mixedTable(60), Spec{Label: "label", Categorical: "grade"}, tabular.File{})
	addToDigest(mixedTable(60), Spec{Label: "price"}, tabular.File{})
	addToDigest(latin, Spec{}, tabular.File{Encoding: "windows-1252"})
	random := rand.New(rand.NewPCG(9, 10))
	for range 50 {
		file := tabulartest.NewRandomFile(random, 12)
		spec := Spec{Features: JoinNames([]string{"u", "v"})}
		addToDigest(strings.Join(file.Lines, file.LineEnd), spec, tabular.File{Delimiter: file.Delimiter})
	}
	if got := fmt.Sprintf("%x", digest.Sum(nil)[:8]); got != Reading {
		t.Errorf("files are now read differently, or these tests have other files: set Reading to %q", got)
	}
}
