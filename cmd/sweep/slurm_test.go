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
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/sweep/sweep/core/kernel"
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
NodeName=node NodeHostname=%[2]s NodeAddr=127.0.0.1 CPUs=4 RealMemory=16000
PartitionName=main Nodes=node Default=YES State=UP
`

var portsTried atomic.Int32

// freePort takes ports from below Linux's ephemeral range, so that no other test is given one before Slurm opens it.
func freePort() int {
	for {
		port := 20000 + os.Getpid()%500*20 + int(portsTried.Add(1))
		listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port))
		if err == nil {
			listener.Close()
			return port
		}
	}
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

// submitAndDrain submits jobs, and returns their logs once all have ended. That is sooner than sbatch --wait notices.
func (p project) submitAndDrain(command ...string) (logs string) {
	p.Helper()
	if stdout, stderr, status := outcome(p.command(command[0], command[1:]...)); status != 0 || stderr != "" {
		p.Fatalf("%q: exit status %d\n%s%s", command, status, stdout, stderr)
	}
	eventually(p.T, "the queue to empty", func() bool { return p.slurm("squeue", "-h") == "" })
	for _, entry := range testkit.Must(os.ReadDir(p.path("results/.jobs"))) {
		if name := "results/.jobs/" + entry.Name(); strings.HasSuffix(name, ".log") {
			logs += entry.Name() + ": " + p.read(name)
			os.Remove(p.path(name))
		}
	}
	return logs
}

func (p project) wantIn(text string, patterns ...string) {
	p.Helper()
	for _, pattern := range patterns {
		if !regexp.MustCompile(pattern).MatchString(text) {
			p.Errorf("no %s in:\n%s", pattern, text)
		}
	}
}

func TestSlurm(t *testing.T) {
	t.Parallel()
	testkit.OnlyInCI(t)
	for _, story := range []struct {
		name, folder string
		test         func(project)
	}{
		{"lost tasks", `Ann's "lecture" $HOME 100% %j %2b %%`, testLostTasks},
		{"folds", `a\b\\c %j`, testFoldsOnSlurm},
		{"options", "plain", testSbatchOptions},
		{"a small login node", "plain", testSmallLoginNode},
		{"a login node without AVX2", "plain", testLoginNodeWithoutAVX2},
		{"a stale view", "plain", testWaitingWithAStaleView},
	} {
		t.Run(story.name, func(t *testing.T) {
			t.Parallel()
			cluster := startSlurm(t) // each story waits for an empty queue, so it needs its own
			p := project{T: t, dir: filepath.Join(t.TempDir(), story.folder), environment: []string{cluster}}
			if err := os.Mkdir(p.dir, 0o777); err != nil {
				t.Fatal(err)
			}
			story.test(p)
		})
	}
}

func testFoldsOnSlurm(p project) {
	p.sweep("init")
	p.write("m.yaml", "base: {dataset: experiments/data/iris.csv, folds: 3, iterations: 50}\nsweep: {hidden: [2, 5]}\nselect: val_acc")
	logs := p.submitAndDrain(binary, "submit", "m.yaml", "--shards", "2", "--style", "slides", "--language", "zh")
	p.wantIn(logs, `sweep-train-\d+_1.log: (?s:.*)shard 1/2: 3 trained`, `sweep-report-\d+.log`, "trained once more", "0 trained, 6 reused")
	p.wantIn(p.read("results/m/index.html"), `<html lang="zh-Hans">`)
	p.sweep("m.yaml", "--out", "local", "--style", "slides", "--language", "zh")
	if report := p.report("results"); report["m/model.json"] == "" || !maps.Equal(report, p.report("local")) {
		p.Error("the cluster's report differs from a local one")
	}
}

