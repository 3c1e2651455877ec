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
	"github.com/sweep/sweep/report/experiment"
	"github.com/sweep/sweep/report/figure"
)

// exhibit is a manifest in the gallery, followed by the picture of its figure.
var exhibit = regexp.MustCompile("```yaml\n([^`]*)```\n+!\\[[^]]*\\]\\((img/\\w+\\.png)\\)")

const galleryDPI = 80

func drawGallery() {
	cache := must(os.MkdirTemp("", "sweep-gallery"))
	defer os.RemoveAll(cache)
	ctx, b := context.Background(), &batch.Batch{Kernel: kernel.Best(), Workers: 2, Memory: batch.UsableMemory(), Store: store.New(cache), Datasets: new(dataset.Cache)}
	loader := manifest.Loader{Kinds: figure.Kinds(), Datasets: b.Datasets, Memory: b.Memory}
	for _, match := range exhibit.FindAllSubmatch(must(os.ReadFile("../figures.md")), -1) {
		m := must(loader.Parse("../../gallery.yaml", match[1]))
		must(0, b.Train(ctx, b.Plan(m.Runs), func(*batch.Job) {}))
		spec := m.Figures[0].With(manifest.DPI, run.IntValue(galleryDPI))
		picture := must(figure.Render(ctx, experiment.New(m, b), spec, canvas.NewTheme(m.Style, new(canvas.Fonts))))
		// These go into the repository, so they are worth compressing slowly.
		var small bytes.Buffer
		must(0, (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&small, must(png.Decode(bytes.NewReader(picture.Files[0].Contents)))))
		write("../"+string(match[2]), small.Bytes())
	}
}
