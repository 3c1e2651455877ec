package figure

import (
	"bytes"
	"fmt"
	"math"

	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/internal/humanize"
	"github.com/sweep/sweep/report/canvas"
	"github.com/sweep/sweep/report/figure/scene"
)

// encode makes the files of a figure that has been laid out.
func encode(s *scene.Scene, d *scene.Drawing, laidOut canvas.LaidOut) *Picture {
	const cssPixelsPerInch = 96
	width, height := laidOut.Inches()
	p := &Picture{
		Name:        s.Spec.Name,
		Description: withPlainMath(s, s.Say("%s.", d.Description)),
		Note:        withPlainMath(s, s.Footnote()),
		NoteDrawn:   laidOut.HasNote(),
		Width:       int(cssPixelsPerInch * width),
		Height:      int(cssPixelsPerInch * height),
		Table:       d.PageTable,
	}
	dpi := scene.Must(chooseDPI(s.Spec, width*height))
	for _, format := range s.Formats {
		file := File{Name: p.Name + "." + format}
		if format == "png" {
			file.Contents = laidOut.EncodePNG(dpi)
		} else {
			file.Contents = scene.Must(laidOut.EncodeVector(format))
		}
		p.Files = append(p.Files, file)
	}
	if d.Frames != nil {
		addAnimation(s, d, p, laidOut, dpi)
	}
	if s.CSV.Started() {
		p.Files = append(p.Files, scene.Must(csvFile("data/"+p.Name+".csv", &s.CSV)))
	}
	return p
}

// chooseDPI lowers the default resolution of a figure that would have too many pixels. It refuses one that was given.
func chooseDPI(spec *manifest.Figure, squareInches float64) (int, error) {
	dpi := spec.Int(manifest.DPI, manifest.DefaultDPI)
	highest := int(math.Sqrt(manifest.MaxPixels / squareInches))
	if dpi > highest && spec.Has(manifest.DPI) {
		return 0, fmt.Errorf("at %d dpi it would have more than %s; lower dpi to %d, or set a size",
			dpi, humanize.Count(manifest.MaxPixels, "pixel"), highest)
	}
	return min(dpi, highest), nil
}

// maxHeldRows is how long a table may be and still be kept in memory and in the cache.
const maxHeldRows = 200_000

func csvFile(name string, numbers *scene.Table) (File, error) {
	if numbers.Len() > maxHeldRows {
		return File{Name: name, Write: numbers.Write}, nil
	}
	var text bytes.Buffer
	err := numbers.Write(&text)
	return File{Name: name, Contents: text.Bytes()}, err
}

// Limits on an animation.
const (
	maxAnimationDPI    = 100
	maxAnimationPixels = 200e6 // of all its frames, which are held for the GIF
	maxFramesAhead     = 4     // whose fields are computed in the background
)

// addAnimation gives a picture its frames and its GIF. Every frame is laid out as the last one is.
func addAnimation(s *scene.Scene, d *scene.Drawing, p *Picture, last canvas.LaidOut, dpi int) {
	width, height := last.Inches()
	affordable := int(math.Sqrt(maxAnimationPixels / (width * height * float64(len(d.Frames)))))
	gif := last.NewGIFEncoder(max(1, min(dpi, maxAnimationDPI, affordable)), d.FrameColors)
	var queue []*canvas.Figure
	for i, frame := range d.Frames {
		s.AbortIfCancelled()
		for len(queue) < min(s.Workers(), maxFramesAhead, len(d.Frames)-i) {
			queue = append(queue, d.Frames[i+len(queue)].Figure())
		}
		next := queue[0]
		queue = queue[1:]
		applyCommonOptions(s, next)
		delay := 20 // hundredths of a second
		if i == len(d.Frames)-1 {
			delay = 200
		}
		png := File{Name: fmt.Sprintf("frames/%s/%03d.png", p.Name, i), Contents: gif.Add(last.LayOutLike(next), delay)}
		p.Frames = append(p.Frames, Frame{Step: frame.Step, File: png})
	}
	p.Files = append(p.Files, File{Name: p.Name + ".gif", Contents: scene.Must(gif.Encode())})
}
