// Package engine provides the WebAssembly program that answers "Try it" on a published site.
// A release has it embedded. Any other build of sweep compiles it from the source, with the go command.
package engine

import (
	"embed"
	"errors"
	"io/fs"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

// An Engine is the compiled program, with what a browser needs to run it.
type Engine struct {
	Wasm    []byte // compressed with gzip
	Runtime []byte // wasm_exec.js, of the Go that compiled it
}

//go:embed prebuilt
var prebuilt embed.FS

// The names of a release's engine, below this package's folder.
const (
	WasmName    = "prebuilt/engine.wasm.gz"
	RuntimeName = "prebuilt/wasm_exec.js"
)

// Embedded returns the engine of a release, and false in any other build.
func Embedded() (Engine, bool) {
	wasm, wasmErr := fs.ReadFile(prebuilt, WasmName)
	script, scriptErr := fs.ReadFile(prebuilt, RuntimeName)
	return Engine{Wasm: wasm, Runtime: script}, wasmErr == nil && scriptErr == nil
}

const modulePath = "github.com/sweep/sweep"

// FindSource returns the folder of sweep's source: the one that this program was
// compiled from, or else the clone that the current folder is in.
func FindSource() (string, error) {
	if _, err := exec.LookPath("go"); err != nil {
		return "", errors.New("this build of sweep compiles the browser's engine with Go, which is not on the PATH\n" +
			"  install Go, or use the sweep of a release archive, which has the engine in it")
	}
	_, thisFile, _, _ := runtime.Caller(0) // with -trimpath it is no path on this machine
	for _, folder := range []string{filepath.Dir(thisFile), "."} {
		list := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", modulePath)
		list.Dir = folder
		output, err := list.Output()
		if source := strings.TrimSpace(string(output)); err == nil && source != "" {
			return source, nil
		}
	}
	return "", errors.New("this build of sweep compiles the browser's engine from its own source, and cannot find it\n" +
		"  run the command in a clone of sweep, or use the sweep of a release archive, which has the engine in it")
}
