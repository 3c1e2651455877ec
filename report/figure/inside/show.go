package inside

import (
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/run"
)

// What the option `show` can name.
const (
	showZ         = "Z"
	showA         = "A"
	showGradients = "gradients"
)

func newShowOption(doc string, choices ...string) *manifest.Option {
	return &manifest.Option{Name: "show", Doc: doc, Form: manifest.Several, Field: run.Field{Kind: run.Text, Choices: choices}}
}
