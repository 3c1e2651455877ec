// Command generate writes what follows from the tables in the code: the reference
// pages, the schema, and the pictures of the gallery. Run it with `go generate ./docs/generate`.
package main

//go:generate go run .

import (
	"log"
	"os"

	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/report/figure"
)

const notice = "<!-- Written by `go generate ./docs/generate`. Edit the tables in the code instead. -->\n\n"

func main() {
	write("../settings.md", []byte(notice+settingsPage()))
	write("../limits.md", []byte(notice+limitsPage()))
	write("../diagnoses.md", []byte(notice+diagnosesPage()))
	write("../figure-options.md", []byte(notice+optionsPage()))
	write("../../experiments/sweep.schema.json", must(manifest.Schema(figure.Kinds())))
	drawGallery()
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func write(path string, contents []byte) { must(0, os.WriteFile(path, contents, 0o666)) }
