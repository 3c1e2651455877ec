package experiment

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/display"
)

// aggregatePhrases has the wording for each value of a claim's `over`.
var aggregatePhrases = map[string]struct{ ofMetric, ofRuns, ofConfigurations words.English }{
	"":       {ofMetric: "%s"},
	"mean":   {ofMetric: "mean %s", ofRuns: "mean of %s", ofConfigurations: "means of %s"},
	"median": {ofMetric: "median %s", ofRuns: "median of %s", ofConfigurations: "medians of %s"},
}

// describeTest writes what a claim tests: "median cost ≤ 0.3, where hidden=4".
func describeTest(locale words.Locale, claim manifest.Claim) string {
	format := func(x float64) string {
		if claim.Metric.Unit == run.Fraction && !math.IsInf(x, 0) {
			return display.Percent(x, 10)
		}
		return run.RealValue(x).In(locale)
	}
	var tests []string
	if !math.IsInf(claim.Min, 0) {
		tests = append(tests, "≥ "+format(claim.Min))
	}
	if !math.IsInf(claim.Max, 0) {
		tests = append(tests, "≤ "+format(claim.Max))
	}
	if claim.Equals.IsNumber() {
		tests = append(tests, "= "+format(claim.Equals.Number()))
	} else if claim.Equals.Kind != run.Empty {
		tests = append(tests, "= "+display.Status(locale, claim.Equals.Text))
	}
	if claim.Above != nil {
		tests = append(tests, locale.Say("above that of (%s)", claim.Above.In(locale)))
	}
	if claim.Below != nil {
		tests = append(tests, locale.Say("below that of (%s)", claim.Below.In(locale)))
	}
	metric := locale.Say(aggregatePhrases[claim.Over].ofMetric, locale.DisplayName(claim.Metric.Name))
	text := metric + " " + locale.Join(" and ", tests...)
	if where := claim.Where.In(locale); where != "" {
		return locale.Say("%s, where %s", text, where)
	}
	return text
}

// compared lists the sets that the claim compares its subject with.
func (c claimCheck) compared() []*measurementSet {
	var sets []*measurementSet
	if c.above != nil {
		sets = append(sets, c.above)
	}
	if c.below != nil {
		sets = append(sets, c.below)
	}
	return sets
}

// describe writes what was measured: "3 runs: 1.000 to 6.000; against 3 runs: 4.000 to 7.000".
func (c claimCheck) describe(locale words.Locale) string {
	if c.Metric.Unit == run.Word {
		return c.describeStatuses(locale)
	}
	if missing := c.describeMissing(locale, c.subject); missing != "" {
		return missing
	}
	digits := c.digitsNeeded()
	parts := []string{c.describeRange(locale, c.subject, digits)}
	for _, set := range c.compared() {
		if missing := c.describeMissing(locale, set); missing != "" {
			return locale.Say("%s to compare with", missing)
		}
		parts = append(parts, c.describeRange(locale, set, digits))
	}
	text := locale.Join("; against ", parts...)
	undecided := func(m measurement) bool { return c.passesAsRecorded(m) && !c.passes(m) }
	if slices.ContainsFunc(c.subject.measurements, undecided) {
		return locale.Say("%s; that does not settle it: lower record_every, or train for longer", text)
	}
	return text
}

// describeStatuses counts the runs of each status: "ok in 2 runs, diverged in 1 run".
func (c claimCheck) describeStatuses(locale words.Locale) string {
	var parts []string
	for _, status := range run.Statuses {
		n := c.subject.runs.Count(func(m *run.MetricValues) bool { return c.Metric.Of(m).Text == status })
		if n > 0 {
			parts = append(parts, locale.Say("%s in %s", display.Status(locale, status), locale.Count(n, "run")))
		}
	}
	return locale.Join(", ", parts...)
}

// describeMissing counts the runs of a set that lack the metric. It returns "" if none does.
func (c claimCheck) describeMissing(locale words.Locale, set *measurementSet) string {
	missing := lists.Count(set.runs, func(x Outcome) bool { return math.IsNaN(c.Value(x.Run, x.MetricValues)) })
	if missing == 0 {
		return ""
	}
	metric := locale.DisplayName(c.Metric.Name)
	text := locale.Say("no %s in %s of %s", metric, humanize.Int(missing), locale.Count(len(set.runs), "run"))
	if diverged := set.runs.CountDiverged(); diverged > 0 {
		return locale.Say("%s (%s diverged)", text, humanize.Int(diverged))
	}
	return text
}

// describeRange says what a set's measurements are, and their range: "medians of 3 configurations: 2 to 5".
func (c claimCheck) describeRange(locale words.Locale, set *measurementSet, digits int) string {
	what := locale.Count(len(set.runs), "run")
	aggregated := len(set.measurements) < len(set.runs)
	switch {
	case aggregated && len(set.measurements) == 1:
		what = locale.Say(aggregatePhrases[c.Over].ofRuns, what)
	case aggregated:
		what = locale.Say(aggregatePhrases[c.Over].ofConfigurations, locale.Count(len(set.measurements), "configuration"))
	case len(set.runs) > 1 && set.recorded.low == set.recorded.high:
		what = locale.Say("all %s", what)
	}
	format := set.runs.Formatter(locale, c.Metric, digits)
	low, high := format(set.recorded.low), format(set.recorded.high)
	if low == high {
		return locale.Say("%s: %s", what, low)
	}
	return locale.Say("%s: %s", what, locale.Say("%s to %s", low, high))
}

// digitsNeeded returns enough significant digits that no measurement is written
// the same as a different number that it is compared with.
func (c claimCheck) digitsNeeded() int {
	const maxDigits = 17 // which tell any two float64s apart
	digits := display.DefaultDigits
	limits := []float64{c.Min, c.Max, c.Equals.Number()}
	for _, limit := range limits { // one more than the limit was typed with, as the decimal point counts too
		mantissa, _, _ := strings.Cut(strconv.FormatFloat(math.Abs(limit), 'e', -1, 64), "e")
		digits = max(digits, min(len(mantissa), maxDigits))
	}
	for _, set := range c.compared() {
		limits = append(limits, set.recorded.low, set.recorded.high)
	}
	format := func(x float64) string { return display.FormatDigits(words.Locale{}, c.Metric.Unit, x, digits) }
	for _, limit := range limits {
		for _, x := range []float64{c.subject.recorded.low, c.subject.recorded.high} {
			for digits < maxDigits && x != limit && format(x) == format(limit) {
				digits++
			}
		}
	}
	return digits
}
