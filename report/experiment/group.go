package experiment

import (
	"cmp"
	"slices"
	"sync"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/report/display"
)

// A coding gives each value of a key a small number, which spares
// the figures of a large sweep from reading every run's settings again and again.
type coding struct {
	codes []int32 // of each run
	count int
}

func newCoding(o Outcomes, k run.Key) coding {
	codes, known := make([]int32, len(o)), map[run.Value]int32{}
	for i, outcome := range o {
		codes[i] = number(known, k.Of(outcome.Run))
	}
	return coding{codes, len(known)}
}

// number counts things from 0, in order of first appearance.
func number[T comparable](known map[T]int32, thing T) int32 {
	n, seen := known[thing]
	if !seen {
		n = int32(len(known))
		known[thing] = n
	}
	return n
}

// A codebook has the codings of one experiment's outcomes, each made when it is first needed.
type codebook struct {
	all     Outcomes
	mutex   sync.Mutex
	codings map[run.Key]coding
}

// A seat is an outcome's position in a codebook.
type seat struct {
	book *codebook
	row  int
}

// seatAll puts the outcomes in a new codebook.
func (o Outcomes) seatAll() {
	book, seats := &codebook{codings: map[run.Key]coding{}}, make([]seat, len(o))
	for i := range o {
		seats[i] = seat{book, i}
		o[i].seat = &seats[i]
	}
	book.all = slices.Clone(o)
}

func (b *codebook) coding(k run.Key) coding {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if _, known := b.codings[k]; !known {
		b.codings[k] = newCoding(b.all, k)
	}
	return b.codings[k]
}

// codes returns the code of each outcome, of which there is at least one, and a bound on them.
func (o Outcomes) codes(k run.Key) (code func(i int) int32, count int) {
	if slices.ContainsFunc(o, func(x Outcome) bool { return x.seat == nil || x.seat.book != o[0].seat.book }) {
		own := newCoding(o, k)
		return func(i int) int32 { return own.codes[i] }, own.count
	}
	shared := o[0].seat.book.coding(k)
	return func(i int) int32 { return shared.codes[o[i].seat.row] }, shared.count
}

// groupNumbers gives each outcome the number of its group, in order of first appearance.
func (o Outcomes) groupNumbers(keys []run.Key) (groups []int32, count int) {
	groups, count = make([]int32, len(o)), min(1, len(o))
	for _, k := range keys {
		if count == len(o) {
			break
		}
		code, codes := o.codes(k)
		if count*codes > 4*len(o)+64 { // a table of every pair would be mostly empty
			pairs := map[[2]int32]int32{}
			for i, group := range groups {
				groups[i] = number(pairs, [2]int32{group, code(i)})
			}
			count = len(pairs)
			continue
		}
		pairs := make([]int32, count*codes) // one more than the number of each
		count = 0
		for i, group := range groups {
			pair := &pairs[int(group)*codes+int(code(i))]
			if *pair == 0 {
				count++
				*pair = int32(count)
			}
			groups[i] = *pair - 1
		}
	}
	return groups, count
}

// GroupBy splits the runs by their values of the keys, in order of first appearance.
func (o Outcomes) GroupBy(keys ...run.Key) []Outcomes {
	if len(o) == 0 {
		return nil
	}
	numbers, count := o.groupNumbers(keys)
	if count == 1 {
		return []Outcomes{slices.Clip(o)}
	}
	sizes := make([]int32, count)
	for _, group := range numbers {
		sizes[group]++
	}
	groups, room := make([]Outcomes, count), make(Outcomes, len(o))
	for group, size := range sizes {
		groups[group], room = room[:0:size], room[size:]
	}
	for i, group := range numbers {
		groups[group] = append(groups[group], o[i])
	}
	return groups
}

// CountGroups is how many [Outcomes.GroupBy] would make.
func (o Outcomes) CountGroups(keys ...run.Key) int {
	_, count := o.groupNumbers(keys)
	return count
}

// GroupSorted is [Outcomes.GroupBy] for an axis of a figure: numbers come in order of size.
func (o Outcomes) GroupSorted(k run.Key) []Outcomes {
	groups := o.GroupBy(k)
	if !slices.ContainsFunc(groups, func(g Outcomes) bool { return !k.Of(g[0].Run).IsNumber() }) {
		slices.SortFunc(groups, func(a, b Outcomes) int { return cmp.Compare(k.Of(a[0].Run).Number(), k.Of(b[0].Run).Number()) })
	}
	return groups
}

// Vary reports whether the runs differ in a key.
func (o Outcomes) Vary(k run.Key) bool {
	if len(o) < 2 {
		return false
	}
	code, _ := o.codes(k)
	for i := range o {
		if code(i) != code(0) {
			return true
		}
	}
	return false
}

// Numeric reports whether every run has a number for the key.
func (o Outcomes) Numeric(k run.Key) bool {
	return !slices.ContainsFunc(o, func(x Outcome) bool { return !k.Of(x.Run).IsNumber() })
}

// Remaining lists the keys that still tell the runs' configurations apart, once the given ones are known.
func (e *Experiment) Remaining(o Outcomes, given ...run.Key) (rest []run.Key) {
	groups := o.CountGroups(given...)
	for _, k := range e.Varying {
		if !slices.Contains(given, k) && o.CountGroups(append(slices.Clip(given), k)...) > groups {
			rest = append(rest, k)
		}
	}
	return rest
}

// Identity is equal for runs that agree in the keys.
func Identity(r *run.Run, keys []run.Key) string {
	var text []byte
	for _, k := range keys {
		text = append(k.Of(r).Append(text), 0)
	}
	return string(text)
}

// TableKeys lists the case and the axes, except those that make repeats.
func (e *Experiment) TableKeys() []run.Key {
	return slices.DeleteFunc(slices.Clone(e.Keys), run.Key.MakesRepeats)
}

// KeyNames names the columns that [AppendKeys] fills.
func KeyNames(keys []run.Key) (names []string) {
	for _, k := range keys {
		names = append(names, k.Name())
	}
	return names
}

// AppendKeys appends a run's values of the keys to a row.
func AppendKeys(row []run.Value, r *run.Run, keys []run.Key) []run.Value {
	for _, k := range keys {
		row = append(row, k.Of(r))
	}
	return row
}

// ConfigurationName tells a run's configuration from the others. It is nil if there are none.
func (e *Experiment) ConfigurationName(r *run.Run) words.Phrase {
	if len(e.Varying) == 0 {
		return nil
	}
	return func(locale words.Locale) string { return display.Assignments(locale, r, e.Varying) }
}
