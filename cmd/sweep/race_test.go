//go:build race

package main_test

// Under go test -race, the program that the tests run looks for races too.
func init() { binaryEnvironment = []string{"CGO_ENABLED=1", "GOFLAGS=-race"} }
