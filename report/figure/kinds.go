// Package figure draws an experiment's figures. Each kind has a file that
// declares its options and turns runs into a [canvas.Figure].
package figure

import (
	"slices"

	"github.com/sweep/sweep/core/diag"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
)

// A kind is a kind of figure with the way to draw it.
type kind struct {
	manifest.FigureKind
	draw func(s *scene) *drawing
}

// kinds is the one list of them. The manifest reader, the schema and the reference page follow it.
var kinds = []*kind{
	curvesKind, boundariesKind, summaryKind, heatmapKind, unitsKind, weightsKind, flowKind,
	networkKind, animationKind, dataKind, confusionKind, activationsKind, graphKind,
	landscapeKind, layersKind, embeddingKind, examplesKind, rocKind, scatterKind, parallelKind,
	fitKind, predictionsKind, biasVarianceKind,
}

// Kinds lists the kinds for the manifest reader.
func Kinds() []*manifest.FigureKind {
	list := make([]*manifest.FigureKind, len(kinds))
	for i, k := range kinds {
		list[i] = &k.FigureKind
	}
	return list
}

// ofRuns declares a kind that draws runs on axes.
func ofRuns(name, doc string, own ...*manifest.Option) manifest.FigureKind {
	return manifest.FigureKind{Name: name, Doc: doc, OfRuns: true, Options: slices.Concat(own, manifest.PanelOptions, manifest.AxisOptions)}
}

// diagramOfRuns declares a kind that draws runs without axes.
func diagramOfRuns(name, doc string, own ...*manifest.Option) manifest.FigureKind {
	return manifest.FigureKind{Name: name, Doc: doc, OfRuns: true, Options: slices.Concat(own, manifest.PanelOptions)}
}

func checked(k manifest.FigureKind, check func(f *manifest.Figure, runs []*run.Run) *diag.Error) manifest.FigureKind {
	k.Check = check
	return k
}

// onlyFor limits a kind to some tasks. Runs of any other are refused before anything trains.
func onlyFor(tasks run.Task, k manifest.FigureKind) manifest.FigureKind {
	k.Tasks = tasks
	return k
}
