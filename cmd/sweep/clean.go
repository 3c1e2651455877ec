package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/sweep/sweep/cmd/sweep/internal/pipeline"
	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/store"
	"github.com/sweep/sweep/report/outdir"
	"github.com/sweep/sweep/report/page"
)

func newCleanCommand() *cobra.Command {
	var out string
	cmd := &cobra.Command{
		Use:               "clean [--out DIR]",
		Short:             "Remove cached runs and figures that no report uses, and reports whose manifest is gone",
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			info, err := os.Stat(out)
			switch {
			case errors.Is(err, fs.ErrNotExist) && !cmd.Flags().Changed("out"):
				fmt.Fprintf(cmd.OutOrStdout(), "there is no %s folder here, so nothing to clean\n", out)
				return nil
			case err != nil || !info.IsDir():
				return fmt.Errorf("--out needs a results folder, and %q is not one", out)
			}
			c := cleaning{dir: outdir.Dir(out), cache: store.In(out), stdout: cmd.OutOrStdout(), stderr: cmd.ErrOrStderr()}
			return pipeline.Failed(c.clean())
		},
	}
	cmd.Flags().StringVar(&out, "out", "results", "the results folder, `DIR`")
	cobra.CheckErr(cmd.MarkFlagDirname("out"))
	return cmd
}

// A cleaning is one call of `sweep clean`.
type cleaning struct {
	dir            outdir.Dir
	cache          *store.Store
	stdout, stderr io.Writer

	reports  int // that were removed
	bytes    int64
	failures []error
}

func (c *cleaning) say(format string, arguments ...any) {
	fmt.Fprintln(c.stdout, diag.Printable(fmt.Sprintf(format, arguments...)))
}

func (c *cleaning) clean() error {
	pruned, err := c.cache.Prune(c.removeOrphans)
	if pruned.Linked {
		c.say("kept %s: it is a link, so other results may use it", filepath.Join(string(c.dir), store.Folder))
	}
	if pruned.Held > 0 {
		c.say("kept %s for shards or unfinished calls, until their report is written or for %d days", diag.Count(pruned.Held, "cached run"), store.PinDays)
	}
	if _, absent := os.Stat(c.dir.Page("")); absent == nil && c.reports+pruned.Lost > 0 {
		warnings, err := c.dir.WriteIndex(page.Index, page.Nav)
		for _, warning := range warnings {
			fmt.Fprintln(c.stderr, "warning:", warning)
		}
		c.failures = append(c.failures, err)
	}
	c.say("freed %s: %s, %s and %s", size(c.bytes+pruned.Bytes), diag.Count(pruned.Runs, "cached run"), diag.Count(pruned.Figures, "cached figure"), diag.Count(c.reports, "report"))
	return errors.Join(append(c.failures, err)...)
}

// removeOrphans removes the reports whose manifest is gone, and returns what the others use.
func (c *cleaning) removeOrphans() (map[string]store.Refs, error) {
	reports, err := c.dir.Reports(func(folder, manifestPath string) bool {
		uses, _ := c.cache.Refs(folder)
		return uses.MadeFrom(manifestPath)
	})
	all := map[string]store.Refs{}
	for _, r := range reports {
		if r.Doubt != "" {
			c.say("kept %s: %s; delete it yourself if you are done with it", filepath.Join(string(c.dir), r.Folder), r.Doubt)
		}
		if r.Orphaned && c.remove(r) {
			continue
		}
		uses, noted := c.cache.Refs(r.Folder)
		if !noted { // it is a copy, or older than the cache
			uses.Runs = c.dir.ListedRuns(r.Folder)
		}
		all[r.Folder] = uses
	}
	return all, err
}

func (c *cleaning) remove(r outdir.Report) (removed bool) {
	folder := filepath.Join(string(c.dir), r.Folder)
	freed, err := c.dir.Remove(r)
	c.bytes += freed
	switch _, absent := os.Lstat(folder); {
	case errors.Is(err, outdir.ErrTakenOver):
		return false
	case err != nil:
		c.failures = append(c.failures, err)
		return false
	case absent == nil:
		c.say("removed the report in %s, since %s is gone; the files that you added or changed are still there", folder, r.Manifest)
	default:
		c.say("removed %s, since %s is gone", folder, r.Manifest)
	}
	c.reports++
	return true
}

func size(bytes int64) string {
	if bytes < 10<<20 {
		return diag.Grouped(int(max(0, bytes+1023)>>10)) + " KiB"
	}
	return diag.Grouped(int(bytes>>20)) + " MiB"
}
