package dataset

import (
	"errors"
	"io"
	"iter"
)

// A bundle is some records, with their cells in one slice.
type bundle struct {
	records []record
	cells   []string
	err     error
}

const bundleCells = 4096

// readAhead yields a scanner's records, each valid until the next. Another goroutine
// reads, hashes and splits the file meanwhile, which is as much work as the numbers are.
func readAhead(s *scanner) iter.Seq2[record, error] {
	return func(yield func(record, error) bool) {
		const inFlight = 4
		empty, full := make(chan *bundle, inFlight), make(chan *bundle, inFlight)
		for range inFlight {
			empty <- new(bundle)
		}
		go fillBundles(s, empty, full)
		defer func() {
			close(empty)
			for range full { // until the goroutine is done with the file
			}
		}()
		for b := range full {
			for _, record := range b.records {
				if !yield(record, nil) {
					return
				}
			}
			if b.err != nil && !errors.Is(b.err, io.EOF) {
				yield(record{}, b.err)
			}
			empty <- b
		}
	}
}

func fillBundles(s *scanner, empty <-chan *bundle, full chan<- *bundle) {
	defer close(full)
	for b := range empty {
		b.records, b.cells = b.records[:0], b.cells[:0]
		for len(b.cells) < bundleCells && b.err == nil {
			var r record
			if r, b.err = s.next(b.cells); b.err == nil {
				b.cells, r.cells = r.cells, r.cells[len(b.cells):]
				b.records = append(b.records, r)
			}
		}
		full <- b
		if b.err != nil {
			return
		}
	}
}
