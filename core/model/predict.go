package model

import (
	"context"
	"fmt"
	"io"
	"math"
	"strconv"

	"golang.org/x/sync/errgroup"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/encode"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/nn"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/tabular"
	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/internal/spreadsheet"
)

// A Summary is what there is to say after predicting.
type Summary struct {
	Notes      []string    // sentences on what was skipped, filled or not known
	ScoredRows int         // those that have a label
	Metric     *run.Metric // accuracy or RMSE; nil if no row was scored
	Score      float64
}

// A WriteError is the fault of the output, not of the table.
type WriteError struct{ error }

// Predict writes CSV: the table's rows, each with its prediction and the probability of each class.
func (m *Model) Predict(ctx context.Context, table tabular.File, out io.Writer) (*Summary, error) {
	stream, err := m.encoder.Open(table)
	if err != nil {
		return nil, err
	}
	defer stream.Close()
	p := &predictor{
		label:   &m.encoder.Label,
		network: nn.New(kernel.Best(), m.config, m.weights),
		out:     newOutput(out),
	}

	// Reading a block is as much work as predicting and writing one, so the two overlap.
	blocks := make(chan *encode.Block, 2)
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
				p.out.writeHeader(m.encoder, stream.Header, block)
			}
			p.predictBlock(block)
			if err := p.out.flush(); err != nil {
				return WriteError{err}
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
	return p.summary(stream.Notes()), nil
}

// A predictor writes the predictions for blocks of rows, and scores those that have a label.
type predictor struct {
	label   *encode.Label
	network nn.Network
	out     *output

	rows, overflowedRows, scoredRows int
	scoreSum                         float64 // of right answers, or of squared errors in scaled units
}

func (p *predictor) predictBlock(block *encode.Block) {
	predictions := p.network.Predict(&block.Set)
	added := make([]string, 1+len(p.label.Classes))
	for j, cells := range block.Cells {
		score, isFinite := p.formatPrediction(added, predictions, j)
		if !isFinite {
			clear(added)
			p.overflowedRows++
		} else if !math.IsNaN(block.Targets[j]) {
			p.scoredRows++
			p.scoreSum += score
		}
		p.out.writeRow(cells, added)
	}
	p.rows += len(block.Cells)
}

// formatPrediction fills in the new cells of row j: the prediction, and each class's
// probability. It returns the row's term of scoreSum, which counts only if its label is known.
func (p *predictor) formatPrediction(cells []string, predictions *nn.Predictions, j int) (score float64, isFinite bool) {
	format := func(x float64) string { return strconv.FormatFloat(x, 'g', -1, 64) }
	a, y := predictions.A.Data[j], predictions.Y[j]
	switch predictions.Output {
	case nn.Linear:
		quantity := p.label.Undo(a)
		cells[0] = format(quantity)
		return (a - y) * (a - y), kernel.Finite(quantity)
	case nn.Sigmoid:
		cells[1] = format(1 - a)
		cells[2] = format(a)
	default:
		for class := range p.label.Classes {
			cells[1+class] = format(predictions.A.Row(class)[j])
		}
	}
	class := predictions.Class(j)
	cells[0] = spreadsheet.EscapeFormula(p.label.Classes[class])
	if class == int(y) {
		score = 1
	}
	return score, kernel.Finite(a)
}

// summary adds the score, and the output's own notes, to the notes on reading.
func (p *predictor) summary(notes []string) *Summary {
	if p.out.suffix != "" {
		notes = append(notes, fmt.Sprintf("The table has such columns already, so the new ones end in %s.", p.out.suffix))
	}
	if p.overflowedRows > 0 {
		rows := humanize.Count(p.overflowedRows, "row")
		notes = append(notes, fmt.Sprintf("Left without a prediction, since the output overflows: %s.", rows))
	}
	s := &Summary{Notes: notes, ScoredRows: p.scoredRows}
	if p.scoredRows == 0 {
		return s
	}
	mean := p.scoreSum / float64(p.scoredRows)
	if p.label.Classes == nil {
		s.Metric = run.RMSE.On(dataset.Test)
		s.Score = p.label.Scale * math.Sqrt(mean)
	} else {
		s.Metric = run.Accuracy.On(dataset.Test)
		s.Score = mean
	}
	return s
}
