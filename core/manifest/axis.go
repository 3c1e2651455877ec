package manifest

import (
	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/run"
)

// An axis is the values that a setting takes. A range computes them on demand,
// since `sample` may draw from more than would fit in memory.
type axis struct {
	setting *run.Setting
	count   int
	valueAt func(position int) run.Value
	node    *node
}

// values computes all the values of the axis.
func (a *axis) values() []run.Value {
	values := make([]run.Value, a.count)
	for position := range values {
		values[position] = a.valueAt(position)
	}
	return values
}

// lookUpIn returns the valueAt function of a list.
func lookUpIn(values []run.Value) func(position int) run.Value {
	return func(position int) run.Value { return values[position] }
}

// spanAt is where the value at a position was written.
func (a *axis) spanAt(position int) diag.Span {
	if a.node.kind == listNode && len(a.node.items) == a.count {
		return a.node.items[position].span
	}
	return a.node.span
}

// spanOfValue is where a value was written in the axis's list, or else the whole axis.
func (a *axis) spanOfValue(value run.Value) diag.Span {
	for position := range min(a.count, len(a.node.items)) {
		if a.valueAt(position) == value {
			return a.spanAt(position)
		}
	}
	return a.node.span
}

// readAxis reads one value, a list of values, or a range. It returns nil after an error.
func (r *reader) readAxis(setting *run.Setting, n *node) *axis {
	if n.kind == mapNode && setting.Kind != run.Named {
		return r.readRange(setting, n)
	}
	items := []*node{n}
	if !isEmptyList(n) || !setting.MayBeEmptyList {
		items = r.readOneOrMore(n)
	}
	var values []run.Value
	seen := map[run.Value]bool{}
	for _, item := range items {
		value := r.readValue(item, setting.Name, &setting.Field)
		if seen[value] {
			err := r.errorAt(item, "the axis has %s twice", value)
			if setting.Kind == run.Layers {
				err.Hint("each item is one network; one network of two layers is [[8, 8]]")
			}
		} else if value.Kind != run.Empty {
			seen[value] = true
			values = append(values, value)
		}
	}
	if len(values) == 0 || len(values) < len(items) {
		return nil
	}
	return &axis{setting: setting, count: len(values), valueAt: lookUpIn(values), node: n}
}
