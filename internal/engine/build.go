package engine

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const mainPackage = modulePath + "/cmd/sweep/internal/worker"

// Build compiles the engine from the source in a folder, which it does not change.
func Build(ctx context.Context, source string) (Engine, error) {
	workspace, err := os.MkdirTemp("", "sweep-engine")
	if err != nil {
		return Engine{}, err
	}
	defer os.RemoveAll(workspace)
	if err := writeWorkspace(ctx, workspace, source); err != nil {
		return Engine{}, err
	}
	_, err = runGo(ctx, workspace, "build", "-mod=readonly", "-trimpath", "-buildvcs=false", "-ldflags=-s -w",
		"-gcflags=all=-B",                       // no bounds checks: they are large and slow here, in a sandbox
		"-gcflags=github.com/go-text/...=-B -l", // nor inlining, in large packages that take little of the time
		"-gcflags=gopkg.in/...=-B -l",
		"-o", "engine.wasm", mainPackage)
	if err != nil {
		return Engine{}, err
	}
	wasm, err := os.ReadFile(filepath.Join(workspace, "engine.wasm"))
	if err != nil {
		return Engine{}, err
	}
	goRoot, err := runGo(ctx, workspace, "env", "GOROOT")
	if err != nil {
		return Engine{}, err
	}
	script, err := os.ReadFile(filepath.Join(goRoot, "lib", "wasm", "wasm_exec.js"))
	return Engine{Wasm: compress(wasm), Runtime: script}, err
}

// runGo runs the go command for WebAssembly in a workspace's folder, and returns its output.
func runGo(ctx context.Context, workspace string, arguments ...string) (string, error) {
	command := exec.CommandContext(ctx, "go", arguments...)
	command.Dir = workspace
	command.Env = append(command.Environ(), "GOOS=js", "GOARCH=wasm", "GOWORK="+filepath.Join(workspace, "go.work"))
	var stderr bytes.Buffer
	command.Stderr = &stderr
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("cannot compile the browser's engine: go %s: %w\n%s", arguments[0], err, &stderr)
	}
	return strings.TrimSpace(string(output)), nil
}

func compress(data []byte) []byte {
	var compressed bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&compressed, gzip.BestCompression) // a valid level
	writer.Write(data)                                                  // writing to memory cannot fail
	writer.Close()
	return compressed.Bytes()
}
