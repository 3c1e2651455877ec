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
	"github.com/sweep/sweep/core/store"
	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/report/outdir"
	"github.com/sweep/sweep/report/page"
)

func newCleanCommand() *cobra.Command {
	var out string
	var removeOrphans bool
	cmd := &cobra.Command{
		Use:   "clean [--reports] [--out DIR]",
		Short: "Free the cached runs and figures that no report uses",
		Example: `  sweep clean            # free the cache, and keep every report
  sweep clean --reports  # also remove the reports whose manifest is gone`,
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
			c := cleaner{
				dir:           outdir.Dir(out),
				cache:         store.New(out),
				removeOrphans: removeOrphans,
				stdout:        cmd.OutOrStdout(),
				stderr:        cmd.ErrOrStderr(),
			}
			return pipeline.Failed(c.clean())
		},
	}
	cmd.Flags().BoolVar(&removeOrphans, "reports", false, "also remove the reports whose manifest is gone, with their models")
	cmd.Flags().StringVar(&out, "out", "results", "the results folder, `DIR`")
	cobra.CheckErr(cmd.MarkFlagDirname("out"))
	return cmd
}

// A cleaner is the state of one call of `sweep clean`.
type cleaner struct {
	dir            outdir.Dir
	cache          *store.Store
	removeOrphans  bool // --reports: remove the reports whose manifest is gone
	stdout, stderr io.Writer

	keptOrphans    int
	removedOrphans int
	freedBytes     int64
	errs           []error
}

// printLine prints a line that may contain users' file names.
func (c *cleaner) printLine(format string, arguments ...any) {
	fmt.Fprintln(c.stdout, humanize.Printable(fmt.Sprintf(format, arguments...)))
}

// path returns the path of something in the results folder.
func (c *cleaner) path(name string) string { return filepath.Join(string(c.dir), name) }

// clean does the whole command. It goes on after an error, and returns them all.
func (c *cleaner) clean() error {
	c.removeAbandonedStaging()
	pruned, err := c.cache.Prune(c.visitReports)
	c.errs = append(c.errs, err)
	c.freedBytes += pruned.Bytes
	if c.removedOrphans > 0 || pruned.StaleRefs > 0 {
		c.updateIndex()
	}
	c.printSummary(pruned)
	return errors.Join(c.errs...)
}

func (c *cleaner) removeAbandonedStaging() {
	removed, freed, err := c.dir.RemoveAbandonedStaging()
	c.errs = append(c.errs, err)
	c.freedBytes += freed
	if removed > 0 {
		c.printLine("removed %s that killed calls had left", humanize.Count(removed, "staging folder"))
	}
}

// visitReports lists or removes the reports whose manifest is gone, and returns the references of all that stay.
func (c *cleaner) visitReports() (map[string]store.Refs, error) {
	reports, err := c.dir.Reports()
	if err != nil {
		return nil, err
	}
	refsByFolder := map[string]store.Refs{}
	for _, report := range reports {
		switch {
		case report.Err != nil:
			c.printLine("kept %s, which cannot be read: %v", c.path(report.Folder), report.Err)
		case report.Orphaned && !c.removeOrphans:
			c.printLine("kept %s, though %s is gone", c.path(report.Folder), report.Manifest)
			c.keptOrphans++
		case report.Orphaned:
			if c.removeOrphan(report) {
				continue
			}
		}
		// runs.csv covers a report that the cache has no references for, such as a copy or one from a backup.
		refs := c.cache.Refs(report.Folder)
		refs.Runs = append(refs.Runs, c.dir.ReadRunIDs(report.Folder)...)
		refsByFolder[report.Folder] = refs
	}
	return refsByFolder, nil
}

// removeOrphan removes a report whose manifest is gone, says so, and reports whether it did.
func (c *cleaner) removeOrphan(report outdir.Report) bool {
	freed, err := c.dir.RemoveOrphan(report)
	c.freedBytes += freed
	if errors.Is(err, outdir.ErrNotOrphaned) {
		return false
	}
	if err != nil {
		c.errs = append(c.errs, err)
		return false
	}
	c.removedOrphans++
	folder := c.path(report.Folder)
	if _, err := os.Lstat(folder); err == nil {
		c.printLine("removed the report in %s, since %s is gone; "+
			"the files that you added or changed, and any that sweep kept for you, are still there", folder, report.Manifest)
	} else {
		c.printLine("removed %s, since %s is gone", folder, report.Manifest)
	}
	return true
}

// updateIndex writes the index again, if there is one, so that it lists no report that has gone.
func (c *cleaner) updateIndex() {
	if _, err := os.Stat(c.dir.PagePath("")); err != nil {
		return
	}
	warnings, err := c.dir.WriteIndex(page.Index, page.Nav)
	c.errs = append(c.errs, err)
	for _, warning := range warnings {
		fmt.Fprintln(c.stderr, "warning:", warning)
	}
}

func (c *cleaner) printSummary(pruned store.PruneSummary) {
	if c.keptOrphans > 0 {
		c.printLine("  add --reports to remove %s whose manifest is gone", humanize.Count(c.keptOrphans, "report"))
	}
	if pruned.IsLink {
		c.printLine("kept %s: it is a link, so other results may use it", c.path(store.Folder))
	}
	if len(pruned.Foreign) > 0 {
		c.printLine("kept %s, which sweep did not write", humanize.List(pruned.Foreign, 5))
	}
	if pruned.PinnedRuns > 0 {
		c.printLine("kept %s for shards or unfinished calls, until their report is written or for %d days",
			humanize.Count(pruned.PinnedRuns, "cached run"), store.PinDays)
	}
	if pruned.UnknownFiles > 0 {
		c.printLine("removed %s that the cache cannot use", humanize.Count(pruned.UnknownFiles, "file"))
	}
	c.printLine("freed %s: %s, %s and %s",
		formatBytes(c.freedBytes),
		humanize.Count(pruned.Runs, "cached run"),
		humanize.Count(pruned.Figures, "cached figure"),
		humanize.Count(c.removedOrphans, "report"))
}

// formatBytes writes a size in KiB, rounded up, or from 10 MiB on in MiB.
func formatBytes(n int64) string {
	const kib, mib = 1 << 10, 1 << 20
	if n < 10*mib {
		return humanize.Int(int(max(0, n+kib-1)/kib)) + " KiB"
	}
	return humanize.Int(int(n/mib)) + " MiB"
}
