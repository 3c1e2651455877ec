package pipeline

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sweep/sweep/core/kernel"
	"github.com/sweep/sweep/core/manifest"
)

// Options are the flags of the commands that train.
type Options struct {
	Out      string
	Set      []string
	Formats  []string
	Workers  int
	Kernel   string
	Fresh    bool
	JSON     bool
	NoReport bool
	DryRun   bool
	Shard    string
	Snapshot string // a file of [Source]s to read in place of the manifests

	Elsewhere bool // other machines train the runs, so this one's CPU and memory do not limit them
}

const maxWorkers = 4096

// Check validates the flags that need no manifest, puts the formats in lower case, and returns the kernel to use.
func (o *Options) Check() (kernel.Kernel, error) {
	if o.Workers < 1 || o.Workers > maxWorkers {
		return 0, fmt.Errorf("--workers must be from 1 to %d, not %d", maxWorkers, o.Workers)
	}
	if o.Out == "" {
		return 0, fmt.Errorf("--out needs a folder; . is the current one")
	}
	for i, format := range o.Formats {
		o.Formats[i] = strings.ToLower(strings.TrimSpace(format))
		if !slices.Contains(manifest.Formats, o.Formats[i]) {
			return 0, fmt.Errorf("unknown format %q: choose from %s", format, strings.Join(manifest.Formats, ", "))
		}
	}
	if _, _, err := o.parseShard(); err != nil {
		return 0, err
	}
	if o.Elsewhere && slices.Contains(kernel.Names(), strings.ToLower(o.Kernel)) {
		return kernel.Best(), nil
	}
	return kernel.Select(o.Kernel)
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
