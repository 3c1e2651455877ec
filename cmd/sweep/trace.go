package main

import "github.com/spf13/cobra"

// newTraceCommand is not built yet, and so is hidden.
func newTraceCommand() *cobra.Command { return &cobra.Command{Use: "trace", Hidden: true} }
