package tryit

import (
	"context"
	"encoding/json"
	"net/http"

	"golang.org/x/sync/errgroup"

	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/figure"
)

// A request asks for one try. It holds all the state of the panel in the browser.
type request struct {
	Start    string       `json:"start"` // the name of the configuration to start from
	Changes  settingTexts `json:"changes"`
	ShownIDs []string     `json:"shownIDs"` // the run IDs of the tries on show, the latest first
	Frame    *int         `json:"frame"`    // of the replay; nil for the end of training
	Pixels   int          `json:"pixels"`   // the width of a picture
}

// The states of a try.
const (
	stateTraining = "training"
	stateDone     = "done"
	stateRefused  = "refused"
)

// An update is one line of the response. The panel keeps whatever an update leaves out.
type update struct {
	State    string  `json:"state"`
	Status   string  `json:"status"`             // a sentence for the user
	Progress float64 `json:"progress,omitempty"` // of training, from 0 to 1

	Controls map[string]controlState `json:"controls,omitempty"`
	Manifest string                  `json:"manifest,omitempty"` // the try's YAML

	Pictures  [2]*picture `json:"pictures"`           // the model, and the cost curves
	Scores    string      `json:"scores,omitempty"`   // HTML
	ShownIDs  []string    `json:"shownIDs,omitempty"` // for the next request
	Frames    int         `json:"frames,omitempty"`   // how many the replay has
	StepLabel string      `json:"stepLabel,omitempty"`
}

// A picture is an image with its alternative text.
type picture struct {
	PNG []byte `json:"png"`
	Alt string `json:"alt"`
}

// The limits of a request.
const (
	maxRequestBytes = 256 << 10
	minPixels       = 300
	maxPixels       = 1920 // half of a 4K screen
)

// Serve answers a panel's request with a line of JSON for each update. The page cancels a try by disconnecting.
func (tr *Trainer) Serve(w http.ResponseWriter, r *http.Request, p *Panel) {
	var req request
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxRequestBytes)).Decode(&req); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	w.Header().Set("Content-Type", "application/x-ndjson")
	send := func(u update) { // if a write fails, the request's context ends too
		json.NewEncoder(w).Encode(u)
		http.NewResponseController(w).Flush()
	}
	if err := tr.respond(r.Context(), p, req, send); err != nil {
		send(update{State: stateRefused, Status: err.Error()})
	}
}

// respond checks, trains and draws the try of a request, and sends an update at each stage.
func (tr *Trainer) respond(ctx context.Context, p *Panel, req request, send func(update)) error {
	start, found := p.startRun(req.Start)
	if !found {
		message := p.Locale.Say("The manifest no longer has this configuration. Choose another to start from.")
		send(tr.refusal(p, req, settingMessages{noSetting: message}))
		return nil
	}
	m, errors := p.tryManifest(start, req.Changes)
	if m == nil {
		send(tr.refusal(p, req, errors))
		return nil
	}
	r := &m.Runs[0]
	previous := tr.recent.firstOf(req.ShownIDs, r.ID)
	drawing, err := p.newDrawing(req.Pixels, previous)
	if err != nil {
		return err
	}
	send(update{
		State:    stateTraining,
		Status:   p.Locale.Say("Training…"),
		Controls: p.controlStates(r, req.Changes, nil, messagesBySetting(m.Warnings)),
		Manifest: m.Text,
	})

	current, err := tr.finishedTry(ctx, p, m, func(soFar *run.Result) {
		unfinished := drawing
		unfinished.Run = p.experimentOf(m, soFar)
		unfinished.Unfinished = true
		pictures, _ := drawPictures(ctx, unfinished) // any error comes again at the end
		send(update{
			State:    stateTraining,
			Status:   p.Locale.Say("Training: step %s of %s", humanize.Int(soFar.Step()), humanize.Int(r.Iterations)),
			Progress: float64(soFar.Step()) / float64(r.Iterations),
			Pictures: pictures,
		})
	})
	if err != nil {
		return err
	}

	drawing.Run = current.Experiment
	if req.Frame != nil && *req.Frame >= 0 && *req.Frame < len(current.frameSteps)-1 {
		send(update{State: stateTraining, Status: p.Locale.Say("Repeating the run for the replay…")})
		earlier, err := current.resultAtFrame(ctx, *req.Frame)
		if err != nil {
			return err
		}
		drawing.Replayed = p.experimentOf(m, earlier)
	}
	final, err := p.finalUpdate(ctx, drawing, current, previous)
	if err != nil {
		return err
	}
	send(final)
	return nil
}

// finalUpdate returns the pictures and the scores of a finished try. previous may be nil.
func (p *Panel) finalUpdate(ctx context.Context, drawing figure.Try, current, previous *try) (update, error) {
	pictures, err := drawPictures(ctx, drawing)
	if err != nil {
		return update{}, err
	}
	replaying := drawing.Replayed != nil
	scores, err := p.scoresHTML(current, previous, replaying)
	if err != nil {
		return update{}, err
	}
	step := current.result.Step()
	if replaying {
		step = drawing.Replayed.Outcomes[0].Step()
	}
	shownIDs := []string{current.run().ID.String()}
	if previous != nil {
		shownIDs = append(shownIDs, previous.run().ID.String())
	}
	return update{
		State:     stateDone,
		Pictures:  pictures,
		Scores:    string(scores),
		ShownIDs:  shownIDs,
		Frames:    len(current.frameSteps),
		StepLabel: p.Locale.Say("step %s", humanize.Int(step)),
	}, nil
}

// refusal returns the update for a try that has errors.
// It leaves the controls as the last good try had them, with what was typed since.
func (tr *Trainer) refusal(p *Panel, req request, errors settingMessages) update {
	shown, _ := p.startRun(req.Start)
	if last := tr.recent.firstOf(req.ShownIDs, run.ID{}); last != nil {
		shown = last.run()
	}
	status := errors[noSetting]
	if status == "" {
		status = p.Locale.Say("Nothing was trained: correct the marked setting.")
	}
	return update{State: stateRefused, Status: status, Controls: p.controlStates(shown, req.Changes, errors, nil)}
}

// newDrawing returns what all of a request's pictures share: the theme, the resolution, and any previous try.
func (p *Panel) newDrawing(pixels int, previous *try) (figure.Try, error) {
	fonts, err := p.fonts()
	if err != nil {
		return figure.Try{}, err
	}
	pixels = min(max(pixels, minPixels), maxPixels)
	drawing := figure.Try{Theme: canvas.NewTheme("report", fonts), DPI: int(float64(pixels) / figure.TryWidth)}
	if previous != nil {
		drawing.Before = previous.Experiment
	}
	return drawing, nil
}

// drawPictures draws the model and the cost curves, in parallel. One that cannot be drawn yet is nil.
func drawPictures(ctx context.Context, drawing figure.Try) ([2]*picture, error) {
	var pictures [2]*picture
	var group errgroup.Group
	for i, draw := range []func(context.Context) (*figure.Picture, error){drawing.Portrait, drawing.Curves} {
		group.Go(func() error {
			drawn, err := draw(ctx)
			if drawn != nil {
				pictures[i] = &picture{PNG: drawn.Files[0].Contents, Alt: drawn.Description}
			}
			return err
		})
	}
	err := group.Wait()
	return pictures, err
}
