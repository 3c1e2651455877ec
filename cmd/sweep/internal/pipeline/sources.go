package pipeline

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sweep/core/diag"
	"sweep/core/manifest"
	"sweep/report/outdir"
)

// A Source is a manifest's bytes. A list of them, as JSON, is the snapshot of a submission.
type Source struct {
	Path string `json:"path"`
	Text []byte `json:"text"`
}

// IsManifestName leaves out the hidden and temporary files of editors.
func IsManifestName(name string) bool {
	extension := strings.ToLower(filepath.Ext(name))
	return (extension == ".yaml" || extension == ".yml") && !strings.ContainsAny(name[:1], ".#~")
}

func manifestsIn(folder string) (paths []string, err error) {
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		if !entry.IsDir() && IsManifestName(entry.Name()) {
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	if err == nil && paths == nil {
		err = fmt.Errorf("%s has no .yaml or .yml files\n  `sweep init` writes some to start from", folder)
	}
	return paths, err
}

// readSources reads the manifests that the arguments name, each once.
func (c *Call) readSources(arguments []string) (sources []Source, err error) {
	if c.Snapshot != "" {
		text, err := os.ReadFile(c.Snapshot)
		if err != nil {
			return nil, err
		}
		err = json.Unmarshal(text, &sources)
		return sources, err
	}
	seen := map[string][]os.FileInfo{} // by real path, whatever its letter case, so that few are compared
	for _, argument := range arguments {
		paths := []string{argument}
		if info, err := os.Stat(argument); err == nil && info.IsDir() {
			if paths, err = manifestsIn(argument); err != nil {
				return nil, err
			}
		}
		for _, path := range paths {
			c.Reads(path)
			text, err := diag.ReadFile(path, manifest.MaxBytes)
			if err != nil {
				return nil, err
			}
			info, _ := os.Stat(path) // nil is the same as nothing
			if key := manifest.FileKey(outdir.Resolved(path)); !slices.ContainsFunc(seen[key], func(old os.FileInfo) bool { return os.SameFile(old, info) }) {
				seen[key], sources = append(seen[key], info), append(sources, Source{path, text})
			}
		}
	}
	return sources, nil
}
