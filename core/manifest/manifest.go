// Package manifest turns a YAML file into an ordered list of runs, figures and
// claims. It finds every error that can be found before training.
//
// [Loader.Parse] has four stages: read the YAML (keys.go), expand the grid into runs (expand.go),
// resolve the files and data that the runs name (resolve.go), and check the rest against the runs.
package manifest

import (
	"slices"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/lists"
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

// Styles and Formats list the values of those keys, the default first.
var (
	Styles  = []string{"report", "slides", "print"}
	Formats = []string{"png", "svg", "pdf"}
)

// A Manifest is an experiment, checked and expanded.
type Manifest struct {
	Path, Text         string
	Name, Title, Notes string
	Section            string
	Order              *float64 // nil comes last
	Style              string
	NoDiagnoses        bool
	Formats            []string
	Font               []byte
	Locale             words.Locale // `language` and `rename`

	Runs           []run.Run
	Configurations [][]int   // the indices in Runs of each configuration's repeats
	Keys           []run.Key // the case, if there are cases, and then the axes
	Sampled        bool      // `sample` drew the configurations from a larger grid

	Figures        []*Figure
	DefaultFigures bool // the manifest does not list any
	Claims         []Claim
	Select         *run.Metric // chooses the winner; nil if there is none to choose

	MayChange []*run.Setting // what a submission may change; nil unless the manifest is a rubric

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

// WithPNG returns the chosen formats in the order of [Formats], and with PNG, which the page shows.
func WithPNG(chosen []string) []string {
	return lists.Filter(Formats, func(format string) bool { return format == "png" || slices.Contains(chosen, format) })
}
