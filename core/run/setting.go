package run

import (
	"slices"

	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/lists"
)

// A Setting is one row of [AllSettings].
type Setting struct {
	Name string
	Doc  words.English
	Part Part
	Field
	Display Display

	// Default is the value when none is given, unless Derive computes it from the
	// settings above it in the table. DefaultDoc then says how.
	Default    Value
	Derive     func(s *Settings) Value
	DefaultDoc string

	// Neutral is the value at which runs are what they were before the setting existed. Like the
	// Empty value, it stays out of their IDs, so adding a setting trains nothing again.
	Neutral Value

	// Repeats is true if runs that differ only in this setting are repeats of one configuration.
	Repeats bool

	// AlwaysShown is true if the panel of `serve` shows the setting without being expanded.
	AlwaysShown bool
	// SliderStops are the values that its slider in that panel stops at, if it has one.
	SliderStops []float64

	// rivalName names a setting that says the same thing in another way. The later one given wins.
	rivalName string
	// needsData is true if the setting has no effect on an objective. [inPart] sets it for
	// the settings of the data and the network, unless they are alsoForObjective.
	needsData, alsoForObjective bool
	// ineffective gives any further reason why the setting has no effect on a run, or nil.
	ineffective func(s *Settings) words.Phrase

	index int // in AllSettings
	rival *Setting
}

// A Part is the heading that a setting is listed under.
type Part string

// The parts.
const (
	DataPart     Part = "Data"
	NetworkPart  Part = "Network"
	TrainingPart Part = "Training"
	RecordPart   Part = "Records and checks"
)

// AllSettings defines every setting. Checks, help, the schema, the reference page, CSV
// columns and the cache key all come from it.
var AllSettings = linkSettings(slices.Concat(
	inPart(DataPart, dataSettings),
	inPart(NetworkPart, networkSettings),
	inPart(TrainingPart, trainingSettings),
	inPart(RecordPart, recordSettings),
))

// inPart sets the part of each of the settings, and returns them.
func inPart(part Part, settings []*Setting) []*Setting {
	for _, setting := range settings {
		setting.Part = part
		if part == DataPart || part == NetworkPart {
			setting.needsData = !setting.alsoForObjective
		}
	}
	return settings
}

// linkSettings gives each setting its index and its rival, and returns them.
func linkSettings(settings []*Setting) []*Setting {
	for i, setting := range settings {
		setting.index = i
		setting.rival = findSetting(settings, setting.rivalName)
	}
	return settings
}

func findSetting(settings []*Setting, name string) *Setting {
	for _, setting := range settings {
		if setting.Name == name {
			return setting
		}
	}
	return nil
}

// Lookup finds a setting by its exact name, or returns nil.
func Lookup(name string) *Setting { return findSetting(AllSettings, name) }

// SettingNames lists the names in [AllSettings].
func SettingNames() []string {
	return lists.Map(AllSettings, func(setting *Setting) string { return setting.Name })
}

// Rival returns the setting that says the same thing in another way, as epochs does for iterations, or nil.
func (setting *Setting) Rival() *Setting { return setting.rival }

// AppliesTo reports whether the setting has an effect on a run.
func (setting *Setting) AppliesTo(r *Run) bool { return setting.WhyIneffective(&r.Settings) == nil }

// WhyIneffective says why the setting has no effect on a run, or returns nil if it has one.
func (setting *Setting) WhyIneffective(s *Settings) words.Phrase {
	switch {
	case setting.needsData && !s.HasData():
		return words.Say("an objective takes the place of the network and its data")
	case setting.ineffective == nil:
		return nil
	}
	return setting.ineffective(s)
}

// sayUnless returns nil if the condition holds, and otherwise the formatted phrase.
func sayUnless(condition bool, format words.English, arguments ...any) words.Phrase {
	if condition {
		return nil
	}
	return words.Say(format, arguments...)
}
