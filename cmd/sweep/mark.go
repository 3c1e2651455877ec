package main

import "github.com/spf13/cobra"

// newMarkCommand is not built yet, and so is hidden.
func newMarkCommand() *cobra.Command { return &cobra.Command{Use: "mark", Hidden: true} }
