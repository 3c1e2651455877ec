package scene

import (
	"crypto/sha256"
	"fmt"
	"io"
	"reflect"
	"strings"

	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/report/experiment"
)

// An Input is all that a figure may depend on, besides the results and data of its runs, which follow from those runs.
// A kind of figure can read nothing else, and must not change it.
type Input struct {
	Spec    *manifest.Figure
	Runs    experiment.Outcomes // those that the figure is of
	AllRuns experiment.Outcomes // those of the experiment, over which colours are counted

	Keys    []run.Key // the case, if there are cases, and the swept settings
	Varying []run.Key // those of them that tell configurations apart
	Sampled bool      // the configurations were drawn at random from a larger grid

	Select    *run.Metric         // nil without validation
	Criterion *run.Metric         // ranks the configurations; it is Select if there is one
	Winner    experiment.Outcomes // the repeats of the configuration that beat the others, or nil

	Locale  words.Locale // the manifest's, with the figure's own names
	Style   string
	Formats []string
}

// NewInput takes from an experiment what one of its figures may read.
func NewInput(e *experiment.Experiment, spec *manifest.Figure) Input {
	in := Input{
		Spec:      spec,
		Runs:      e.Outcomes.Where(spec.Where),
		AllRuns:   e.Outcomes,
		Keys:      e.Keys,
		Varying:   e.Varying,
		Sampled:   e.Sampled,
		Select:    e.Select,
		Criterion: e.Criterion(),
		Locale:    e.Locale.WithNames(spec.Names, strings.TrimSpace),
		Style:     e.Style,
		Formats:   e.Formats,
	}
	if spec.OfFinalModel {
		in.Runs = experiment.Outcomes{e.Selection.Final}
	}
	if e.Selection.IsChoice() {
		in.Winner = e.Selection.Winner
	}
	return in
}

// Digest is the input's cache key. It finds the fields by reflection, so that none can be forgotten.
func (in Input) Digest() []byte {
	hash := sha256.New()
	for field, value := range reflect.ValueOf(in).Fields() {
		fmt.Fprintf(hash, "\n%s=", field.Name)
		switch v := value.Interface().(type) {
		case bool, string, []string, words.Locale:
			fmt.Fprintf(hash, "%#v", v)
		case *manifest.Figure:
			fmt.Fprint(hash, v.Fingerprint())
		case []run.Key:
			fmt.Fprint(hash, experiment.KeyNames(v))
		case *run.Metric:
			if v != nil {
				fmt.Fprintf(hash, "%q", v.Name)
			}
		case experiment.Outcomes:
			writeRuns(hash, v)
		default:
			panic("the cache key does not cover Input." + field.Name)
		}
	}
	return hash.Sum(nil)
}

// writeRuns writes each run's ID, and the names that an ID leaves out: the case, and the paths of files.
func writeRuns(hash io.Writer, runs experiment.Outcomes) {
	names := []run.Key{run.CaseKey}
	for _, setting := range run.AllSettings {
		if setting.Path != "" {
			names = append(names, setting.Key())
		}
	}
	var line []byte
	for _, o := range runs {
		line = append(line[:0], o.ID[:]...)
		for _, k := range names {
			line = append(line, k.Of(o.Run).Text...)
			line = append(line, 0)
		}
		hash.Write(line)
	}
}
