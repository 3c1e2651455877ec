package main_test

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/sweep/sweep/internal/testkit"
)

// python runs a program in the project's folder.
func (p project) python(program string) {
	p.Helper()
	if _, stderr, status := outcome(p.command(testkit.NeedNumPy(p.T), "-c", program)); status != 0 {
		p.Fatal(stderr)
	}
}

// solution has the right formula for each array of the shipped exercise.
var solution = map[string]string{
	"Z1": "W1 @ X + b1", "A1": "np.tanh(Z1)", "Z2": "W2 @ A1 + b2", "A2": "sigmoid(Z2)",
	"cost": "-np.mean(Y * np.log(A2) + (1 - Y) * np.log(1 - A2))",
	"dZ2":  "A2 - Y", "dW2": "dZ2 @ A1.T / m", "db2": "dZ2.sum(axis=1, keepdims=True) / m",
	"dZ1": "(W2.T @ dZ2) * (1 - A1**2)", "dW1": "dZ1 @ X.T / m", "db1": "dZ1.sum(axis=1, keepdims=True) / m",
}

func TestTheExerciseRightAndWithEachSlip(t *testing.T) {
	t.Parallel()
	p := project{T: t, dir: t.TempDir()}
	testkit.Must(0, os.CopyFS(p.dir, os.DirFS("../../homework/backprop")))
	p.sweep("trace", "network.yaml", "--output", "given.npz")
	for _, c := range []struct{ array, formula, want string }{
		{"", "", ""},
		{"dW1", "X @ dZ1.T / m", `^dW1 has the shape \(2, 4\), where it should have \(4, 2\).\n.*dW1 = dZ1 @ X.T / m\n.*transpose`},
		{"db1", "dZ1.sum(axis=1) / m", `^db1 has the shape \(4,\)(?s:.*)flat`},
		{"dZ2", "Y - A2", `^dZ2 differs: its worst element, \[0, \d+\](?s:.*)dZ2 = A2 - Y\n.*opposite sign`},
		{"dW2", "dZ2 @ A1.T", `^dW2 differs(?s:.*)lacks the 1/m`},
		{"dZ2", "(A2 - Y) / m", `^dZ2 differs(?s:.*)a 1/m too many`},
		{"dZ1", "W2.T @ dZ2", `^dZ1 differs(?s:.*)leaves out g′`},
		{"dZ1", "(W2.T @ dZ2) * (1 - A1)", `^dZ1 differs.*\n.*g′\(Z1\), where g is tanh\n$`}, // no usual slip, so none is named
		{"A1", "np.tanh(Z1) + 1e-7 * (Z1 == Z1[2, 7])", `^A1 differs: its worst element, \[2, 7\]`},
		{"cost", "np.nan", `^cost differs: it is NaN`},
	} {
		p.python(regexp.MustCompile(`(?m)^\w+ = \.\.\.`).ReplaceAllStringFunc(p.read("exercise.py"), func(line string) string {
			name, _, _ := strings.Cut(line, " ")
			if name == c.array {
				return name + " = " + c.formula
			}
			return name + " = " + solution[name]
		}))
		stdout, stderr, status := p.try("trace", "network.yaml", "--check", "mine.npz")
		if c.want == "" && (status != 0 || !strings.Contains(stdout, "Z1, A1, Z2, A2, cost, dZ2, dW2, db2, dZ1, dW1, db1")) {
			t.Errorf("the solution: exit status %d\n%s%s", status, stdout, stderr)
		}
		if c.want != "" && (status != 1 || !regexp.MustCompile(c.want).MatchString(stderr)) {
			t.Errorf("%s = %s: exit status %d\n%s", c.array, c.formula, status, stderr)
		}
	}
}

