package main_test

import (
	"debug/buildinfo"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/sys/cpu"

	"github.com/sweep/sweep/internal/testkit"
)

// The linker's own list of modules checks the generator's.
func TestLicensesCoverTheBinary(t *testing.T) {
	t.Parallel()
	notices := newProject(t, "").sweep("licenses")
	wanted := []string{
		"\nGo/LICENSE\n", "yaml.v3/NOTICE", "Arteom Korotkiy", "work of the FreeType Team", "The FreeType Project LICENSE",
		"Reserved Font Name Liberation", "Bitstream Vera", "GUST Font License", "Bigelow & Holmes",
		"UNICODE LICENSE V3", "Copyright © WHATWG", "R. A. Fisher", "E. Alpaydin",
	}
	for _, module := range testkit.Must(buildinfo.ReadFile(binary)).Deps {
		wanted = append(wanted, "\n"+module.Path+"/")
	}
	for _, text := range wanted {
		if !strings.Contains(notices, text) {
			t.Errorf("the notices lack %q; run go generate ./cmd/sweep", text)
		}
	}
}

func TestACPUWithoutFMAIsToldOnce(t *testing.T) {
	t.Parallel()
	testkit.OnlyInCI(t)
	if runtime.GOOS != "linux" || !cpu.X86.HasFMA {
		testkit.Lack(t, "Linux on an x86 CPU with FMA")
	}
	p := newProject(t, "base: {iterations: 3}\nsweep: {seed: [1, 2]}")
	onNehalem := func(arguments ...string) (stdout, stderr string, status int) {
		return outcome(p.command(testkit.Need(t, "qemu-x86_64"), append([]string{"-cpu", "Nehalem", binary}, arguments...)...))
	}
	arguments := []string{"m.yaml", "--json", "--no-report", "--fresh"}
	want, silence, _ := p.try(arguments...)
	got, warning, status := onNehalem(arguments...)
	if status != 0 || got != want || silence != "" || strings.Count(warning, "(FMA)") != 1 || !strings.Contains(warning, "virtual machine") {
		t.Errorf("exit status %d, and the results may differ\n%s%s", status, silence, warning)
	}
	if _, stderr, _ := onNehalem("m.yaml", "--dry-run"); stderr != "" {
		t.Errorf("a dry run trains nothing, and said: %s", stderr)
	}
}
