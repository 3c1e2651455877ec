package figure

import (
	"cmp"
	"slices"

	"sweep/core/dataset"
	"sweep/core/diag"
	"sweep/core/manifest"
	"sweep/core/run"
	"sweep/report/canvas"
	"sweep/report/table"
)

var dataKind = &kind{checked(onlyFor(run.Classification, ofRuns("data", "The dataset alone. Of data with more than two columns, the first two features.", pointsOption)),
	checkData), drawData}

func checkData(f *manifest.Figure, runs []*run.Run) *diag.Error {
	if slices.ContainsFunc(runs, func(r *run.Run) bool { return r.Shape.Planar || r.Shape.Features > 1 }) {
		return checkPoints(f, runs)
	}
	return cmp.Or(vertical.refuseLog(f, "classes"), checkPoints(f, runs))
}

// dataKeys lists the keys that change the data, apart from its seed.
func (s *scene) dataKeys() []run.Key {
	return slices.DeleteFunc(s.Remaining(s.chosen, s.panelKeys()...), func(k run.Key) bool {
		others := slices.DeleteFunc(slices.Clone(s.Varying), func(other run.Key) bool { return other == k })
		return !slices.ContainsFunc(s.chosen.GroupBy(others...), func(runs table.Outcomes) bool {
			return slices.ContainsFunc(runs, func(o table.Outcome) bool { return pointsOf(o) != pointsOf(runs[0]) })
		})
	})
}

// pointsOf is equal for runs whose data looks the same.
func pointsOf(o table.Outcome) dataset.Spec {
	spec := o.DataSpec()
	if spec.Seed, spec.Standardize = 0, false; spec.Table == nil && o.Shape.Planar {
		spec.Features = ""
	}
	return spec
}

func drawData(s *scene) *drawing {
	d := &drawing{description: "The examples, marked by class"}
	s.mention(s.Varying...) // any that has no panels leaves the data as it is
	var shown []*dataset.Data
	g := s.arrange(s.spec.Keys(manifest.Rows), append(s.spec.Keys(manifest.Columns), s.dataKeys()...))
	g.place(&d.Figure, 3.2, func(f facet) *canvas.Panel {
		data := s.data(f.runs[0])
		shown = append(shown, data)
		var v *view
		if plane := data.Plane; data.Shape().Planar {
			v = s.scatter(data, plane.Names, plane.Points[dataset.Train], plane.Points[dataset.Test])
		} else {
			v = s.firstFeatures(data)
		}
		p := v.panel(func(*canvas.Area) {})
		p.Subtitle = diag.Count(len(v.points[0]), "example")
		return p
	})
	d.Legend = s.classLegend(shown)
	planeShape(&d.Figure)
	return d
}

// firstFeatures plots the first two features, or a single one against the class.
func (s *scene) firstFeatures(data *dataset.Data) *view {
	names := [2]string{data.Features[0], "class"}
	coordinates := func(set *dataset.Set) [2][]float64 {
		if len(data.Features) == 1 {
			return [2][]float64{data.Unscaled(set, 0), set.Y[:set.Len()]}
		}
		names[1] = data.Features[1]
		return [2][]float64{data.Unscaled(set, 0), data.Unscaled(set, 1)}
	}
	train, test := coordinates(&data.Sets[dataset.Train]), coordinates(&data.Sets[dataset.Test])
	v := s.scatter(data, names, train, test)
	if len(data.Features) == 1 {
		v.y, v.aspect = s.categories(vertical, "", data.Classes), 0.5
	} else if len(data.Features) > 2 {
		s.note("Shows the first 2 of %s.", diag.Count(len(data.Features), "feature"))
	}
	return v
}
