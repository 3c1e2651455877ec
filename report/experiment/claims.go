package experiment

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/internal/lists"
)

// A Verdict says whether one claim holds, and what was measured for it.
type Verdict struct {
	Claim    string // the author's words, or else the test
	Test     string // such as "median cost ≤ 0.3, where hidden=4"
	Measured string // such as "median of 3 runs: 0.2871"
	Holds    bool
	// Worst is the measured value that does worst against min, max or equals. It is Empty if a run has none.
	Worst run.Value

	Failing    []string // the names of the configurations that fail it; nil if no setting varies
	FailedRuns int
}

// FailingList joins the names of the first five configurations that fail the claim, and counts the rest.
func (v Verdict) FailingList(locale words.Locale) string {
	const limit = 5
	text := locale.Join("; ", v.Failing[:min(limit, len(v.Failing))]...)
	if len(v.Failing) > limit {
		return locale.Say("%s; and %s more", text, humanize.Int(len(v.Failing)-limit))
	}
	return text
}

// CountHolding counts the claims that hold.
func CountHolding(verdicts []Verdict) int {
	return len(lists.Filter(verdicts, func(v Verdict) bool { return v.Holds }))
}

// ClaimText returns a claim's words on one line, or its test if it has no words.
func ClaimText(locale words.Locale, claim manifest.Claim) string {
	oneLine := strings.Join(strings.Fields(claim.Text), " ")
	return cmp.Or(oneLine, describeTest(locale, claim))
}

// Verdicts judges every claim of the manifest.
func (e *Experiment) Verdicts(locale words.Locale) []Verdict {
	return lists.Map(e.Claims, func(claim manifest.Claim) Verdict { return e.verdict(locale, claim) })
}

func (e *Experiment) verdict(locale words.Locale, claim manifest.Claim) Verdict {
	v := Verdict{Claim: ClaimText(locale, claim), Test: describeTest(locale, claim)}
	if e.anyFailedRunMatches(&claim.Where) || e.anyFailedRunMatches(claim.Above) || e.anyFailedRunMatches(claim.Below) {
		v.Measured = locale.Say("a run that it is about could not be trained")
		return v
	}

	check := e.newClaimCheck(claim)
	v.Measured = check.describe(locale)
	v.Worst = check.worstValue()
	for _, m := range check.subject.measurements {
		if check.passes(m) {
			continue
		}
		v.FailedRuns += len(m.runs)
		if name := e.ConfigurationName(m.runs[0].Run); name != nil {
			v.Failing = append(v.Failing, name.In(locale))
		}
	}
	v.Failing = slices.Compact(v.Failing) // a configuration's repeats are next to each other
	v.Holds = v.FailedRuns == 0
	return v
}

// anyFailedRunMatches reports whether a run without a result matches the filter, which may be nil.
func (e *Experiment) anyFailedRunMatches(filter *manifest.Filter) bool {
	return filter != nil && slices.ContainsFunc(e.Failures, func(failed FailedRun) bool { return filter.Matches(failed.Run) })
}
