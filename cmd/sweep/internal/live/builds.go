package live

import (
	"os"
	"slices"
	"strings"

	"github.com/sweep/sweep/cmd/sweep/internal/pipeline"
	"github.com/sweep/sweep/cmd/sweep/internal/tryit"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/report/outdir"
)

// A buildState is what the site knows of the latest build. Manifests are named by their resolved paths.
type buildState struct {
	building bool
	progress pipeline.Progress
	messages []pipeline.Message      // errors and warnings
	panels   map[string]*tryit.Panel // by manifest, each from its last valid version
}

// currentState returns a copy that needs no lock, since an update replaces its slice and its map whole.
func (s *Site) currentState() buildState {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.state
}

// BuildStarted records that a build has started.
func (s *Site) BuildStarted() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.state.building = true
	s.state.progress = pipeline.Progress{}
}

// ManifestsLoaded records a build's manifests and their errors, so that pages show those before training ends.
func (s *Site) ManifestsLoaded(c *pipeline.Call) {
	messages := messagesOf(c)
	earlier := s.currentState().panels
	panels := map[string]*tryit.Panel{}
	for _, message := range messages {
		if panel := earlier[message.Manifest]; panel != nil { // a broken manifest keeps its page and its panel
			panels[message.Manifest] = panel
		}
	}
	for _, m := range c.Manifests {
		panels[outdir.RealPath(m.Path)] = tryit.NewPanel(m, c.Batch)
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.state.messages = messages
	s.state.panels = panels
}

// SetProgress records how far training has got.
func (s *Site) SetProgress(progress pipeline.Progress) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.state.progress = progress
}

// BuildFinished records the end of a build, with its errors and warnings.
func (s *Site) BuildFinished(c *pipeline.Call) {
	messages := messagesOf(c)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.state.building = false
	s.state.messages = messages
}

// messagesOf copies a call's errors and warnings, with the paths of their manifests resolved.
func messagesOf(c *pipeline.Call) []pipeline.Message {
	messages := slices.Clone(c.Messages)
	for i, message := range messages {
		if message.Manifest != "" {
			messages[i].Manifest = outdir.RealPath(message.Manifest)
		}
	}
	return messages
}

// panelOf returns the "Try it" panel of a report's folder, or nil if it has none.
func (b buildState) panelOf(folder string) *tryit.Panel {
	for _, panel := range b.panels {
		if panel.Folder() == folder && len(panel.Runs) > 0 {
			return panel
		}
	}
	return nil
}

// localeOf returns a manifest's locale. For any other path it is the language that all manifests share, or English.
func (b buildState) localeOf(manifestPath string) words.Locale {
	if panel := b.panels[manifestPath]; panel != nil {
		return panel.Locale
	}
	var shared words.Locale
	for _, panel := range b.panels {
		if !panel.Locale.IsChinese() {
			return words.Locale{}
		}
		shared.Language = panel.Locale.Language
	}
	return shared
}

// isOrphaned reports whether the manifest that wrote a report's folder is gone, or now has another name.
func (b buildState) isOrphaned(folder, manifestPath string) bool {
	name := strings.TrimSuffix(folder, ".trial")
	panel := b.panels[manifestPath]
	if panel != nil && manifest.FileKey(name) != manifest.FileKey(panel.Name) {
		return true
	}
	_, err := os.Stat(manifestPath)
	return err != nil
}
