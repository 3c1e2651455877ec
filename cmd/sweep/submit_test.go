package main_test

import (
	"strings"
	"testing"
)

// A job's ID means nothing on another cluster, so sweep could not follow the job there.
func TestSubmitRefusesAnotherCluster(t *testing.T) {
	t.Parallel()
	p := newProject(t, "base: {iterations: 10}")
	dryRun := func(options string) (stderr string, status int) {
		_, stderr, status = p.try(strings.Fields("submit m.yaml --dry-run -- " + options)...)
		return stderr, status
	}
	for _, options := range []string{"-M other", "-Mother", "-vM a,b", "--clusters=other", "--cluster other"} {
		if stderr, status := dryRun(options); status != 2 || !strings.Contains(stderr, "local cluster only") {
			t.Errorf("%s: exit status %d\n%s", options, status, stderr)
		}
	}
	if stderr, status := dryRun("--cluster-constraint=fast -m block -JM"); status != 0 {
		t.Errorf("options that only resemble it: exit status %d\n%s", status, stderr)
	}
	for _, name := range []string{"SBATCH_CLUSTERS", "SLURM_CLUSTERS"} {
		p.environment = []string{name + "=other"}
		if stderr, status := dryRun(""); status != 2 || !strings.Contains(stderr, name+" is set") {
			t.Errorf("%s: exit status %d\n%s", name, status, stderr)
		}
	}
}
