package run

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/words"
)

// A Setting is one row of [AllSettings].
type Setting struct {
	Name string
	Doc  words.English
	Field
	Display Display

	// Default is the value when none is given, unless Derive finds it from the
	// settings above it in the table, as DefaultDoc explains.
	Default    Value
	Derive     func(s *Settings) Value
	DefaultDoc string

	Part Part
	// Shared marks a setting of the data or the network that serves an objective too.
	Shared bool
	// ConflictsWith names a setting that says the same thing in another way. The later one given wins.
	ConflictsWith string

	// Ineffective says why the setting has no effect on a run, or returns nil.
	Ineffective func(s *Settings) words.Phrase
	// Neutral is the value at which runs are what they were before the setting existed. Like no
	// value at all, it stays out of their IDs, so adding a setting trains nothing again.
	Neutral Value

	// Repeats marks a setting whose values make repeats of one configuration.
	Repeats bool

	// Usual marks what a class asks about first, which the panel of `serve` does not fold away.
	Usual bool
	// SliderStops are the values that the setting's slider there stops at, if it has one.
	SliderStops []float64

	index, rival int
}

// A Part is a group of settings.
type Part string

// The parts.
const (
	DataPart     Part = "Data"
	NetworkPart  Part = "Network"
	TrainingPart Part = "Training"
	RecordPart   Part = "Records and checks"
)

func (p Part) holds(settings []*Setting) []*Setting {
	for _, s := range settings {
		s.Part = p
	}
	return settings
}

// WhyIneffective says why the setting has no effect on a run, or returns nil.
func (setting *Setting) WhyIneffective(s *Settings) words.Phrase {
	switch {
	case s.HasObjective() && !setting.Shared && (setting.Part == DataPart || setting.Part == NetworkPart):
		return words.Say(noNetwork)
	case setting.Ineffective == nil:
		return nil
	}
	return setting.Ineffective(s)
}

const noNetwork = "an objective takes the place of the network and its data"

// A Field ties a setting to its place in [Settings], and says what it may hold.
type Field struct {
	Kind    Kind
	Range   Range             // of a number, or of the units in a layer
	Choices []string          // of a text; none means any
	Aliases map[string]string // other names for choices
	Path    string            // what file may be named instead of a choice
	Formula bool              // one may be written instead of a choice

	Get func(s *Settings) Value
	set func(s *Settings, v Value)
}

// A Range bounds a number. An open end is not included.
type Range struct {
	Min, Max         float64
	OpenMin, OpenMax bool
}

// AnyNumber is the range of all finite numbers.
var AnyNumber = Range{Min: math.Inf(-1), Max: math.Inf(1)}

// Contains reports whether x is in the range.
func (r Range) Contains(x float64) bool {
	return (x > r.Min || x == r.Min && !r.OpenMin) && (x < r.Max || x == r.Max && !r.OpenMax)
}

func (r Range) String() string {
	write := func(x float64) string {
		if x >= 1000 && x < 1e18 {
			return diag.Grouped(int(x))
		}
		return RealValue(x).String()
	}
	var parts []string
	if r.OpenMin {
		parts = append(parts, "above "+write(r.Min))
	} else if !math.IsInf(r.Min, 0) {
		parts = append(parts, "at least "+write(r.Min))
	}
	if r.OpenMax {
		parts = append(parts, "below "+write(r.Max))
	} else if !math.IsInf(r.Max, 0) {
		parts = append(parts, "at most "+write(r.Max))
	}
	return strings.Join(parts, " and ")
}

func whole[T int | int64](r Range, field func(*Settings) *T) Field {
	return Field{Kind: Integer, Range: r,
		Get: func(s *Settings) Value { return IntValue(*field(s)) },
		set: func(s *Settings, v Value) { *field(s) = T(v.Int) }}
}

func number(r Range, field func(*Settings) *float64) Field {
	return Field{Kind: Real, Range: r,
		Get: func(s *Settings) Value { return RealValue(*field(s)) },
		set: func(s *Settings, v Value) { *field(s) = v.Real }}
}

