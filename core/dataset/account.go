package dataset

import (
	"crypto/sha256"
	"fmt"

	"sweep/core/diag"
)

// A RowsKey is equal for two datasets exactly when they use the same rows of the same file.
type RowsKey [sha256.Size]byte

// Account says in sentences what was read from a file and what was guessed. It is nil for generated data.
func (d *Data) Account() []string {
	if d.File == nil {
		return nil
	}
	return []string{fmt.Sprintf("Predicting %q from %s and %s.", d.File.Label, diag.Count(d.File.Rows, "row"), diag.Count(len(d.File.Used), "column"))}
}
