package infer

import (
	"crypto/sha256"
	"encoding/binary"
	"path/filepath"
	"slices"

	"github.com/sweep/sweep/core/encode"
	"github.com/sweep/sweep/core/tabular"
	"github.com/sweep/sweep/core/words"
	"github.com/sweep/sweep/internal/lists"
)

// A Summary says what was read from a file, and what was guessed.
type Summary struct {
	Rows         int          // that are used
	Dropped      int          // rows with no label or, if gaps are not filled, any gap
	FirstDropped words.Phrase // where the first of those is
	RowsKey      RowsKey

	Label       string
	LabelReason words.Phrase   // why it was guessed; nil if it was set
	TaskReason  words.Phrase   // why the label was taken for a quantity or for classes; nil if that was set or is plain
	OtherLabels []string       // other columns that look like classes, if it was guessed
	ClassCounts []int          // in all the sets together
	Merged      []words.Phrase // the spellings of each class that had several

	SplitBy *SplitColumn // nil if there is neither a group nor a time

	// These are columns, by name.
	Used             []string
	Categorical      []string // of those that are used
	Unused           []string // left out on request
	RowNumberColumns []string // left out because they only number the rows
	FreeText         []string // left out
	Dates            []string // left out
	NearlyEmpty      []string // left out because they are empty or nearly so

	Filled []encode.GapCount // the gaps in each column of numbers
	Unseen []string          // columns in which a held-out row has a category that no training row has
	Alike  []words.Phrase    // pairs of categories that differ only in spelling

	selection *Selection
	amounts   []words.Phrase // on numbers such as 20%
}

// A RowsKey is equal for two datasets exactly when they use the same rows of the same file.
type RowsKey [sha256.Size]byte

// summarize fills in the part of the summary that is the same for every split.
func (s *Selection) summarize() {
	t, summary := s.table, &s.summary
	summary.selection = s
	summary.Label = s.Label.Name
	summary.SplitBy = s.SplitBy
	summary.Rows = len(s.Rows)
	summary.Dropped = t.Rows() - len(s.Rows)
	summary.RowsKey = s.rowsKey()
	if summary.Dropped > 0 {
		summary.FirstDropped = s.firstDropped()
	}
	isObvious := tabular.IsLabelName(s.Label.Name) && s.labelColumn == len(t.Columns)-1
	if summary.LabelReason != nil && !isObvious {
		for _, column := range s.otherLikelyLabels() {
			if !s.isListedFeature(column) {
				summary.OtherLabels = append(summary.OtherLabels, t.Names[column])
			}
		}
	}
}

// rowsKey hashes the file's digest, and where each unbroken stretch of the selection's rows starts and ends.
func (s *Selection) rowsKey() RowsKey {
	key := slices.Clone(s.table.Digest[:])
	for j, row := range s.Rows {
		if j == 0 || s.Rows[j-1] != row-1 {
			key = binary.AppendVarint(key, int64(s.table.RowNumber(row)))
		}
		if j == len(s.Rows)-1 || s.Rows[j+1] != row+1 {
			key = binary.AppendVarint(key, int64(s.table.RowNumber(row)))
		}
	}
	return sha256.Sum256(key)
}

// firstDropped names the first row that the selection lacks.
func (s *Selection) firstDropped() words.Phrase {
	t := s.table
	row := int32(0)
	for int(row) < len(s.Rows) && s.Rows[row] == row {
		row++
	}
	if t.IsTestRow(row) {
		return words.Say("row %d of %s", t.RowNumber(row), filepath.Base(t.TestPath))
	}
	return words.Say("row %d", t.RowNumber(row))
}

// Summary describes the selection, with what the training rows decided about its inputs and their categories.
func (s *Selection) Summary(in Inputs, oneHots []encode.OneHot) *Summary {
	t := s.table
	summary := s.summary
	summary.RowNumberColumns = slices.Concat(summary.RowNumberColumns, in.rowNumbers)
	summary.FreeText = in.freeText
	summary.NearlyEmpty = in.nearlyEmpty
	summary.Dates = in.dates

	used := lists.Indexes(slices.Concat(in.Numeric.Columns(), in.Categorical))
	explained := lists.Indexes(slices.Concat(
		summary.RowNumberColumns, summary.FreeText, summary.NearlyEmpty, summary.Dates, []string{summary.Label}))
	if s.SplitBy.IsGroup() {
		explained[s.SplitBy.Name] = 0
	}
	for column, name := range t.Names {
		_, isUsed := used[column]
		_, isExplained := explained[name]
		if isUsed {
			summary.Used = append(summary.Used, name)
		} else if !isExplained && !t.IsMargin(column) {
			summary.Unused = append(summary.Unused, name)
		}
	}

	for _, column := range in.Numeric.Columns() {
		if t.Columns[column].WordCells == 0 {
			continue
		}
		gaps := lists.Count(s.Rows, func(row int32) bool { return tabular.IsWord(t.Value(row, column)) })
		if gaps > 0 {
			summary.Filled = append(summary.Filled, encode.GapCount{Column: t.Names[column], Cells: gaps})
		}
	}

	numeric := in.Numeric.Columns()
	if s.Label.Classes == nil {
		numeric = append(numeric, s.labelColumn)
	}
	summary.amounts = t.NotesOn(numeric)

	for _, oneHot := range oneHots {
		name := t.Names[oneHot.Column]
		summary.Categorical = append(summary.Categorical, name)
		if slices.ContainsFunc(s.Rows, func(row int32) bool { return oneHot.Index(t.Value(row, oneHot.Column)) < 0 }) {
			summary.Unseen = append(summary.Unseen, name)
		}
		summary.Alike = append(summary.Alike, alikeCategories(name, oneHot.Categories)...)
	}
	return &summary
}

// alikeCategories names each pair of a column's categories that differ only in spelling.
func alikeCategories(column string, categories []string) (pairs []words.Phrase) {
	byKey := map[string]string{}
	for _, category := range categories {
		key := tabular.SpellingKey(category, true)
		if other, found := byKey[key]; found {
			pairs = append(pairs,
				words.Say("%s and %s in %s", tabular.Quote(other), tabular.Quote(category), tabular.QuoteRenamed(column)))
		}
		byKey[key] = category
	}
	return pairs
}
