// Package experiments holds the course's manifests, for `sweep init` to write out.
package experiments

import "embed"

// Files holds the manifests, their data and their schema.
//
//go:embed *.yaml sweep.schema.json data
var Files embed.FS
