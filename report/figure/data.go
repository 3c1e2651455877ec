package figure

import (
	"cmp"
	"slices"

	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/experiment"
)

var dataKind = &kind{checked(onlyFor(run.NetworkTasks, ofRuns("data", "The dataset alone. Of data with more than two columns, the first two features.", pointsOption)),
	checkData), drawData}

func checkData(f *manifest.Figure, runs []*run.Run) *diag.Error {
	if slices.ContainsFunc(runs, func(r *run.Run) bool {
		return r.Shape.Features > 1 && !r.Shape.OneColumn || r.Shape.Planar || r.Task() == run.Regression
	}) {
		return checkPoints(f, runs)
	}
	return cmp.Or(vertical.refuseLog(f, "classes"), checkPoints(f, runs))
}

// dataKeys lists the keys that change the data, apart from its seed.
func (s *scene) dataKeys() []run.Key {
	return slices.DeleteFunc(s.Remaining(s.chosen, s.panelKeys()...), func(k run.Key) bool {
		others := slices.DeleteFunc(slices.Clone(s.Varying), func(other run.Key) bool { return other == k })
		return !slices.ContainsFunc(s.chosen.GroupBy(others...), func(runs experiment.Outcomes) bool {
			return slices.ContainsFunc(runs, func(o experiment.Outcome) bool { return pointsOf(o) != pointsOf(runs[0]) })
		})
	})
}

// pointsOf is equal for runs whose data looks the same.
func pointsOf(o experiment.Outcome) dataset.Spec {
	spec := o.DataSpec()
	spec.Degree, spec.Fold = 0, 0
	if spec.Seed, spec.Standardize = 0, false; spec.Table == nil && o.Shape.Planar {
		spec.Features = ""
	}
	return spec
}

func drawData(s *scene) *drawing {
	d := &drawing{description: s.say("The examples, with their labels")}
	s.mention(s.Varying...) // any that has no panels leaves the data as it is
	vs := s.newViews(1)
	g := s.arrange(s.spec.Keys(manifest.Rows), append(s.spec.Keys(manifest.Columns), s.dataKeys()...))
	g.place(&d.Figure, 3.2, func(f facet) *canvas.Panel {
		o := f.runs[0]
		var v *view
		if o.Shape.Planar || o.Shape.OneColumn && o.Task() == run.Regression {
			v = vs.of(o)
		} else {
			v = s.firstFeatures(s.data(o))
			vs.known[o.DataSpec()] = v
		}
		p := v.curvePanel(func(*canvas.Area) {})
		p.Subtitle = s.locale.Count(len(v.points[0]), "example")
		return p
	})
	d.Legend = s.classLegend(vs.datasets())
	vs.explainFit(&d.Figure, false)
	planeShape(&d.Figure)
	return d
}

// firstFeatures plots the first two features, or a single one against the label.
func (s *scene) firstFeatures(data *dataset.Data) *view {
	alone := len(data.Features) == 1 || data.Plane != nil
	names := [2]string{data.Features[0], data.LabelName()}
	var points [dataset.Splits][2][]float64
	for split := range dataset.Splits {
		points[split] = [2][]float64{data.UnscaledFeature(&data.Sets[split], 0), labels(data, split)}
		if !alone {
			names[1], points[split][1] = data.Features[1], data.UnscaledFeature(&data.Sets[split], 1)
		}
	}
	v := s.scatter(data, names, points)
	if alone && data.Classes != nil {
		v.y, v.aspect = s.categories(vertical, "", s.shownClasses(data)), 0.5
	} else if !alone && len(data.Features) > 2 {
		s.note("Shows the first 2 of %s.", s.locale.Count(len(data.Features), "feature"))
	}
	return v
}
