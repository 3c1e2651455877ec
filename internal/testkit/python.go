package testkit

import (
	"os/exec"
	"testing"
)

// NeedNumPy returns a Python that has NumPy, or gives up as [Lack] does.
// Debian's NumPy is for the system's Python, which another may hide on the path.
func NeedNumPy(t testing.TB) string {
	t.Helper()
	for _, python := range []string{"python3", "/usr/bin/python3"} {
		if exec.Command(python, "-c", "import numpy").Run() == nil {
			return python
		}
	}
	Lack(t, "a Python with NumPy")
	return ""
}
