package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/sweep/sweep/core/batch"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/store"
	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/canvas/typeset"
	"github.com/sweep/sweep/report/figure"
	"github.com/sweep/sweep/report/outdir"
)

// Plan reads and checks all the input, and finds which runs the cache lacks. It writes no file.
func (c *Call) Plan(ctx context.Context, paths []string) error {
	kernel, err := c.Check()
	if err != nil {
		return err
	}
	shard, shards, err := c.parseShard()
	if err != nil {
		return err
	}
	c.Batch = &batch.Batch{
		Kernel:   kernel,
		Workers:  c.Workers,
		Memory:   batch.UsableMemory(),
		Store:    store.New(c.Out),
		Fresh:    c.Fresh,
		Datasets: c.data.forNewCall(),
	}
	c.Sources, err = c.readSources(paths)
	if err != nil {
		return err
	}
	c.parseManifests()
	if c.canContinue() { // or else it would warn of a takeover that does not happen
		c.checkFolders()
	}
	if !c.canContinue() {
		return c.InputErrors()
	}

	runs := lists.Map(c.Manifests, func(m *manifest.Manifest) []run.Run { return m.Runs })
	c.Jobs = c.Batch.Plan(runs...)
	if shards > 1 {
		c.Jobs = batch.Shards(c.Jobs, shards).Shard(shard)
	}
	c.Missing, err = c.Batch.LoadCached(ctx, c.Jobs)
	return err
}

func (c *Call) canContinue() bool { return c.SkipInvalid || len(c.inputErrors) == 0 }

// Loader returns the loader of a planned call's manifests.
func (c *Call) Loader() *manifest.Loader {
	return &manifest.Loader{
		Kinds:           figure.Kinds(),
		Overrides:       c.Set,
		Datasets:        c.Batch.Datasets,
		Memory:          c.Batch.Memory,
		TrainsElsewhere: c.TrainsElsewhere,
		CheckFont:       typeset.CheckFont,
		OnRead: func(path string) {
			c.watch(path)
			c.data.recordRead(path)
		},
	}
}

// parseManifests sets c.Manifests from the valid ones of c.Sources, and prints their warnings.
func (c *Call) parseManifests() {
	loader := c.Loader()
	for _, source := range c.Sources {
		m, err := loader.Parse(source.Path, source.Text)
		if err != nil {
			c.rejectManifest(source.Path, err)
			continue
		}
		if c.Formats != nil {
			m.Formats = manifest.WithPNG(c.Formats)
		}
		m.Style = cmp.Or(c.Style, m.Style)
		m.Locale.Language = cmp.Or(c.Language, m.Locale.Language)
		for _, warning := range m.Warnings {
			c.warn(m.Path, "%v", warning)
		}
		for _, omitted := range m.Omitted {
			fmt.Fprintf(c.Stderr, "note: %s: %s\n", m.Path, humanize.Printable(omitted))
		}
		c.Manifests = append(c.Manifests, m)
	}
}

// checkFolders rejects each manifest whose report would go into another manifest's folder.
func (c *Call) checkFolders() {
	byName := map[string]*manifest.Manifest{}
	folders := c.Dir().List()
	var accepted []*manifest.Manifest
	for _, m := range c.Manifests {
		key := manifest.FileKey(m.Name)
		if other := byName[key]; other != nil {
			c.rejectManifest(m.Path, fmt.Errorf("%s and %s are both named %q, and would share a folder\n"+
				"  give one of them another `name:`", other.Path, m.Path, m.Name))
			continue
		}
		if err := c.checkOwner(m, folders); err != nil {
			c.rejectManifest(m.Path, err)
			continue
		}
		byName[key] = m
		accepted = append(accepted, m)
	}
	c.Manifests = accepted
}

// checkOwner returns an error if m's folder holds the report of another manifest that still exists.
func (c *Call) checkOwner(m *manifest.Manifest, folders outdir.Listing) error {
	if !c.writesReport() {
		return nil
	}
	previous, err := folders.CheckOwner(m.Folder(), m.Path)
	if _, taken := errors.AsType[*outdir.TakenError](err); taken {
		return err
	}
	if previous != "" {
		folder := filepath.Join(c.Out, m.Folder())
		c.warn(m.Path, "%s takes over %s from %s, which no longer exists", m.Path, folder, previous)
	}
	return Failed(err)
}
