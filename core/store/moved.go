package store

import "github.com/sweep/sweep/core/run"

//go:fix inline
func In(resultsDir string) *Store { return New(resultsDir) }

//go:fix inline
func NewRefs(_ string, runs []run.ID, figureNames []string) Refs { return RefsTo(runs, figureNames) }
