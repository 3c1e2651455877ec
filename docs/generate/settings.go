package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/lists"
)

// settingsPage returns settings.md.
func settingsPage() string {
	var out markdown
	out.WriteString("# Settings and metrics\n\n" +
		"A setting or a metric has the same name in a manifest, after `--set`, in CSV and JSON, and in a figure's options.\n" +
		"Two classes get one sigmoid output, more get a softmax, and a quantity gets a linear unit.\n")
	writeSettings(&out)
	writeGenerators(&out)
	writeMetrics(&out)
	writeColumns(&out)
	return out.String()
}

// allowedValues describes what a setting or an option takes, or returns "" if that is any text.
func allowedValues(field *run.Field) string {
	switch {
	case field.Kind == run.Bool:
		return code("true", "false")
	case field.Kind == run.Integer || field.Kind == run.Real || field.Kind == run.Layers:
		return field.Range.String()
	case len(field.Choices) == 0:
		return ""
	}
	text := code(field.Choices...)
	for alias, choice := range field.Aliases {
		text = strings.Replace(text, code(choice), fmt.Sprintf("%s (or %s)", code(choice), code(alias)), 1)
	}
	if field.Path != "" {
		text += ", or the path of " + field.Path
	}
	if field.Formula {
		text += ", or a formula"
	}
	return text
}

func writeSettings(out *markdown) {
	for i, setting := range run.AllSettings {
		if i == 0 || setting.Part != run.AllSettings[i-1].Part {
			out.heading(string(setting.Part))
			out.tableHeader("Setting", "Default", "Values", "Meaning")
		}
		byDefault := cmp.Or(setting.DefaultDoc, code(setting.Default.String()))
		out.row(code(setting.Name), byDefault, allowedValues(&setting.Field), string(setting.Doc))
	}
}

func writeGenerators(out *markdown) {
	out.heading("Generated data")
	out.tableHeader("Dataset", "Default `noise`", "Default `classes`")
	for _, generator := range dataset.Generators {
		noise, classes := "none", "none"
		if generator.TakesNoise {
			noise = fmt.Sprint(generator.Noise)
		}
		if generator.Classes > 0 {
			classes = fmt.Sprint(generator.Classes)
		}
		out.row(code(generator.Name), noise, classes)
	}
}

func writeMetrics(out *markdown) {
	out.heading("Metrics")
	out.WriteString("\nMetrics describe the last step, or with `patience` the best. One that does not apply to a run is empty.\n" +
		"Wherever a claim or a figure names one, a formula works too: `1 - test_acc`, `train_acc - test_acc`.\n")
	out.tableHeader("Metric", "Meaning")
	for _, metric := range run.Metrics {
		if !metric.HasSplit {
			out.row(code(metric.Name), metric.Doc)
		}
	}
	costs := lists.Map(dataset.SplitNames(), func(split string) string { return split + "_cost" })
	out.printf("\nThese are measured on each set, and named after it: %s.\n", code(costs...))
	out.tableHeader("Score", "Of", "Meaning")
	for _, score := range run.Scores {
		out.row(code(score.Name), score.Tasks.String(), score.Doc)
	}
}

func writeColumns(out *markdown) {
	out.heading("History")
	out.tableHeader("Column", "Meaning")
	var scores []string
	for _, column := range run.Columns {
		if column.HasSplit {
			scores = append(scores, column.Name)
		} else {
			out.row(code(column.Name), column.Doc)
		}
	}
	out.row(code(scores...), "As the metrics")
}
