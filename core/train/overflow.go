package train

// overflowCheckInterval is the most steps between two checks for a weight that is not finite.
// Such a weight never becomes finite again, so no check misses it.
const overflowCheckInterval = 64

// hasOverflowed reports whether some weight is infinite or NaN.
// Unless mustCheck is set, it looks only every [overflowCheckInterval] steps.
func (t *trainer[T]) hasOverflowed(step int, mustCheck bool) bool {
	return (mustCheck || step%overflowCheckInterval == 0) && step > 0 && !t.k.AllFinite(t.theta)
}

// replayToLastFinite repeats a run that has overflowed from step 0, and stops at its last finite weights. Its results
// are those of [trainer.loop]. Keeping a copy of the weights at every step would slow all the runs that never need it.
func (t *trainer[T]) replayToLastFinite() (step int, overflows bool, err error) {
	previous := t.theta // reuses the memory of the overflowed weights
	if err := t.reset(); err != nil {
		return 0, false, err
	}
	for ; ; step++ {
		rate, err := t.schedule.Rate(step)
		t.problem.gradient(t.grad, t.theta, nil)
		copy(previous, t.theta)
		t.update(rate)
		if err != nil || !t.k.AllFinite(t.theta) || t.interrupted.Load() {
			t.theta = previous
			return step, true, err
		}
	}
}
