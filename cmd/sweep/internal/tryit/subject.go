// Package tryit is the "Try it" panel of a served page. The page sends the settings
// that were changed; they become a manifest of one run, which is read, trained and
// drawn like any other. Nothing is written.
package tryit

import (
	"slices"
	"sync"

	"github.com/sweep/sweep/core/batch"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/display"
)

// A Subject is an experiment that tries start from.
type Subject struct {
	*manifest.Manifest
	batch *batch.Batch // of the build that read it

	fonts func() (*canvas.Fonts, error)
	index func() index
}

// An index is what one pass over the runs finds.
type index struct {
	starts map[string]*run.Run       // the first repeat of each configuration, by its name
	files  map[*run.Setting][]string // that the manifest names
}

// NewSubject does no work until there is a try.
func NewSubject(m *manifest.Manifest, b *batch.Batch) *Subject {
	s := &Subject{Manifest: m, batch: b}
	s.fonts = sync.OnceValues(func() (*canvas.Fonts, error) { return canvas.NewFonts(m.Font) })
	s.index = sync.OnceValue(s.survey)
	return s
}

func (s *Subject) survey() index {
	x := index{map[string]*run.Run{}, map[*run.Setting][]string{}}
	for _, repeats := range s.Configurations {
		x.starts[s.name(&s.Runs[repeats[0]])] = &s.Runs[repeats[0]]
	}
	for _, setting := range run.AllSettings {
		for i := 0; setting.Path != "" && i < len(s.Runs); i++ {
			name := setting.Get(&s.Runs[i].Settings).Text
			if name != "" && !slices.Contains(setting.Choices, name) && !slices.Contains(x.files[setting], name) {
				x.files[setting] = append(x.files[setting], name)
			}
		}
	}
	return x
}

func (s *Subject) keys() []run.Key {
	return slices.DeleteFunc(slices.Clone(s.Keys), run.Key.MakesRepeats)
}

// name stands for a configuration in an address. Unlike its position, it outlasts edits to the manifest.
func (s *Subject) name(r *run.Run) string { return display.ExactAssignments(r, s.keys()) }

// start finds a configuration, or else returns the first. No name stands for that one too.
func (s *Subject) start(name string) (r *run.Run, found bool) {
	if r := s.index().starts[name]; r != nil {
		return r, true
	}
	return &s.Runs[0], name == ""
}

// choices lists all that a setting with choices may be here.
func (s *Subject) choices(setting *run.Setting) []string {
	return slices.Concat(s.index().files[setting], setting.Choices)
}
