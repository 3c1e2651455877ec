package outdir

import (
	"io"
	"iter"
	"maps"
	"os"
	"slices"

	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/model"
	"github.com/sweep/sweep/internal/lists"
)

// A change is what a commit does to one file of the report, with all that is needed to undo it.
type change struct {
	name         string
	newFile      tempFile     // without a path, the old file is only backed up
	existed      bool         // something has this name before the commit
	oldFile      tempFile     // a copy of that, if it is a regular file
	backupReason backupReason // "" if the old file can be overwritten

	// These are set as the change is applied.
	backup      string // the path to which the old file was renamed
	isDuplicate bool   // an earlier backup with the same contents was there
	moved       bool   // the new file is in place
}

// plan lists the changes that a commit will make, with the page last, and returns the folder's
// metadata. It fails if a staged file would replace one that sweep did not write.
func (s *Staging) plan() ([]*change, metadata, error) {
	// A concurrent call lists its files in the metadata before it moves them. So any file
	// of its that is seen between two readings of the metadata is listed in one of them.
	before, err := s.dir.readMetadata(s.folder)
	if err != nil {
		return nil, metadata{}, err
	}
	var changes []*change
	for _, name := range s.namesToChange(before) {
		c, err := s.newChange(name)
		if err != nil {
			return nil, metadata{}, err
		}
		changes = append(changes, c)
	}
	after, err := s.dir.readMetadata(s.folder)
	if err != nil {
		return nil, metadata{}, err
	}
	for _, c := range changes {
		c.backupReason, err = s.reasonForBackup(c, before, after)
		if err != nil {
			return nil, metadata{}, err
		}
	}
	return changes, after, nil
}

// namesToChange lists a model that the report loses, and then the staged files that differ from those in place.
func (s *Staging) namesToChange(old metadata) []string {
	var names []string
	_, hadModel := old.Files[model.FileName]
	if _, hasModel := s.files[model.FileName]; hadModel && !hasModel {
		names = append(names, model.FileName)
	}
	differs := func(name string) bool { return s.files[name].path != "" }
	for _, name := range lists.Filter(slices.Sorted(maps.Keys(s.files)), differs) {
		if name != indexName {
			names = append(names, name)
		}
	}
	if differs(indexName) { // last, so that the page never shows a file that is not there yet
		names = append(names, indexName)
	}
	return names
}

// newChange returns the change for a name, and copies the file that has the name now into the staging folder.
func (s *Staging) newChange(name string) (*change, error) {
	target := s.target(name)
	info, err := os.Lstat(target)
	c := &change{name: name, newFile: s.files[name], existed: err == nil}
	if !c.existed || !info.Mode().IsRegular() {
		return c, nil
	}
	c.oldFile, err = s.writeTemp(func(w io.Writer) error { return copyFile(w, target) })
	if err != nil {
		return nil, writeError(target, err)
	}
	return c, nil
}

// reasonForBackup says why the file that a change displaces must be kept, or returns "" if it need not be.
// It fails if sweep did not write that file. before and after are two readings of the folder's metadata.
func (s *Staging) reasonForBackup(c *change, before, after metadata) (backupReason, error) {
	isRegular := c.oldFile.path != ""
	checksum := c.oldFile.checksum
	switch {
	case !c.existed:
		return "", nil
	case c.newFile.path == "":
		return previousModel, nil
	case isRegular && checksum == c.newFile.checksum:
		return "", nil
	}
	listedName := c.name
	if _, listed := after.Files[c.name]; !listed {
		listedName = s.caseVariant(c.name, maps.Keys(after.Files))
	}
	switch {
	case listedName == "":
		return "", foreignFileError(s.target(c.name))
	case isRegular && (before.matches(listedName, checksum) || after.matches(listedName, checksum)):
		return "", nil
	}
	return editedByUser, nil
}

// caseVariant returns the candidate that is the same file as name, on a file
// system that ignores letter case. It returns "" if there is none.
func (s *Staging) caseVariant(name string, candidates iter.Seq[string]) string {
	info, _ := os.Lstat(s.target(name)) // nil is the same as no file
	key := manifest.FileKey(name)
	for candidate := range candidates {
		if manifest.FileKey(candidate) != key {
			continue
		}
		candidateInfo, _ := os.Lstat(s.target(candidate))
		if os.SameFile(info, candidateInfo) {
			return candidate
		}
	}
	return ""
}
