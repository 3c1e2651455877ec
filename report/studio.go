package report

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/gob"
	"fmt"
	"os"
	"slices"
	"sync"

	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/store"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure"
	"github.com/sweep/sweep/report/outdir"
)

// A studio draws an experiment's figures, or takes them from the cache when
// nothing that they depend on has changed.
type studio struct {
	e      *experiment.Experiment
	theme  canvas.Theme
	fresh  bool
	digest []byte // of all that any figure depends on; nil turns the cache off
}

// build tells this program from other versions, which may draw differently.
var build = sync.OnceValues(func() (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	info, err := os.Stat(path)
	if err != nil {
		return "", err
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano()), nil
})

func newStudio(e *experiment.Experiment, theme canvas.Theme, fresh bool) *studio {
	s := &studio{e: e, theme: theme, fresh: fresh}
	program, err := build()
	if err != nil {
		return s
	}
	hash := sha256.New()
	fmt.Fprintln(hash, program, e.Style, e.Formats, e.DefaultFigures, e.Sampled, experiment.KeyNames(e.Keys), sha256.Sum256(e.Font))
	fmt.Fprintf(hash, "%q\n", e.Locale)
	if e.Select != nil { // a selection of runs keeps the winner
		fmt.Fprintln(hash, e.Select.Name)
	}
	if e.Selection.HasModel() {
		hash.Write(e.Selection.Final.ID[:])
	}
	var line []byte
	for _, o := range e.Outcomes { // an ID leaves out the names that labels use
		line = append(line[:0], o.ID[:]...)
		for _, name := range []string{o.Case, o.Dataset, o.TestDataset, o.Init} {
			line = append(append(line, name...), 0)
		}
		hash.Write(line)
	}
	s.digest = hash.Sum(nil)
	return s
}

func (s *studio) picture(ctx context.Context, spec *manifest.Figure) (*figure.Picture, error) {
	slot, key := s.slot(spec), sha256.Sum256(fmt.Appendln(nil, s.digest, spec.Fingerprint()))
	cache := s.e.Batch.Store
	if s.digest != nil && !s.fresh {
		if kept := new(figure.Picture); gob.NewDecoder(bytes.NewReader(cache.GetFigure(slot, key[:]))).Decode(kept) == nil {
			return kept, nil
		}
	}
	picture, err := figure.Render(ctx, s.e, spec, s.theme)
	// A missing font may be installed by the next call, and a streamed file is not in the picture.
	if err != nil || s.digest == nil || len(picture.Missing) > 0 || slices.ContainsFunc(picture.Files, func(f figure.File) bool { return f.Write != nil }) {
		return picture, err
	}
	if encoded := new(bytes.Buffer); gob.NewEncoder(encoded).Encode(picture) == nil {
		_ = cache.PutFigure(slot, key[:], encoded.Bytes()) // without it the figure is only drawn again
	}
	return picture, nil
}

func (s *studio) slot(spec *manifest.Figure) string { return s.e.Folder() + "/" + spec.Name }

// noteUses tells the cache what the report needs, so that `sweep clean` keeps it.
func (s *studio) noteUses(specs []*manifest.Figure) {
	ids := run.IDs(s.e.Runs)
	if a := s.e.Selection; a != nil && a.Winner != nil {
		ids = append(ids, a.Final.ID)
	}
	var slots []string
	for _, spec := range specs {
		slots = append(slots, s.slot(spec))
	}
	_ = s.e.Batch.Store.SetRefs(s.e.Folder(), store.NewRefs(outdir.Resolved(s.e.Path), ids, slots)) // at worst some are made again
}
