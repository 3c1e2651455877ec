//go:build linux

package main_test

import (
	"crypto/rand"
	"fmt"
	"maps"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/sweep/sweep/internal/testkit"
)

const slurmConfiguration = `ClusterName=test
SlurmctldHost=%[2]s(127.0.0.1)
SlurmctldPort=%[3]d
SlurmdPort=%[4]d
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=%[1]s/munge.socket
SlurmUser=root
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
StateSaveLocation=%[1]s/state
SlurmdSpoolDir=%[1]s/spool
SlurmctldPidFile=%[1]s/slurmctld.pid
SlurmdPidFile=%[1]s/slurmd.pid
NodeName=node NodeHostname=%[2]s NodeAddr=127.0.0.1 CPUs=4
PartitionName=main Nodes=node Default=YES State=UP
`

func freePort() int {
	listener := testkit.Must(net.Listen("tcp", "127.0.0.1:0"))
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr).Port
}

// startSlurm runs a private one-node cluster on loopback, and returns the variable that leads to it.
func startSlurm(t *testing.T) string {
	programs := map[string]string{}
	for _, name := range []string{"munged", "slurmctld", "slurmd", "sbatch"} {
		programs[name] = testkit.Need(t, name)
	}
	if os.Geteuid() != 0 {
		testkit.Lack(t, "root, to run slurmd")
	}
	cluster := project{T: t, dir: t.TempDir()}
	cluster.environment = []string{"SLURM_CONF=" + cluster.path("slurm.conf")}
	host, _, _ := strings.Cut(testkit.Must(os.Hostname()), ".")
	cluster.write("slurm.conf", fmt.Sprintf(slurmConfiguration, cluster.dir, host, freePort(), freePort()))
	cluster.write("munge.key", rand.Text()+rand.Text())
	start := func(name string, arguments ...string) {
		daemon := cluster.command(programs[name], arguments...)
		log := testkit.Must(os.Create(cluster.path(name + ".log")))
		daemon.Stdout, daemon.Stderr = log, log
		daemon.Cancel = func() error { return daemon.Process.Signal(syscall.SIGTERM) }
		if err := daemon.Start(); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() {
			daemon.Wait()
			if log.Close(); t.Failed() {
				t.Logf("%s:\n%s", name, cluster.read(name+".log"))
			}
		})
	}
	start("munged", "--foreground", "--force", "--socket="+cluster.path("munge.socket"), "--key-file="+cluster.path("munge.key"),
		"--pid-file="+cluster.path("munge.pid"), "--seed-file="+cluster.path("munge.seed"))
	eventually(t, "munge", func() bool { _, err := os.Stat(cluster.path("munge.socket")); return err == nil })
	start("slurmctld", "-D")
	start("slurmd", "-D", "-N", "node")
	eventually(t, "the node", func() bool { return cluster.slurm("sinfo", "-h", "-o", "%T") == "idle" })
	return cluster.environment[0]
}

func (p project) slurm(program string, arguments ...string) string {
	stdout, _, _ := outcome(p.command(program, arguments...))
	return strings.TrimSpace(stdout)
}

func TestSubmitToSlurm(t *testing.T) {
	p := project{T: t, dir: filepath.Join(t.TempDir(), `Ann's "lecture" $HOME 100%`), environment: []string{startSlurm(t)}}
	if err := os.Mkdir(p.dir, 0o777); err != nil {
		t.Fatal(err)
	}
	const name, text = "it's wide.yaml", "base: {iterations: 200}\nsweep: {hidden: [2, 3, 4], seed: [1, 2, 3]}"
	p.write(name, text)
	submit := []string{"submit", name, "--shards", "3", "--formats", "svg"}

	// The jobs are held while one task is cancelled and the manifest is spoilt.
	queued := p.sweep(append(submit, "--", "--hold", "--cpus-per-task=2")...)
	jobs := regexp.MustCompile(`job (\d+)`).FindAllStringSubmatch(queued, -1)
	if len(jobs) != 2 || p.slurm("squeue", "-h", "-j", jobs[1][1], "-o", "%c") != "2" {
		t.Fatalf("the options did not reach both jobs:\n%s", queued)
	}
	p.write(name, "not: a manifest")
	p.slurm("scancel", jobs[0][1]+"_1")
	p.slurm("scontrol", "release", jobs[0][1], jobs[1][1])
	eventually(t, "the queue to empty", func() bool { return p.slurm("squeue", "-h") == "" })
	if _, err := os.Stat(p.path("results/index.html")); err == nil || p.cachedRuns() != 6 {
		t.Fatalf("%d runs were trained, and there may be a report", p.cachedRuns())
	}

	p.write(name, text)
	if again := p.sweep(append(submit, "--wait")...); !strings.Contains(again, "trains 3 runs in 1 task; 6 are cached") || !strings.Contains(again, "0 trained, 9 reused") {
		t.Errorf("submitting again:\n%s", again)
	}
	if p.sweep(name, "--formats", "svg", "--out", "local"); !maps.Equal(p.report("results"), p.report("local")) {
		t.Error("the cluster's report differs from a local one")
	}

	// Waiting ends in failure when tasks are lost, even if older results are in the cache.
	status := make(chan int)
	go func() { _, _, s := p.try(append(submit, "--wait", "--fresh", "--", "--hold")...); status <- s }()
	eventually(t, "both jobs", func() bool { return strings.Contains(p.slurm("squeue", "-h", "-o", "%j"), "sweep-report") })
	p.slurm("scancel", "--name=sweep-train")
	p.slurm("scontrol", "release", "name=sweep-report")
	if got := <-status; got != 1 {
		t.Errorf("waiting for cancelled tasks gave exit status %d", got)
	}

	p.write(name, text+"\nexpect: [{metric: cost, max: 0}]")
	if stdout, _, status := p.try(append(submit, "--wait")...); status != 1 || !strings.Contains(stdout, "a claim failed") {
		t.Errorf("a false claim gave exit status %d:\n%s", status, stdout)
	}
}
