package watch

import (
	"context"
	"sync"
	"time"
)

const (
	interval = 100 * time.Millisecond
	settle   = 30 * time.Millisecond // lets an editor finish a save that takes several steps
)

// Repeat calls build now, and again whenever something that it added to its files has changed, until
// ctx ends. A change cancels the build in progress, and the next starts once that has returned.
func Repeat(ctx context.Context, build func(ctx context.Context, files *Files)) {
	for ctx.Err() == nil {
		var building sync.WaitGroup
		var files Files
		current, cancel := context.WithCancel(ctx)
		building.Go(func() { build(current, &files) })
		for pause := interval; sleep(ctx, pause); {
			start := time.Now()
			if files.Changed() {
				break
			}
			pause = min(max(interval, 20*time.Since(start)), 2*time.Second) // a slow drive is asked less often
		}
		cancel()
		for sleep(ctx, settle) && files.Changed() {
		}
		building.Wait()
	}
}

// sleep reports whether ctx outlasted it.
func sleep(ctx context.Context, pause time.Duration) bool {
	select {
	case <-time.After(pause):
		return true
	case <-ctx.Done():
		return false
	}
}
