package tryit

import (
	"encoding/json"
	"errors"
	"os"

	"github.com/sweep/sweep/core/batch"
	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/store"
	"github.com/sweep/sweep/report/figure"
)

// A Lesson is a manifest as a published page hands it to the engine.
type Lesson struct {
	Name      string // of the manifest's file, without its folder
	Text      string
	Overrides []string // the arguments of --set
	Language  string
	FirstRun  string // its ID in the report
}

// FontSubsetName is the file with the characters that a lesson needs and the engine's own fonts lack.
const FontSubsetName = "/font"

// OpenLesson returns the panel of a [Lesson] in JSON. The paths of its files start in the current folder.
func OpenLesson(lessonJSON []byte) (*Panel, error) {
	var lesson Lesson
	if err := json.Unmarshal(lessonJSON, &lesson); err != nil {
		return nil, err
	}
	b := &batch.Batch{
		Kernel:   kernel.Best(),
		Workers:  1,
		Memory:   batch.UsableMemory(),
		Store:    store.New("results"), // a browser has no such folder, so every try is trained
		Datasets: new(dataset.Cache),
	}
	loader := manifest.Loader{
		Kinds:           figure.Kinds(),
		Overrides:       lesson.Overrides,
		Datasets:        b.Datasets,
		Memory:          b.Memory,
		TrainsElsewhere: true,                              // only a try has to fit in the browser's memory
		CheckFont:       func([]byte) error { return nil }, // the subset takes its place
	}
	m, err := loader.Parse(lesson.Name, []byte(lesson.Text))
	if err != nil {
		return nil, err
	}
	if m.Runs[0].ID.String() != lesson.FirstRun {
		return nil, errors.New("the engine and the report come from different versions of sweep")
	}
	m.Locale.Language = lesson.Language
	m.Font, _ = os.ReadFile(FontSubsetName) // most lessons need none
	return NewPanel(m, b), nil
}
