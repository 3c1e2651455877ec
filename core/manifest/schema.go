package manifest

import (
	"encoding/json"
	"math"
	"slices"

	"github.com/sweep/sweep/core/run"
)

// A schema is the part of JSON Schema, draft 7, that a manifest needs. Editors know that draft best.
type schema struct {
	Draft       string          `json:"$schema,omitempty"`
	Ref         string          `json:"$ref,omitempty"`
	Title       string          `json:"title,omitempty"`
	Description string          `json:"description,omitempty"`
	Type        []string        `json:"type,omitempty"`
	Enum        []string        `json:"enum,omitempty"`
	Pattern     string          `json:"pattern,omitempty"`
	Default     json.RawMessage `json:"default,omitempty"`

	Minimum *float64 `json:"minimum,omitempty"`
	Maximum *float64 `json:"maximum,omitempty"`
	Above   *float64 `json:"exclusiveMinimum,omitempty"`
	Below   *float64 `json:"exclusiveMaximum,omitempty"`

	Items    *schema `json:"items,omitempty"`
	MinItems int     `json:"minItems,omitempty"`
	MaxItems int     `json:"maxItems,omitempty"`

	Properties map[string]*schema `json:"properties,omitempty"`
	Required   []string           `json:"required,omitempty"`
	Others     json.RawMessage    `json:"additionalProperties,omitempty"`
	Names      *schema            `json:"propertyNames,omitempty"`

	AnyOf []*schema `json:"anyOf,omitempty"`
	AllOf []*schema `json:"allOf,omitempty"`
	Not   *schema   `json:"not,omitempty"`
	If    *schema   `json:"if,omitempty"`
	Then  *schema   `json:"then,omitempty"`

	Definitions map[string]*schema `json:"definitions,omitempty"`
}

func typed(types ...string) *schema    { return &schema{Type: types} }
func anyOf(choices ...*schema) *schema { return &schema{AnyOf: choices} }
func ref(name string) *schema          { return &schema{Ref: "#/definitions/" + name} }
func enum(values ...string) *schema    { return &schema{Enum: values} }
func anyText() *schema                 { return typed("string", "number", "boolean") }
func anyNumber() *schema               { return bounded("number", run.AnyNumber) }
func anyInteger() *schema              { return bounded("integer", run.AnyNumber) }

// matching is for spellings that editors should allow, and yet not offer.
func matching(pattern string) *schema { return &schema{Type: []string{"string"}, Pattern: pattern} }

func listOf(item *schema) *schema      { return &schema{Type: []string{"array"}, Items: item} }
func oneOrListOf(item *schema) *schema { return anyOf(item, listOf(item)) }

func object(properties map[string]*schema, required ...string) *schema {
	return &schema{Type: []string{"object"}, Properties: properties, Required: required, Others: json.RawMessage("false")}
}

func mapOf(value *schema) *schema {
	encoded, _ := json.Marshal(value) // a schema always encodes
	return &schema{Type: []string{"object"}, Others: encoded}
}

func described(doc string, s *schema) *schema {
	if s.Ref != "" { // draft 7 ignores whatever stands beside a reference
		s = &schema{AllOf: []*schema{s}}
	}
	copied := *s
	copied.Description = doc
	return &copied
}

func bounded(typeName string, r run.Range) *schema {
	s := typed(typeName)
	if r.OpenMin {
		s.Above = &r.Min
	} else if !math.IsInf(r.Min, 0) {
		s.Minimum = &r.Min
	}
	if r.OpenMax {
		s.Below = &r.Max
	} else if !math.IsInf(r.Max, 0) {
		s.Maximum = &r.Max
	}
	return anyOf(s, matching(`^[-+]?[0-9]+(_[0-9]+)+`)) // to YAML 1.2, 10_000 is a text
}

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
		return &schema{Type: []string{"array"}, Items: bounded("number", f.Range), MinItems: 2, MaxItems: 2}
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
		return anyOf(choices, &schema{Type: []string{"string"}, Pattern: `[./\\]`, Description: "The path of " + f.Path + "."})
	}
	return choices
}

