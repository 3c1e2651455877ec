package main_test

import (
	"bytes"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/sweep/sweep/core/store"
	"github.com/sweep/sweep/internal/testkit"
)

// binary is the real program, built once for all tests.
var binary string

// binaryEnvironment is added to the environment in which it is built.
var binaryEnvironment []string

func TestMain(m *testing.M) {
	// These tests mostly wait for other programs, so more of them than there are cores may run at once.
	// The command line, which m.Run parses, can still say otherwise.
	testkit.Must(0, flag.Set("test.parallel", strconv.Itoa(runtime.GOMAXPROCS(0)+6)))
	dir := testkit.Must(os.MkdirTemp("", "sweep-test"))
	defer os.RemoveAll(dir)
	binary = testkit.Must(build(dir, binaryEnvironment...))
	m.Run()
}

func build(dir string, environment ...string) (string, error) {
	path := filepath.Join(dir, "sweep"+map[string]string{"windows": ".exe"}[runtime.GOOS])
	command := exec.Command("go", "build", "-o", path, ".")
	command.Env = append(append(os.Environ(), "CGO_ENABLED=0"), environment...)
	if output, err := command.CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w\n%s", err, output)
	}
	return path, nil
}

// Each script in testdata/scripts tells one user story. Besides testscript's own
// commands they have "exits N ARGUMENTS", which runs sweep and checks its status.
func TestScripts(t *testing.T) {
	t.Parallel()
	testscript.Run(t, testscript.Params{
		Dir: "testdata/scripts",
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", filepath.Dir(binary)+string(os.PathListSeparator)+env.Getenv("PATH"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": func(ts *testscript.TestScript, _ bool, arguments []string) {
			status := 0
			if err := ts.Exec(binary, arguments[1:]...); err != nil {
				status = err.(*exec.ExitError).ExitCode()
			}
			if strconv.Itoa(status) != arguments[0] {
				ts.Fatalf("exit status %d, want %s", status, arguments[0])
			}
		}},
	})
}

// A project is a folder to run sweep in.
type project struct {
	*testing.T
	dir         string
	environment []string
}

func newProject(t *testing.T, manifest string) project {
	p := project{T: t, dir: t.TempDir()}
	p.write("m.yaml", manifest)
	return p
}

func (p project) path(name string) string { return filepath.Join(p.dir, filepath.FromSlash(name)) }

func (p project) write(name, contents string) {
	p.Helper()
	if err := os.WriteFile(p.path(name), []byte(contents), 0o666); err != nil {
		p.Fatal(err)
	}
}

func (p project) read(name string) string { return string(testkit.Must(os.ReadFile(p.path(name)))) }

func (p project) command(program string, arguments ...string) *exec.Cmd {
	command := exec.CommandContext(p.Context(), program, arguments...)
	command.Dir, command.Env = p.dir, append(os.Environ(), p.environment...)
	return command
}

// try runs sweep and returns its standard output, standard error and exit status.
func (p project) try(arguments ...string) (stdout, stderr string, status int) {
	return outcome(p.command(binary, arguments...))
}

func outcome(command *exec.Cmd) (stdout, stderr string, status int) {
	var out, errors bytes.Buffer
	command.Stdout, command.Stderr = &out, &errors
	if err := command.Run(); command.ProcessState == nil {
		panic(err)
	}
	return out.String(), errors.String(), command.ProcessState.ExitCode()
}

// sweep runs a call that must succeed.
func (p project) sweep(arguments ...string) string {
	p.Helper()
	stdout, stderr, status := p.try(arguments...)
	if status != 0 {
		p.Fatalf("sweep %s: exit status %d\n%s", strings.Join(arguments, " "), status, stderr)
	}
	return stdout
}

// report reads every file of a results folder, apart from its cache and jobs.
func (p project) report(out string) map[string]string {
	files, folder := map[string]string{}, os.DirFS(p.path(out))
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if name == ".cache" || name == ".jobs" {
			return fs.SkipDir
		}
		if err == nil && !entry.IsDir() {
			files[name] = string(testkit.Must(fs.ReadFile(folder, name)))
		}
		return err
	})
	if err != nil || len(files) == 0 {
		p.Fatalf("no report in %s: %v", out, err)
	}
	return files
}

func (p project) cachedRuns() int { return store.New(p.path("results")).Count() }

func (p project) packs() []string {
	return testkit.Must(filepath.Glob(p.path("results/.cache/packs/*")))
}

// eventually waits for a condition. The limit only ends a test that has failed.
func eventually(t *testing.T, what string, condition func() bool) {
	t.Helper()
	for deadline := time.Now().Add(90 * time.Second); !condition(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}