// anyNetwork computes a step from the inputs in given.npz, in the dtype T, and compares it with the rest of that file.
// The weights of the next step must follow from this one's gradient, which shows that the trace is of what trains.
const anyNetwork = `
import numpy as np
given, following = np.load("given.npz"), np.load("following.npz")
def step(T):
    v = {name: given[name].astype(T) for name in given if name[0] in "XYWbD"}
    L, m, A = sum(name[0] == "W" for name in v), v["X"].shape[1], v["X"]
    v["A0"], Y = A, v["Y"]
    masks = {l: v.get(f"D{l}", 1) / T(keep) for l in range(1, L)}
    for l in range(1, L + 1):
        Z = v[f"Z{l}"] = v[f"W{l}"] @ A + v[f"b{l}"]
        A = v[f"A{l}"] = np.tanh(Z) * masks[l] if l < L else Z if regression else 1 / (1 + np.exp(-Z)) if len(Z) == 1 else np.exp(Z) / np.exp(Z).sum(axis=0)
    loss = ((A - Y)**2 / 2) if regression else -Y * np.log(A) - (len(A) == 1) * (1 - Y) * np.log(1 - A)
    v["cost"] = loss.sum() / m + l2 / (2 * rows) * sum((v[f"W{l}"]**2).sum() for l in range(1, L + 1))
    dZ = A - Y
    for l in range(L, 0, -1):
        v[f"dZ{l}"], v[f"db{l}"] = dZ, dZ.sum(axis=1, keepdims=True) / m
        v[f"dW{l}"] = dZ @ v[f"A{l-1}"].T / m + l2 / rows * v[f"W{l}"]
        if l > 1:
            dZ = v[f"W{l}"].T @ dZ * (1 - np.tanh(v[f"Z{l-1}"])**2) * masks[l-1]
    del v["A0"]
    return v
v = step(np.float64)
assert set(v) == set(given), set(v) ^ set(given)
for name in v:
    assert np.shape(v[name]) == given[name].shape and np.abs(v[name] - given[name]).max() < 1e-12, name
    assert name[0] not in "Wb" or np.abs(v[name] - 0.1 * v["d" + name] - following[name]).max() < 1e-12, name
np.savez_compressed("mine.npz", **{name: np.asfortranarray(a > 0 if name[0] == "D" else a) for name, a in step(np.float32).items()})
`

func TestATraceIsWhatNumPyComputes(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		settings   string
		keep, l2   float64
		regression int
	}{
		{settings: "hidden: 0", keep: 1},
		{settings: "hidden: [30, 20, 7], dataset: spiral", keep: 0.7, l2: 0.5}, // several blocks
		{settings: "hidden: [9, 5], dataset: blobs, batch_size: 150", keep: 0.5, l2: 3},
		{settings: "hidden: [16, 16], formula: sin(x), optimizer: gd, batch_size: 1", keep: 1, regression: 1},
	} {
		p := newProject(t, fmt.Sprintf("base: {%s, keep_prob: %v, l2: %v, init: xavier, learning_rate: 0.1}", c.settings, c.keep, c.l2))
		p.sweep("trace", "m.yaml", "--step", "2", "--output", "given.npz")
		p.sweep("trace", "m.yaml", "--step", "3", "--output", "following.npz")
		p.python(fmt.Sprintf("keep, l2, regression, rows = %v, %v, %d, 400", c.keep, c.l2, c.regression) + anyNetwork)
		if got := p.sweep("trace", "m.yaml", "--step", "2", "--check", "mine.npz"); !strings.Contains(got, "float32") || strings.Contains(got, "Not") {
			t.Errorf("%s: %s", c.settings, got)
		}
		if _, stderr, status := p.try("trace", "m.yaml", "--step", "3", "--check", "mine.npz"); status != 1 || !strings.Contains(stderr, "It is an input") {
			t.Errorf("%s: the arrays of another step give exit status %d\n%s", c.settings, status, stderr)
		}
	}
}

func TestWhatTraceRefuses(t *testing.T) {
	t.Parallel()
	p := newProject(t, "base: {iterations: 500}")
	p.python(`
import numpy as np
np.savez("objects.npz", {"Z1": np.zeros(3)})
np.savez("unnamed.npz", np.zeros(3))
np.savez("empty.npz")
np.savez("text.npz", Z1=np.array(["a"]))
open("cut.npz", "wb").write(open("unnamed.npz", "rb").read()[:150])`)
	for arguments, want := range map[string]string{
		"--check objects.npz":                        "arr_0 holds Python objects",
		"--check unnamed.npz":                        "no array has a name that the trace has; the file has arr_0",
		"--check empty.npz":                          "the file has none",
		"--check text.npz":                           "Z1 cannot be read: its dtype is",
		"--check cut.npz":                            "not a whole .npz file",
		"--output m.yaml":                            "must end in .npz",
		"--step 1":                                   "give either",
		"--output a.npz --step 501":                  "there is no step 501",
		"--output a.npz --set seed=[1,2]":            "has 2 runs",
		"--output a.npz --set batch_norm=true":       "`batch_norm` cannot be traced",
		"--output a.npz --set class_weight=balanced": "`class_weight` cannot be traced",
		"--output a.npz --set hidden=90000":          "the limit is 20,000,000",
		"--output a.npz --step 400 --set activation=linear --set learning_rate=10": "diverges",
	} {
		_, stderr, status := p.try(append([]string{"trace", "m.yaml"}, strings.Fields(arguments)...)...)
		if status != 2 || !strings.Contains(stderr, want) {
			t.Errorf("%s: exit status %d\n%s", arguments, status, stderr)
		}
	}
}
