// Package starter writes a first manifest for a table: how it was read, and a small validated search.
package starter

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/yamltext"
)

// A line is one setting, with its value as YAML.
type line struct{ name, value, comment string }

// Name is the manifest's file name: that of the table, less its extensions.
func Name(table string) string {
	stem := strings.TrimSuffix(filepath.Base(table), ".gz")
	return strings.TrimSuffix(stem, filepath.Ext(stem)) + ".yaml"
}

// Write returns the manifest for a table, and what it says when it is read. The label may be empty.
// The settings, each NAME=VALUE, outrank what Write would choose.
func Write(loader manifest.Loader, table, label string, settings []string) (text string, accounts []manifest.LoadReport, err error) {
	path := filepath.ToSlash(table)
	if !strings.ContainsAny(path, "./") { // or it would be the name of a generator
		path = "./" + path
	}
	given := []line{{name: "dataset", value: yamltext.Scalar(path)}}
	if label != "" {
		given = append(given, line{name: "label", value: yamltext.Scalar(label)})
	}
	for _, setting := range settings {
		name, value, _ := strings.Cut(setting, "=")
		given = append(given, line{name: strings.TrimSpace(name), value: strings.TrimSpace(value)})
	}
	read, err := loader.Parse(Name(table), []byte(section("base", given)))
	if err != nil {
		return "", nil, unplaced(err)
	}
	data, err := loader.Datasets.Data(read.Runs[0].DataSpec())
	if err != nil {
		return "", nil, err
	}
	s := searchFor(&read.Runs[0], data)
	isGiven := func(l line) bool {
		return slices.ContainsFunc(given, func(g line) bool { return g.name == l.name || g.name == run.Lookup(l.name).ConflictsWith })
	}
	known := []line{{name: "label", value: yamltext.Scalar(data.File.Label)}, {name: "task", value: read.Runs[0].TaskName}}
	text = comment("Run this with: sweep "+Name(table)) + columnComments(data) +
		"title: " + yamltext.Scalar("Predicting "+data.File.Label) + "\n\n" +
		section("base", slices.Concat(given, slices.DeleteFunc(slices.Concat(known, s.base), isGiven))) + "\n" +
		section("sweep", slices.DeleteFunc(s.axes, isGiven)) + s.choice
	final, err := loader.Parse(Name(table), []byte(text))
	if err != nil {
		return "", nil, unplaced(err)
	}
	if label == "" { // the manifest names it, and so would not say why
		final = read
	}
	return text, final.LoadReports, nil
}

// unplaced drops the places of errors, since they are in a manifest that does not exist yet.
func unplaced(err error) error {
	var plain []error
	for _, one := range diag.Each(err) {
		plain = append(plain, diag.At(diag.Span{}, one))
	}
	if strings.Contains(errors.Join(plain...).Error(), "`") {
		plain = append(plain, errors.New("  to give init a setting, write --label NAME or --set NAME=VALUE"))
	}
	return errors.Join(plain...)
}

// comment wraps text in lines of a comment.
func comment(text string) string {
	lines := []string{"#"}
	for word := range strings.FieldsSeq(diag.Printable(text)) {
		if len(lines[len(lines)-1])+len(word) > 100 {
			lines = append(lines, "#  ")
		}
		lines[len(lines)-1] += " " + word
	}
	return strings.Join(lines, "\n") + "\n"
}

func section(name string, lines []line) string {
	if len(lines) == 0 {
		return ""
	}
	text := name + ":\n"
	for _, l := range lines {
		setting := fmt.Sprintf("  %s: %s", l.name, l.value)
		if l.comment != "" {
			setting = fmt.Sprintf("%-35s # %s", setting, l.comment)
		}
		text += setting + "\n"
	}
	return text
}
