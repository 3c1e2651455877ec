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

// generatedNotice starts each page.
const generatedNotice = "<!-- Written by `go generate ./docs/generate`. Edit the tables in the code instead. -->\n\n"

func main() {
	writeFile("../settings.md", []byte(generatedNotice+settingsPage()))
	writeFile("../limits.md", []byte(generatedNotice+limitsPage()))
	writeFile("../diagnoses.md", []byte(generatedNotice+diagnosesPage()))
	writeFile("../figure-options.md", []byte(generatedNotice+optionsPage()))
	writeFile("../../experiments/sweep.schema.json", must(manifest.Schema(figure.Kinds())))
	drawGallery()
}

// exitOn ends the program if there is an error.
func exitOn(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// must returns a value, or ends the program if it comes with an error.
func must[T any](value T, err error) T {
	exitOn(err)
	return value
}

func writeFile(path string, contents []byte) { exitOn(os.WriteFile(path, contents, 0o666)) }
