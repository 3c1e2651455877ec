package manifest

import (
	"math"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/run"
)

var (
	decimalNumber = regexp.MustCompile(`^[-+]?(\d+(_\d+)*\.?\d*|\.\d+)([eE][-+]?\d{1,3})?$`)
	variableName  = regexp.MustCompile(`^[\pL_][\pL\pM\pN_]*$`)
	leadingZero   = regexp.MustCompile(`^[-+]?0[\d_]`)
	notFinite     = regexp.MustCompile(`(?i)^[-+]?\.?(nan|inf|infinity)$|^[-+]?[\d.]+e\+?\d{4,}$`)
)

// digits returns a decimal number as it was written, without underscores.
func (r *reader) digits(n *node, what, wanted string) (string, bool) {
	text, ok := r.scalar(n, what, wanted)
	switch {
	case !ok:
	case decimalNumber.MatchString(text) && leadingZero.MatchString(text):
		r.fail(n, "%s has a leading zero, which YAML may read as octal", n.describe()).
			Hint("write the number without it, and without commas between the thousands")
	case decimalNumber.MatchString(text) && len(text) < 100:
		text = strings.ReplaceAll(text, "_", "")
		if _, err := strconv.ParseFloat(text, 64); err == nil {
			return text, true
		}
		fallthrough
	case notFinite.MatchString(text):
		r.wrongKind(n, what, "a finite number")
	case strings.Contains(text, ","):
		r.wrongKind(n, what, wanted).Hint("use a decimal point and no thousands separator; a list goes in [square brackets]")
	case strings.HasSuffix(text, "%"):
		r.wrongKind(n, what, wanted).Hint("write a share as a fraction: 0.85 for 85%%")
	case strings.ContainsFunc(text, func(c rune) bool { return c > 127 }):
		r.wrongKind(n, what, wanted).Hint("type the digits and the minus sign in plain ASCII")
	default:
		r.wrongKind(n, what, wanted)
	}
	return "", false
}

// exact reads a decimal number without rounding it.
func (r *reader) exact(n *node, what, wanted string) *big.Rat {
	if text, ok := r.digits(n, what, wanted); ok {
		x, _ := new(big.Rat).SetString(text) // digits has checked the form
		return x
	}
	return nil
}

func (r *reader) inRange(at *node, what string, x float64, allowed run.Range) bool {
	if !allowed.Contains(x) {
		r.fail(at, "%s must be %s, not %s", what, allowed, run.RealValue(x))
	}
	return allowed.Contains(x)
}

func (r *reader) number(n *node, what string, allowed run.Range) (float64, bool) {
	text, ok := r.digits(n, what, "a number")
	x, _ := strconv.ParseFloat(text, 64) // digits has checked the form
	return x, ok && r.inRange(n, what, x, allowed)
}

func (r *reader) whole(n *node, what string, allowed run.Range) (int64, bool) {
	x := r.exact(n, what, "a whole number")
	if x == nil {
		return 0, false
	}
	if !x.IsInt() {
		r.wrongKind(n, what, "a whole number")
		return 0, false
	}
	near, exact := x.Float64()
	if !exact { // past 2⁵³, and so past every range
		near = math.Nextafter(near, math.Copysign(math.Inf(1), near))
	}
	return x.Num().Int64(), r.inRange(n, what, near, allowed)
}

// value reads one value of a setting or an option. It is Empty after an error.
func (r *reader) value(n *node, what string, f *run.Field) run.Value {
	switch f.Kind {
	case run.Integer:
		if x, ok := r.whole(n, what, f.Range); ok {
			return run.IntValue(x)
		}
	case run.Real:
		if x, ok := r.number(n, what, f.Range); ok {
			return run.RealValue(x)
		}
	case run.Bool:
		return r.flag(n, what)
	case run.Text:
		return run.TextValue(r.text(n, what, f))
	case run.Layers:
		return r.layers(n, what, f.Range)
	case run.List:
		return r.names(n, what)
	case run.Pair:
		return r.pair(n, what, f.Range)
	case run.Named:
		return r.namedNumbers(n, what, f.Range)
	}
	return run.Value{}
}

func (r *reader) flag(n *node, what string) run.Value {
	i := slices.Index([]string{"false", "true", "no", "yes", "off", "on"}, fold(n.text))
	if n.kind != scalarNode || i < 0 {
		r.wrongKind(n, what, "true or false")
		return run.Value{}
	}
	return run.BoolValue(i%2 == 1)
}

func (r *reader) text(n *node, what string, f *run.Field) string {
	if choice, isAlias := f.Aliases[fold(n.text)]; isAlias {
		return choice
	}
	if len(f.Choices) == 0 || f.Formula && (run.IsFormula(n.text) || !strings.ContainsFunc(n.text, unicode.IsLetter) || slices.Contains(run.ScheduleVariables, n.text)) ||
		f.Path != "" && strings.ContainsAny(strings.TrimRight(n.text, "."), `./\`) { // a full stop makes no path
		text, _ := r.scalar(n, what, "a name")
		return text
	}
	return r.choice(n, what, f.Choices)
}

func (r *reader) layers(n *node, what string, allowed run.Range) run.Value {
	if n.kind != listNode {
		return r.value(n, what, &run.Field{Kind: run.Integer, Range: allowed})
	}
	if len(n.items) > run.MaxLayers {
		r.fail(n, "a network may have up to %d hidden layers, not %s", run.MaxLayers, diag.Grouped(len(n.items)))
		return run.Value{}
	}
	var units []int
	for _, item := range r.oneOrMore(n) {
		count, ok := r.whole(item, what, allowed)
		if ok && count == 0 {
			r.fail(item, "a hidden layer needs at least 1 unit").Hint("for no hidden layer write `hidden: 0`; to compare sizes, list them under sweep")
		} else if ok {
			units = append(units, int(count))
		}
	}
	if len(units) == 0 || len(units) < len(n.items) {
		return run.Value{}
	}
	return run.LayersValue(units)
}

func (r *reader) pair(n *node, what string, allowed run.Range) run.Value {
	if len(n.items) != 2 {
		r.fail(n, "%s needs two numbers, as in [0, 1]", what)
		return run.Value{}
	}
	a, okA := r.number(n.items[0], what, allowed)
	b, okB := r.number(n.items[1], what, allowed)
	if !okA || !okB {
		return run.Value{}
	}
	return run.PairValue(a, b)
}

// namedNumbers does not fold the keys, since x and X are different variables.
func (r *reader) namedNumbers(n *node, what string, allowed run.Range) run.Value {
	known, numbers := r.faults, map[string]float64{}
	if len(n.entries) == 0 {
		r.wrongKind(n, what, "`name: number` pairs")
	}
	for _, e := range n.entries {
		if _, repeated := numbers[e.key.text]; repeated || !variableName.MatchString(e.key.text) {
			r.fail(e.key, "the key %q is repeated, or is not the name of a variable", e.key.text)
		}
		numbers[e.key.text], _ = r.number(e.value, e.key.text, allowed)
	}
	if r.faults > known {
		return run.Value{}
	}
	return run.NamedValue(numbers)
}

func (r *reader) names(n *node, what string) run.Value {
	var names []string
	seen := map[string]bool{}
	for _, item := range r.oneOrMore(n) {
		name, ok := r.scalar(item, what, "a column name or an expression")
		if ok && seen[name] {
			r.fail(item, "%s is listed twice", item.describe())
		}
		if !ok || seen[name] {
			return run.Value{}
		}
		seen[name], names = true, append(names, name)
	}
	return run.ListValue(dataset.JoinNames(names))
}
