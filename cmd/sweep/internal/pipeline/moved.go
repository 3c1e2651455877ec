package pipeline

import "github.com/sweep/sweep/core/manifest"

// Notice is [Message].
//
//go:fix inline
type Notice = Message

// AccountText is [FormatLoadReport].
//
//go:fix inline
func AccountText(r manifest.LoadReport) string { return FormatLoadReport(r) }
