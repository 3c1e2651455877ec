// Package manifest turns a YAML file into an ordered list of runs, figures and
// claims. It finds every error that can be found before training.
package manifest

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
)

// Limits on a manifest.
const (
	MaxBytes        = 1 << 20
	MaxNesting      = 20
	MaxNodes        = 1_000_000 // with aliases expanded
	MaxRuns         = 1_000_000
	MaxFigures      = 200
	MaxClaims       = 200
	MaxExclusions   = 200
	MaxPixels       = 50_000_000
	MaxWeightsBytes = 256 << 20
	MaxFontBytes    = 64 << 20
)

// A Manifest is an experiment, checked and expanded.
type Manifest struct {
	Path, Text         string
	Name, Title, Notes string
	Section            string
	Order              *float64 // nil comes last
	Style              string
	Formats            []string
	Font               []byte
	Locale             words.Locale // `language` and `rename`

	Runs           []run.Run
	Configurations [][]int   // the positions in Runs of each configuration's repeats
	Keys           []run.Key // the case, if there are cases, and then the axes
	Sampled        bool      // `sample` drew the configurations from a larger grid

	Figures        []*Figure
	DefaultFigures bool // the manifest does not list any
	Claims         []Claim
	Select         *run.Metric // chooses the winner; nil if there is none to choose

	Trial       bool     // settings were overridden on the command line
	Omitted     []string // what a trial left out, and why
	LoadReports []LoadReport
	Warnings    diag.List
}

// Folder is the name of the experiment's folder among the results.
func (m *Manifest) Folder() string {
	if m.Trial {
		return m.Name + trialSuffix
	}
	return m.Name
}

const trialSuffix = ".trial"

// A Loader reads manifests.
type Loader struct {
	Kinds     []*FigureKind
	Overrides []string // NAME=VALUE
	Datasets  *dataset.Cache
	Memory    int  // bytes that one run, or the results of all, may take
	Elsewhere bool // the runs train on another machine, which judges whether each fits in its memory

	CheckFont func(font []byte) error
	// Reads, if set, hears of each file that a manifest names, readable or not.
	Reads func(path string)
}

// A reader is one manifest being loaded.
type reader struct {
	*Loader
	m       *Manifest
	source  *diag.Source
	topKeys []string // the names of sections, whose own readers cannot refer to it
	errors  diag.List
	faults  int // counts also those that errors leaves out, as repeats or past its limit

	grid        grid
	brokenGrid  bool // some setting could not be read, so the runs are not the ones meant
	weightFiles map[string]*run.WeightFile

	renamed   []*node         // the keys of every `rename`
	renamable map[string]bool // that those may stand for
}

// Parse reads a manifest from the bytes of the file at path.
func (l *Loader) Parse(path string, raw []byte) (*Manifest, error) {
	text := diag.Decode(raw)
	m := &Manifest{Path: path, Text: text, Style: Styles[0], Formats: Formats[:1], DefaultFigures: true, Trial: len(l.Overrides) > 0}
	r := &reader{Loader: l, m: m, topKeys: sections.names(), source: diag.NewSource(path, text), weightFiles: map[string]*run.WeightFile{}, renamable: map[string]bool{}}
	root, err := parseYAML(r.source, text)
	if err != nil {
		r.report(err)
	} else {
		r.read(root)
	}
	if r.faults == 0 {
		run.Identify(m.Runs)
		return m, nil
	}
	if slips := typingSlips(r.source, err != nil); slips != nil {
		return nil, slips.Err() // the other errors would only be their echoes
	}
	return nil, r.errors.Err()
}

// Styles and Formats list the values of those keys, the default first.
var (
	Styles  = []string{"report", "slides", "print"}
	Formats = []string{"png", "svg", "pdf"}
)

func (r *reader) read(root *node) {
	given := r.topLevel(root)
	sections.read(r, r.m, given)
	r.readOverrides()
	r.nameExperiment(given["name"])
	figuresOnly := given["figures"] != nil && given["base"] == nil && given["cases"] == nil && given["sweep"] == nil
	if !figuresOnly && !r.expand() {
		return
	}
	if !r.brokenGrid && r.resolveRuns() {
		r.warnOfIdleSettings()
		r.checkSelect(given["select"])
		r.checkFigures()
		r.checkClaims()
		r.checkRenames()
	}
}

func (r *reader) topLevel(root *node) map[string]*node {
	given := map[string]*node{}
	if root.kind == nullNode {
		r.warn(root.span, "the manifest is empty, so it stands for one run with the default settings")
		return given
	}
	for _, e := range r.entries(root, "a manifest") {
		name := fold(e.key.text)
		switch {
		case slices.Contains(r.topKeys, name):
			given[name] = e.value
		case run.Lookup(name) != nil:
			r.brokenGrid = true
			r.fail(e.key, "%q is a setting, and belongs under base or sweep", e.key.text).
				Hint("write `base:` on a line of its own, and indent %s below it", name)
		case e.value.aliased: // it is there to hold an anchor
		default:
			r.brokenGrid = true
			r.unknown(e.key, "key", r.topKeys)
		}
	}
	return given
}

func (r *reader) nameExperiment(given *node) {
	at := diag.Span{Source: r.source}
	if given != nil {
		at = given.span
	} else {
		r.m.Name = strings.TrimSuffix(filepath.Base(r.m.Path), filepath.Ext(r.m.Path))
		if fault := nameFault(r.m.Name); fault != "" {
			r.report(diag.Errorf(at, "the file's stem cannot name a folder: it %s", fault).Hint("add `name: something` to the manifest"))
		}
	}
	if lower := strings.ToLower(r.m.Name); lower == "index.html" || strings.HasSuffix(lower, trialSuffix) {
		r.report(diag.Errorf(at, "the name %q is kept for sweep's own files", r.m.Name).Hint("choose another with `name:`"))
	}
	r.m.Title = cmp.Or(strings.Join(strings.Fields(r.m.Title), " "), r.m.Name)
}

func (r *reader) readFormats(n *node) {
	var names []string
	for _, item := range r.oneOrMore(n) {
		names = append(names, r.choice(item, "format", Formats))
	}
	r.m.Formats = WithPNG(names)
}

// WithPNG puts a choice of formats in order and adds PNG, which the page shows.
func WithPNG(chosen []string) []string {
	return slices.DeleteFunc(slices.Clone(Formats), func(f string) bool { return f != "png" && !slices.Contains(chosen, f) })
}

func (r *reader) readFont(n *node) {
	name, ok := r.scalar(n, "font", "the path of a font file")
	if !ok {
		return
	}
	font, err := diag.ReadFile(r.locate(name), MaxFontBytes)
	if err == nil {
		err = r.CheckFont(font)
	}
	if err != nil {
		r.report(diag.At(n.span, err))
	}
	r.m.Font = font
}

// locate resolves a path that the manifest names, written for any system.
func (r *reader) locate(name string) string {
	path := filepath.FromSlash(strings.ReplaceAll(name, `\`, "/"))
	if !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(r.m.Path), path)
	}
	if r.Reads != nil {
		r.Reads(path)
	}
	return path
}

// reject reports what no longer fits the runs. In a trial that is to be expected, and only noted.
func (r *reader) reject(what string, err *diag.Error) {
	if r.m.Trial {
		r.m.Omitted = append(r.m.Omitted, fmt.Sprintf("%s is left out of this trial: %s", what, err.Message))
	} else {
		r.report(err)
	}
}
