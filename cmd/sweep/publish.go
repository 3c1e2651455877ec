package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/sweep/sweep/cmd/sweep/internal/pipeline"
	"github.com/sweep/sweep/cmd/sweep/internal/site"
	"github.com/sweep/sweep/internal/engine"
	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/report/outdir"
)

// publishOptions holds the flags of `sweep publish`. Its Out is the folder of the site.
type publishOptions struct {
	options
	resultsFolder string
	withData      bool
}

func newPublishCommand() *cobra.Command {
	var o publishOptions
	cmd := &cobra.Command{
		Use:   "publish [flags] MANIFEST|FOLDER...",
		Short: `Write a site for any web host, in which "Try it" trains in the reader's browser`,
		Example: `  sweep publish experiments --with-data             # write site/
  sweep publish experiments --with-data --out docs  # for GitHub Pages`,
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: completeManifests,
		PreRun:            warnWithoutFMA,
		RunE:              func(cmd *cobra.Command, paths []string) error { return publish(cmd, o, paths) },
	}
	o.addShared(cmd)
	o.addWorkers(cmd)
	flags := cmd.Flags()
	out := flags.Lookup("out")
	out.Usage = "the site's folder, `DIR`"
	out.DefValue = "site"
	cobra.CheckErr(out.Value.Set(out.DefValue))
	flags.StringVar(&o.resultsFolder, "results", "results", "the results folder, `DIR`, whose cache is used")
	flags.BoolVar(&o.withData, "with-data", false, "also publish the tables and weight files that the manifests name")
	return cmd
}

// publish builds the reports in the results folder, and then writes the site from them.
func publish(cmd *cobra.Command, o publishOptions, paths []string) error {
	ctx := cmd.Context()
	siteFolder := o.Out
	if siteFolder == "" || outdir.RealPath(siteFolder) == outdir.RealPath(o.resultsFolder) {
		return errors.New("--out needs a folder for the site, other than the results folder")
	}
	o.Out = o.resultsFolder
	o.HidesFolders = true
	c := o.pipeline(cmd).NewCall()
	if err := c.Plan(ctx, paths); err != nil {
		return err
	}
	s, err := site.Plan(c, o.withData)
	if err != nil {
		return err
	}
	var browserEngine engine.Engine
	if s.NeedsEngine() {
		browserEngine, err = loadEngine(ctx, c)
		if err != nil {
			return pipeline.Failed(err)
		}
	}

	buildErr := c.Build(ctx)
	if !c.WroteEveryReport() { // a claim that fails is published, as its page shows it
		return errors.Join(buildErr, pipeline.Failed(errors.New("nothing was published")))
	}
	files, err := s.Files(browserEngine, notices)
	if err != nil {
		return pipeline.Failed(err)
	}
	warnings, err := files.Write(siteFolder)
	for _, warning := range warnings {
		fmt.Fprintln(c.Stderr, "warning:", warning)
	}
	if err != nil {
		return pipeline.Failed(err)
	}
	for _, note := range s.Notes() {
		fmt.Fprintln(c.Stderr, "note:", note)
	}
	c.Printf("site: %s (%s)\n", filepath.Join(siteFolder, "index.html"), humanize.Count(len(files), "file"))
	return buildErr
}

// loadEngine returns the engine that a release has in it, or else compiles one.
func loadEngine(ctx context.Context, c *pipeline.Call) (engine.Engine, error) {
	if embedded, found := engine.Embedded(); found {
		return embedded, nil
	}
	source, err := engine.FindSource()
	if err != nil {
		return engine.Engine{}, err
	}
	fmt.Fprintf(c.Stderr, "compiling the browser's engine from %s, which takes a minute the first time\n", source)
	return engine.Build(ctx, source)
}
