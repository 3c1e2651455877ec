package outdir

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/sweep/sweep/internal/atomicfile"
)

// Commit moves the staged files into place, and then removes the files that the report no longer has.
// If a move is refused, those before it are undone. The warnings name the backups that were made:
// of files that the user had edited, and of a model that the report no longer has.
func (s *Staging) Commit(manifestPath string, entry IndexEntry) (warnings []string, err error) {
	if !s.dir.isOwner(s.folder, manifestPath) {
		unlock := s.dir.lock(s.folder)
		defer unlock()
		// Another manifest may have taken the folder since the call checked.
		if _, err := s.dir.List().CheckOwner(s.folder, manifestPath); err != nil {
			return nil, err
		}
	}
	changes, old, err := s.plan()
	if err != nil {
		return nil, err
	}

	final := s.newMetadata(manifestPath, entry)
	finalFile, err := s.writeMetadata(final)
	if err != nil {
		return nil, err
	}
	first, err := s.newChange(metadataName)
	if err != nil {
		return nil, err
	}
	first.newFile, err = s.writeMetadata(interimMetadata(old, final))
	if err != nil {
		return nil, err
	}

	if err := s.applyAll(append([]*change{first}, changes...)); err != nil {
		return nil, err
	}
	for _, c := range changes {
		if c.backup != "" {
			warnings = append(warnings, backupWarning(s.target(c.name), c.backup, c.backupReason))
		}
	}
	s.removeStale(old)
	if err := atomicfile.Move(finalFile.path, s.target(metadataName)); err != nil {
		return warnings, writeError(s.target(metadataName), err)
	}
	return warnings, nil
}

// newMetadata returns the metadata of the staged report.
func (s *Staging) newMetadata(manifestPath string, entry IndexEntry) metadata {
	checksums := map[string]uint32{}
	for name, file := range s.files {
		checksums[name] = file.checksum
	}
	m := metadata{Format: metadataFormat, Manifest: s.dir.relativePath(manifestPath), Folder: s.folder, Files: checksums}
	if !entry.Unlisted {
		m.IndexEntry = &entry
	}
	return m
}

// interimMetadata returns the metadata that is in place while files are moved. It lists
// both the old files and the new, so that after a crash none looks foreign or edited.
func interimMetadata(old, final metadata) metadata {
	interim := final
	interim.IndexEntry = old.IndexEntry
	interim.Pending = final.Files
	interim.Files = maps.Clone(final.Files)
	maps.Copy(interim.Files, old.Files)
	return interim
}

// writeMetadata writes metadata into the staging folder.
func (s *Staging) writeMetadata(m metadata) (tempFile, error) {
	file, err := s.writeTemp(func(w io.Writer) error { return json.NewEncoder(w).Encode(m) })
	if err != nil {
		return file, writeError(s.target(metadataName), err)
	}
	return file, nil
}

// applyAll applies all of the changes, or none.
func (s *Staging) applyAll(changes []*change) error {
	for i, c := range changes {
		err := s.apply(c)
		if err == nil {
			continue
		}
		err = writeError(s.target(c.name), err)
		if c.existed {
			err = fmt.Errorf("%w\n  if another program has it open, close it there and run sweep again", err)
		}
		for _, begun := range slices.Backward(changes[:i+1]) {
			if undoErr := s.undo(begun); undoErr != nil {
				err = errors.Join(err, fmt.Errorf("%s could not be put back as it was: %w", s.target(begun.name), undoErr))
			}
		}
		return err
	}
	return nil
}

// apply renames the old file to a backup, if it needs one, and moves the new file into place, if there is one.
func (s *Staging) apply(c *change) error {
	target := s.target(c.name)
	if c.backupReason != "" && exists(target) { // a concurrent call may have made the backup
		backup, isDuplicate := backupPath(target, c.backupReason)
		if err := robustio.Rename(target, backup); err != nil {
			return err
		}
		c.backup, c.isDuplicate = backup, isDuplicate
	}
	if c.newFile.path == "" {
		return nil
	}
	err := atomicfile.Move(c.newFile.path, target)
	c.moved = err == nil
	return err
}

// undo reverts a change, which may have been applied only in part.
func (s *Staging) undo(c *change) error {
	target := s.target(c.name)
	switch {
	case c.backup != "" && !c.isDuplicate:
		return robustio.Rename(c.backup, target)
	case c.backup == "" && !c.moved:
		return nil
	case c.existed:
		return atomicfile.Move(c.oldFile.path, target)
	}
	return s.dir.removeFile(s.folder, c.name)
}

// removeStale removes the old report's files that the new one does not have, unless the user has edited them.
func (s *Staging) removeStale(old metadata) {
	for name := range old.Files {
		if _, staged := s.files[name]; staged || !filepath.IsLocal(name) {
			continue
		}
		checksum, ok := fileChecksum(s.target(name))
		if ok && old.matches(name, checksum) && s.caseVariant(name, maps.Keys(s.files)) == "" {
			s.dir.removeFile(s.folder, name) // a stale figure that stays does no harm
		}
	}
}
