package parallel

import "time"

const (
	alwaysParallelStep = 2 * time.Millisecond // helpers always speed up a step that takes this long
	minWindowTime      = time.Millisecond
	minWindowSteps     = 4
	minSpeedup         = 1.15 // for which more cores are worth their power

	// The number of windows between two trials doubles from the first of these to the second.
	minTrialInterval = 4
	maxTrialInterval = 128
)

// An autotuner chooses the number of workers for a training loop. Whether helpers speed up a short step
// depends on how fast the machine's cores exchange data. So it times windows of consecutive steps, and
// now and then runs a trial: one window with twice or half as many workers.
type autotuner struct {
	workers        int  // the most that a step may use; 0 for no limit
	stepIsParallel bool // some work of the current step was large enough for helpers

	windowStart time.Time
	windowSteps int

	workersBeforeTrial  int // 0 outside of a trial
	stepTimeBeforeTrial time.Duration
	trialGrows          bool // the latest trial has more workers, not fewer
	trialInterval       int  // in windows
	windowsUntilTrial   int
}

// Step marks the start of a training step, so that the pool can time the steps and tune its number of workers.
func (p *Pool) Step() {
	if p != nil && p.tuner.stepIsParallel {
		p.tuner.stepIsParallel = false
		p.tuner.recordStep(time.Now(), p.MaxWorkers())
	}
}

// Untimed stops the timing of steps until resume is called. The work in between may use all idle cores.
func (p *Pool) Untimed() (resume func()) {
	if p == nil || p.tuner.workers == 0 {
		return func() {}
	}
	workers := p.tuner.workers
	p.tuner.workers = 0
	start := time.Now()
	return func() {
		p.tuner.workers = workers
		p.tuner.windowStart = p.tuner.windowStart.Add(time.Since(start))
	}
}

// recordStep counts a step that starts now. At the end of a window, it may start or end a trial.
func (a *autotuner) recordStep(now time.Time, maxWorkers int) {
	if a.workers == 0 {
		a.workers = maxWorkers
		a.trialInterval = minTrialInterval
	}
	a.windowSteps++
	timedSteps := a.windowSteps - 2 // the first step only warms the CPU caches, and the last has just begun
	if timedSteps <= 0 {
		a.windowStart = now
		return
	}
	elapsed := now.Sub(a.windowStart)
	if timedSteps < minWindowSteps || elapsed < minWindowTime {
		return
	}
	a.windowSteps = 1
	stepTime := elapsed / time.Duration(timedSteps)
	switch {
	case a.workersBeforeTrial > 0:
		a.endTrial(stepTime)
	case a.windowsUntilTrial > 0:
		a.windowsUntilTrial--
	case stepTime < alwaysParallelStep || a.workers < maxWorkers:
		a.startTrial(stepTime, maxWorkers)
	}
}

// startTrial doubles or halves the number of workers, alternating where both are possible.
func (a *autotuner) startTrial(stepTime time.Duration, maxWorkers int) {
	a.workersBeforeTrial = a.workers
	a.stepTimeBeforeTrial = stepTime
	a.trialGrows = a.workers == 1 || !a.trialGrows && a.workers < maxWorkers
	if a.trialGrows {
		a.workers = min(2*a.workers, maxWorkers)
	} else {
		a.workers = (a.workers + 1) / 2
	}
}

// endTrial keeps the trial's number of workers if it was the better one.
// Otherwise it restores the old number, and waits twice as long for the next trial.
func (a *autotuner) endTrial(stepTime time.Duration) {
	withMore, withFewer := stepTime, a.stepTimeBeforeTrial
	if !a.trialGrows {
		withMore, withFewer = withFewer, withMore
	}
	moreIsBetter := float64(withFewer) > minSpeedup*float64(withMore)
	if moreIsBetter == a.trialGrows {
		a.trialInterval = minTrialInterval
	} else {
		a.workers = a.workersBeforeTrial
		a.trialInterval = min(2*a.trialInterval, maxTrialInterval)
	}
	a.workersBeforeTrial = 0
	a.windowsUntilTrial = a.trialInterval
}
