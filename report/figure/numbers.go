package figure

import (
	"bytes"
	"io"
	"iter"
	"slices"

	"github.com/sweep/sweep/core/batch"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/table"
)

// numbers are what a figure shows, as the rows of data/NAME.csv. Each row starts with the keys of its run.
type numbers struct {
	keys    []run.Key
	header  []string
	sources []iter.Seq[[]run.Value]
	count   int
}

func (n *numbers) start(keys []run.Key, columns ...string) {
	n.keys, n.header = keys, append(experiment.KeyNames(keys), columns...)
}

// addRows takes about count rows, which are made only as they are written, since a history can be long.
func (n *numbers) addRows(r *run.Run, count int, rows iter.Seq[[]run.Value]) {
	n.count += count
	n.sources = append(n.sources, func(yield func([]run.Value) bool) {
		row := experiment.AppendKeys(make([]run.Value, 0, len(n.header)), r, n.keys)
		for values := range rows {
			if !yield(append(row, values...)) {
				return
			}
		}
	})
}

func (n *numbers) add(r *run.Run, values ...run.Value) {
	n.addRows(r, 1, slices.Values([][]run.Value{values}))
}

// maxHeldRows is how long a table may be and still be kept in memory and in the cache.
const maxHeldRows = 200_000

func (n *numbers) file(name string) File {
	if n.count > maxHeldRows {
		return File{Name: name, Write: n.write}
	}
	var text bytes.Buffer
	must(0, n.write(&text))
	return File{Name: name, Contents: text.Bytes()}
}

func (n *numbers) write(w io.Writer) (err error) {
	defer batch.Recover(&err)
	defer recoverAbandoned(&err)
	return table.WriteCSV(w, n.header, func(yield func([]run.Value) bool) {
		for _, source := range n.sources {
			for row := range source {
				if !yield(row) {
					return
				}
			}
		}
	})
}

// finite leaves the cell empty for a number that overflowed.
func finite(x float64) run.Value {
	if !kernel.Finite(x) {
		return run.Value{}
	}
	return run.RealValue(x)
}
