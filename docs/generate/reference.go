package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report/figure"
)

func code(names ...string) string { return "`" + strings.Join(names, "`, `") + "`" }

func allowed(f *run.Field) string {
	switch {
	case f.Kind == run.Bool:
		return code("true", "false")
	case f.Kind == run.Integer || f.Kind == run.Real || f.Kind == run.Layers:
		return f.Range.String()
	case len(f.Choices) == 0:
		return ""
	}
	text := code(f.Choices...)
	for alias, choice := range f.Aliases {
		text = strings.Replace(text, code(choice), fmt.Sprintf("%s (or %s)", code(choice), code(alias)), 1)
	}
	if f.Path != "" {
		text += ", or the path of " + f.Path
	}
	if f.Formula {
		text += ", or a formula"
	}
	return text
}

func settingsPage() string {
	var out strings.Builder
	out.WriteString("# Settings and metrics\n\nA setting or a metric has the same name in a manifest, after `--set`, in CSV and JSON, and in a figure's options.\n" +
		"Two classes get one sigmoid output, more get a softmax, and a quantity gets a linear unit.\n")
	for i, s := range run.AllSettings {
		if i == 0 || s.Part != run.AllSettings[i-1].Part {
			fmt.Fprintf(&out, "\n## %s\n\n| Setting | Default | Values | Meaning |\n|---|---|---|---|\n", s.Part)
		}
		fmt.Fprintf(&out, "| `%s` | %s | %s | %s |\n", s.Name, cmp.Or(s.DefaultDoc, code(s.Default.String())), allowed(&s.Field), s.Doc)
	}
	out.WriteString("\n## Generated data\n\n| Dataset | Default `noise` | Default `classes` |\n|---|---|---|\n")
	for _, g := range dataset.Generators {
		noise, classes := "none", "none"
		if g.TakesNoise {
			noise = fmt.Sprint(g.Noise)
		}
		if g.Classes > 0 {
			classes = fmt.Sprint(g.Classes)
		}
		fmt.Fprintf(&out, "| `%s` | %s | %s |\n", g.Name, noise, classes)
	}
	return out.String() + metricsSection()
}

func metricsSection() string {
	var out strings.Builder
	out.WriteString("\n## Metrics\n\nMetrics describe the last step, or with `patience` the best. One that does not apply to a run is empty.\n" +
		"Wherever a claim or a figure names one, a formula works too: `1 - test_acc`, `train_acc - test_acc`.\n\n| Metric | Meaning |\n|---|---|\n")
	for _, m := range run.Metrics {
		if !m.OfSplit {
			fmt.Fprintf(&out, "| `%s` | %s |\n", m.Name, m.Doc)
		}
	}
	fmt.Fprintf(&out, "\nThese are measured on each set, and named after it: `%s_cost`.\n\n| Score | Of | Meaning |\n|---|---|---|\n", strings.Join(dataset.SplitNames(), "_cost`, `"))
	for _, q := range run.Scores {
		fmt.Fprintf(&out, "| `%s` | %s | %s |\n", q.Name, q.Tasks, q.Doc)
	}
	out.WriteString("\n## History\n\n| Column | Meaning |\n|---|---|\n")
	var scores []string
	for _, c := range run.Columns {
		if c.OfSplit {
			scores = append(scores, c.Name)
		} else {
			fmt.Fprintf(&out, "| `%s` | %s |\n", c.Name, c.Doc)
		}
	}
	fmt.Fprintf(&out, "| %s | As the metrics |\n", code(scores...))
	return out.String()
}

func optionsTable(out *strings.Builder, options []*manifest.Option) {
	out.WriteString("\n| Option | Meaning |\n|---|---|\n")
	for _, o := range options {
		doc := o.Doc
		if len(o.Choices) > 0 && !slices.Contains(o.Choices, "case") {
			doc += " Values: " + allowed(&o.Field) + "."
		}
		fmt.Fprintf(out, "| `%s` | %s |\n", o.Name, doc)
	}
}

func optionsPage() string {
	var out strings.Builder
	out.WriteString("# Figure options\n\nThe [gallery](figures.md) has a picture of each kind. Where an option has a few values and names no default, the first is it.\n")
	groups := []struct {
		name    string
		options []*manifest.Option
	}{{"Every kind", manifest.CommonOptions}, {"Axes", manifest.AxisOptions}, {"Panels", manifest.PanelOptions}}
	for _, group := range groups {
		fmt.Fprintf(&out, "\n## %s\n", group.name)
		optionsTable(&out, group.options)
	}
	for _, k := range figure.Kinds() {
		fmt.Fprintf(&out, "\n## `%s`\n\n%s\n", k.Name, k.Doc)
		own := slices.Clone(k.Options)
		for _, group := range groups {
			if slices.Contains(own, group.options[0]) {
				fmt.Fprintf(&out, "It takes the options of [%s](#%[1]s).\n", strings.ToLower(group.name))
			}
			own = slices.DeleteFunc(own, func(o *manifest.Option) bool { return slices.Contains(group.options, o) })
		}
		if len(own) > 0 {
			optionsTable(&out, own)
		}
	}
	return out.String()
}
