package scene

import (
	"math"
	"slices"

	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
)

// A Mapping says which keys each visual property of a figure tells apart.
type Mapping struct {
	Axes        []run.Key // one for each of [Channels.Axes]
	Color, Dash []run.Key
	Row, Column []run.Key
	Panel       []run.Key // all that were given panels: `rows`, `columns`, and then the others
	Rest        []run.Key // those that vary and have no place
}

// Channels are the visual properties that a kind has for telling configurations apart.
type Channels struct {
	Axes   []KeyAxis
	Color  bool
	Dash   bool // used where the manifest has chosen what the colours show
	Panels PanelRule
	// CanShare, if set, reports whether some runs can be drawn in one panel. Only the keys that forbid it get panels.
	CanShare func(runs experiment.Outcomes) bool
}

// A KeyAxis is an axis that shows the values of a key.
type KeyAxis struct {
	Direction Direction
	Given     []run.Key // the one that the manifest has chosen, or none
	NoRepeats bool      // by default it shows no key that makes repeats
}

// A PanelRule says what becomes of the keys that no other channel takes.
type PanelRule int

// The rules.
const (
	GridOfPanels    PanelRule = iota // they make rows and columns of panels
	RowsOfPanels                     // they make rows only
	PanelsIfCrossed                  // they make a grid if they were swept against the axes, and else have no place
	NoPanels                         // they have no place
)

// Limits on what a reader can tell apart.
const (
	maxMixedColors = 4  // colours that stand for several keys at once
	MaxSlotColors  = 6  // colours side by side at one value of an axis
	fewColors      = 8  // colours that are kept where there are too many
	maxGridPanels  = 36 // panels in a grid that nobody asked for
)

// Map gives each key a place. What the manifest has chosen stands. The other keys go to the axes, then to the colours
// or dashes, and then to the panels. Where there would be too many colours or panels, it leaves runs out and says so.
func (s *Scene) Map(c Channels) Mapping {
	m := Mapping{
		Color:  s.Spec.Keys(ColorOption),
		Row:    s.Spec.Keys(manifest.Rows),
		Column: s.Spec.Keys(manifest.Columns),
		Panel:  s.GivenPanelKeys(),
	}
	placed := func() []run.Key { return slices.Concat(m.Panel, m.Color, m.Dash, m.Axes) }
	free := func() []run.Key { return s.Remaining(placed()...) }

	m.Axes = s.chooseAxisKeys(c.Axes, placed())

	switch {
	case c.CanShare != nil:
		m.Panel = append(m.Panel, s.keysThatNeedPanels(m.Color, c.CanShare)...)
		if c.Color {
			m.Color = append(m.Color, free()...)
		}
	case c.Color && m.Color == nil:
		m.Color = s.chooseColorKeys(free(), m.Axes)
	case c.Dash:
		m.Dash = free()
	}

	unplaced := free()
	switch {
	case c.CanShare != nil, c.Panels == NoPanels:
	case c.Panels == PanelsIfCrossed && s.crossed(slices.Concat(unplaced, m.Axes)) == nil:
	default:
		m.Panel = append(m.Panel, unplaced...)
	}
	s.splitPanelKeys(&m, c.Panels)

	m.Rest = Without(s.IndependentKeys(), placed()...)
	if !slices.Contains(free(), run.CaseKey) { // the settings that have a place tell the cases apart
		m.Rest = Without(m.Rest, run.CaseKey)
	}
	return m
}

// crossed returns the independent ones among the keys if they were swept against each other, and otherwise nil.
func (s *Scene) crossed(keys []run.Key) []run.Key {
	if slices.Contains(keys, run.CaseKey) { // what a case sets goes with it
		independent := s.IndependentKeys()
		keys = lists.Filter(keys, func(k run.Key) bool { return slices.Contains(independent, k) })
	}
	if len(keys) < 2 || Sparse(s.Runs, keys...) {
		return nil
	}
	return keys
}

// SpareKeys stand on an axis when too little varies. The last two are always numbers.
var SpareKeys = []run.Key{run.HiddenSetting.Key(), run.LearningRateSetting.Key(), run.L2Setting.Key()}

// chooseAxisKeys returns a key for each axis. A lone axis takes the one with most values, and two take them in order.
func (s *Scene) chooseAxisKeys(axes []KeyAxis, placed []run.Key) []run.Key {
	if axes == nil {
		return nil
	}
	var taken []run.Key
	var order []int // an axis that needs numbers chooses first, having less to choose from
	for i, axis := range axes {
		taken = append(taken, axis.Given...)
		order = append(order, i)
	}
	if !axes[0].Direction.NeedsNumbers(s.Spec) && axes[len(axes)-1].Direction.NeedsNumbers(s.Spec) {
		slices.Reverse(order)
	}
	preferences := [][]run.Key{
		s.Remaining(slices.Concat(placed, taken)...),
		lists.Filter(s.Keys, s.Runs.Vary),
		SpareKeys,
	}

	keys := make([]run.Key, len(axes))
	for _, i := range order {
		if axes[i].Given != nil {
			keys[i] = axes[i].Given[0]
			continue
		}
		for _, candidates := range preferences {
			candidates = s.KeysFor(axes[i].Direction, Without(candidates, taken...))
			if axes[i].NoRepeats {
				candidates = lists.Filter(candidates, func(k run.Key) bool { return !k.MakesRepeats() })
			}
			if candidates == nil {
				continue
			}
			keys[i] = candidates[0]
			if len(axes) == 1 {
				keys[i] = MostValues(s.Runs, candidates)
			}
			break
		}
		taken = append(taken, keys[i])
	}
	return keys
}

