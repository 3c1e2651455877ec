package scene

import (
	"math"
	"slices"
	"strings"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/display"
	"github.com/sweep/sweep/report/experiment"
)

// Say translates a format into the manifest's language, and fills it in.
func (s *Scene) Say(format words.English, arguments ...any) string {
	return s.Locale.Say(format, arguments...)
}

// Note adds a sentence to the footnote, once.
func (s *Scene) Note(format words.English, arguments ...any) {
	if text := s.Say(format, arguments...); !slices.Contains(s.notes, text) {
		s.notes = append(s.notes, text)
	}
}

// Footnote is all the notes so far.
func (s *Scene) Footnote() string { return s.Locale.Join(" ", s.notes...) }

// Mention records that the figure names some keys, so that the footnote need not.
func (s *Scene) Mention(keys ...run.Key) { s.mentioned = append(s.mentioned, keys...) }

// NoteUnmentioned names the settings that vary and that the figure has not named, so that no kind can hide one.
func (s *Scene) NoteUnmentioned() {
	varying := lists.Filter(s.Varying, s.Runs.Vary)
	if slices.Contains(s.mentioned, run.CaseKey) {
		varying = s.Remaining(run.CaseKey)
	}
	hidden := Without(Without(varying, run.CaseKey), s.mentioned...)
	if s.Spec.Kind.OfRuns && hidden != nil {
		s.Note("The runs differ in %s too.", s.KeyTitles(hidden))
	}
}

// Label names a run by its values of the keys, leaving out what follows from its case. It mentions the keys.
func (s *Scene) Label(o experiment.Outcome, keys ...run.Key) string {
	s.Mention(keys...)
	if o.Case != "" && slices.Contains(keys, run.CaseKey) {
		keys = lists.Filter(keys, func(k run.Key) bool { return k == run.CaseKey || s.variesWithinCase(o, k) })
	}
	return display.Label(s.Locale, o.Run, keys)
}

func (s *Scene) variesWithinCase(o experiment.Outcome, k run.Key) bool {
	return slices.ContainsFunc(s.AllRuns, func(other experiment.Outcome) bool {
		return other.Case == o.Case && k.Of(other.Run) != k.Of(o.Run)
	})
}

// KeyTitles lists keys in a sentence.
func (s *Scene) KeyTitles(keys []run.Key) string {
	titles := lists.Map(keys, func(k run.Key) string { return display.KeyTitle(s.Locale, k) })
	return s.Locale.Join(" and ", titles...)
}

// StepTitle is "step 1,000".
func (s *Scene) StepTitle(step int) string { return s.Say("step %s", humanize.Int(step)) }

// DivergedAt is "diverged at step 12".
func (s *Scene) DivergedAt(o experiment.Outcome) string {
	return s.Say("diverged at step %s", humanize.Int(o.Step()))
}

// NoteLastFiniteWeights explains what is drawn of a run that diverged, and returns [Scene.DivergedAt] for its panel.
func (s *Scene) NoteLastFiniteWeights(o experiment.Outcome) string {
	s.Note("A diverged run is drawn with its last finite weights.")
	return s.DivergedAt(o)
}

// DivergedSuffix is " (2 of 5 diverged)", or "" if none did.
func (s *Scene) DivergedSuffix(runs experiment.Outcomes) string {
	diverged := runs.CountDiverged()
	switch {
	case diverged == 0:
		return ""
	case len(runs) == 1:
		return s.Say(" (diverged)")
	}
	return s.Say(" (%s of %s diverged)", humanize.Int(diverged), humanize.Int(len(runs)))
}

// ColumnLabel names a column of the data.
func (s *Scene) ColumnLabel(name string) string {
	if i := slices.Index(dataset.PlaneColumns, name); i >= 0 {
		return s.Locale.DisplayNameOr(name, []string{"x₁", "x₂"}[i])
	}
	return s.Locale.DisplayName(name)
}

// ClassNames names all the classes, for an axis that says what they are.
func (s *Scene) ClassNames(data *dataset.Data) []string {
	var names []string
	for class := range data.Classes {
		names = append(names, data.ClassName(class).In(s.Locale))
	}
	return names
}

// ClassLabel names a class on its own. One that is only a number gets its column's name too.
func (s *Scene) ClassLabel(data *dataset.Data, class int) string {
	name := data.Classes[class]
	if data.File != nil && strings.ContainsAny(name[:1], "-0123456789") {
		return s.Locale.DisplayNameOr(name, s.Locale.DisplayName(data.File.Label)+" = "+name)
	}
	return data.ClassName(class).In(s.Locale)
}

// PrincipalLabels name two principal directions, each with its share of the variance.
func (s *Scene) PrincipalLabels(shares [2]float64) [2]string {
	var labels [2]string
	for i, share := range shares {
		rounded := math.Round(share*1e6) / 1e6 // Percent would spell out a rounding error rather than write 100%
		labels[i] = s.Say("direction %d (%s)", i+1, display.Percent(rounded, 1))
	}
	return labels
}

// JoinTitles puts a dot between those parts that are not empty.
func JoinTitles(parts ...string) string { return Join(" · ", parts...) }

// Join puts a separator, which is the same in every language, between those parts that are not empty.
func Join(separator string, parts ...string) string {
	return strings.Join(lists.Filter(parts, func(part string) bool { return part != "" }), separator)
}

// WithMinusSigns replaces the hyphens in a number.
func WithMinusSigns(number string) string { return strings.ReplaceAll(number, "-", "−") }

// FormatNumber writes a number with at most that many significant digits.
func FormatNumber(x float64, digits int) string {
	text, exponent, scientific := strings.Cut(display.Significant(x, digits), "e")
	if strings.Contains(text, ".") {
		text = strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	}
	if scientific {
		text += "e" + exponent
	}
	return WithMinusSigns(text)
}
