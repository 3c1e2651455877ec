package manifest

import (
	"crypto/sha256"
	"errors"
	"math"
	"slices"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/nn"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
)

// resolveRuns reads the files that the runs name, finds the shape of their data, tests them
// against the limits, and sees that the data can be made. It stops at the first run that fails.
func (r *reader) resolveRuns() (ok bool) {
	type family struct { // of datasets that differ only in their draws
		spec   dataset.Spec
		inputs int
	}
	mayBeUndefined, shapes := map[family]bool{}, map[dataset.Spec]dataset.Shape{}
	tables, drawn := map[dataset.File]*dataset.Table{}, map[dataset.Spec]bool{}
	runMemory := r.Memory
	if r.Elsewhere {
		runMemory = math.MaxInt
	}
	for i := range r.m.Runs {
		this := &r.m.Runs[i]
		if err := r.attachTable(this, tables); err != nil {
			return r.blameData(this, err)
		}
		spec := this.DataSpec()
		anyDraw := spec
		anyDraw.Seed, anyDraw.Noise, anyDraw.Factor = 0, 0, 0
		shaping := anyDraw
		if this.Table != nil {
			shaping = spec // the categories are those of its own training rows
		}
		shape, known := shapes[shaping]
		if !known && !this.HasObjective() {
			var err error
			if shape, err = spec.Shape(); err != nil {
				return r.blameData(this, err)
			}
			shapes[shaping] = shape
		}
		anyDraw.Fold = 0
		kin := family{anyDraw, shape.Features}
		if _, known = mayBeUndefined[kin]; !known && !this.HasObjective() {
			mayBeUndefined[kin] = spec.MayBeUndefined()
		}
		this.SetShape(shape)
		if fault := this.CheckSize(runMemory); fault != nil {
			r.blame(this, fault.Err, fault.Settings...)
			return false
		}
		if err := r.attachWeights(this); err != nil {
			r.blame(this, err, "init")
			return false
		}
		// Only making the data shows that every feature is finite. One draw speaks for the rest, unless a feature has a domain.
		var err error
		switch {
		case this.HasObjective():
		case shape.Bytes() > r.Memory: // left to the machine that trains
		case !known && (this.Table != nil || this.Degree > 1 || this.Features != dataset.JoinNames(dataset.PlaneColumns)):
			err = r.account(this)
		case mayBeUndefined[kin] && !drawn[spec]:
			drawn[spec] = true
			_, err = spec.Build()
		}
		if err != nil {
			return r.blameData(this, err)
		}
	}
	return true
}

// An LoadReport says how a file was read, and what was guessed.
type LoadReport struct {
	File      string
	Sentences []words.Phrase
}

// maxSentences is for a sweep over many ways to read one file.
const maxSentences = 20

// account makes a run's data, and adds what is new about it to the account of its file.
func (r *reader) account(this *run.Run) error {
	data, err := r.Datasets.Data(this.DataSpec())
	if err != nil {
		return err
	}
	r.noteNames(data)
	if this.Table == nil {
		return nil
	}
	i := slices.IndexFunc(r.m.LoadReports, func(a LoadReport) bool { return a.File == this.Dataset })
	if i < 0 {
		i, r.m.LoadReports = len(r.m.LoadReports), append(r.m.LoadReports, LoadReport{File: this.Dataset})
	}
	said := &r.m.LoadReports[i].Sentences
	for _, sentence := range data.LoadReport() {
		switch {
		case len(*said) > maxSentences || slices.Contains(words.All(words.Locale{}, *said), sentence.String()):
		case len(*said) == maxSentences:
			*said = append(*said, words.Say("Further configurations read it in further ways."))
		default:
			*said = append(*said, sentence)
		}
	}
	return nil
}

func (r *reader) attachTable(this *run.Run, tables map[dataset.File]*dataset.Table) (err error) {
	if !this.ReadsData() {
		return nil
	}
	file := this.DataFile(func(path string) string { return path })
	if tables[file] == nil {
		tables[file], err = r.Datasets.Table(this.DataFile(r.locate), r.Memory/4*3) // the rest is for the sets
	}
	this.Table = tables[file]
	return err
}

func (r *reader) blameData(this *run.Run, err error) (ok bool) {
	for _, each := range diag.Each(err) {
		if problem, known := errors.AsType[*dataset.Problem](each); known {
			r.blame(this, each, problem.Setting, "dataset")
		} else {
			r.blame(this, each, "dataset")
		}
	}
	return false
}

func (r *reader) attachWeights(this *run.Run) error {
	if !this.ReadsWeights() {
		return nil
	}
	var err error
	if this.Weights = r.weightFiles[this.Init]; this.Weights == nil {
		raw, unread := diag.ReadFile(r.locate(this.Init), MaxWeightsBytes)
		if unread != nil {
			return unread
		}
		this.Weights = &run.WeightFile{Digest: sha256.Sum256(raw)}
		this.Weights.WeightFile, err = nn.ParseWeightFile([]byte(diag.Decode(raw)))
		r.weightFiles[this.Init] = this.Weights
	}
	if err == nil {
		err = this.Weights.Check(this.Architecture())
	}
	if err == nil {
		return nil
	}
	named := diag.At(diag.Span{}, err)
	named.Message = this.Init + ": " + named.Message
	return named
}
