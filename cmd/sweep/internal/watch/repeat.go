package watch

import (
	"context"
	"sync"
	"time"
)

const (
	minPollInterval = 100 * time.Millisecond
	maxPollInterval = 2 * time.Second
	debounce        = 30 * time.Millisecond // lets an editor finish a save that takes several steps
)

// Repeat calls build now, and again whenever something that it added to its files has changed, until
// ctx ends. A change cancels the build in progress, and the next starts once that has returned.
func Repeat(ctx context.Context, build func(ctx context.Context, files *Files)) {
	for ctx.Err() == nil {
		var building sync.WaitGroup
		var files Files
		buildCtx, cancel := context.WithCancel(ctx)
		building.Go(func() { build(buildCtx, &files) })
		waitForChange(ctx, &files)
		cancel()
		waitUntilUnchanged(ctx, &files)
		building.Wait()
	}
}

// waitForChange polls until a file changes or ctx ends. A slow drive is polled less often.
func waitForChange(ctx context.Context, files *Files) {
	interval := minPollInterval
	for sleep(ctx, interval) {
		start := time.Now()
		if files.Changed() {
			return
		}
		interval = min(max(minPollInterval, 20*time.Since(start)), maxPollInterval)
	}
}

// waitUntilUnchanged returns when no file has changed for the debounce time, or ctx ends.
func waitUntilUnchanged(ctx context.Context, files *Files) {
	for sleep(ctx, debounce) {
		if !files.Changed() {
			return
		}
	}
}

// sleep waits for a time, and returns false if ctx ends first.
func sleep(ctx context.Context, duration time.Duration) bool {
	select {
	case <-time.After(duration):
		return true
	case <-ctx.Done():
		return false
	}
}
