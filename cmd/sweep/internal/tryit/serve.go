package tryit

import (
	"context"
	"encoding/json"
	"net/http"

	"golang.org/x/sync/errgroup"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/figure"
)

// A request is all the state of a panel.
type request struct {
	Start   string   `json:"start"`
	Changes typed    `json:"changes"`
	Earlier []string `json:"earlier"` // the IDs of the tries that were shown, the latest first
	Frame   *int     `json:"frame"`   // of the replay; nil for the end
	Pixels  int      `json:"pixels"`  // across a picture
}

// An update is one line of the answer. The panel keeps whatever it leaves out.
type update struct {
	State  string  `json:"state"` // training, done or refused
	Status string  `json:"status"`
	Share  float64 `json:"share,omitempty"`

	Readings map[string]reading `json:"readings,omitempty"`
	Manifest string             `json:"manifest,omitempty"`

	Pictures [2]*picture `json:"pictures"`
	Findings string      `json:"findings,omitempty"` // HTML
	Shown    []string    `json:"shown,omitempty"`    // the next request's Earlier
	Frames   int         `json:"frames,omitempty"`
	Step     string      `json:"step,omitempty"`
}

type picture struct {
	PNG []byte `json:"png"`
	Alt string `json:"alt"`
}

// Limits on a request. The most pixels are those of a 4K screen's half.
const (
	maxRequestBytes      = 256 << 10
	minPixels, maxPixels = 300, 1920
)

// Serve answers a request with a line of JSON for each update. The page cancels a try by hanging up.
func (b *Bench) Serve(w http.ResponseWriter, r *http.Request, s *Subject) {
	var q request
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxRequestBytes)).Decode(&q); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	w.Header().Set("Content-Type", "application/x-ndjson")
	send := func(u update) { // if it fails, the context ends too
		json.NewEncoder(w).Encode(u)
		http.NewResponseController(w).Flush()
	}
	if err := b.answer(r.Context(), s, q, send); err != nil {
		send(update{State: "refused", Status: err.Error()})
	}
}

func (b *Bench) answer(ctx context.Context, s *Subject, q request, send func(update)) error {
	start, found := s.start(q.Start)
	m, wrong := s.read(start, q.Changes)
	if !found {
		m, wrong = nil, faults{"": s.Locale.Say("The manifest no longer has this configuration. Choose another to start from.")}
	}
	if m == nil {
		send(s.refusal(start, b.latest(q.Earlier, run.ID{}), q.Changes, wrong))
		return nil
	}
	fonts, err := s.fonts()
	if err != nil {
		return err
	}
	r := &m.Runs[0]
	before := b.latest(q.Earlier, r.ID)
	drawn := figure.Try{Theme: canvas.NewTheme("report", fonts), DPI: int(float64(min(max(q.Pixels, minPixels), maxPixels)) / figure.TryWidth)}
	if before != nil {
		drawn.Before = before.Experiment
	}
	send(update{State: "training", Status: s.Locale.Say("Training…"), Readings: s.readings(r, q.Changes, nil, describe(m.Warnings)), Manifest: m.Text})
	t, err := b.finish(ctx, s, m, func(soFar *run.Result) {
		drawn := drawn
		drawn.Run, drawn.Unfinished = s.experiment(m, soFar), true
		pictures, _ := draw(ctx, drawn) // any error comes again at the end
		send(update{State: "training", Pictures: pictures, Share: float64(soFar.Step()) / float64(r.Iterations),
			Status: s.Locale.Say("Training: step %s of %s", diag.Grouped(soFar.Step()), diag.Grouped(r.Iterations))})
	})
	if err != nil {
		return err
	}
	u, step := update{State: "done", Shown: []string{r.ID.String()}, Frames: len(t.steps)}, t.result.Step()
	if before != nil {
		u.Shown = append(u.Shown, before.run().ID.String())
	}
	drawn.Run = t.Experiment
	if i := q.Frame; i != nil && *i >= 0 && *i < len(t.steps)-1 {
		send(update{State: "training", Status: s.Locale.Say("Repeating the run for the replay…")})
		frame, err := t.frame(ctx, *i)
		if err != nil {
			return err
		}
		drawn.Replayed, step = s.experiment(m, frame), frame.Step()
	}
	u.Step = s.Locale.Say("step %s", diag.Grouped(step))
	if u.Pictures, err = draw(ctx, drawn); err != nil {
		return err
	}
	if u.Findings, err = s.findings(t, before, drawn.Replayed != nil); err != nil {
		return err
	}
	send(u)
	return nil
}

// latest returns the first of some tries that is remembered, and is not the one excepted.
func (b *Bench) latest(ids []string, except run.ID) *try {
	for _, id := range ids {
		if t := b.recall(id); t != nil && t.run().ID != except {
			return t
		}
	}
	return nil
}

// refusal leaves the controls as the last good try had them, with what was typed since.
func (s *Subject) refusal(start *run.Run, last *try, changes typed, wrong faults) update {
	if last != nil {
		start = last.run()
	}
	u := update{State: "refused", Status: wrong[""], Readings: s.readings(start, changes, wrong, nil)}
	if u.Status == "" {
		u.Status = s.Locale.Say("Nothing was trained: correct the marked setting.")
	}
	return u
}

func draw(ctx context.Context, t figure.Try) (pictures [2]*picture, err error) {
	var group errgroup.Group
	for i, render := range []func(context.Context) (*figure.Picture, error){t.Portrait, t.Curves} {
		group.Go(func() error {
			p, err := render(ctx)
			if p != nil {
				pictures[i] = &picture{p.Files[0].Contents, p.Description}
			}
			return err
		})
	}
	err = group.Wait()
	return pictures, err
}