func flag(field func(*Settings) *bool) Field {
	return Field{Kind: Bool,
		Get: func(s *Settings) Value { return BoolValue(*field(s)) },
		set: func(s *Settings, v Value) { *field(s) = v.Int != 0 }}
}

func text(field func(*Settings) *string, choices ...string) Field {
	return Field{Kind: Text, Choices: choices,
		Get: func(s *Settings) Value { return TextValue(*field(s)) },
		set: func(s *Settings, v Value) { *field(s) = v.Text }}
}

func names(field func(*Settings) *dataset.Names) Field {
	return Field{Kind: List,
		Get: func(s *Settings) Value { return ListValue(*field(s)) },
		set: func(s *Settings, v Value) { *field(s) = dataset.Names(v.Text) }}
}

func (f Field) orPath(what string) Field {
	f.Path = what
	return f
}

func (f Field) orFormula() Field {
	f.Formula = true
	return f
}

func (f Field) withAlias(alias, choice string) Field {
	f.Aliases = map[string]string{alias: choice}
	return f
}

// Key returns the key that tells runs apart by the setting.
func (setting *Setting) Key() Key { return Key{Setting: setting} }

// AppliesTo reports whether the setting has an effect on a run.
func (setting *Setting) AppliesTo(r *Run) bool { return setting.WhyIneffective(&r.Settings) == nil }

// Rival returns the setting that says the same thing in another way, or nil.
func (setting *Setting) Rival() *Setting { return Lookup(setting.ConflictsWith) }

// Given reports whether a setting was given, rather than left to its default.
func (s *Settings) Given(setting *Setting) bool { return s.given.has(setting.index) }

// Lookup finds a setting by its exact name, or returns nil.
func Lookup(name string) *Setting {
	if i, known := settingIndex[name]; known {
		return AllSettings[i]
	}
	return nil
}

// SettingNames lists the names in [AllSettings].
func SettingNames() []string {
	names := make([]string, len(AllSettings))
	for i, s := range AllSettings {
		names[i] = s.Name
	}
	return names
}

// A settingSet has a bit for each place in [AllSettings]. A place past its end panics.
type settingSet [2]uint64

func (s *settingSet) has(i int) bool { return s[i/64]>>(i%64)&1 != 0 }

func (s *settingSet) set(i int, in bool) {
	s[i/64] = s[i/64]&^(1<<(i%64)) | choose[uint64](in, 1, 0)<<(i%64)
}

// Set sets a setting to a value of its kind, replacing any earlier one.
func (s *Settings) Set(setting *Setting, v Value) {
	setting.set(s, v)
	s.given.set(setting.index, true)
	if setting.ConflictsWith != "" {
		s.given.set(setting.rival, false)
	}
}

// IsSet reports whether a setting was given, rather than left to its default.
func (s *Settings) IsSet(name string) bool { return s.given.has(settingIndex[name]) }

// ApplyDefaults fills in the defaults of the settings that were not given.
func (s *Settings) ApplyDefaults() {
	for _, setting := range AllSettings {
		switch {
		case s.given.has(setting.index):
		case setting.Derive != nil:
			setting.set(s, setting.Derive(s))
		default:
			setting.set(s, setting.Default)
		}
	}
}

// SetShape sets the shape of the data, and the defaults that depend on it.
func (s *Settings) SetShape(shape dataset.Shape) {
	s.Shape = shape
	for _, setting := range AllSettings {
		if setting.Derive != nil && !s.given.has(setting.index) {
			setting.set(s, setting.Derive(s))
		}
	}
}

var settingIndex = map[string]int{}

func indexed(parts ...[]*Setting) []*Setting {
	all := slices.Concat(parts...)
	for i, s := range all {
		s.index, settingIndex[s.Name] = i, i
	}
	for _, s := range all {
		s.rival = settingIndex[s.ConflictsWith]
	}
	return all
}

// Spellings lists the choices and then their aliases.
func (f *Field) Spellings() []string {
	return slices.AppendSeq(slices.Clone(f.Choices), maps.Keys(f.Aliases))
}
