package main

import (
	"fmt"
	"strings"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/expr"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report/diagnose"
	"github.com/sweep/sweep/report/figure"
	"github.com/sweep/sweep/report/page"
)

func mebibytes(bytes int) string { return diag.Grouped(bytes>>20) + " MiB" }

func limitsPage() string {
	var out strings.Builder
	out.WriteString("# Limits\n\nInput past a limit is refused before anything trains, but for a figure's pixels: where those depend on its layout, that figure\nalone fails when it is drawn. The [settings](settings.md) have their own ranges.\n\n| What | Limit |\n|---|---|\n")
	row := func(what string, limits ...string) {
		fmt.Fprintf(&out, "| %s | %s |\n", what, strings.Join(limits, ", "))
	}
	row("A manifest", mebibytes(manifest.MaxBytes), diag.Count(manifest.MaxNesting, "level")+" of nesting", diag.Count(manifest.MaxNodes, "value")+" with aliases expanded",
		diag.Count(manifest.MaxFigures, "figure"), diag.Count(manifest.MaxClaims, "claim"), diag.Count(manifest.MaxExclusions, "exclusion"))
	row("A `rename`", diag.Count(manifest.MaxRenames, "name"), diag.Count(manifest.MaxShownName, "byte")+" for each")
	row("Runs", diag.Grouped(manifest.MaxRuns)+" for each manifest, before `exclude`. With `sample`, only those drawn count")
	row("A network", diag.Count(run.MaxLayers, "hidden layer"), diag.Count(run.MaxParameters, "parameter"), diag.Grouped(run.MaxCheckedParameters)+" with `gradient_check`")
	row("A history", diag.Count(run.MaxRecords, "record"))
	row("A formula", diag.Count(expr.MaxLength, "character"))
	row("A figure", diag.Count(manifest.MaxPixels, "pixel"), diag.Count(manifest.MaxOptionValues, "value")+" in an option", diag.Count(figure.MaxGraphNodes, "node")+" in a graph")
	row("A data file", mebibytes(dataset.MaxFileBytes), mebibytes(dataset.MaxRowBytes)+" in a row", diag.Count(dataset.MaxColumns, "column"), diag.Count(dataset.MaxClasses, "class"),
		"and "+diag.Count(dataset.MaxCells, "cell")+", which are counted as it is read", "with a `.gz` measured unpacked, and an `.xlsx` up to "+mebibytes(dataset.MaxWorkbookBytes)+" unpacked")
	row("A weight file", mebibytes(manifest.MaxWeightsBytes))
	row("A font", mebibytes(manifest.MaxFontBytes))
	row("Memory", "Half of the least of the machine's, the container's or Slurm job's, `ulimit -v` and `GOMEMLIMIT`")
	fmt.Fprintf(&out, "\nRuns wait their turn if they would not fit in that memory together. A run that would not fit alone is refused, and so is\n"+
		"a sweep whose results would not, at about %s for each run.\n", diag.Count(manifest.BytesPerRun, "byte"))
	fmt.Fprintf(&out, "\nIn Markdown, marks stay as typed past %d of one sort in a paragraph, %d levels of lists and quotations, or %s `\\|` in\n"+
		"tables. So does a table that is nearly all missing cells, and links lose addresses that would outweigh the text many times.\n",
		page.MaxSigns, page.MaxDepth, diag.Grouped(page.MaxEscapedPipes))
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
