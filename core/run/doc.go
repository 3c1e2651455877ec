// Package run defines a run: the settings that go in, and the metrics that come out.
// A run is a pure function of its settings and of the bytes of the files that they name.
//
// What goes in is in settings.go and the tables of settings_*.go. What comes out is in the
// tables of metrics.go, scores.go and columns.go. handles.go names their rows for Go code.
// Training is the job of package train.
package run
