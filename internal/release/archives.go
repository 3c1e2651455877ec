package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"testing/fstest"
	"time"

	"github.com/sweep/sweep/internal/engine"
)

// stamp is the time of every file, so that one commit and one Go give the same archives.
var stamp = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)

func writeArchives(folder string) {
	check(os.MkdirAll(folder, 0o777))
	scratch := must(os.MkdirTemp("", "sweep-release"))
	defer os.RemoveAll(scratch)
	overlay := writeEngineOverlay(scratch)
	var sums []byte
	for _, s := range systems {
		executable, extension, pack := "sweep", ".tar.gz", tarOf
		if s.os == "windows" {
			executable, extension, pack = "sweep.exe", ".zip", zipOf
		}
		archive := pack(fstest.MapFS{
			executable:    {Data: s.build(scratch, overlay), Mode: 0o755, ModTime: stamp},
			"NOTICES.txt": {Data: must(os.ReadFile(noticesPath)), Mode: 0o644, ModTime: stamp},
		})
		name := "sweep_" + s.os + "_" + s.architecture + extension
		check(os.WriteFile(filepath.Join(folder, name), archive, 0o666))
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive), name)
		fmt.Println(filepath.Join(folder, name))
	}
	check(os.WriteFile(filepath.Join(folder, "SHA256SUMS"), sums, 0o666))
}

// writeEngineOverlay compiles the browser's engine into a scratch folder. It returns a file
// for the flag -overlay, with which the go command sees the engine where sweep embeds it.
func writeEngineOverlay(scratch string) string {
	built := must(engine.Build(context.Background(), must(os.Getwd())))
	overlay := struct{ Replace map[string]string }{Replace: map[string]string{}}
	for name, contents := range map[string][]byte{engine.WasmName: built.Wasm, engine.RuntimeName: built.Runtime} {
		path := filepath.Join(scratch, filepath.Base(name))
		check(os.WriteFile(path, contents, 0o666))
		overlay.Replace[filepath.Join("internal", "engine", name)] = path
	}
	path := filepath.Join(scratch, "overlay.json")
	check(os.WriteFile(path, must(json.Marshal(overlay)), 0o666))
	return path
}

// build returns the executable for a system. Its version comes from git.
func (s system) build(scratch, overlay string) []byte {
	path := filepath.Join(scratch, "sweep")
	s.goTool("build", "-trimpath", "-buildvcs=true", "-ldflags=-s -w", "-overlay", overlay, "-o", path, program)
	return must(os.ReadFile(path))
}

func tarOf(files fs.FS) []byte {
	var out bytes.Buffer
	compressor := gzip.NewWriter(&out)
	archive := tar.NewWriter(compressor)
	check(archive.AddFS(files))
	check(archive.Close())
	check(compressor.Close())
	return out.Bytes()
}

func zipOf(files fs.FS) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	check(archive.AddFS(files))
	check(archive.Close())
	return out.Bytes()
}
