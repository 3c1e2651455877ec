package manifest

import (
	"encoding/json"
	"math"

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

	Minimum          *float64 `json:"minimum,omitempty"`
	Maximum          *float64 `json:"maximum,omitempty"`
	ExclusiveMinimum *float64 `json:"exclusiveMinimum,omitempty"`
	ExclusiveMaximum *float64 `json:"exclusiveMaximum,omitempty"`

	Items    *schema `json:"items,omitempty"`
	MinItems int     `json:"minItems,omitempty"`
	MaxItems int     `json:"maxItems,omitempty"`

	Properties           map[string]*schema `json:"properties,omitempty"`
	Required             []string           `json:"required,omitempty"`
	AdditionalProperties json.RawMessage    `json:"additionalProperties,omitempty"`
	PropertyNames        *schema            `json:"propertyNames,omitempty"`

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

// matching allows the strings that match a pattern, without editors offering them as they do an enum.
func matching(pattern string) *schema { return &schema{Type: []string{"string"}, Pattern: pattern} }

func listOf(item *schema) *schema      { return &schema{Type: []string{"array"}, Items: item} }
func oneOrListOf(item *schema) *schema { return anyOf(item, listOf(item)) }

func pairOf(item *schema) *schema {
	return &schema{Type: []string{"array"}, Items: item, MinItems: 2, MaxItems: 2}
}

// object allows a mapping with these properties and no others.
func object(properties map[string]*schema, required ...string) *schema {
	return &schema{
		Type:                 []string{"object"},
		Properties:           properties,
		Required:             required,
		AdditionalProperties: json.RawMessage("false"),
	}
}

// mapOf allows a mapping from any keys to one kind of value.
func mapOf(value *schema) *schema {
	encoded, _ := json.Marshal(value) // a schema always encodes
	return &schema{Type: []string{"object"}, AdditionalProperties: encoded}
}

// described returns a copy of a schema with a description.
func described(doc string, s *schema) *schema {
	if s.Ref != "" { // draft 7 ignores whatever stands beside a reference
		s = &schema{AllOf: []*schema{s}}
	}
	copied := *s
	copied.Description = doc
	return &copied
}

// bounded allows an "integer" or a "number" in a range.
func bounded(typeName string, r run.Range) *schema {
	s := typed(typeName)
	if r.OpenMin {
		s.ExclusiveMinimum = &r.Min
	} else if !math.IsInf(r.Min, 0) {
		s.Minimum = &r.Min
	}
	if r.OpenMax {
		s.ExclusiveMaximum = &r.Max
	} else if !math.IsInf(r.Max, 0) {
		s.Maximum = &r.Max
	}
	return anyOf(s, matching(`^[-+]?[0-9]+(_[0-9]+)+`)) // to YAML 1.2, 10_000 is a text
}