func metricSchema() *schema {
	return anyOf(enum(run.MetricNames()...), matching(`^grad_error_(W|b|gamma)[0-9]+$|[-−+*/^(]`))
}

func optionSchema(o *Option) *schema {
	value := fieldSchema(&o.Field)
	switch {
	case o.Column:
		value = anyOf(enum(run.ColumnNames()...), matching(`^grad_norm_W[0-9]+$|[-−+*/^(]`))
	case o.Metric && o.Choices != nil:
		value = anyOf(value, metricSchema())
	case o.Metric:
		value = metricSchema()
	}
	switch o.Form {
	case Several:
		return oneOrListOf(value)
	case Pair:
		return &schema{Type: []string{"array"}, Items: value, MinItems: 2, MaxItems: 2}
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

// figureSchema defines each option once, under the first kind that has it.
func figureSchema(kinds []*FigureKind, definitions map[string]*schema) *schema {
	defined := map[*Option]string{}
	kindNames := enum()
	figure := &schema{Type: []string{"object"}, Properties: map[string]*schema{"kind": kindNames}, Required: []string{"kind"}}
	for _, k := range kinds {
		kindNames.Enum = append(kindNames.Enum, k.Name)
		options := object(map[string]*schema{"kind": {Description: k.Doc}})
		for _, o := range k.allOptions() {
			if defined[o] == "" {
				defined[o] = k.Name + "." + o.Name
				definitions[defined[o]] = described(o.Doc, optionSchema(o))
			}
			options.Properties[o.Name] = ref(defined[o])
			if o.Required {
				options.Required = append(options.Required, o.Name)
			}
		}
		figure.AllOf = append(figure.AllOf, &schema{If: &schema{Properties: map[string]*schema{"kind": enum(k.Name)}}, Then: options})
	}
	return anyOf(kindNames, figure)
}

// Schema returns the JSON Schema of a manifest, in the usual spelling of each name.
func Schema(kinds []*FigureKind) ([]byte, error) {
	definitions := map[string]*schema{
		"range": object(map[string]*schema{
			"from": anyNumber(), "to": anyNumber(), "step": anyNumber(), "count": anyInteger(), "scale": enum("linear", "log"),
		}, "from", "to"),
		"settings": object(map[string]*schema{}),
		"axes":     object(map[string]*schema{}),
		"filter":   object(map[string]*schema{"case": oneOrListOf(anyText())}),
	}
	for _, s := range run.AllSettings {
		definitions[s.Name] = fieldSchema(&s.Field)
		value, axis := described(string(s.Doc), ref(s.Name)), described(string(s.Doc), oneOrListOf(ref(s.Name)))
		if s.Default.Kind != run.Empty {
			value.Default = s.Default.AppendJSON(nil)
		}
		if s.Kind == run.Integer || s.Kind == run.Real || s.Kind == run.Layers {
			axis.AnyOf = append(axis.AnyOf, ref("range"))
		}
		definitions["settings"].Properties[s.Name], definitions["axes"].Properties[s.Name] = value, axis
		definitions["filter"].Properties[s.Name] = axis
	}
	definitions["figure"], definitions["claim"] = figureSchema(kinds, definitions), claimKeys.schema("metric")
	root := sections.schema()
	root.Type = append(root.Type, "null") // an empty file
	// A schema cannot see anchors, so any key may hold one, unless it is a setting that belongs under base.
	root.Others, root.Names = nil, &schema{Not: enum(slices.DeleteFunc(run.SettingNames(), func(name string) bool { return root.Properties[name] != nil })...)}
	root.Draft, root.Title, root.Definitions = "http://json-schema.org/draft-07/schema#", "sweep manifest", definitions
	text, err := json.MarshalIndent(root, "", " ")
	return append(text, '\n'), err
}
