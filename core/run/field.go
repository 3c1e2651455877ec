package run

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/internal/humanize"
)

// A Field says which values a setting allows, and reads and writes its field of [Settings].
type Field struct {
	Kind    Kind
	Range   Range             // of a number, or of each number in a list
	Choices []string          // of a text; none means any
	Aliases map[string]string // the choice that each other name stands for
	Path    string            // if a path may be given in place of a choice, what sort of file it names
	Formula bool              // a formula may be given in place of a choice
	// MayBeEmptyList is true of a List for which [] is a value, and means something else than the default.
	MayBeEmptyList bool

	Get func(s *Settings) Value
	set func(s *Settings, v Value)
}

// Spellings lists the choices and then their aliases.
func (f *Field) Spellings() []string {
	return slices.AppendSeq(slices.Clone(f.Choices), maps.Keys(f.Aliases))
}

func intField[T int | int64](allowed Range, field func(*Settings) *T) Field {
	return Field{
		Kind:  Integer,
		Range: allowed,
		Get:   func(s *Settings) Value { return IntValue(*field(s)) },
		set:   func(s *Settings, v Value) { *field(s) = T(v.Int) },
	}
}

// optionalIntField is for a whole number that may be Empty, which its field stores as absent.
func optionalIntField(allowed Range, absent int, field func(*Settings) *int) Field {
	return Field{
		Kind:  Integer,
		Range: allowed,
		Get: func(s *Settings) Value {
			if *field(s) == absent {
				return Value{}
			}
			return IntValue(*field(s))
		},
		set: func(s *Settings, v Value) {
			*field(s) = int(v.Int)
			if v.Kind == Empty {
				*field(s) = absent
			}
		},
	}
}

func realField(allowed Range, field func(*Settings) *float64) Field {
	return Field{
		Kind:  Real,
		Range: allowed,
		Get:   func(s *Settings) Value { return RealValue(*field(s)) },
		set:   func(s *Settings, v Value) { *field(s) = v.Real },
	}
}

func boolField(field func(*Settings) *bool) Field {
	return Field{
		Kind: Bool,
		Get:  func(s *Settings) Value { return BoolValue(*field(s)) },
		set:  func(s *Settings, v Value) { *field(s) = v.Int != 0 },
	}
}

func textField(field func(*Settings) *string, choices ...string) Field {
	return Field{
		Kind:    Text,
		Choices: choices,
		Get:     func(s *Settings) Value { return TextValue(*field(s)) },
		set:     func(s *Settings, v Value) { *field(s) = v.Text },
	}
}

func namesField(field func(*Settings) *dataset.Names) Field {
	return Field{
		Kind: List,
		Get:  func(s *Settings) Value { return ListValue(*field(s)) },
		set:  func(s *Settings, v Value) { *field(s) = dataset.Names(v.Text) },
	}
}

// valueField is for a field that stores the [Value] itself.
func valueField(kind Kind, allowed Range, field func(*Settings) *Value) Field {
	return Field{
		Kind:  kind,
		Range: allowed,
		Get:   func(s *Settings) Value { return *field(s) },
		set:   func(s *Settings, v Value) { *field(s) = v },
	}
}

// orPath also allows the path of the sort of file that is described.
func (f Field) orPath(description string) Field {
	f.Path = description
	return f
}

// orFormula also allows a formula.
func (f Field) orFormula() Field {
	f.Formula = true
	return f
}

// orEmptyList also allows [].
func (f Field) orEmptyList() Field {
	f.MayBeEmptyList = true
	return f
}

func (f Field) withAlias(alias, choice string) Field {
	f.Aliases = map[string]string{alias: choice}
	return f
}

// A Range is an interval of numbers. An open end is not included.
type Range struct {
	Min, Max         float64
	OpenMin, OpenMax bool
}

// AnyNumber is the range of all finite numbers.
var AnyNumber = Range{Min: math.Inf(-1), Max: math.Inf(1)}

var (
	positive    = Range{Max: math.Inf(1), OpenMin: true}
	notNegative = Range{Max: math.Inf(1)}
	belowOne    = Range{Max: 1, OpenMax: true}
)

// Contains reports whether x is in the range.
func (r Range) Contains(x float64) bool {
	meetsMin := x > r.Min || x == r.Min && !r.OpenMin
	meetsMax := x < r.Max || x == r.Max && !r.OpenMax
	return meetsMin && meetsMax
}

// String describes the range, as in "above 0 and at most 1".
func (r Range) String() string {
	format := func(x float64) string {
		if x >= 1000 && x < 1e18 {
			return humanize.Int(int(x))
		}
		return RealValue(x).String()
	}
	var parts []string
	if r.OpenMin {
		parts = append(parts, "above "+format(r.Min))
	} else if !math.IsInf(r.Min, 0) {
		parts = append(parts, "at least "+format(r.Min))
	}
	if r.OpenMax {
		parts = append(parts, "below "+format(r.Max))
	} else if !math.IsInf(r.Max, 0) {
		parts = append(parts, "at most "+format(r.Max))
	}
	return strings.Join(parts, " and ")
}