func testSbatchOptions(p project) {
	p.write("m.yaml", "base: {iterations: 10}")
	p.write("job.sh", "#!/bin/sh\n")
	for _, options := range []string{"--quiet", "--qui", "-Q", "-HQ", "--arr=0-1", "--ar 0-1", "-a0-1", "-vOa 0-1", "-sW", "--wr=true", "--te", "-V", "job.sh", "--time=5 job.sh", "--time 5 job.sh", "-- job.sh"} {
		_, stderr, status := p.try(append([]string{"submit", "m.yaml", "--", "--begin=tomorrow"}, strings.Fields(options)...)...)
		if queue := p.slurm("squeue", "-h"); status != 2 || queue != "" {
			p.Fatalf("%s: exit status %d\n%s%s", options, status, stderr, queue)
		}
	}
	// These options only resemble those, and the variables are for the user's other jobs.
	p.environment = append(p.environment, "SBATCH_ARRAY_INX=5-6", "SBATCH_WAIT=1", "SBATCH_OUTPUT=/dev/null", "SBATCH_ERROR=/dev/null", "SLURM_MEM_PER_NODE=1")
	logs := p.submitAndDrain(binary, "submit", "m.yaml", "--", "-pmain", "-JaQW", "--wait-all-nodes=0", "--comment", "a remark", "-t", "5", "-O")
	p.wantIn(logs, `sweep-train-\d+_0.log: shard 0/16: 1 trained`, "0 trained, 1 reused")
}

func testSmallLoginNode(p project) {
	p.write("m.yaml", "base: {iterations: 1, samples: 200000, hidden: 100, keep_prob: 0.5}\nfigures: [curves]") // about 200 MiB
	login := []string{"sh", "-c", `ulimit -v 1700000 && exec "$@"`, "sh", binary}
	_, refusal, _ := outcome(p.command(login[0], append(login[1:], "m.yaml")...))
	p.wantIn(refusal, "one run would need")
	p.wantIn(p.submitAndDrain(append(login, "submit", "m.yaml", "--", "--mem=200M")...), "and 100 MiB are to be had")
	p.wantIn(p.submitAndDrain(append(login, "submit", "m.yaml", "--", "--mem-per-cpu=500M", "-c2")...), "0 trained, 1 reused")
}

func testLoginNodeWithoutAVX2(p project) {
	testkit.OnlyInCI(p.T)
	if !slices.Contains(kernel.Available(), kernel.AVX2) {
		testkit.Lack(p.T, "a CPU with AVX2")
	}
	p.write("m.yaml", "base: {iterations: 10}")
	p.wantIn(p.submitAndDrain(testkit.Need(p.T, "qemu-x86_64"), "-cpu", "Nehalem", binary, "submit", "m.yaml", "--kernel", "avx2"), "0 trained, 1 reused")
}

// The cache is removed before the waiting call can look, which is all that NFS could do to it.
func testWaitingWithAStaleView(p project) {
	p.write("m.yaml", "base: {iterations: 10}")
	var output strings.Builder
	waiting := p.command(binary, "submit", "m.yaml", "--wait", "--", "--hold")
	waiting.Stdout, waiting.Stderr = &output, &output
	if err := waiting.Start(); err != nil {
		p.Fatal(err)
	}
	eventually(p.T, "both jobs", func() bool { return strings.Contains(p.slurm("squeue", "-h", "-o", "%j"), "sweep-report") })
	waiting.Process.Signal(syscall.SIGSTOP)
	p.slurm("scontrol", "release", "name=sweep-train", "name=sweep-report")
	eventually(p.T, "the queue to empty", func() bool { return p.slurm("squeue", "-h") == "" })
	if err := os.RemoveAll(p.path("results/.cache")); err != nil {
		p.Error(err)
	}
	waiting.Process.Signal(syscall.SIGCONT)
	if err := waiting.Wait(); err != nil {
		p.Errorf("%v\n%s", err, &output)
	}
}

func testLostTasks(p project) {
	t := p.T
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

	if _, stderr, status := p.try(append(submit, "--wait", "--set", "samples=100000", "--", "--mem=1")...); status != 1 || !strings.Contains(stderr, "9 of 9 runs did not finish") {
		t.Errorf("tasks that failed gave exit status %d:\n%s", status, stderr)
	}

	p.write(name, text+"\nexpect: [{metric: cost, max: 0}]")
	if stdout, _, status := p.try(append(submit, "--wait")...); status != 1 || !strings.Contains(stdout, "a claim failed") {
		t.Errorf("a false claim gave exit status %d:\n%s", status, stdout)
	}
}
