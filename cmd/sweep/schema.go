package main

import (
	"github.com/spf13/cobra"

	"github.com/sweep/sweep/cmd/sweep/internal/pipeline"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/report/figure"
)

func newSchemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "schema",
		Short: "Print the JSON Schema of a manifest, for editors",
		Example: `  sweep schema > sweep.schema.json

  Then start a manifest with:  # yaml-language-server: $schema=sweep.schema.json`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			schema, err := manifest.Schema(figure.Kinds())
			if err == nil {
				_, err = cmd.OutOrStdout().Write(schema)
			}
			return pipeline.Failed(err)
		},
	}
}
