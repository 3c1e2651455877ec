package display

import (
	"github.com/sweep/sweep/core/run"
	"github.com/sweep/sweep/core/words"
)

// ExactAssignments is [Assignments] with the real names.
//
//go:fix inline
func ExactAssignments(r *run.Run, keys []run.Key) string { return Assignments(words.Locale{}, r, keys) }
