package manifest

import (
	"crypto/sha256"
	"errors"
	"slices"

	"sweep/core/dataset"
	"sweep/core/diag"
	"sweep/core/nn"
	"sweep/core/run"
)

// resolveRuns reads the files that the runs name, finds the shape of their data,
// and tests them against the limits. It stops at the first run that fails.
func (r *reader) resolveRuns() (ok bool) {
	shapes, tables := map[dataset.Spec]dataset.Shape{}, map[[2]string]*dataset.Table{}
	for i := range r.m.Runs {
		this := &r.m.Runs[i]
		if file := [2]string{this.Dataset, this.Encoding}; this.ReadsData() {
			if tables[file] == nil {
				table, err := r.Library.Table(r.locate(this.Dataset), this.Encoding)
				if err != nil {
					return r.blameData(this, err)
				}
				tables[file] = table
			}
			this.Table = tables[file]
		}
		// The shape is the same for every seed and amount of noise.
		spec := this.DataSpec()
		spec.Seed, spec.Noise, spec.Factor = 0, 0, 0
		shape, known := shapes[spec]
		if !known {
			var err error
			if shape, err = r.shape(this); err != nil {
				return r.blameData(this, err)
			}
			shapes[spec] = shape
		}
		this.Shape = shape
		if fault := this.CheckSize(r.Memory); fault != nil {
			r.blame(this, fault.Err, fault.Settings...)
			return false
		}
		if err := r.attachWeights(this); err != nil {
			r.blame(this, err, "init")
			return false
		}
		if !known && this.Table == nil && this.Features != dataset.JoinNames(dataset.PlaneColumns) {
			if _, err := r.Library.Data(this.DataSpec()); err != nil { // a feature may not be finite
				return r.blameData(this, err)
			}
		}
	}
	return true
}

func (r *reader) shape(this *run.Run) (dataset.Shape, error) {
	if this.Table == nil {
		return this.DataSpec().GeneratedShape()
	}
	data, err := r.Library.Data(this.DataSpec())
	if err != nil {
		return dataset.Shape{}, err
	}
	at, _ := r.grid.origin(this, run.Lookup("dataset"))
	if i := slices.Index(data.File.ClassCounts, 1); i >= 0 && data.File.Rows >= 20 {
		r.warn(at, "only one row has the class %q", data.Classes[i]).Hint("if it is a slip, correct it in the file")
	}
	if data.File.Counters != nil {
		r.warn(at, "left out of the features, since it only numbers the rows: %s", diag.Several(data.File.Counters, 5)).
			Hint("list the columns under `features` to choose for yourself")
	}
	return data.Shape(), nil
}

func (r *reader) blameData(this *run.Run, err error) (ok bool) {
	if problem, known := errors.AsType[*dataset.Problem](err); known {
		r.blame(this, err, problem.Setting, "dataset")
	} else {
		r.blame(this, err, "dataset")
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
		err = this.Weights.Check(this.Layout())
	}
	if err == nil {
		return nil
	}
	named := diag.At(diag.Span{}, err)
	named.Message = this.Init + ": " + named.Message
	return named
}
