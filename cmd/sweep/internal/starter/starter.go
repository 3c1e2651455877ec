// Package starter writes a first manifest for a table: how it was read, and a small validated search.
package starter

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/infer"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/internal/yamltext"
)

// Name is the manifest's file name: that of the table, less its extensions.
func Name(table string) string {
	stem := strings.TrimSuffix(filepath.Base(table), ".gz")
	return strings.TrimSuffix(stem, filepath.Ext(stem)) + ".yaml"
}

// Write returns the manifest for a table, and the report on reading it. The label may be empty.
// The settings, each NAME=VALUE, outrank what Write would choose.
func Write(loader manifest.Loader, table, label string, settings []string) (string, manifest.LoadReport, error) {
	given := givenLines(table, label, settings)
	plain, err := loader.Parse(Name(table), []byte(section("base", given)))
	if err != nil {
		return "", manifest.LoadReport{}, withoutPlaces(err)
	}
	data, err := loader.Datasets.Data(plain.Runs[0].DataSpec())
	if err != nil {
		return "", manifest.LoadReport{}, err
	}
	text := manifestText(table, given, &plain.Runs[0], data)
	final, err := loader.Parse(Name(table), []byte(text))
	if err != nil {
		return "", manifest.LoadReport{}, withoutPlaces(err)
	}
	if label == "" { // the final manifest names the label, and so would not say why it was chosen
		return text, plain.LoadReports[0], nil
	}
	return text, final.LoadReports[0], nil
}

// givenLines turns the command's arguments into settings.
func givenLines(table, label string, settings []string) []line {
	path := filepath.ToSlash(table)
	if !strings.ContainsAny(path, "./") { // or it would be the name of a generator
		path = "./" + path
	}
	lines := []line{{name: run.DatasetSetting.Name, value: yamltext.Scalar(path)}}
	if label != "" {
		lines = append(lines, line{name: run.LabelSetting.Name, value: yamltext.Scalar(label)})
	}
	for _, setting := range settings {
		name, value, _ := strings.Cut(setting, "=")
		lines = append(lines, line{name: strings.TrimSpace(name), value: strings.TrimSpace(value)})
	}
	return lines
}

// manifestText writes the given settings, what reading the table found, and a search that suits it.
// The run and its data are those of the given settings alone.
func manifestText(table string, given []line, r *run.Run, data *dataset.Data) string {
	// A line is free unless its setting is given, or one that conflicts with it.
	isFree := func(l line) bool {
		rival := run.Lookup(l.name).Rival()
		return !slices.ContainsFunc(given, func(g line) bool {
			return g.name == l.name || rival != nil && g.name == rival.Name
		})
	}
	found := []line{
		{name: run.LabelSetting.Name, value: yamltext.Scalar(data.File.Label)},
		{name: run.TaskSetting.Name, value: r.TaskName},
	}
	search := searchFor(r, data)
	base := slices.Concat(given, lists.Filter(slices.Concat(found, search.base), isFree))
	return comment("Run this with: sweep "+Name(table)) +
		columnComments(data.File) +
		"title: " + yamltext.Scalar("Predicting "+data.File.Label) + "\n\n" +
		section("base", base) + "\n" +
		section("sweep", lists.Filter(search.axes, isFree)) + "\n" +
		comment(search.metricComment) +
		"select: " + search.metric.Name + "\n"
}

// columnComments lists the columns as they were read.
func columnComments(file *infer.Summary) string {
	var text string
	list := func(title string, columns []string) {
		if len(columns) > 0 {
			text += comment(title + ": " + humanize.List(columns, 30))
		}
	}
	list("Numbers", lists.Filter(file.Used, func(name string) bool { return !slices.Contains(file.Categorical, name) }))
	list("Categories", file.Categorical)
	list("Left out as row numbers", file.RowNumberColumns)
	list("Left out as free text", file.FreeText)
	list("Left out as empty", file.NearlyEmpty)
	return text + comment("Under base, `ignore: [a, b]` leaves columns out; `categorical: [c]` reads numbers as categories.")
}

// withoutPlaces drops the places of errors, since they are in a manifest that does not exist yet.
func withoutPlaces(err error) error {
	var errs []error
	for _, one := range diag.Flatten(err) {
		errs = append(errs, diag.At(diag.Span{}, one))
	}
	if namesSetting := strings.Contains(errors.Join(errs...).Error(), "`"); namesSetting {
		errs = append(errs, errors.New("  to give init a setting, write --label NAME or --set NAME=VALUE"))
	}
	return errors.Join(errs...)
}
