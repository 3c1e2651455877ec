//go:build !linux

package canvas

func preferHugePages([]byte) {}
