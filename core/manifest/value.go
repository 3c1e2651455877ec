package manifest

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/humanize"
)

// readValue reads one value of a setting or an option. Like each function below, it returns Empty after an error.
func (r *reader) readValue(n *node, what string, field *run.Field) run.Value {
	switch field.Kind {
	case run.Integer:
		if x, ok := r.readInteger(n, what, field.Range); ok {
			return run.IntValue(x)
		}
	case run.Real:
		if x, ok := r.readNumber(n, what, field.Range); ok {
			return run.RealValue(x)
		}
	case run.Bool:
		return r.readBool(n, what)
	case run.Text:
		return r.readText(n, what, field)
	case run.Layers:
		return r.readLayers(n, what, field.Range)
	case run.List:
		if isEmptyList(n) && field.MayBeEmptyList {
			return run.Value{Kind: run.List}
		}
		return r.readNames(n, what)
	case run.Pair:
		return r.readPair(n, what, field.Range)
	case run.Named:
		return r.readNamedNumbers(n, what, field.Range)
	}
	return run.Value{}
}

func (r *reader) readBool(n *node, what string) run.Value {
	if n.kind == scalarNode {
		switch normalizeName(n.text) {
		case "true", "yes", "on":
			return run.BoolValue(true)
		case "false", "no", "off":
			return run.BoolValue(false)
		}
	}
	r.reportWrongKind(n, what, "true or false")
	return run.Value{}
}

// readText reads one of a field's choices, or else any text, formula or path that the field allows.
func (r *reader) readText(n *node, what string, field *run.Field) run.Value {
	if choice, isAlias := field.Aliases[normalizeName(n.text)]; isAlias {
		return run.TextValue(choice)
	}
	if len(field.Choices) == 0 || field.Formula && looksLikeFormula(n.text) || field.Path != "" && looksLikePath(n.text) {
		text, _ := r.readScalar(n, what, "a name")
		return run.TextValue(text)
	}
	return run.TextValue(r.readChoice(n, what, field.Choices))
}

// looksLikeFormula is true of an expression, a bare number, and a bare variable of a schedule.
func looksLikeFormula(text string) bool {
	return run.IsFormula(text) || !strings.ContainsFunc(text, unicode.IsLetter) || slices.Contains(run.ScheduleVariables, text)
}

// looksLikePath is true of a text with a slash or a dot. A full stop at the end does not count.
func looksLikePath(text string) bool { return strings.ContainsAny(strings.TrimRight(text, "."), `./\`) }

// readLayers reads the units of one hidden layer, or a list with those of each.
func (r *reader) readLayers(n *node, what string, allowed run.Range) run.Value {
	if n.kind != listNode {
		return r.readValue(n, what, &run.Field{Kind: run.Integer, Range: allowed})
	}
	if len(n.items) > run.MaxLayers {
		r.errorAt(n, "a network may have up to %d hidden layers, not %s", run.MaxLayers, humanize.Int(len(n.items)))
		return run.Value{}
	}
	errorsBefore := r.errorCount
	var layers []int
	for _, item := range r.readOneOrMore(n) {
		units, ok := r.readInteger(item, what, allowed)
		if ok && units == 0 {
			r.errorAt(item, "a hidden layer needs at least 1 unit").
				Hint("for no hidden layer write `hidden: 0`; to compare sizes, list them under sweep")
		}
		layers = append(layers, int(units))
	}
	if r.errorCount > errorsBefore {
		return run.Value{}
	}
	return run.LayersValue(layers)
}

func (r *reader) readPair(n *node, what string, allowed run.Range) run.Value {
	if len(n.items) != 2 {
		r.errorAt(n, "%s needs two numbers, as in [0, 1]", what)
		return run.Value{}
	}
	first, firstOK := r.readNumber(n.items[0], what, allowed)
	second, secondOK := r.readNumber(n.items[1], what, allowed)
	if !firstOK || !secondOK {
		return run.Value{}
	}
	return run.PairValue(first, second)
}

var variableName = regexp.MustCompile(`^[\pL_][\pL\pM\pN_]*$`)

// readNamedNumbers reads a mapping from variables to numbers. x and X differ, so the keys are taken as written.
func (r *reader) readNamedNumbers(n *node, what string, allowed run.Range) run.Value {
	if len(n.entries) == 0 {
		r.reportWrongKind(n, what, "`name: number` pairs")
		return run.Value{}
	}
	errorsBefore := r.errorCount
	numbers := map[string]float64{}
	for _, e := range n.entries {
		name := e.key.text
		if _, repeated := numbers[name]; repeated || !variableName.MatchString(name) {
			r.errorAt(e.key, "the key %q is repeated, or is not the name of a variable", name)
		}
		numbers[name], _ = r.readNumber(e.value, name, allowed)
	}
	if r.errorCount > errorsBefore {
		return run.Value{}
	}
	return run.NamedValue(numbers)
}

// readNames reads one or more different column names or expressions.
func (r *reader) readNames(n *node, what string) run.Value {
	var names []string
	seen := map[string]bool{}
	for _, item := range r.readOneOrMore(n) {
		name, ok := r.readScalar(item, what, "a column name or an expression")
		if !ok {
			return run.Value{}
		}
		if seen[name] {
			r.errorAt(item, "%s is listed twice", item.describe())
			return run.Value{}
		}
		seen[name] = true
		names = append(names, name)
	}
	return run.ListValue(dataset.JoinNames(names))
}

func isEmptyList(n *node) bool { return n.kind == listNode && len(n.items) == 0 }
