package dataset

import (
	"github.com/sweep/sweep/core/encode"
	"github.com/sweep/sweep/core/infer"
	"github.com/sweep/sweep/core/labelled"
	"github.com/sweep/sweep/core/tabular"
	"github.com/sweep/sweep/internal/yamltext"
)

//go:fix inline
type Set = labelled.Set

//go:fix inline
func NewSet(features, m int) labelled.Set { return labelled.NewSet(features, m) }

//go:fix inline
func (n Names) YAML() string { return yamltext.List(n.List()) }

//go:fix inline
func KnownEncoding(name string) bool { return tabular.KnownEncoding(name) }

//go:fix inline
type (
	File    = tabular.File
	Problem = tabular.SettingError
	Task    = infer.Task
	Gaps    = infer.MissingPolicy
	Merging = infer.CaseMerging
	Encoder = encode.Encoder
	Block   = encode.Block
	Column  = encode.Column
	Label   = encode.Label
	Term    = encode.Term
	Scaling = encode.Scaling
)

//go:fix inline
const (
	MaxFileBytes     = tabular.MaxFileBytes
	MaxRowBytes      = tabular.MaxRowBytes
	MaxColumns       = tabular.MaxColumns
	MaxCells         = tabular.MaxCells
	MaxWorkbookBytes = tabular.MaxWorkbookBytes
	MaxClasses       = infer.MaxClasses
	TaskByData       = infer.GuessTask
	Classify         = infer.Classify
	Regress          = infer.Regress
	FillGaps         = infer.FillGaps
	DropGaps         = infer.DropGaps
	RefuseGaps       = infer.RefuseGaps
	MergeSlips       = infer.MergeRare
	MergeAlways      = infer.MergeAlways
	MergeNever       = infer.MergeNever
	Formulaic        = FormulaGenerator
)
