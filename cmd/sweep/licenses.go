package main

import (
	_ "embed"
	"io"

	"github.com/spf13/cobra"

	"github.com/sweep/sweep/cmd/sweep/internal/pipeline"
)

//go:generate go run -C ../.. ./internal/release notices

//go:embed licenses.txt
var notices string

func newLicensesCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "licenses",
		Aliases: []string{"licences"},
		Short:   "Print the notices of the code, fonts and data by others in this program",
		Example: `  sweep licenses > NOTICES.txt  # pass these on with the program`,
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := io.WriteString(cmd.OutOrStdout(), notices)
			return pipeline.Failed(err)
		},
	}
}
