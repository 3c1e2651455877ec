package manifest

import (
	"encoding/json"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/lists"
)

// fieldSchema allows one value of a setting or an option.
func fieldSchema(f *run.Field) *schema {
	switch f.Kind {
	case run.Integer:
		return bounded("integer", f.Range)
	case run.Real:
		return bounded("number", f.Range)
	case run.Bool:
		return anyOf(typed("boolean"), matching(`^(yes|no|on|off)$`))
	case run.Layers:
		return anyOf(bounded("integer", f.Range), listOf(bounded("integer", run.Range{Min: 1, Max: f.Range.Max})))
	case run.List:
		return oneOrListOf(anyText())
	case run.Pair:
		return pairOf(bounded("number", f.Range))
	case run.Named:
		return mapOf(bounded("number", f.Range))
	}
	if len(f.Choices) == 0 {
		return anyText()
	}
	choices := enum(f.Spellings()...)
	if f.Formula {
		return anyOf(choices, anyText())
	}
	if f.Path != "" {
		return anyOf(choices, described("The path of "+f.Path+".", matching(`[./\\]`)))
	}
	return choices
}

// metricSchema allows the name of a metric, or a formula.
func metricSchema() *schema {
	return anyOf(enum(run.MetricNames()...), matching(`^grad_error_(W|b|gamma)[0-9]+$|[-−+*/^(]`))
}

// optionSchema allows what an option of a figure takes.
func optionSchema(o *Option) *schema {
	value := fieldSchema(&o.Field)
	switch {
	case o.Column:
		names := run.ColumnNames()
		names = append(names, lists.Filter(o.Choices, func(c string) bool { return run.ColumnNamed(c) == nil })...)
		value = anyOf(enum(names...), matching(`^grad_norm_W[0-9]+$|[-−+*/^(]`))
	case o.Metric && o.Choices != nil:
		value = anyOf(value, metricSchema())
	case o.Metric:
		value = metricSchema()
	}
	switch o.Form {
	case Several:
		return oneOrListOf(value)
	case Pair:
		return pairOf(value)
	case Named:
		return mapOf(value)
	case Renames:
		return mapOf(anyText())
	case Guides:
		return markSchema()
	case Choose:
		return ref("filter")
	}
	return value
}

// figureSchema allows one entry of `figures`. It adds each option to definitions once, under the first kind that has it.
func figureSchema(kinds []*FigureKind, definitions map[string]*schema) *schema {
	definitionName := map[*Option]string{}
	kindNames := enum()
	figure := &schema{
		Type:       []string{"object"},
		Properties: map[string]*schema{"kind": kindNames},
		Required:   []string{"kind"},
	}
	for _, k := range kinds {
		kindNames.Enum = append(kindNames.Enum, k.Name)
		options := object(map[string]*schema{"kind": {Description: k.Doc}})
		for _, o := range k.allOptions() {
			if definitionName[o] == "" {
				definitionName[o] = k.Name + "." + o.Name
				definitions[definitionName[o]] = described(o.Doc, optionSchema(o))
			}
			options.Properties[o.Name] = ref(definitionName[o])
			if o.Required {
				options.Required = append(options.Required, o.Name)
			}
		}
		isOfKind := &schema{Properties: map[string]*schema{"kind": enum(k.Name)}}
		figure.AllOf = append(figure.AllOf, &schema{If: isOfKind, Then: options})
	}
	return anyOf(kindNames, figure)
}

// settingDefinitions defines each setting, and the mappings of them: "settings", "axes" and "filter".
func settingDefinitions() map[string]*schema {
	definitions := map[string]*schema{
		"range": object(map[string]*schema{
			"from": anyNumber(), "to": anyNumber(), "step": anyNumber(), "count": anyInteger(),
			"scale": enum("linear", "log"),
		}, "from", "to"),
		"settings": object(map[string]*schema{}),
		"axes":     object(map[string]*schema{}),
		"filter":   object(map[string]*schema{"case": oneOrListOf(anyText())}),
	}
	for _, setting := range run.AllSettings {
		name := setting.Name
		definitions[name] = fieldSchema(&setting.Field)

		value := ref(name)
		if nodeKindOf(setting.Kind) == listNode { // which may also be written as an axis of one list
			value = anyOf(value, &schema{Type: []string{"array"}, Items: ref(name), MinItems: 1, MaxItems: 1})
		}
		value = described(string(setting.Doc), value)
		if setting.Default.Kind != run.Empty {
			value.Default = setting.Default.AppendJSON(nil)
		}
		definitions["settings"].Properties[name] = value

		axis := described(string(setting.Doc), oneOrListOf(ref(name)))
		if takesIntegers(setting) || setting.Kind == run.Real {
			axis.AnyOf = append(axis.AnyOf, ref("range"))
		}
		definitions["axes"].Properties[name] = axis
		definitions["filter"].Properties[name] = axis
	}
	return definitions
}

// Schema returns the JSON Schema of a manifest, in the usual spelling of each name.
func Schema(kinds []*FigureKind) ([]byte, error) {
	root := sections.schema()
	root.Draft = "http://json-schema.org/draft-07/schema#"
	root.Title = "sweep manifest"
	root.Type = append(root.Type, "null") // an empty file

	// A schema cannot see anchors, so any key may hold one, unless it is a setting that belongs under base.
	misplaced := lists.Filter(run.SettingNames(), func(name string) bool { return root.Properties[name] == nil })
	root.AdditionalProperties = nil
	root.PropertyNames = &schema{Not: enum(misplaced...)}

	root.Definitions = settingDefinitions()
	root.Definitions["figure"] = figureSchema(kinds, root.Definitions)
	root.Definitions["claim"] = claimKeys.schema("metric")
	text, err := json.MarshalIndent(root, "", " ")
	return append(text, '\n'), err
}
