package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"testing/fstest"
	"time"
)

// stamp is the time of every file, so that one commit and one Go give the same archives.
var stamp = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)

func writeArchives(folder string) {
	check(os.MkdirAll(folder, 0o777))
	var sums []byte
	for _, s := range systems {
		executable, extension, pack := "sweep", ".tar.gz", tarOf
		if s.os == "windows" {
			executable, extension, pack = "sweep.exe", ".zip", zipOf
		}
		archive := pack(fstest.MapFS{
			executable:    {Data: s.build(), Mode: 0o755, ModTime: stamp},
			"NOTICES.txt": {Data: must(os.ReadFile(noticesPath)), Mode: 0o644, ModTime: stamp},
		})
		name := "sweep_" + s.os + "_" + s.architecture + extension
		check(os.WriteFile(filepath.Join(folder, name), archive, 0o666))
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive), name)
		fmt.Println(filepath.Join(folder, name))
	}
	check(os.WriteFile(filepath.Join(folder, "SHA256SUMS"), sums, 0o666))
}

func (s system) build() []byte {
	scratch := must(os.MkdirTemp("", "sweep-release"))
	defer os.RemoveAll(scratch)
	path := filepath.Join(scratch, "sweep")
	s.goTool("build", "-trimpath", "-buildvcs=true", "-ldflags=-s -w", "-o", path, program) // the version comes from git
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
