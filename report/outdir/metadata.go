package outdir

import (
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"

	"github.com/rogpeppe/go-internal/robustio"
)

const (
	metadataName = ".sweep.json"
	// metadataFormat changes only with a migration: results must open in every later release.
	metadataFormat = 1
)

// metadata is the contents of .sweep.json: which manifest owns a report's folder, and which files sweep wrote there.
type metadata struct {
	Format int `json:"format"`
	// Manifest is the owner's path, relative to the results folder so that a project can move.
	Manifest string `json:"manifest"`
	// Folder is the name that sweep gave the folder. Under any other name, it is a copy that the user made.
	Folder     string      `json:"folder,omitempty"`
	IndexEntry *IndexEntry `json:"card,omitempty"`
	// Files has the CRC-32 of each file, by name.
	Files map[string]uint32 `json:"files"`
	// Pending has the checksums of the new files during a commit, and is otherwise nil.
	Pending map[string]uint32 `json:"coming,omitempty"`
}

// readMetadata reads a folder's .sweep.json. Where there is none, it returns the zero value and no error.
func (d Dir) readMetadata(folder string) (metadata, error) {
	var m metadata
	path := d.path(folder, metadataName)
	text, err := robustio.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return m, nil
	}
	if err != nil {
		return m, err
	}
	if err := json.Unmarshal(text, &m); err != nil || m.Format == 0 {
		return m, fmt.Errorf("%s is damaged, so sweep cannot tell its own files from yours; move or delete the folder", path)
	}
	if m.Format > metadataFormat {
		return m, fmt.Errorf("%s was written by a newer sweep; upgrade, or choose another --out", d.path(folder))
	}
	return m, nil
}

// matches reports whether the metadata lists a file with this checksum, which means that the user has not edited it.
func (m metadata) matches(name string, checksum uint32) bool {
	if listed, ok := m.Files[name]; ok && listed == checksum {
		return true
	}
	pending, ok := m.Pending[name]
	return ok && pending == checksum
}

// relativePath converts a manifest's path to the form in which metadata stores it.
func (d Dir) relativePath(manifestPath string) string {
	relative, err := filepath.Rel(RealPath(string(d)), RealPath(manifestPath))
	if err != nil { // it is on another drive
		return filepath.ToSlash(RealPath(manifestPath))
	}
	return filepath.ToSlash(relative)
}

// ownerPath returns the absolute path of the manifest that the metadata names.
func (d Dir) ownerPath(m metadata) string {
	path := filepath.FromSlash(m.Manifest)
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(RealPath(string(d)), path)
}

// Version returns the path of the manifest whose report is in a folder, and a hash that changes with
// any of the report's files. The hash is "" if there is no report, or while it is being replaced.
func (d Dir) Version(folder string) (manifestPath, hash string) {
	m, err := d.readMetadata(folder)
	if err != nil || m.Manifest == "" {
		return "", ""
	}
	if m.Pending == nil {
		checksums := fmt.Append(nil, m.Files) // a map prints in the order of its keys
		hash = fmt.Sprint(crc32.ChecksumIEEE(checksums))
	}
	return d.ownerPath(m), hash
}

// FileNames lists the files that sweep wrote in a report's folder, by their paths below it.
func (d Dir) FileNames(folder string) ([]string, error) {
	m, err := d.readMetadata(folder)
	return slices.Sorted(maps.Keys(m.Files)), err
}
