package main

import (
	"strings"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/expr"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/trace"
	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/report/figure"
	"github.com/sweep/sweep/report/page"
)

func mebibytes(bytes int) string { return humanize.Int(bytes>>20) + " MiB" }

// limitsPage returns limits.md.
func limitsPage() string {
	var out markdown
	out.WriteString("# Limits\n\n" +
		"Input past a limit is refused before anything trains, but for a figure's pixels: where those depend on its layout, that figure\n" +
		"alone fails when it is drawn. The [settings](settings.md) have their own ranges.\n")
	writeLimits(&out)
	out.printf("\nRuns wait their turn if they would not fit in that memory together. A run that would not fit alone is refused, and so is\n"+
		"a sweep whose results would not, at about %s for each run.\n", humanize.Count(manifest.BytesPerRun, "byte"))
	out.printf("\nIn Markdown, marks stay as typed past %d of one sort in a paragraph, %d levels of lists and quotations, or %s `\\|` in\n"+
		"tables. So does a table that is nearly all missing cells, and links lose addresses that would outweigh the text many times.\n",
		page.MaxSigns, page.MaxDepth, humanize.Int(page.MaxEscapedPipes))
	return out.String()
}

func writeLimits(out *markdown) {
	out.tableHeader("What", "Limit")
	row := func(what string, limits ...string) { out.row(what, strings.Join(limits, ", ")) }
	row("A manifest", mebibytes(manifest.MaxBytes),
		humanize.Count(manifest.MaxNesting, "level")+" of nesting",
		humanize.Count(manifest.MaxNodes, "value")+" with aliases expanded",
		humanize.Count(manifest.MaxFigures, "figure"),
		humanize.Count(manifest.MaxClaims, "claim"),
		humanize.Count(manifest.MaxExclusions, "exclusion"))
	row("A `rename`",
		humanize.Count(manifest.MaxRenames, "name"),
		humanize.Count(manifest.MaxShownName, "byte")+" for each")
	row("Runs",
		humanize.Int(manifest.MaxRuns)+" for each manifest, before `exclude`. With `sample`, only those drawn count")
	row("A network",
		humanize.Count(run.MaxLayers, "hidden layer"),
		humanize.Count(run.MaxParameters, "parameter"),
		humanize.Int(run.MaxCheckedParameters)+" with `gradient_check`")
	row("A history",
		humanize.Count(run.MaxRecords, "record"))
	row("A formula",
		humanize.Count(expr.MaxLength, "character"))
	row("A figure",
		humanize.Count(manifest.MaxPixels, "pixel"),
		humanize.Count(manifest.MaxOptionValues, "value")+" in an option",
		humanize.Count(figure.MaxGraphNodes, "node")+" in a graph")
	row("A data file", mebibytes(dataset.MaxFileBytes), mebibytes(dataset.MaxRowBytes)+" in a row",
		humanize.Count(dataset.MaxColumns, "column"),
		humanize.Count(dataset.MaxClasses, "class"),
		"and "+humanize.Count(dataset.MaxCells, "cell")+", which are counted as it is read",
		"with a `.gz` measured unpacked, and an `.xlsx` up to "+mebibytes(dataset.MaxWorkbookBytes)+" unpacked")
	row("A weight file", mebibytes(manifest.MaxWeightsBytes))
	row("A trace", humanize.Count(trace.MaxNumbers, "number"), mebibytes(trace.MaxFileBytes)+" in the file to check")
	row("A font", mebibytes(manifest.MaxFontBytes))
	row("Memory", "Half of the least of the machine's, the container's or Slurm job's, `ulimit -v` and `GOMEMLIMIT`")
}
