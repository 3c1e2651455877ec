package main

import (
	"runtime"

	"github.com/spf13/cobra"
	"golang.org/x/sys/cpu"
)

// warnWithoutFMA prints a warning if the CPU has no fused multiply-add instruction, which every arm64 CPU has.
// It runs before each command that trains or predicts.
func warnWithoutFMA(cmd *cobra.Command, _ []string) {
	dryRun, _ := cmd.Flags().GetBool("dry-run") // false where there is no such flag
	if runtime.GOARCH != "amd64" || cpu.X86.HasFMA || dryRun {
		return
	}
	remedy := "in a virtual machine, pass the host's CPU through (QEMU and Proxmox: CPU type `host`); " +
		"otherwise use a newer machine"
	if runtime.GOOS != "linux" {
		remedy = "on an ARM computer, such as a Mac with Apple silicon, use sweep's arm64 build;\n  " + remedy
	}
	cmd.PrintErrf("warning: this CPU has no fused multiply-add (FMA), so networks run over 100 times slower, "+
		"with the same results\n  %s\n", remedy)
}
