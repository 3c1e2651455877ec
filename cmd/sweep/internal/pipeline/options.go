package pipeline

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/manifest"
	"github.com/sweep/sweep/core/words"
)

// Options are the flags of the commands that train.
type Options struct {
	Out      string
	Set      []string
	Formats  []string
	Style    string // in place of the manifests', unless empty
	Language string // likewise
	Workers  int
	Kernel   string
	Fresh    bool
	JSON     bool
	NoReport bool
	DryRun   bool
	Shard    string
	Snapshot string // a file of [Source]s to read in place of the manifests

	HidesFolders    bool // a page names its manifest without the folders that it is in
	TrainsElsewhere bool // other machines train the runs, so this one's CPU and memory do not limit them
}

const maxWorkers = 4096

// Check validates the flags that need no manifest, puts their words in lower case, and returns the kernel to use.
func (o *Options) Check() (kernel.Kernel, error) {
	if o.Workers < 1 || o.Workers > maxWorkers {
		return 0, fmt.Errorf("--workers must be from 1 to %d, not %d", maxWorkers, o.Workers)
	}
	if o.Out == "" {
		return 0, fmt.Errorf("--out needs a folder; . is the current one")
	}
	for i := range o.Formats {
		if err := choose(&o.Formats[i], "format", manifest.Formats); err != nil {
			return 0, err
		}
	}
	if err := choose(&o.Style, "style", manifest.Styles); err != nil && o.Style != "" {
		return 0, err
	}
	if err := choose(&o.Language, "language", words.Languages); err != nil && o.Language != "" {
		return 0, err
	}
	if _, _, err := o.parseShard(); err != nil {
		return 0, err
	}
	if o.TrainsElsewhere && slices.Contains(kernel.Names(), strings.ToLower(o.Kernel)) {
		return kernel.Best(), nil
	}
	return kernel.Select(o.Kernel)
}

// choose puts a flag's word in lower case, and checks that it is one of the choices.
func choose(word *string, what string, choices []string) error {
	*word = strings.ToLower(strings.TrimSpace(*word))
	if !slices.Contains(choices, *word) {
		return fmt.Errorf("unknown %s %q: choose from %s", what, *word, strings.Join(choices, ", "))
	}
	return nil
}

// parseShard reads --shard I/N. Without it the call is shard 0 of 1.
func (o *Options) parseShard() (index, count int, err error) {
	if o.Shard == "" {
		return 0, 1, nil
	}
	before, after, _ := strings.Cut(o.Shard, "/")
	index, indexErr := strconv.Atoi(before)
	count, countErr := strconv.Atoi(after)
	if indexErr != nil || countErr != nil || index < 0 || index >= count {
		return 0, 0, fmt.Errorf("--shard needs I/N with I from 0 to N−1, as in 0/4, not %q", o.Shard)
	}
	return index, count, nil
}
