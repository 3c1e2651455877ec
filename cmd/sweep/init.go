package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"al.essio.dev/pkg/shellescape"
	"github.com/spf13/cobra"

	"sweep/core/diag"
	"sweep/experiments"
)

func newInitCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "init [DIR]",
		Short:   "Write the lecture's manifests and their data (default: experiments); never overwrites",
		Example: "  sweep init && sweep experiments",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, arguments []string) error {
			dir := append(arguments, "experiments")[0]
			written := 0
			err := fs.WalkDir(experiments.Files, ".", func(name string, entry fs.DirEntry, _ error) error {
				target := filepath.Join(dir, filepath.FromSlash(name))
				if entry.IsDir() {
					return os.MkdirAll(target, 0o777)
				}
				err := copyNew(name, target)
				if errors.Is(err, fs.ErrExist) {
					fmt.Fprintf(cmd.OutOrStdout(), "kept %s, which already exists\n", target)
					return nil
				}
				written++
				return err
			})
			if err == nil {
				fmt.Fprintf(cmd.OutOrStdout(), "wrote %s to %s; next: sweep %s\n", diag.Count(written, "file"), dir,
					shellescape.Quote(filepath.ToSlash(filepath.Join(dir, "hidden_sizes.yaml"))))
			}
			return failed(err)
		},
	}
}

// copyNew writes an embedded file where there is none, whole or not at all.
func copyNew(name, target string) error {
	contents, err := experiments.Files.ReadFile(name)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(contents)
	if err = errors.Join(err, file.Close()); err != nil {
		os.Remove(target)
	}
	return err
}
