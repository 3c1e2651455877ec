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

// isManifestName reports whether a file is YAML, and not an editor's hidden or temporary one.
func isManifestName(name string) bool {
	extension := strings.ToLower(filepath.Ext(name))
	return (extension == ".yaml" || extension == ".yml") && !strings.ContainsAny(name[:1], ".#~")
}

// manifestsIn lists the manifests in a folder. Any other path is returned as it is.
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

// readSources reads the manifests that the arguments name, each once; or else those of the snapshot.
func (c *Call) readSources(arguments []string) ([]Source, error) {
	if c.Snapshot != "" {
		return readSnapshot(c.Snapshot)
	}
	var sources []Source
	seen := fileSet{}
	for _, argument := range arguments {
		if c.Watched != nil {
			c.Watched.AddFunc("the manifests in "+argument, func() string { return fmt.Sprintln(manifestsIn(argument)) })
		}
		paths, err := manifestsIn(argument)
		if err != nil {
			c.rejectManifest(argument, err)
		}
		if len(paths) > 1 {
			c.brief = true
		}
		for _, path := range paths {
			c.watch(path)
			text, err := userfile.Read(path, manifest.MaxBytes)
			if err != nil {
				c.rejectManifest(path, err)
			} else if seen.add(path) {
				sources = append(sources, Source{Path: path, Text: text})
			}
		}
	}
	return sources, nil
}

func readSnapshot(path string) ([]Source, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var sources []Source
	err = json.Unmarshal(text, &sources)
	return sources, err
}

// watch adds a path to the watched files, if the call has any.
func (c *Call) watch(path string) {
	if c.Watched != nil {
		c.Watched.Add(path)
	}
}

// A fileSet holds each file once, by whatever path it is named.
// Its key is the real path without letter case, so that few files are compared.
type fileSet map[string][]os.FileInfo

// add adds a file, and reports whether it was new.
func (s fileSet) add(path string) bool {
	info, _ := os.Stat(path) // to SameFile, nil differs from every file
	key := manifest.FileKey(outdir.RealPath(path))
	if slices.ContainsFunc(s[key], func(old os.FileInfo) bool { return os.SameFile(old, info) }) {
		return false
	}
	s[key] = append(s[key], info)
	return true
}
