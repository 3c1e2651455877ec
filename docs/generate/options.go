package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/report/figure"
)

// optionGroups are the options that several kinds share, which the page lists once.
var optionGroups = []struct {
	name    string
	options []*manifest.Option
}{
	{name: "Every kind", options: manifest.CommonOptions},
	{name: "Axes", options: manifest.AxisOptions},
	{name: "Panels", options: manifest.PanelOptions},
}

// optionsPage returns figure-options.md.
func optionsPage() string {
	var out markdown
	out.WriteString("# Figure options\n\n" +
		"Options stand beside a figure's `kind`, as in `figures: [{kind: curves, y: test_acc, title: Accuracy}]`. The\n" +
		"[gallery](figures.md) has a picture of each kind. Where an option lists its values and names no default, the first is the default.\n")
	for _, group := range optionGroups {
		out.heading(group.name)
		writeOptions(&out, group.options)
	}
	for _, kind := range figure.Kinds() {
		out.heading(code(kind.Name))
		out.printf("\n%s\n", kind.Doc)
		own := slices.Clone(kind.Options)
		var groupLinks []string
		for _, group := range optionGroups {
			if slices.Contains(own, group.options[0]) {
				groupLinks = append(groupLinks, fmt.Sprintf("[%s](#%[1]s)", strings.ToLower(group.name)))
			}
			own = slices.DeleteFunc(own, func(option *manifest.Option) bool { return slices.Contains(group.options, option) })
		}
		if len(groupLinks) > 0 {
			out.printf("Also takes: %s.\n", strings.Join(groupLinks, ", "))
		}
		if len(own) > 0 {
			writeOptions(&out, own)
		}
	}
	return out.String()
}

func writeOptions(out *markdown, options []*manifest.Option) {
	out.tableHeader("Option", "Meaning")
	for _, option := range options {
		doc := option.Doc
		takesAnySetting := slices.Contains(option.Choices, "case")         // which are too many to list
		if len(option.Choices) > 0 && !takesAnySetting && !option.Column { // a column can be more than its choices
			doc += " Values: " + allowedValues(&option.Field) + "."
		}
		out.row(code(option.Name), doc)
	}
}
