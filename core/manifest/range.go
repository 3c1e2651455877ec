package manifest

import (
	"math"
	"math/big"

	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/humanize"
)

// maxRangeLength keeps positions exact in a float64.
const maxRangeLength = 1 << 52

// A valueRange is an axis written as {from: …, to: …}. Its ends are rationals, so that 0.1 + 0.2 is 0.3.
type valueRange struct {
	setting  *run.Setting
	node     *node
	fields   map[string]*node
	from, to *big.Rat
}

// takesIntegers reports whether a setting's numbers must be whole.
func takesIntegers(setting *run.Setting) bool {
	return setting.Kind == run.Integer || setting.Kind == run.Layers
}

// nearestValue rounds a rational to the nearest float64.
func nearestValue(x *big.Rat) run.Value {
	nearest, _ := x.Float64()
	return run.RealValue(nearest)
}

// readRange reads an axis that is written as a range. It returns nil after an error.
func (r *reader) readRange(setting *run.Setting, n *node) *axis {
	if !takesIntegers(setting) && setting.Kind != run.Real {
		r.reportWrongKind(n, setting.Name, "a list").Hint("only numbers have ranges")
		return nil
	}
	errorsBefore := r.errorCount
	fields := r.readFields(n, "a range", "from", "to", "step", "count", "scale")
	isLog := fields["scale"] != nil && r.readChoice(fields["scale"], "scale", []string{"linear", "log"}) == "log"
	switch {
	case r.errorCount > errorsBefore:
	case fields["from"] == nil || fields["to"] == nil:
		r.errorAt(n, "a range needs `from` and `to`")
	case fields["step"] != nil && fields["count"] != nil:
		r.errorAt(fields["count"], "a range takes `step` or `count`, not both")
	case isLog && fields["count"] == nil:
		r.errorAt(fields["scale"], "a log range needs `count`")
	}
	if r.errorCount > errorsBefore {
		return nil
	}
	v := &valueRange{setting: setting, node: n, fields: fields}
	if !r.readRangeEnds(v) {
		return nil
	}
	if isLog {
		return r.logAxis(v)
	}
	return r.linearAxis(v)
}

// readRangeEnds sets from and to, each of which must be a number that the setting allows.
func (r *reader) readRangeEnds(v *valueRange) (ok bool) {
	for _, end := range []string{"from", "to"} {
		value := r.readValue(v.fields[end], v.setting.Name, &v.setting.Field)
		if value.Kind == run.Empty {
			return false
		}
		if !value.IsNumber() {
			r.errorAt(v.node, "the ends of a range must be single numbers")
			return false
		}
	}
	v.from = r.readRational(v.fields["from"], "from", "a number")
	v.to = r.readRational(v.fields["to"], "to", "a number")
	return v.from != nil && v.to != nil
}

// readRangeCount reads `count`, which is 1 exactly if the ends are equal.
func (r *reader) readRangeCount(v *valueRange) (int, bool) {
	n := v.fields["count"]
	count, ok := r.readInteger(n, "count", run.Range{Min: 1, Max: maxRangeLength})
	if ok && (count == 1) != (v.from.Cmp(v.to) == 0) {
		r.errorAt(n, "a count of %d does not fit a range from %s to %s, ends included",
			count, nearestValue(v.from), nearestValue(v.to))
		return 0, false
	}
	return int(count), ok
}

// readRangeStep finds a linear range's step from `count` or `step`, or else it is 1.
// It also returns the node that decided the step. The step is nil after an error.
func (r *reader) readRangeStep(v *valueRange) (step *big.Rat, source *node) {
	length := new(big.Rat).Sub(v.to, v.from)
	step = big.NewRat(1, 1)
	switch {
	case v.fields["count"] != nil:
		count, ok := r.readRangeCount(v)
		if !ok {
			return nil, nil
		}
		if count > 1 {
			step.Quo(length, big.NewRat(int64(count-1), 1))
		}
		return step, v.fields["count"]
	case v.fields["step"] != nil:
		return r.readRational(v.fields["step"], "step", "a number"), v.fields["step"]
	case !length.IsInt():
		r.errorAt(v.node, "steps of 1 do not lead from %s to %s", nearestValue(v.from), nearestValue(v.to)).
			Hint("give a `step` or a `count`")
		return nil, nil
	}
	return step, v.node
}

