// Command release makes what is handed to others. Run it at the top of a clone.
//
//	go run ./internal/release            writes an archive for each system, and their checksums, to dist/
//	go run ./internal/release notices    writes the notices that `sweep licenses` prints
package main

import (
	"log"
	"os"
	"os/exec"
	"slices"
)

const (
	program     = "./cmd/sweep"
	noticesPath = "cmd/sweep/licenses.txt"
)

type system struct{ os, architecture string }

var systems = []system{
	{"linux", "amd64"}, {"linux", "arm64"}, {"darwin", "amd64"}, {"darwin", "arm64"}, {"windows", "amd64"}, {"windows", "arm64"},
}

func main() {
	log.SetFlags(0)
	switch arguments := os.Args[1:]; {
	case len(arguments) == 0:
		writeArchives("dist")
	case slices.Equal(arguments, []string{"notices"}):
		check(os.WriteFile(noticesPath, []byte(notices()), 0o666))
	default:
		log.Fatal("usage: go run ./internal/release [notices]")
	}
}

// goTool runs the go command for the oldest CPUs of a system, without the C library, and returns its output.
func (s system) goTool(arguments ...string) []byte {
	command := exec.Command("go", arguments...)
	command.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+s.os, "GOARCH="+s.architecture, "GOAMD64=v1", "GOARM64=v8.0")
	command.Stderr = os.Stderr
	return must(command.Output())
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