// KeysFor keeps the keys that an axis can show. One that is logarithmic or has marks can show only numbers.
func (s *Scene) KeysFor(d Direction, keys []run.Key) []run.Key {
	return lists.Filter(keys, func(k run.Key) bool { return !d.NeedsNumbers(s.Spec) || s.Runs.Numeric(k) })
}

// chooseColorKeys gives the colours to all the free keys while they make few, and else to the one with most values.
func (s *Scene) chooseColorKeys(free, axes []run.Key) []run.Key {
	keys := free
	if crossed := s.crossed(free); crossed != nil && s.Runs.CountGroups(free...) > maxMixedColors {
		keys = []run.Key{MostValues(s.Runs, crossed)}
	}
	colors := s.Runs.CountGroups(keys...)
	switch {
	case axes == nil && colors > canvas.MaxSeries:
		s.keepGroups(s.AtMostGroups(Ordered(s.Runs, keys...), fewColors, "line"))
	case axes != nil && colors > MaxSlotColors: // the axis tells the marks apart, so they can do without colours
		k := MostValues(s.Runs, free)
		if s.Runs.CountGroups(k) > canvas.MaxSeries || Sparse(s.Runs, axes[0], k) {
			return nil
		}
		return []run.Key{k}
	}
	return keys
}

// keysThatNeedPanels starts with a panel for each configuration and colour, and drops every key that it can.
func (s *Scene) keysThatNeedPanels(colorKeys []run.Key, canShare func(experiment.Outcomes) bool) []run.Key {
	given := s.GivenPanelKeys()
	needed := Without(Distinct(slices.Concat(s.Varying, colorKeys)), given...)
	panels := func(keys []run.Key) []experiment.Outcomes { return s.Runs.GroupBy(slices.Concat(given, keys)...) }
	settings := Without(needed, run.CaseKey) // those with most values are tried first
	slices.SortStableFunc(settings, func(a, b run.Key) int { return s.Runs.CountGroups(b) - s.Runs.CountGroups(a) })
	for _, k := range settings {
		if others := Without(needed, k); lists.All(panels(others), canShare) {
			needed = others
		}
	}
	// The case's name is the best title, so it goes only if that saves panels, or if there is just one.
	others := Without(needed, run.CaseKey)
	saves := len(panels(others)) < len(panels(needed)) || !s.Runs.Vary(run.CaseKey)
	if saves && lists.All(panels(others), canShare) {
		return others
	}
	return needed
}

// splitPanelKeys shares the keys that the manifest did not place between the rows and the columns.
func (s *Scene) splitPanelKeys(m *Mapping, rule PanelRule) {
	given := s.GivenPanelKeys()
	others := m.Panel[len(given):]
	crossed := s.crossed(others)
	switch {
	case rule == RowsOfPanels || m.Column != nil:
		m.Row = append(m.Row, others...)
	case given == nil && crossed != nil:
		m.Row, m.Column = s.balance(crossed)
	default:
		m.Column = append(m.Column, others...)
	}
}

// balance splits crossed keys into rows and columns that come nearest to a slide's shape.
// While there are over two keys and too many panels, it shows only one value of the key that has fewest.
func (s *Scene) balance(keys []run.Key) (rows, columns []run.Key) {
	for len(keys) > 2 && s.Runs.CountGroups(keys...) > maxGridPanels {
		k := slices.MinFunc(keys, func(a, b run.Key) int { return s.Runs.CountGroups(a) - s.Runs.CountGroups(b) })
		s.keepOneValue(k)
		keys = Without(keys, k)
	}
	const slideShape = 1.6
	leastMisfit := math.Inf(1)
	for subset := 1; subset < 1<<len(keys)-1; subset++ { // bit i says whether key i makes rows
		var down, across []run.Key
		for i, k := range keys {
			if subset>>i&1 == 1 {
				down = append(down, k)
			} else {
				across = append(across, k)
			}
		}
		width := float64(s.Runs.CountGroups(across...))
		height := float64(s.Runs.CountGroups(down...))
		misfit := math.Abs(math.Log(width / height / slideShape))
		if width > MaxPerSide { // a page scrolls down, but not sideways
			misfit += width
		}
		if misfit < leastMisfit {
			leastMisfit = misfit
			rows, columns = down, across
		}
	}
	return rows, columns
}