// linearAxis makes the axis from, from + step, …. It returns nil after an error.
func (r *reader) linearAxis(v *valueRange) *axis {
	step, stepNode := r.readRangeStep(v)
	if step == nil {
		return nil
	}
	length := new(big.Rat).Sub(v.to, v.from)
	if step.Sign() == 0 || step.Sign()*length.Sign() < 0 {
		r.errorAt(stepNode, "a step of %s never gets from %s to %s", nearestValue(step), nearestValue(v.from), nearestValue(v.to)).
			Hint("use a positive step to go up, and a negative one to go down")
		return nil
	}
	if takesIntegers(v.setting) && !step.IsInt() {
		r.errorAt(stepNode, "%s needs whole numbers, and this range goes in steps of %s", v.setting.Name, nearestValue(step))
		return nil
	}
	steps := new(big.Rat).Quo(length, step)
	lastPosition := new(big.Int).Quo(steps.Num(), steps.Denom())
	if !lastPosition.IsInt64() || lastPosition.Int64() >= maxRangeLength {
		r.errorAt(stepNode, "this range has too many values; the limit is %s", humanize.Count(MaxRuns, "run"))
		return nil
	}
	valueAt := func(position int) run.Value {
		if takesIntegers(v.setting) {
			return run.IntValue(v.from.Num().Int64() + int64(position)*step.Num().Int64())
		}
		x := new(big.Rat).SetInt64(int64(position))
		x.Mul(x, step)
		return nearestValue(x.Add(v.from, x))
	}
	return &axis{setting: v.setting, count: int(lastPosition.Int64()) + 1, valueAt: valueAt, node: v.node}
}

// logAxis makes an axis that is evenly spaced in the logarithm. It returns nil after an error.
func (r *reader) logAxis(v *valueRange) *axis {
	from, to := nearestValue(v.from).Real, nearestValue(v.to).Real
	if from <= 0 || to <= 0 {
		end := v.fields["to"]
		if from <= 0 {
			end = v.fields["from"]
		}
		r.errorAt(end, "a log range cannot include %s", end.text).
			Hint("both ends must be above 0; list the values instead, as in [0, 0.01, 0.1]")
		return nil
	}
	count, ok := r.readRangeCount(v)
	if !ok {
		return nil
	}
	numberAt := logSpaced(from, to, count, v.setting.Range)
	a := &axis{setting: v.setting, count: count, node: v.node}
	if !takesIntegers(v.setting) {
		a.valueAt = func(position int) run.Value { return run.RealValue(numberAt(position)) }
		return a
	}
	for position := range count {
		x := numberAt(position)
		if x != math.Trunc(x) || position > 0 && x == numberAt(position-1) {
			r.errorAt(v.fields["count"], "%s needs different whole numbers, and this range gives %s", v.setting.Name, run.RealValue(x)).
				Hint("list the values instead")
			return nil
		}
	}
	a.valueAt = func(position int) run.Value { return run.IntValue(int64(numberAt(position))) }
	return a
}

// logSpaced returns a function that gives each of count numbers with equal ratios, from one end to the other.
// They are rounded to 12 digits, so that 0.01 is 0.01, unless that would take one out of the allowed range.
func logSpaced(from, to float64, count int, allowed run.Range) func(position int) float64 {
	logFrom, logTo := kernel.Log(from), kernel.Log(to)
	return func(position int) float64 {
		fraction := float64(position) / float64(max(1, count-1))
		x := kernel.Exp(math.FMA(logTo-logFrom, fraction, logFrom))
		x = max(x, min(from, to))
		x = min(x, max(from, to))
		if rounded := run.Round(x, 12); allowed.Contains(rounded) && kernel.Finite(rounded) {
			return rounded
		}
		return x
	}
}
