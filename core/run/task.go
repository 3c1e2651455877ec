package run

import "github.com/sweep/sweep/core/words"

// A Task is the kind of problem that a run solves. Tasks are bits: | makes a set of them, and 0 stands for all.
type Task int

// The tasks.
const (
	Classification Task = 1 << iota
	Regression
	ObjectiveTask // minimising a formula, with no network and no data

	NetworkTasks = Classification | Regression
)

// Task returns the kind of problem. For a file, that is known only after [Settings.SetShape].
func (s *Settings) Task() Task {
	switch {
	case s.HasObjective():
		return ObjectiveTask
	case s.Shape.Features > 0 && s.Shape.Classes == 0:
		return Regression
	}
	return Classification
}

// HasObjective reports whether the run minimises a formula in place of training a network.
func (s *Settings) HasObjective() bool { return s.Objective != "" }

// HasData reports whether the run trains a network on data, as all do but those with an objective.
func (s *Settings) HasData() bool { return !s.HasObjective() }

// AppliesTo reports whether a run's task is in the set.
func (t Task) AppliesTo(r *Run) bool { return t == 0 || t&r.Task() != 0 }

// String names the tasks in the set, as in "a classifier or a regression".
func (t Task) String() string { return t.phrase().String() }

func (t Task) phrase() words.Phrase {
	var names []words.Phrase
	for bit, name := range []words.English{"a classifier", "a regression", "an `objective`"} {
		if t&(1<<bit) != 0 {
			names = append(names, words.Say(name))
		}
	}
	return words.Join(" or ", names...)
}
