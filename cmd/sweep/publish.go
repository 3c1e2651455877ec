package main

import "github.com/spf13/cobra"

// newPublishCommand is not built yet, and so is hidden.
func newPublishCommand() *cobra.Command { return &cobra.Command{Use: "publish", Hidden: true} }
