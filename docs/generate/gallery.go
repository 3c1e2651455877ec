package main

import (
	"bytes"
	"context"
	"image/png"
	"os"
	"regexp"

	"github.com/sweep/sweep/core/batch"
	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/store"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/canvas/typeset"
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure"
)

// galleryEntry matches a manifest in figures.md, and the path of the picture that follows it.
var galleryEntry = regexp.MustCompile("```yaml\n([^`]*)```\n+!\\[[^]]*\\]\\((img/\\w+\\.png)\\)")

const galleryDPI = 80

// drawGallery trains each manifest in figures.md, and saves its first figure as the picture below it.
func drawGallery() {
	cache := must(os.MkdirTemp("", "sweep-gallery"))
	defer os.RemoveAll(cache)
	b := &batch.Batch{
		Kernel:   kernel.Best(),
		Workers:  2,
		Memory:   batch.UsableMemory(),
		Store:    store.New(cache),
		Datasets: new(dataset.Cache),
	}
	for _, match := range galleryEntry.FindAllSubmatch(must(os.ReadFile("../figures.md")), -1) {
		manifestText, picturePath := match[1], string(match[2])
		writeFile("../"+picturePath, recompress(drawFirstFigure(b, manifestText)))
	}
}

// drawFirstFigure trains a manifest's runs, and returns its first figure as a PNG.
func drawFirstFigure(b *batch.Batch, manifestText []byte) []byte {
	ctx := context.Background()
	loader := manifest.Loader{Kinds: figure.Kinds(), Datasets: b.Datasets, Memory: b.Memory}
	m := must(loader.Parse("../../gallery.yaml", manifestText))
	exitOn(b.Train(ctx, b.Plan(m.Runs), func(*batch.Job) {}))
	spec := m.Figures[0].With(manifest.DPI, run.IntValue(galleryDPI))
	picture := must(figure.Render(ctx, experiment.New(m, b), spec, canvas.NewTheme(m.Style, new(typeset.Fonts))))
	return picture.Files[0].Contents
}

// recompress makes a PNG as small as it can. That is slow, but these go into the repository.
func recompress(contents []byte) []byte {
	var compressed bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestCompression}
	exitOn(encoder.Encode(&compressed, must(png.Decode(bytes.NewReader(contents)))))
	return compressed.Bytes()
}
