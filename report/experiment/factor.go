package experiment

import (
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/lists"
)

// A factor is a key's values as integer codes, as in R or pandas: equal values have equal codes, from 0 to levels − 1.
type factor struct {
	codes  []int32 // of each run
	levels int
}

// A factorTable holds the factor of each of an experiment's keys. Figures group the runs many times over,
// and in a large sweep, reading and hashing the settings each time would take a tenth of the whole job.
type factorTable struct{ byKey map[run.Key]factor }

// factorize numbers the different values in order of first appearance.
// It returns each value's number, and how many numbers there are.
func factorize[T comparable](values []T) (codes []int32, levels int) {
	seen := map[T]int32{}
	codes = make([]int32, len(values))
	for i, value := range values {
		code, known := seen[value]
		if !known {
			code = int32(len(seen))
			seen[value] = code
		}
		codes[i] = code
	}
	return codes, len(seen)
}

// addFactors computes the factors of the keys, and gives each outcome its row of them.
func (o Outcomes) addFactors(keys []run.Key) {
	table := &factorTable{byKey: map[run.Key]factor{}}
	for _, k := range keys {
		codes, levels := o.encode(k)
		table.byKey[k] = factor{codes: codes, levels: levels}
	}
	for i := range o {
		o[i].factors = table
		o[i].row = i
	}
}

// encode returns each run's code for a key, and a number that all the codes are below.
// It reads them from the factor table, if the runs share one that has the key.
func (o Outcomes) encode(k run.Key) (codes []int32, levels int) {
	if len(o) > 0 && o[0].factors != nil {
		table := o[0].factors
		f, hasKey := table.byKey[k]
		if hasKey && lists.All(o, func(x Outcome) bool { return x.factors == table }) {
			return lists.Map(o, func(x Outcome) int32 { return f.codes[x.row] }), f.levels
		}
	}
	return factorize(lists.Map(o, func(x Outcome) run.Value { return k.Of(x.Run) }))
}
