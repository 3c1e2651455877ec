package tabular

import (
	"errors"
	"io"
	"iter"
)

// A recordBatch is some consecutive records, with their cells in one slice.
type recordBatch struct {
	records []Record
	cells   []string
	err     error // that ended the reading, after these records
}

// readAhead yields a scanner's records, each valid until the next. Another goroutine
// reads, hashes and splits the file meanwhile, which is as much work as parsing its numbers.
func readAhead(s *scanner) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		const batches = 4
		empty := make(chan *recordBatch, batches)
		full := make(chan *recordBatch, batches)
		for range batches {
			empty <- new(recordBatch)
		}
		go func() {
			defer close(full)
			for batch := range empty {
				batch.fill(s)
				full <- batch
				if batch.err != nil {
					return
				}
			}
		}()
		defer func() {
			close(empty)
			for range full { // until the goroutine is done with the file
			}
		}()
		for batch := range full {
			for _, record := range batch.records {
				if !yield(record, nil) {
					return
				}
			}
			if batch.err != nil && !errors.Is(batch.err, io.EOF) {
				yield(Record{}, batch.err)
			}
			empty <- batch
		}
	}
}

// fill replaces the batch's records with the scanner's next few.
func (b *recordBatch) fill(s *scanner) {
	const enoughCells = 4096
	b.records = b.records[:0]
	b.cells = b.cells[:0]
	for len(b.cells) < enoughCells {
		record, err := s.next(b.cells)
		if err != nil {
			b.err = err
			return
		}
		start := len(b.cells)
		b.cells = record.Cells
		record.Cells = b.cells[start:]
		b.records = append(b.records, record)
	}
}
