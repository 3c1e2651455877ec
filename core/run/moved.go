package run

// MainScore is the name of [Run.HeadlineScore], for a run with data.
//
//go:fix inline
func (r *Run) MainScore() string { return r.HeadlineScore().Name }
