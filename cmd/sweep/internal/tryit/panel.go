// Package tryit is the "Try it" panel of a served or published page. The page sends the settings that were
// changed; they become a manifest of one run, a try, which is parsed, trained and drawn like any
// other. Nothing is written to disk.
package tryit

import (
	"slices"
	"strings"
	"sync"

	"github.com/sweep/sweep/core/batch"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/canvas/typeset"
)

// A Panel is the "Try it" panel of one manifest.
type Panel struct {
	*manifest.Manifest
	batch *batch.Batch // of the build that read the manifest
	keys  []run.Key    // those that name a configuration

	// These are computed at the first call.
	fonts      func() (*typeset.Fonts, error)
	starts     func() map[string]*run.Run       // the first repeat of each configuration, by the configuration's name
	namedFiles func() map[*run.Setting][]string // the files that the manifest names for each setting
}

// NewPanel returns the panel of a manifest. It does no work until the panel is used.
func NewPanel(m *manifest.Manifest, b *batch.Batch) *Panel {
	p := &Panel{Manifest: m, batch: b}
	p.keys = lists.Filter(m.Keys, func(k run.Key) bool { return !k.MakesRepeats() })
	p.fonts = sync.OnceValues(func() (*typeset.Fonts, error) { return typeset.NewFonts(m.Font) })
	p.starts = sync.OnceValue(p.findStarts)
	p.namedFiles = sync.OnceValue(p.findNamedFiles)
	return p
}

func (p *Panel) findStarts() map[string]*run.Run {
	starts := map[string]*run.Run{}
	for _, repeats := range p.Configurations {
		first := &p.Runs[repeats[0]]
		starts[p.configurationName(first)] = first
	}
	return starts
}

func (p *Panel) findNamedFiles() map[*run.Setting][]string {
	files := map[*run.Setting][]string{}
	for _, setting := range run.AllSettings {
		if setting.Path == "" {
			continue
		}
		for i := range p.Runs {
			name := setting.Get(&p.Runs[i].Settings).Text
			if name != "" && !slices.Contains(setting.Choices, name) && !slices.Contains(files[setting], name) {
				files[setting] = append(files[setting], name)
			}
		}
	}
	return files
}

// configurationName identifies a run's configuration in a URL. Unlike an index, it survives edits to the manifest.
func (p *Panel) configurationName(r *run.Run) string { return strings.Join(p.assignments(r), " ") }

// assignments returns the parts of a configuration's name, each as key=value.
func (p *Panel) assignments(r *run.Run) []string {
	return lists.Map(p.keys, func(k run.Key) string { return k.Name() + "=" + k.Of(r).String() })
}

// hasAssignments reports whether every part of a name is in the name of a run's configuration.
func (p *Panel) hasAssignments(r *run.Run, name string) bool {
	rest := " " + name + " "
	for _, assignment := range p.assignments(r) {
		rest = strings.Replace(rest, " "+assignment+" ", " ", 1)
	}
	return strings.TrimSpace(rest) == ""
}

// startRun returns the first repeat of the named configuration. A name that leaves out some keys, as one from before
// an axis was added does, stands for the first that has the rest. An unknown name gives the first run, and false.
func (p *Panel) startRun(name string) (r *run.Run, found bool) {
	if r := p.starts()[name]; r != nil {
		return r, true
	}
	for _, repeats := range p.Configurations {
		if first := &p.Runs[repeats[0]]; p.hasAssignments(first, name) {
			return first, true
		}
	}
	return &p.Runs[0], false
}

// choices lists the values that a try may give a setting: the manifest's files, and then the built-in choices.
func (p *Panel) choices(setting *run.Setting) []string {
	return slices.Concat(p.namedFiles()[setting], setting.Choices)
}

// FileNames lists the tables and weight files that the manifest names, as it writes them.
func (p *Panel) FileNames() []string {
	var names []string
	for _, files := range p.namedFiles() {
		names = append(names, files...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}
