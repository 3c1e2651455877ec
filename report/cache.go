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
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/canvas/typeset"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure"
	"github.com/sweep/sweep/report/figure/scene"
)

// A figureCache draws an experiment's figures, or takes them from the cache if their inputs have not changed.
type figureCache struct {
	e     *experiment.Experiment
	theme canvas.Theme
	fresh bool // the cache is written but not read

	// rendererKey covers what draws an input: this program, and the manifest's font. Nil turns the cache off.
	rendererKey []byte
}

// programVersion tells this program from other builds, which may draw differently.
var programVersion = sync.OnceValues(func() (string, error) {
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

func newFigureCache(e *experiment.Experiment, fresh bool) (*figureCache, error) {
	fonts, err := typeset.NewFonts(e.Font)
	if err != nil {
		return nil, err
	}
	c := &figureCache{e: e, theme: canvas.NewTheme(e.Style, fonts), fresh: fresh}
	if version, err := programVersion(); err == nil {
		c.rendererKey = fmt.Appendln(nil, version, sha256.Sum256(e.Font))
	}
	return c, nil
}

// entryName is where the cache keeps a figure. It holds one version of each.
func (c *figureCache) entryName(spec *manifest.Figure) string { return c.e.Folder() + "/" + spec.Name }

// picture returns a figure from the cache, or else draws it and caches it.
func (c *figureCache) picture(ctx context.Context, spec *manifest.Figure) (*figure.Picture, error) {
	in := scene.NewInput(c.e, spec)
	key := sha256.Sum256(slices.Concat(c.rendererKey, in.Digest()))
	cache := c.e.Batch.Store
	if c.rendererKey != nil && !c.fresh {
		cached := new(figure.Picture)
		encoded := cache.GetFigure(c.entryName(spec), key[:])
		if gob.NewDecoder(bytes.NewReader(encoded)).Decode(cached) == nil {
			return cached, nil
		}
	}

	picture, err := figure.RenderInput(ctx, in, c.e.Batch, c.theme)
	if err != nil {
		return nil, err
	}
	var encoded bytes.Buffer
	if c.rendererKey != nil && isCacheable(picture) && gob.NewEncoder(&encoded).Encode(picture) == nil {
		_ = cache.PutFigure(c.entryName(spec), key[:], encoded.Bytes()) // without it the figure is only drawn again
	}
	return picture, nil
}

// isCacheable is false if a font is missing, since the next call may have it, or if a file is too long to hold.
func isCacheable(p *figure.Picture) bool {
	return len(p.Missing) == 0 && lists.All(p.Files, func(f figure.File) bool { return f.Write == nil })
}

// recordRefs tells the cache which runs and figures the report needs, so that `sweep clean` keeps them.
// The tried runs are those that the diagnoses' advice rests on.
func (c *figureCache) recordRefs(specs []*manifest.Figure, tried []run.ID) {
	ids := append(run.IDs(c.e.Runs), tried...)
	if selection := c.e.Selection; selection != nil && selection.Winner != nil {
		ids = append(ids, selection.Final.ID)
	}
	refs := store.RefsTo(ids, lists.Map(specs, c.entryName))
	_ = c.e.Batch.Store.SetRefs(c.e.Folder(), refs) // at worst some are made again
}
