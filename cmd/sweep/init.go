package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"
	"github.com/spf13/cobra"

	"github.com/sweep/sweep/cmd/sweep/internal/pipeline"
	"github.com/sweep/sweep/cmd/sweep/internal/starter"
	"github.com/sweep/sweep/core/batch"
	"github.com/sweep/sweep/core/dataset"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/experiments"
	"github.com/sweep/sweep/internal/humanize"
)

func newInitCommand() *cobra.Command {
	var label string
	var settings []string
	cmd := &cobra.Command{
		Use:   "init [DIR | DATA]",
		Short: "Write the course, or a manifest for a table of your own; never overwrites",
		Example: `  sweep init                                                   # write the course to experiments/
  sweep init experiments/data/students.csv --label needs_help  # write students.yaml`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, arguments []string) error {
			path := "experiments"
			if len(arguments) > 0 {
				path = arguments[0]
			}
			switch {
			case isTable(path):
				return initTable(cmd.OutOrStdout(), path, label, settings)
			case label != "" || settings != nil:
				return fmt.Errorf("--label and --set are for a table, and %s is not a file\n"+
					"  as in: sweep init students.csv --label needs_help", path)
			}
			return pipeline.Failed(initCourse(cmd.OutOrStdout(), path))
		},
	}
	cmd.Flags().StringVar(&label, "label", "", "the `NAME` or number of the column to predict")
	cmd.Flags().StringArrayVar(&settings, "set", nil, "a setting for the manifest, as `NAME=VALUE`, such as encoding=gbk")
	return cmd
}

var tableExtensions = []string{".csv", ".tsv", ".txt", ".dat", ".data", ".arff", ".gz", ".xlsx"}

// isTable reports whether a path is a file, or is named like a table: a mistyped one must not become a folder of manifests.
func isTable(path string) bool {
	if info, err := os.Stat(path); err == nil {
		return !info.IsDir()
	}
	return slices.Contains(tableExtensions, strings.ToLower(filepath.Ext(path)))
}

// checkNoTables refuses a table that is given where a manifest belongs.
func checkNoTables(paths []string) error {
	for _, path := range paths {
		extension := strings.ToLower(filepath.Ext(path))
		if slices.Contains(tableExtensions, extension) && extension != ".txt" && isTable(path) { // a .txt may be YAML
			return fmt.Errorf("%s is a table, and not a manifest\n  to write a manifest for it: sweep init %s",
				path, shellescape.Quote(path))
		}
	}
	return nil
}

// initTable writes a first manifest for a table, in the current folder.
func initTable(out io.Writer, table, label string, settings []string) error {
	name := starter.Name(table)
	exists := fmt.Errorf("%s already exists, and is left as it is\n  rename or delete it to start again", name)
	if _, err := os.Lstat(name); err == nil {
		return exists
	}
	loader := manifest.Loader{Datasets: new(dataset.Cache), Memory: batch.UsableMemory()}
	text, loadReport, err := starter.Write(loader, table, label, settings)
	if err != nil {
		return err
	}
	err = writeNew(name, []byte(text))
	if errors.Is(err, fs.ErrExist) {
		return exists
	}
	if err != nil {
		return pipeline.Failed(err)
	}
	fmt.Fprintf(out, "%swrote %s; next: %s\n", pipeline.FormatLoadReport(loadReport), name, commandFor(name))
	return nil
}

// initCourse copies the course's manifests and data to a folder, and keeps any file that is there.
func initCourse(out io.Writer, dir string) error {
	written := 0
	err := fs.WalkDir(experiments.Files, ".", func(name string, entry fs.DirEntry, _ error) error {
		target := filepath.Join(dir, filepath.FromSlash(name))
		if entry.IsDir() {
			return os.MkdirAll(target, 0o777)
		}
		contents, err := experiments.Files.ReadFile(name)
		if err == nil {
			err = writeNew(target, contents)
		}
		if errors.Is(err, fs.ErrExist) {
			fmt.Fprintf(out, "kept %s, which already exists\n", target)
			return nil
		}
		written++
		return err
	})
	if err != nil {
		return err
	}
	next := commandFor(filepath.Join(dir, "hidden_sizes.yaml"))
	fmt.Fprintf(out, "wrote %s to %s; next: %s\n", humanize.Count(written, "file"), dir, next)
	return nil
}

// commandFor is the shell command that runs a manifest.
func commandFor(path string) string { return "sweep " + shellescape.Quote(pipeline.ArgumentFor(path)) }

// writeNew writes a file where there is none, whole or not at all.
func writeNew(target string, contents []byte) error {
	file, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(contents)
	err = errors.Join(err, file.Close())
	if err != nil {
		os.Remove(target)
	}
	return err
}
