package live

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/sweep/sweep/internal/humanize"
)

// A status is the event that an open page gets whenever any of its fields changes.
type status struct {
	Version  string  `json:"version"`  // the page reloads when this is new, and not ""
	Activity string  `json:"activity"` // what the build is doing; "" between builds
	Progress float64 `json:"progress"` // of training, from 0 to 1; 0 if it is not known
	Errors   string  `json:"errors"`
	Warnings string  `json:"warnings"`
}

// statusOf returns a page's status. An experiment's page does not get the messages of other manifests.
func (b buildState) statusOf(p *pageInfo) status {
	var st status
	if b.panels != nil { // until the manifests are read, a page would reload without its panel
		st.Version = p.Version
	}
	switch {
	case !b.building:
	case b.progress.Runs == 0:
		st.Activity = p.Locale.Say("Building the report…")
	case b.progress.Trained == b.progress.Runs:
		st.Activity = p.Locale.Say("Drawing the figures…")
	default:
		trained, total := humanize.Int(b.progress.Trained), humanize.Int(b.progress.Runs)
		st.Activity = p.Locale.Say("Training: %s of %s finished", trained, total)
		st.Progress = b.progress.Fraction
	}
	var errors, warnings []string
	if p.manifestPath != "" && b.isOrphaned(p.folder, p.manifestPath) {
		warnings = append(warnings,
			p.Locale.Say("This page is no longer kept up to date: its manifest has been renamed or deleted."))
	}
	for _, message := range b.messages {
		if p.manifestPath != "" && message.Manifest != "" && message.Manifest != p.manifestPath {
			continue
		}
		if message.Warning {
			warnings = append(warnings, message.Text)
		} else {
			errors = append(errors, message.Text)
		}
	}
	st.Errors = strings.Join(slices.Compact(errors), "\n")
	st.Warnings = strings.Join(warnings, "\n")
	return st
}

// The limits of the time between two polls of a page's status.
const (
	minPollInterval = 50 * time.Millisecond
	maxPollInterval = time.Second
)

// serveEvents streams a page's status as server-sent events.
// It polls the results folder, and so sees what other calls write there too.
func (s *Site) serveEvents(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	var sent *status
	for {
		start := time.Now()
		state := s.currentState()
		current := state.statusOf(s.describePage(r.FormValue("page"), state))
		interval := min(max(minPollInterval, 20*time.Since(start)), maxPollInterval) // longer on a slow drive
		if sent == nil || current != *sent {
			data, _ := json.Marshal(current) // strings and a finite number always encode
			fmt.Fprintf(w, "retry: 500\ndata: %s\n\n", data)
			if http.NewResponseController(w).Flush() != nil {
				return
			}
			sent = &current
		}
		select {
		case <-time.After(interval):
		case <-r.Context().Done():
			return
		}
	}
}
