package dataset

import (
	"github.com/sweep/sweep/core/labelled"
	"github.com/sweep/sweep/internal/yamltext"
)

//go:fix inline
type Set = labelled.Set

//go:fix inline
func NewSet(features, m int) labelled.Set { return labelled.NewSet(features, m) }

//go:fix inline
func (n Names) YAML() string { return yamltext.List(n.List()) }
