package pipeline

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/internal/userfile"
	"github.com/sweep/sweep/report/outdir"
)

// A Source is a manifest's bytes. A list of them, as JSON, is the snapshot of a submission.
type Source struct {
	Path string `json:"path"`
	Text []byte `json:"text"`
}

// isManifestName leaves out the hidden and temporary files of editors.
func isManifestName(name string) bool {
	extension := strings.ToLower(filepath.Ext(name))
	return (extension == ".yaml" || extension == ".yml") && !strings.ContainsAny(name[:1], ".#~")
}

// manifestsIn lists those of a folder. Any other path stands for itself.
func manifestsIn(folder string) (paths []string, err error) {
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		return []string{folder}, nil
	}
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		if !entry.IsDir() && isManifestName(entry.Name()) {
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
		if c.Watched != nil {
			c.Watched.AddFunc("the manifests in "+argument, func() string { return fmt.Sprintln(manifestsIn(argument)) })
		}
		paths, err := manifestsIn(argument)
		if err != nil {
			c.refuse(argument, err)
		}
		for _, path := range paths {
			c.watch(path)
			text, err := userfile.Read(path, manifest.MaxBytes)
			if err != nil {
				c.refuse(path, err)
				continue
			}
			info, _ := os.Stat(path) // nil is the same as nothing
			if key := manifest.FileKey(outdir.RealPath(path)); !slices.ContainsFunc(seen[key], func(old os.FileInfo) bool { return os.SameFile(old, info) }) {
				seen[key], sources = append(seen[key], info), append(sources, Source{path, text})
			}
		}
	}
	return sources, nil
}
