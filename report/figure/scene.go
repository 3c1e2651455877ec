package figure

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"sweep/core/batch"
	"sweep/core/dataset"
	"sweep/core/diag"
	"sweep/core/manifest"
	"sweep/core/nn"
	"sweep/core/run"
	"sweep/report/canvas"
	"sweep/report/table"
)

type checker = func(f *manifest.Figure, runs []*run.Run) *diag.Error

// A scene is one figure being drawn.
type scene struct {
	*table.Experiment
	ctx     context.Context
	spec    *manifest.Figure
	theme   canvas.Theme
	chosen  table.Outcomes // by `where`
	notes   []string
	numbers numbers

	anyDiverged func() bool

	helpers errgroup.Group
}

// abandoned carries an error out of the middle of a drawing, to [Render].
type abandoned struct{ err error }

func must[T any](value T, err error) T {
	if err != nil {
		panic(abandoned{err})
	}
	return value
}

func (s *scene) result(o table.Outcome) *run.Result {
	return must(s.Batch.Result(must(s.ctx, s.ctx.Err()), o.Run))
}

func (s *scene) data(o table.Outcome) *dataset.Data { return must(s.Batch.Data(o.Run)) }

func (s *scene) weightsAt(o table.Outcome, steps []int) []nn.Weights {
	return must(s.Batch.WeightsAt(s.ctx, o.Run, steps))
}

func (s *scene) network(o table.Outcome, w nn.Weights) *nn.Network {
	return nn.New(s.Batch.Kernel, o.Design(), w)
}

// background starts slow work on another core, and returns a function that waits
// for it. A panic in the work comes out of that function.
func background[T any](s *scene, work func() T) func() T {
	result := sync.OnceValue(work)
	if s.Batch.Workers > 1 {
		s.helpers.Go(func() (err error) {
			defer batch.Recover(&err)
			result()
			return nil
		})
	}
	return result
}

// note adds a remark under the figure, once.
func (s *scene) note(format string, arguments ...any) {
	if text := fmt.Sprintf(format, arguments...); !slices.Contains(s.notes, text) {
		s.notes = append(s.notes, text)
	}
}

// atMost keeps what a reader can take in, and says what it left out.
func atMost[T any](s *scene, items []T, limit int, noun string) []T {
	if len(items) > limit {
		s.note("Shows %d of %s, evenly spaced; choose others with “where”.", limit, diag.Count(len(items), noun))
	}
	return table.Evenly(items, limit)
}

// label names runs by the keys, leaving out what follows from their case.
func (s *scene) label(o table.Outcome, keys []run.Key) string {
	if o.Case != "" && slices.Contains(keys, run.CaseKey) {
		keys = slices.DeleteFunc(slices.Clone(keys), func(k run.Key) bool {
			return k != run.CaseKey && !slices.ContainsFunc(s.Outcomes, func(other table.Outcome) bool {
				return other.Case == o.Case && k.Of(other.Run) != k.Of(o.Run)
			})
		})
	}
	return table.Label(o.Run, keys)
}

func keyList(keys []run.Key) string { return strings.Join(table.KeyNames(keys), " and ") }

// joined puts a separator between those parts that are not empty.
func joined(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(p string) bool { return p == "" }), separator)
}

func minus(number string) string { return strings.ReplaceAll(number, "-", "−") }

// short writes a number with at most that many significant digits.
func short(x float64, digits int) string {
	text := table.Significant(x, digits)
	mantissa, exponent, scientific := strings.Cut(text, "e")
	if strings.Contains(mantissa, ".") {
		mantissa = strings.TrimSuffix(strings.TrimRight(mantissa, "0"), ".")
	}
	if scientific {
		mantissa += "e" + exponent
	}
	return minus(mantissa)
}

// pens gives each value of the keys its pen. They are counted over the whole
// experiment, so that a value has one colour in every figure, and each key starts
// where the one before left off, so that a colour has one meaning where there are enough.
func (s *scene) pens(keys []run.Key) func(o table.Outcome) canvas.Pen {
	all, first := s.Outcomes.GroupBy(keys...), 0
	if len(keys) == 1 {
		all = s.Outcomes.Along(keys[0])
		for _, earlier := range s.Varying[:max(0, slices.Index(s.Varying, keys[0]))] {
			first += len(s.Outcomes.GroupBy(earlier))
		}
	} else if len(all) > canvas.MaxSeries {
		all = s.chosen.GroupBy(keys...)
	}
	if first+len(all) > canvas.MaxSeries || s.theme.Grey {
		first = 0
	}
	position := make(map[string]int, len(all))
	for i, group := range all {
		position[table.Identity(group[0].Run, keys)] = first + i
	}
	return func(o table.Outcome) canvas.Pen {
		return s.theme.Series(position[table.Identity(o.Run, keys)], first+len(all))
	}
}

// ordered groups runs by the keys, with the numbers of a single key in order of size.
func ordered(runs table.Outcomes, keys []run.Key) []table.Outcomes {
	if len(keys) == 1 {
		return runs.Along(keys[0])
	}
	return runs.GroupBy(keys...)
}

// divergedNote is " (2 of 5 diverged)", or "".
func divergedNote(runs table.Outcomes) string {
	switch n := runs.Diverged(); {
	case n == 0:
		return ""
	case len(runs) == 1:
		return " (diverged)"
	default:
		return fmt.Sprintf(" (%s of %s diverged)", diag.Grouped(n), diag.Grouped(len(runs)))
	}
}

// among says what a median is taken over.
func (s *scene) among(runs table.Outcomes) string {
	if s.anyDiverged() {
		return diag.Count(len(runs), "run") + ", less any that diverged"
	}
	return diag.Count(len(runs), "run")
}

func distinct(keys []run.Key) (unique []run.Key) {
	for _, k := range keys {
		if !slices.Contains(unique, k) {
			unique = append(unique, k)
		}
	}
	return unique
}
