// Command sweep trains the neural networks that a YAML manifest describes, and
// writes a report with their learning curves and decision boundaries.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/sweep/sweep/cmd/sweep/internal/pipeline"
	"github.com/sweep/sweep/core/batch"
	"github.com/sweep/sweep/core/run"
)

// Exit statuses.
const (
	exitFailed      = 1 // a claim failed, or something could not be written
	exitBadInput    = 2
	exitInterrupted = 130
)

// grace is how long interrupted work gets to tidy up. Every write is whole or
// absent, so leaving sooner is safe.
const grace = 600 * time.Millisecond

func main() {
	// Near the limit the collector should work harder, rather than let the process be killed.
	debug.SetMemoryLimit(int64(batch.UsableMemory()) / 5 * 8)
	// On Windows, Ctrl-C arrives as os.Interrupt and closing the console as SIGTERM.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	done := make(chan error, 1)
	go func() { done <- newRootCommand().ExecuteContext(ctx) }()
	var err error
	select {
	case err = <-done:
	case <-ctx.Done():
		select {
		case <-done:
		case <-time.After(grace):
		}
	}
	if ctx.Err() != nil {
		fmt.Fprintln(os.Stderr, "\ninterrupted; finished runs are kept, and the same command carries on from there")
		os.Exit(exitInterrupted)
	}
	if err == nil {
		return
	}
	fmt.Fprintln(os.Stderr, err)
	if _, isFailure := errors.AsType[pipeline.Failure](err); isFailure {
		os.Exit(exitFailed)
	}
	os.Exit(exitBadInput)
}

func version() string {
	module := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		module = info.Main.Version
	}
	return fmt.Sprintf("%s, numerics %s", module, run.Numerics)
}
