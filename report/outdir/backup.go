package outdir

import (
	"fmt"
	"path/filepath"
	"strings"
)

// A backupReason is why a file is renamed rather than lost. It becomes part of the new name.
// Backups are not listed in the metadata, so sweep never replaces or removes one.
type backupReason string

const (
	editedByUser  backupReason = "edited"
	previousModel backupReason = "previous" // the new report has no model
)

// backupPath returns summary.edited.md for summary.md or, if another backup has that name, summary.edited-2.md
// and so on. If it meets a backup with the file's contents, it returns that one, and isDuplicate is true.
func backupPath(path string, reason backupReason) (backup string, isDuplicate bool) {
	extension := filepath.Ext(path)
	stem := strings.TrimSuffix(path, extension) + "." + string(reason)
	backup = stem + extension
	for n := 2; exists(backup); n++ {
		if sameContents(path, backup) {
			return backup, true
		}
		backup = fmt.Sprintf("%s-%d%s", stem, n, extension)
	}
	return backup, false
}

// backupWarning tells the user that a file was renamed, and why.
func backupWarning(path, backup string, reason backupReason) string {
	if reason == previousModel {
		return fmt.Sprintf("the report no longer has a model, so %s is gone; a copy of it is %s", path, backup)
	}
	return fmt.Sprintf("%s was changed after sweep wrote it; your copy is now %s", path, backup)
}

// foreignFileError refuses to replace a file that sweep did not write.
func foreignFileError(path string) error {
	return fmt.Errorf("%s was not written by sweep, so it is left as it is\n  move it away, or choose another --out", path)
}
