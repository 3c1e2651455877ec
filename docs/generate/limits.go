package main

import (
	"fmt"
	"strings"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/expr"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/report/diagnose"
	"github.com/sweep/sweep/report/figure"
	"github.com/sweep/sweep/report/page"
)

func mebibytes(bytes int) string { return humanize.Int(bytes>>20) + " MiB" }

func limitsPage() string {
	var out strings.Builder
	out.WriteString("# Limits\n\nInput past a limit is refused before anything trains, but for a figure's pixels: where those depend on its layout, that figure\nalone fails when it is drawn. The [settings](settings.md) have their own ranges.\n\n| What | Limit |\n|---|---|\n")
	row := func(what string, limits ...string) {
		fmt.Fprintf(&out, "| %s | %s |\n", what, strings.Join(limits, ", "))
	}
	row("A manifest", mebibytes(manifest.MaxBytes), humanize.Count(manifest.MaxNesting, "level")+" of nesting", humanize.Count(manifest.MaxNodes, "value")+" with aliases expanded",
		humanize.Count(manifest.MaxFigures, "figure"), humanize.Count(manifest.MaxClaims, "claim"), humanize.Count(manifest.MaxExclusions, "exclusion"))
	row("A `rename`", humanize.Count(manifest.MaxRenames, "name"), humanize.Count(manifest.MaxShownName, "byte")+" for each")
	row("Runs", humanize.Int(manifest.MaxRuns)+" for each manifest, before `exclude`. With `sample`, only those drawn count")
	row("A network", humanize.Count(run.MaxLayers, "hidden layer"), humanize.Count(run.MaxParameters, "parameter"), humanize.Int(run.MaxCheckedParameters)+" with `gradient_check`")
	row("A history", humanize.Count(run.MaxRecords, "record"))
	row("A formula", humanize.Count(expr.MaxLength, "character"))
	row("A figure", humanize.Count(manifest.MaxPixels, "pixel"), humanize.Count(manifest.MaxOptionValues, "value")+" in an option", humanize.Count(figure.MaxGraphNodes, "node")+" in a graph")
	row("A data file", mebibytes(dataset.MaxFileBytes), mebibytes(dataset.MaxRowBytes)+" in a row", humanize.Count(dataset.MaxColumns, "column"), humanize.Count(dataset.MaxClasses, "class"),
		"and "+humanize.Count(dataset.MaxCells, "cell")+", which are counted as it is read", "with a `.gz` measured unpacked, and an `.xlsx` up to "+mebibytes(dataset.MaxWorkbookBytes)+" unpacked")
	row("A weight file", mebibytes(manifest.MaxWeightsBytes))
	row("A font", mebibytes(manifest.MaxFontBytes))
	row("Memory", "Half of the least of the machine's, the container's or Slurm job's, `ulimit -v` and `GOMEMLIMIT`")
	fmt.Fprintf(&out, "\nRuns wait their turn if they would not fit in that memory together. A run that would not fit alone is refused, and so is\n"+
		"a sweep whose results would not, at about %s for each run.\n", humanize.Count(manifest.BytesPerRun, "byte"))
	fmt.Fprintf(&out, "\nIn Markdown, marks stay as typed past %d of one sort in a paragraph, %d levels of lists and quotations, or %s `\\|` in\n"+
		"tables. So does a table that is nearly all missing cells, and links lose addresses that would outweigh the text many times.\n",
		page.MaxSigns, page.MaxDepth, humanize.Int(page.MaxEscapedPipes))
	return out.String()
}

func diagnosesPage() string {
	var out strings.Builder
	fmt.Fprintf(&out, "# Diagnoses\n\nsweep examines up to %d repeats of each configuration. The terminal and the top of the page give each diagnosis\n"+
		"once, with its evidence and the settings to try; the page's table gives them for each configuration.\n\n| Diagnosis | When | Of |\n|---|---|---|\n", diagnose.MaxExamined)
	for _, s := range diagnose.Symptoms {
		of := "any run"
		if s.Tasks != 0 {
			of = s.Tasks.String()
		}
		if s.OfData {
			of += ", on a file"
		}
		fmt.Fprintf(&out, "| %s | %s | %s |\n", s.Name, s.When, of)
	}
	return out.String()
}
