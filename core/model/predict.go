package model

import (
	"bufio"
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/nn"
	"github.com/sweep/sweep/core/run"
)

// An Outcome is what there is to say after predicting.
type Outcome struct {
	Scored  int
	Score   *run.Metric // nil if no row has a label
	Value   float64
	Account []string
}

// A WriteError is the fault of the output, not of the table.
type WriteError struct{ error }

// Predict writes CSV: the table's rows, each with its prediction and the probability of each class.
func (m *Model) Predict(ctx context.Context, table dataset.File, out io.Writer) (*Outcome, error) {
	stream, err := m.encoder.Open(table)
	if err != nil {
		return nil, err
	}
	defer stream.Close()
	p := &predictor{Model: m, network: nn.New(kernel.Best(), m.design, m.weights), buffer: bufio.NewWriterSize(out, 64<<10)}
	p.out = csv.NewWriter(p.buffer)

	// Reading a block is as much work as predicting and writing one.
	blocks := make(chan *dataset.Block, 2)
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		defer close(blocks)
		for block, err := range stream.Blocks() {
			if err != nil {
				return err
			}
			select {
			case blocks <- block:
			case <-ctx.Done():
				return ctx.Err()
			}
		}
		return nil
	})
	group.Go(func() error {
		for block := range blocks {
			if p.rows == 0 {
				p.writeHeader(stream.Header, block)
			}
			p.write(block)
			if p.out.Flush(); p.out.Error() != nil {
				return WriteError{p.out.Error()}
			}
		}
		return nil
	})
	if err := group.Wait(); err != nil {
		return nil, err
	}
	if p.rows == 0 {
		return nil, diag.Newf("%s has no rows of data", table.Path)
	}
	return p.outcome(stream.Account()), nil
}

type predictor struct {
	*Model
	network *nn.Network
	buffer  *bufio.Writer
	out     *csv.Writer // which keeps its first error
	row     []string
	remarks []string

	rows, overflowed, scored int
	sum                      float64 // of hits, or of squared errors
}

func (p *predictor) writeHeader(columns []string, first *dataset.Block) {
	header := slices.Clone(columns)
	names := []string{"prediction"}
	for _, class := range p.encoder.Label.Classes {
		names = append(names, "p_"+class)
	}
	suffix := ""
	for n := 2; slices.ContainsFunc(names, func(name string) bool { return slices.Contains(columns, name+suffix) }); n++ {
		suffix = fmt.Sprint("_", n)
	}
	if suffix != "" {
		p.remarks = append(p.remarks, fmt.Sprintf("The table has such columns already, so the new ones end in %s.", suffix))
	}
	for _, name := range names {
		header = append(header, name+suffix)
	}
	// Excel needs a byte-order mark to read any but ASCII. A stream can judge only by what it has seen.
	seen := slices.Concat(slices.Concat(first.Cells...), header)
	for _, c := range p.encoder.Columns {
		seen = append(seen, c.Categories...)
	}
	if strings.ContainsFunc(strings.Join(seen, ""), func(r rune) bool { return r > 127 }) {
		p.buffer.WriteString("\ufeff")
	}
	p.writeRow(header, nil)
}

func (p *predictor) writeRow(texts, numbers []string) {
	p.row = p.row[:0]
	for _, text := range texts {
		p.row = append(p.row, diag.Inert(strings.Trim(text, " ")))
	}
	p.row = append(p.row, numbers...)
	p.out.Write(p.row)
}

func (p *predictor) write(block *dataset.Block) {
	predictions := p.network.Predict(&block.Set)
	added := make([]string, 1+len(p.encoder.Label.Classes))
	for j, cells := range block.Cells {
		loss, finite := p.describe(added, predictions, j)
		if !finite {
			clear(added)
			p.overflowed++
		} else if !math.IsNaN(block.Truth[j]) {
			p.scored, p.sum = p.scored+1, p.sum+loss
		}
		p.writeRow(cells, added)
	}
	p.rows += len(block.Cells)
}

// describe fills in the new cells of row j, and returns its share of the score, were its label known.
func (p *predictor) describe(cells []string, predictions *nn.Predictions, j int) (score float64, finite bool) {
	number := func(x float64) string { return strconv.FormatFloat(x, 'g', -1, 64) }
	label, a, y := &p.encoder.Label, predictions.A.Data[j], predictions.Y[j]
	switch predictions.Output {
	case nn.Linear:
		cells[0] = number(label.Undo(a))
		return (a - y) * (a - y), kernel.Finite(label.Undo(a))
	case nn.Sigmoid:
		cells[1], cells[2] = number(1-a), number(a)
	default:
		for class := range label.Classes {
			cells[1+class] = number(predictions.A.Row(class)[j])
		}
	}
	class := predictions.Class(j)
	cells[0] = diag.Inert(label.Classes[class])
	if class == int(y) {
		score = 1
	}
	return score, kernel.Finite(a)
}

func (p *predictor) outcome(account []string) *Outcome {
	o := &Outcome{Scored: p.scored, Account: append(account, p.remarks...)}
	if p.overflowed > 0 {
		o.Account = append(o.Account, "Left without a prediction, since the output overflows: "+diag.Count(p.overflowed, "row")+".")
	}
	switch mean := p.sum / float64(p.scored); {
	case p.scored == 0:
	case p.design.Head.Output == nn.Linear:
		o.Score, o.Value = run.MustMetric("test_rmse"), p.encoder.Label.Scale*math.Sqrt(mean)
	default:
		o.Score, o.Value = run.MustMetric("test_acc"), mean
	}
	return o
}
