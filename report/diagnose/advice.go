package diagnose

import (
	"context"
	"slices"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/display"
)

// Where only the test rows show a symptom, changes are judged on some of the training rows, held out for validation.
const (
	ValidationFraction = 0.25 // the `val_fraction`
	MinValidationRows  = 20   // fewer cannot judge a change
)

// maxUntried is the most untried changes that advice names.
const maxUntried = 3

// An adviser tries a symptom's changes on a run that shows it, and says what came of them.
type adviser struct {
	*examiner
	trials *trials
}

// A remedy is a change that took a symptom away, and met its criterion.
type remedy struct {
	change
	*improvement
	symptomsLeft int // of any kind
}

// advise sets the advice of a diagnosis. The error is the context's or the cache's.
func (a *adviser) advise(ctx context.Context, d *Diagnosis) error {
	result, err := a.Batch.Result(ctx, d.example.Run)
	if err != nil {
		return err
	}
	original := a.withoutTestRows(d.example.Run, result)
	changes := d.changes(original)

	var holdOut change
	if d.check(original).Evidence == nil { // only the test rows show it
		holdOut = set(run.ValFractionSetting, run.RealValue(ValidationFraction))
		validated := holdOut.applyTo(original.Run, a.Batch.Memory)
		if validated == nil {
			return nil
		}
		if validated.Shape.Rows[dataset.Val] < MinValidationRows {
			d.Advice = words.Say("No change was tried: there are too few rows to validate one.")
			return nil
		}
		var result *run.Result
		if a.trials.canAfford(2 * validated.EstimatedWork()) { // this run is of no use without a changed one
			result = a.trials.result(ctx, validated)
		}
		if result == nil {
			d.Advice = untriedAdvice(a.applicable(changes, original.Run))
			return ctx.Err()
		}
		original = a.withoutTestRows(validated, result)
	}

	candidates := a.applicable(changes, original.Run)
	best, untried := a.findRemedy(ctx, d.Symptom, original, candidates)
	switch {
	case best != nil:
		d.Settings = holdOut.and(best.change).String()
		d.Advice = a.remedyAdvice(d, best, holdOut)
	case len(untried) > 0:
		d.Advice = untriedAdvice(untried)
	case len(candidates) > 0:
		d.Advice = noRemedyAdvice(d.Symptom, original, len(candidates))
	}
	return ctx.Err()
}

// withoutTestRows returns a run to examine on its validation rows, or else on its training rows.
func (a *adviser) withoutTestRows(r *run.Run, result *run.Result) *examinedRun {
	heldOut := dataset.Train
	if r.Shape.Rows[dataset.Val] > 0 {
		heldOut = dataset.Val
	}
	return &examinedRun{Run: r, result: result, heldOut: heldOut, examiner: a.examiner}
}

// A candidate is a change to try, with the run that it gives.
type candidate struct {
	change
	run *run.Run
}

// applicable returns the distinct changes that a run can take, without the values that it already has.
func (a *adviser) applicable(changes []change, r *run.Run) []candidate {
	var candidates []candidate
	for _, c := range changes {
		c = c.newTo(r)
		changed := c.applyTo(r, a.Batch.Memory)
		isRepeated := func(earlier candidate) bool { return earlier.run.ID == changed.ID }
		if changed != nil && !slices.ContainsFunc(candidates, isRepeated) {
			candidates = append(candidates, candidate{change: c, run: changed})
		}
	}
	return candidates
}

// findRemedy tries the candidates in order, until one is a remedy that leaves no symptom at all. Failing that, it
// returns the first of the remedies that leave the fewest, or nil. It also returns those that it could not try.
func (a *adviser) findRemedy(
	ctx context.Context, symptom *Symptom, original *examinedRun, candidates []candidate,
) (best *remedy, untried []candidate) {
	for _, c := range candidates {
		result := a.trials.result(ctx, c.run)
		if result == nil {
			untried = append(untried, c)
			continue
		}
		changed := a.withoutTestRows(c.run, result)
		better := symptom.better.compare(original, changed)
		if better == nil || a.check(changed, symptom).Evidence != nil {
			continue
		}
		left := len(a.findings(changed, runSymptoms))
		if best == nil || left < best.symptomsLeft {
			best = &remedy{change: c.change, improvement: better, symptomsLeft: left}
		}
		if left == 0 {
			break
		}
	}
	return best, untried
}

// remedyAdvice gives a remedy with its result, and names the repeat that it was tried on.
func (a *adviser) remedyAdvice(d *Diagnosis, r *remedy, holdOut change) words.Phrase {
	result := r.result
	if holdOut != nil {
		result = words.Say("%s, against %s with `%s` alone", result, r.original, holdOut.String())
	}
	repeatKeys := lists.Filter(a.Keys, func(key run.Key) bool { return key.MakesRepeats() && d.repeats.Vary(key) })
	if len(repeatKeys) == 0 {
		return words.Say("With `%s` %s.", d.Settings, result)
	}
	repeat := display.Assignments(words.Locale{}, d.example.Run, repeatKeys)
	return words.Say("With `%s` %s (%s).", d.Settings, result, repeat)
}

// noRemedyAdvice says that some changes were tried in vain, or that the validation set is too small to tell.
func noRemedyAdvice(symptom *Symptom, original *examinedRun, tried int) words.Phrase {
	changes := words.Count(tried, "change")
	rows := original.Shape.Rows[dataset.Val]
	if symptom.better.readsValidationRows && rows > 0 && rows < MinValidationRows {
		return words.Say("sweep tried %s, but cannot judge them on %s.", changes, words.Count(rows, "validation row"))
	}
	return words.Say("sweep tried %s, and none clearly helped.", changes)
}

// untriedAdvice names the first few of some changes, and says that they were not tried. It is nil for none.
func untriedAdvice(candidates []candidate) words.Phrase {
	if len(candidates) == 0 {
		return nil
	}
	quote := func(c candidate) words.Phrase { return words.Verbatim("`" + c.String() + "`") }
	first := lists.Map(candidates[:min(len(candidates), maxUntried)], quote)
	return words.Say("Untried, and may not help: %s.", words.Join("; ", first...))
}

// suggest makes the advice for a fault of the data, which no training could judge.
// It gives a reason, unless that is "", and then the settings.
func suggest(settings string, reason words.English, arguments ...any) Explanation {
	advice := words.Join(" ", words.Say(reason, arguments...), words.Say("Try %s.", settings))
	return Explanation{Advice: advice, Settings: settings}
}

// withEvidence completes advice with what was observed.
func (e Explanation) withEvidence(format words.English, arguments ...any) Explanation {
	e.Evidence = words.Say(format, arguments...)
	return e
}
