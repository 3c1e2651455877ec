package manifest

import (
	"math"
	"math/big"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/run"
)

// An axis is the values that a setting takes. A range computes them on demand,
// since `sample` may draw from more than would fit in memory.
type axis struct {
	setting *run.Setting
	count   int
	at      func(i int) run.Value
	node    *node
}

// maxAxis keeps positions exact in a float64.
const maxAxis = 1 << 52

// span is where value i was written.
func (a *axis) span(i int) diag.Span {
	if a.node.kind == listNode && len(a.node.items) == a.count {
		return a.node.items[i].span
	}
	return a.node.span
}

// readAxis returns nil after an error.
func (r *reader) readAxis(s *run.Setting, n *node) *axis {
	if n.kind == mapNode && s.Kind != run.Named {
		return r.readRange(s, n)
	}
	var values []run.Value
	seen, items := map[run.Value]bool{}, r.oneOrMore(n)
	for _, item := range items {
		v := r.value(item, s.Name, &s.Field)
		if seen[v] {
			err := r.fail(item, "the axis has %s twice", v)
			if s.Kind == run.Layers {
				err.Hint("each item is one network; one network of two layers is [[8, 8]]")
			}
		} else if v.Kind != run.Empty {
			seen[v], values = true, append(values, v)
		}
	}
	if len(values) == 0 || len(values) < len(items) {
		return nil
	}
	return &axis{s, len(values), func(i int) run.Value { return values[i] }, n}
}

func (r *reader) readRange(s *run.Setting, n *node) *axis {
	isWhole := s.Kind == run.Integer || s.Kind == run.Layers
	if !isWhole && s.Kind != run.Real {
		r.wrongKind(n, s.Name, "a list").Hint("only numbers have ranges")
		return nil
	}
	known := r.faults
	f := r.fields(n, "a range", "from", "to", "step", "count", "scale")
	isLog := f["scale"] != nil && r.choice(f["scale"], "scale", []string{"linear", "log"}) == "log"
	switch {
	case r.faults > known:
	case f["from"] == nil || f["to"] == nil:
		r.fail(n, "a range needs `from` and `to`")
	case f["step"] != nil && f["count"] != nil:
		r.fail(f["count"], "a range takes `step` or `count`, not both")
	case isLog && f["count"] == nil:
		r.fail(f["scale"], "a log range needs `count`")
	case r.value(f["from"], s.Name, &s.Field).IsNumber() && r.value(f["to"], s.Name, &s.Field).IsNumber():
		a := &axis{setting: s, node: n}
		from, to := r.exact(f["from"], "from", "a number"), r.exact(f["to"], "to", "a number")
		if from != nil && to != nil && (isLog && r.logRange(a, f, from, to, isWhole) || !isLog && r.linearRange(a, f, from, to, isWhole)) {
			return a
		}
	case r.faults == known:
		r.fail(n, "the ends of a range must be single numbers")
	}
	return nil
}

func (r *reader) rangeCount(n *node, from, to *big.Rat) (int, bool) {
	count, ok := r.whole(n, "count", run.Range{Min: 1, Max: maxAxis})
	if ok && (count == 1) != (from.Cmp(to) == 0) {
		r.fail(n, "a count of %d does not fit a range from %s to %s, ends included", count, toValue(from), toValue(to))
		return 0, false
	}
	return int(count), ok
}

func (r *reader) linearRange(a *axis, f map[string]*node, from, to *big.Rat, isWhole bool) bool {
	length, step, stepNode := new(big.Rat).Sub(to, from), big.NewRat(1, 1), a.node
	switch {
	case f["count"] != nil:
		count, ok := r.rangeCount(f["count"], from, to)
		if !ok {
			return false
		}
		stepNode = f["count"]
		if count > 1 {
			step.Quo(length, big.NewRat(int64(count-1), 1))
		}
	case f["step"] != nil:
		step, stepNode = r.exact(f["step"], "step", "a number"), f["step"]
		if step == nil {
			return false
		}
	case !length.IsInt():
		r.fail(a.node, "steps of 1 do not lead from %s to %s", toValue(from), toValue(to)).Hint("give a `step` or a `count`")
		return false
	}
	if step.Sign() == 0 || step.Sign()*length.Sign() < 0 {
		r.fail(stepNode, "a step of %s never gets from %s to %s", toValue(step), toValue(from), toValue(to)).
			Hint("use a positive step to go up, and a negative one to go down")
		return false
	}
	if isWhole && !step.IsInt() {
		r.fail(stepNode, "%s needs whole numbers, and this range goes in steps of %s", a.setting.Name, toValue(step))
		return false
	}
	steps := length.Quo(length, step)
	last := new(big.Int).Quo(steps.Num(), steps.Denom())
	if !last.IsInt64() || last.Int64() >= maxAxis {
		r.fail(stepNode, "this range has too many values; the limit is %s", diag.Count(MaxRuns, "run"))
		return false
	}
	a.count = int(last.Int64()) + 1
	a.at = func(i int) run.Value {
		if isWhole {
			return run.IntValue(from.Num().Int64() + int64(i)*step.Num().Int64())
		}
		x := new(big.Rat).SetInt64(int64(i))
		return toValue(x.Add(from, x.Mul(x, step)))
	}
	return true
}

func toValue(x *big.Rat) run.Value {
	nearest, _ := x.Float64()
	return run.RealValue(nearest)
}

func (r *reader) logRange(a *axis, f map[string]*node, from, to *big.Rat, isWhole bool) bool {
	ends := [2]float64{toValue(from).Real, toValue(to).Real}
	for i, name := range []string{"from", "to"} {
		if ends[i] <= 0 {
			r.fail(f[name], "a log range cannot include %s", f[name].text).Hint("both ends must be above 0; list the values instead, as in [0, 0.01, 0.1]")
			return false
		}
	}
	var ok bool
	if a.count, ok = r.rangeCount(f["count"], from, to); !ok {
		return false
	}
	first, last := kernel.Log(ends[0]), kernel.Log(ends[1])
	real := func(i int) float64 {
		x := kernel.Exp(math.FMA(last-first, float64(i)/float64(max(1, a.count-1)), first))
		x = min(max(x, min(ends[0], ends[1])), max(ends[0], ends[1]))
		rounded := run.Round(x, 12)
		if !a.setting.Range.Contains(rounded) || !kernel.Finite(rounded) {
			return x
		}
		return rounded
	}
	a.at = func(i int) run.Value { return run.RealValue(real(i)) }
	if !isWhole {
		return true
	}
	a.at = func(i int) run.Value { return run.IntValue(int64(real(i))) }
	for i := range a.count {
		if x := real(i); x != math.Trunc(x) || i > 0 && x == real(i-1) {
			r.fail(f["count"], "%s needs different whole numbers, and this range gives %s", a.setting.Name, run.RealValue(x)).Hint("list the values instead")
			return false
		}
	}
	return true
}
