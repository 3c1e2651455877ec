package tryit

import (
	"context"
	"encoding/json"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/sweep/sweep/core/diag"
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

	LargeType    bool     `json:"largeType"`    // in the pictures, for a projector or a phone
	UnknownNames []string `json:"unknownNames"` // the parameters of the URL that nothing on the page reads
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

	Start    string                  `json:"start,omitempty"` // the full name of the configuration
	Warning  string                  `json:"warning,omitempty"`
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

// The limits of a picture's width.
const (
	minPixels = 300
	maxPixels = 1920 // half of a 4K screen
)

// Respond answers a panel's request, and sends each update. Both are JSON. The try ends when ctx does.
func (tr *Trainer) Respond(ctx context.Context, p *Panel, requestJSON []byte, sendJSON func([]byte)) {
	send := func(u update) {
		encoded, _ := json.Marshal(u) // strings and finite numbers always encode
		sendJSON(encoded)
	}
	var req request
	err := json.Unmarshal(requestJSON, &req)
	if err == nil {
		err = tr.respond(ctx, p, req, send)
	}
	if err != nil {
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
	if previous != nil {
		tr.recent.put(previous) // so that it outlasts the many tries of a slider that is being dragged
	}
	drawing, err := p.newDrawing(req, previous)
	if err != nil {
		return err
	}
	send(update{
		State:    stateTraining,
		Status:   p.Locale.Say("Training…"),
		Start:    p.configurationName(start),
		Warning:  p.unknownNamesWarning(req.UnknownNames),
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
		Scores:    p.scoresHTML(current, previous, replaying),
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

// unknownNamesWarning says that the URL has names which are not settings, and what they may have meant.
func (p *Panel) unknownNamesWarning(names []string) string {
	const maxNames = 5
	var sentences []string
	for _, name := range names[:min(len(names), maxNames)] {
		sentences = append(sentences, p.Locale.Say("The address has %s, which is not a setting and is ignored.", name))
		if nearest, found := diag.Nearest(name, run.SettingNames()); found {
			sentences = append(sentences, p.Locale.Say("Did you mean %s?", nearest))
		}
	}
	return strings.Join(sentences, " ")
}

// newDrawing returns what all of a request's pictures share: the theme, the resolution, and any previous try.
func (p *Panel) newDrawing(req request, previous *try) (figure.Try, error) {
	fonts, err := p.fonts()
	if err != nil {
		return figure.Try{}, err
	}
	style := "report"
	if req.LargeType {
		style = "slides"
	}
	pixels := min(max(req.Pixels, minPixels), maxPixels)
	drawing := figure.Try{Theme: canvas.NewTheme(style, fonts), DPI: int(float64(pixels) / figure.TryWidth)}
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
