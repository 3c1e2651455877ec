package main

import (
	"fmt"
	"slices"
	"strings"

	"sweep/core/dataset"
	"sweep/core/manifest"
	"sweep/core/run"
	"sweep/report/figure"
)

func code(names ...string) string { return "`" + strings.Join(names, "`, `") + "`" }

func allowed(f *run.Field) string {
	switch {
	case f.Kind == run.Flag:
		return code("true", "false")
	case f.Kind == run.Whole || f.Kind == run.Real || f.Kind == run.Layers:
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
	return text
}

func settingsPage() string {
	var out strings.Builder
	out.WriteString("# Settings and metrics\n\n## Settings\n\n" +
		"A setting has the same name in a manifest, after `--set`, in CSV and JSON, and in a figure's options.\n" +
		"Two classes get one sigmoid output, and more get a softmax.\n\n| Setting | Default | Values | Meaning |\n|---|---|---|---|\n")
	for _, s := range run.AllSettings {
		byDefault := s.DefaultDoc
		if byDefault == "" {
			byDefault = code(s.Default.String())
		}
		fmt.Fprintf(&out, "| `%s` | %s | %s | %s |\n", s.Name, byDefault, allowed(&s.Field), s.Doc)
	}
	out.WriteString("\n| Dataset | Default `noise` | Default `classes` |\n|---|---|---|\n")
	for _, g := range dataset.Generators {
		noise := "none"
		if g.TakesNoise {
			noise = fmt.Sprint(g.Noise)
		}
		fmt.Fprintf(&out, "| `%s` | %s | %d |\n", g.Name, noise, g.Classes)
	}
	out.WriteString("\n## Metrics\n\nMetrics describe the last step. One that does not apply to a run is empty.\n\n| Metric | Meaning |\n|---|---|\n")
	for _, m := range run.Metrics {
		fmt.Fprintf(&out, "| `%s` | %s |\n", m.Name, m.Doc)
	}
	var columns []string
	for _, c := range run.Columns {
		columns = append(columns, c.Name)
	}
	fmt.Fprintf(&out, "\nThe history has the columns %s.\nThe last is the cost one step before each record, which shows a zigzag that falls between records.\n", code(columns...))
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
