package figure

import (
	"slices"
	"strings"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/report/display"
	"github.com/sweep/sweep/report/experiment"
)

func (s *scene) say(format words.English, arguments ...any) string {
	return s.locale.Say(format, arguments...)
}

func (s *scene) stepTitle(step int) string { return s.say("step %s", diag.Grouped(step)) }

func (s *scene) shownClasses(d *dataset.Data) (names []string) {
	for class := range d.Classes {
		names = append(names, d.ClassName(class).In(s.locale))
	}
	return names
}

var examplesOf = [dataset.Splits]words.Noun{dataset.Train: "training example", dataset.Val: "validation example", dataset.Test: "test example"}

// label names runs by the keys, leaving out what follows from their case.
func (s *scene) label(o experiment.Outcome, keys []run.Key) string {
	s.mention(keys...)
	if o.Case != "" && slices.Contains(keys, run.CaseKey) {
		keys = slices.DeleteFunc(slices.Clone(keys), func(k run.Key) bool {
			return k != run.CaseKey && !slices.ContainsFunc(s.Outcomes, func(other experiment.Outcome) bool {
				return other.Case == o.Case && k.Of(other.Run) != k.Of(o.Run)
			})
		})
	}
	return display.Label(s.locale, o.Run, keys)
}

func (s *scene) keyList(keys []run.Key) string {
	titles := make([]string, len(keys))
	for i, k := range keys {
		titles[i] = display.KeyTitle(s.locale, k)
	}
	return s.locale.Join(" and ", titles...)
}

// joined puts a separator between those parts that are not empty.
func joined(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(p string) bool { return p == "" }), separator)
}

func minus(number string) string { return strings.ReplaceAll(number, "-", "−") }

// short writes a number with at most that many significant digits.
func short(x float64, digits int) string {
	text := display.Significant(x, digits)
	mantissa, exponent, scientific := strings.Cut(text, "e")
	if strings.Contains(mantissa, ".") {
		mantissa = strings.TrimSuffix(strings.TrimRight(mantissa, "0"), ".")
	}
	if scientific {
		mantissa += "e" + exponent
	}
	return minus(mantissa)
}

// divergedNote is " (2 of 5 diverged)", or "".
func (s *scene) divergedNote(runs experiment.Outcomes) string {
	switch n := runs.Diverged(); {
	case n == 0:
		return ""
	case len(runs) == 1:
		return s.say(" (diverged)")
	default:
		return s.say(" (%s of %s diverged)", diag.Grouped(n), diag.Grouped(len(runs)))
	}
}
