// Package figure chooses an experiment's figures, and renders each to its files.
// The kinds of figure are in its subpackages, by family, and package scene is what they share.
package figure

import (
	"slices"

	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/internal/lists"
	"github.com/sweep/sweep/report/figure/compare"
	"github.com/sweep/sweep/report/figure/diagram"
	"github.com/sweep/sweep/report/figure/heldout"
	"github.com/sweep/sweep/report/figure/history"
	"github.com/sweep/sweep/report/figure/inside"
	"github.com/sweep/sweep/report/figure/landscape"
	"github.com/sweep/sweep/report/figure/plane"
	"github.com/sweep/sweep/report/figure/scene"
)

// kinds is the one list of them. The manifest reader, the schema and the reference page follow it.
var kinds = []*scene.Kind{
	history.Curves, plane.Boundaries, compare.Summary, compare.Heatmap, plane.Units, inside.Weights, inside.Flow,
	inside.Network, plane.Animation, plane.Data, heldout.Confusion, diagram.Activations, diagram.Graph,
	landscape.Landscape, inside.Layers, plane.Embedding, heldout.Examples, heldout.ROC, compare.Scatter,
	compare.Parallel, plane.Fit, heldout.Predictions, compare.BiasVariance,
}

// Kinds lists the kinds for the manifest reader.
func Kinds() []*manifest.FigureKind {
	return lists.Map(kinds, func(k *scene.Kind) *manifest.FigureKind { return &k.FigureKind })
}

// kindOf returns the kind that draws a figure.
func kindOf(spec *manifest.Figure) *scene.Kind {
	return kinds[slices.Index(Kinds(), spec.Kind)]
}
