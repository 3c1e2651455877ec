package parallel

import "time"

// Whether helpers pay for a short step depends on how long the cores take to exchange numbers, which
// depends on the machine. So a team times its steps, and now and then tries twice or half its size.
const (
	longStep    = 2 * time.Millisecond // helpers always pay for it
	leastWindow = time.Millisecond
	leastSteps  = 4
	leastGain   = 1.15 // for which more cores are worth their power
)

type pace struct {
	size   int  // the most members that a step may have; 0 for no limit
	wanted bool // some work of this step was large enough for helpers

	since time.Time // of the window of steps that is being timed
	steps int

	settled     int           // the size before a trial; 0 outside of one
	settledStep time.Duration // and its time
	rest, wait  int           // windows between trials, and until the next
	grow        bool
}

// Step tells the team that another of many like steps begins.
func (t *Pool) Step() {
	if t != nil && t.wanted {
		t.wanted = false
		t.lap(time.Now(), t.Limit())
	}
}

// Untimed marks work that is no part of the steps, until the function that it returns is called. That gets all the helpers.
func (t *Pool) Untimed() (end func()) {
	if t == nil || t.size == 0 {
		return func() {}
	}
	size, start := t.size, time.Now()
	t.size = 0
	return func() { t.size, t.since = size, t.since.Add(time.Since(start)) }
}

func (p *pace) lap(now time.Time, limit int) {
	if p.size == 0 {
		p.size, p.rest = limit, 4
	}
	if p.steps++; p.steps <= 2 { // the first step of a window warms the caches
		p.since = now
		return
	}
	elapsed, steps := now.Sub(p.since), p.steps-2
	if steps < leastSteps || elapsed < leastWindow {
		return
	}
	p.steps = 1
	step := elapsed / time.Duration(steps)
	switch {
	case p.settled > 0:
		p.judge(step)
	case p.wait > 0:
		p.wait--
	case step < longStep || p.size < limit:
		p.settled, p.settledStep = p.size, step
		p.grow = p.size == 1 || !p.grow && p.size < limit
		if p.grow {
			p.size = min(2*p.size, limit)
		} else {
			p.size = (p.size + 1) / 2
		}
	}
}

// judge ends a trial. Each that fails makes the next come later.
func (p *pace) judge(step time.Duration) {
	larger, smaller := step, p.settledStep
	if !p.grow {
		larger, smaller = smaller, larger
	}
	if pays := float64(smaller) > leastGain*float64(larger); pays == p.grow {
		p.rest = 4
	} else {
		p.size, p.rest = p.settled, min(2*p.rest, 128)
	}
	p.settled, p.wait = 0, p.rest
}
