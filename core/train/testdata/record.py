"""Records short runs of a plain NumPy network, for the Go code to be compared with:

    python record.py > numpy.jsonl

It shares no code with sweep. The data comes from scikit-learn, and the gradients from
writing each layer's backward step beside its forward one.
"""

import json
import math

import numpy as np
from sklearn import datasets, metrics, model_selection, preprocessing

DEFAULTS = dict(
    dataset="moons", samples=43, test_samples=21, hidden=[5], activation="tanh", batch_norm=False,
    init="xavier", init_scale=0.01, loss="cross_entropy", l1=0, l2=0, keep_prob=1, seed=2, rng="pcg64",
    optimizer="gd", learning_rate=0.1, schedule="constant", warmup=0, beta1=0.9, beta2=0.999, bias_correction=True,
    weight_decay=0, clip_norm=0, batch_size=0, iterations=30, record_every=13,
)

IRIS = "../../experiments/data/iris.csv"

erf = np.vectorize(math.erf)


def logistic(z):
    return (1 + np.tanh(z / 2)) / 2


def gelu_tanh(z):
    return z * (1 + np.tanh(math.sqrt(2 / math.pi) * (z + 0.044715 * z**3))) / 2


def by_complex_step(g):
    return lambda z: (g(z), g(z + 1e-30j).imag * 1e30)


# Each returns g(z) and g'(z).
ACTIVATIONS = dict(
    linear=lambda z: (z, np.ones_like(z)),
    sigmoid=by_complex_step(logistic),
    tanh=by_complex_step(np.tanh),
    relu=lambda z: (z * (z > 0), 1.0 * (z > 0)),
    leaky_relu=lambda z: (np.maximum(z, z / 100), np.where(z > 0, 1, 0.01)),
    gelu=lambda z: (z * (1 + erf(z / 2**0.5)) / 2, (1 + erf(z / 2**0.5)) / 2 + z * np.exp(-z * z / 2) / math.tau**0.5),
    gelu_tanh=by_complex_step(gelu_tanh),
    elu=lambda z: (np.where(z > 0, z, np.expm1(z)), np.where(z > 0, 1, np.exp(z))),
    softplus=by_complex_step(lambda z: np.log(1 + np.exp(z))),
    silu=by_complex_step(lambda z: z * logistic(z)),
)

SCHEDULES = {
    "constant": lambda progress, epoch: 1,
    "linear": lambda progress, epoch: 1 - progress,
    "cosine": lambda progress, epoch: (1 + math.cos(math.pi * progress)) / 2,
    "0.5^floor(epoch/2)": lambda progress, epoch: 0.5 ** (epoch // 2),
}


def petals(count, classes, turn, length, random):
    points, labels = [], []
    for label, part in enumerate(np.array_split(range(count), classes)):
        angle = np.linspace(turn * label, turn * (label + 1), len(part)) + 0.2 * random.standard_normal(len(part))
        points.append(length(angle) * np.array([np.sin(angle), np.cos(angle)]))
        labels += [label] * len(part)
    return np.hstack(points).T, np.array(labels)


def draw(name, count, seed):
    random = np.random.RandomState(seed)
    if name == "flower":
        return petals(count, 2, 3.12, lambda angle: 4 * np.sin(4 * angle) + 0.2 * random.standard_normal(len(angle)), random)
    if name == "spiral":
        return petals(count, 3, 4, lambda angle: np.linspace(0, 1, len(angle)), random)
    if name == "xor":
        x = random.uniform(-1, 1, (count, 2))
        return x, (x.prod(1) > 0) * 1
    if name == "blobs":  # the test set has the centres of the training set
        return datasets.make_blobs(count, centers=3 if seed == 1 else np.random.RandomState(1).uniform(-10, 10, (3, 2)), random_state=seed)
    if name == "moons":
        return datasets.make_moons(count, noise=0.2, random_state=seed)
    if name == "circles":
        return datasets.make_circles(count, noise=0.1, factor=0.5, random_state=seed)
    return datasets.make_gaussian_quantiles(n_samples=count, n_classes=4, random_state=seed)


def load(s):
    """Returns each set's inputs, a column for each example, and its classes."""
    if s["dataset"] == IRIS:
        x, test_x, y, test_y = model_selection.train_test_split(*datasets.load_iris(return_X_y=True), random_state=1)
        x, test_x = map(preprocessing.StandardScaler().fit(x).transform, (x, test_x))
    else:
        (x, y), (test_x, test_y) = draw(s["dataset"], s["samples"], 1), draw(s["dataset"], s["test_samples"], 2)
    return dict(train=(x.T, y), test=(test_x.T, test_y))


class Network:
    def __init__(self, s, inputs, outputs, random):
        self.s, self.depth, self.p = s, len(s["hidden"]) + 1, {}
        sizes = [inputs, *s["hidden"], outputs]
        for l in range(1, self.depth + 1):
            shape = sizes[l], sizes[l - 1]
            if s["init"] == "constant":
                self.p[f"W{l}"] = np.full(shape, s["init_scale"])
            else:
                deviation = {"random": s["init_scale"], "xavier": shape[1] ** -0.5, "he": (2 / shape[1]) ** 0.5}[s["init"]]
                self.p[f"W{l}"] = deviation * random.standard_normal(shape)
            self.p[f"b{l}"] = np.zeros((sizes[l], 1))
            if s["batch_norm"] and l < self.depth:
                self.p[f"gamma{l}"] = np.ones((sizes[l], 1))
        self.moments = {}

    def forward(self, a, random=None, remembered=False):
        """Returns the probabilities, and functions that each take a gradient one step back."""
        tape = []
        for l in range(1, self.depth + 1):
            a = self.multiply(l, a, tape)
            if f"gamma{l}" in self.p:
                a = self.normalise(l, a, tape, remembered)
            a = self.shift(l, a, tape)
            if l < self.depth:
                a, slope = ACTIVATIONS[self.s["activation"]](a)
                kept = self.s["keep_prob"]
                mask = (random.random(a.shape) < kept) / kept if random and kept < 1 else 1
                a = a * mask
                tape.append(lambda d, grads, through=slope * mask: d * through)
        if len(a) == 1:
            return logistic(a), tape
        return np.exp(a - np.logaddexp.reduce(a)), tape

    def multiply(self, l, a, tape):
        def back(d, grads):
            grads[f"W{l}"] = d @ a.T
            return self.p[f"W{l}"].T @ d

        tape.append(back)
        return self.p[f"W{l}"] @ a

    def shift(self, l, z, tape):
        def back(d, grads):
            grads[f"b{l}"] = d.sum(1, keepdims=True)
            return d

        tape.append(back)
        return z + self.p[f"b{l}"]

    def normalise(self, l, z, tape, remembered):
        if not remembered:
            self.moments[l] = z.mean(1, keepdims=True), (z.var(1, keepdims=True) + 1e-5) ** 0.5
        mean, deviation = self.moments[l]
        unit = (z - mean) / deviation

        def back(d, grads):
            grads[f"gamma{l}"] = (d * unit).sum(1, keepdims=True)
            d = d * self.p[f"gamma{l}"]
            return (d - d.mean(1, keepdims=True) - unit * (d * unit).mean(1, keepdims=True)) / deviation

        tape.append(back)
        return self.p[f"gamma{l}"] * unit

    def cost(self, out, y):
        """Returns the mean loss, and its derivative by the last layer's z."""
        target = y[None] if len(out) == 1 else np.arange(len(out))[:, None] == y
        error = out - target
        if self.s["loss"] == "cross_entropy":
            right = np.where(y, out[0], 1 - out[0]) if len(out) == 1 else out[y, np.arange(len(y))]
            return -np.log(right).mean(), error / len(y)
        slope = error * out * (1 - out) if len(out) == 1 else np.einsum("ij,kj,ikj->kj", error, out, np.eye(len(out))[:, :, None] - out[:, None])
        return (error**2).sum() / 2 / len(y), slope / len(y)


class Optimizer:
    def __init__(self, s):
        self.s, self.mean, self.square, self.steps = s, 0, 0, 0

    def direction(self, g):
        name, self.steps = self.s["optimizer"], self.steps + 1
        b1, b2 = self.s["beta1"], self.s["beta2"]
        self.mean = b1 * self.mean + (1 - b1) * g
        self.square = self.square + g**2 if name == "adagrad" else b2 * self.square + (1 - b2) * g**2
        if name in ("gd", "momentum", "nesterov"):
            return dict(gd=g, momentum=self.mean, nesterov=b1 * self.mean + (1 - b1) * g)[name]
        if name in ("adagrad", "rmsprop"):
            return g / (self.square**0.5 + 1e-8)
        t = self.steps if self.s["bias_correction"] else math.inf
        return self.mean / (1 - b1**t) / ((self.square / (1 - b2**t)) ** 0.5 + 1e-8)


def guesses(out):
    return (out[0] > 0.5) * 1 if len(out) == 1 else out.argmax(0)


def run(s):
    sets = load(s)
    (x, y), m = sets["train"], len(sets["train"][1])
    random = np.random.default_rng(s["seed"]) if s["rng"] == "pcg64" else np.random.RandomState(s["seed"])
    net = Network(s, len(x), 1 if y.max() == 1 else y.max() + 1, random)
    init, history, queue = dict(net.p), {}, []
    optimizers = {name: Optimizer(s) for name in net.p}
    size = s["batch_size"] or m
    for step in range(s["iterations"] + 1):
        if not len(queue):
            queue = random.permutation(m) if size < m else np.arange(m)
        batch, queue = queue[:size], queue[size:]
        out, tape = net.forward(x[:, batch], random)
        (batch_cost, d), grads, penalty = net.cost(out, y[batch]), {}, 0
        for back in reversed(tape):
            d = back(d, grads)
        weights = [name for name in net.p if name[0] == "W"]
        for name in weights:
            w = net.p[name]
            penalty += (s["l1"] * abs(w) + s["l2"] * w**2 / 2).sum() / m
            grads[name] = grads[name] + (s["l1"] * np.sign(w) + s["l2"] * w) / m
        norm = math.hypot(*map(np.linalg.norm, grads.values()))
        rate = s["learning_rate"] * SCHEDULES[s["schedule"]](step / s["iterations"], step // math.ceil(m / size))
        rate *= min(1, (step + 1) / max(1, s["warmup"]))
        if step % s["record_every"] == 0 or step == s["iterations"]:
            row = dict(iteration=step, batch_cost=batch_cost + penalty, learning_rate=rate, grad_norm=norm, grad_norm_W1=np.linalg.norm(grads["W1"]))
            outputs = {name: net.forward(inputs, remembered=name != "train")[0] for name, (inputs, _) in sets.items()}
            for name, (_, truth) in sets.items():
                row[f"{name}_cost"], row[f"{name}_acc"] = net.cost(outputs[name], truth)[0], np.mean(guesses(outputs[name]) == truth)
            for name, value in (row | dict(cost=row["train_cost"] + penalty)).items():
                history.setdefault(name, []).append(value)
        if step < s["iterations"]:
            shorter = min(1, s["clip_norm"] / norm) if s["clip_norm"] else 1
            for name, value in net.p.items():
                decay = s["weight_decay"] * (name in weights)
                net.p[name] = value - rate * (decay * value + optimizers[name].direction(shorter * grads[name]))
            if not all(np.isfinite(value).all() for value in net.p.values()):
                return dict(diverged_at=step, history=dict(iteration=history["iteration"]))
    return dict(history=history, init=init, params=net.p, metrics=test_scores(outputs["test"], sets["test"][1]))


def test_scores(out, y):
    how = dict(average="binary" if len(out) == 1 else "macro", zero_division=0)
    scores = {name: getattr(metrics, name + "_score")(y, guesses(out), **how) for name in ("precision", "recall", "f1")}
    scores["auc"] = metrics.roc_auc_score(y, out[0] if len(out) == 1 else out.T, multi_class="ovr")
    return {"test_" + name: value for name, value in scores.items()}


def variants():
    four = dict(dataset="gaussian_quantiles")
    for name in ACTIVATIONS:
        yield dict(activation=name)
        yield dict(activation=name, hidden=[4, 3], init="he", batch_norm=True, batch_size=16) | four
    for name in ("gd", "momentum", "nesterov", "adagrad", "rmsprop", "adam", "adamw"):
        yield dict(optimizer=name, learning_rate=0.02, dataset="circles")
        yield dict(optimizer=name, learning_rate=0.01, batch_size=10, l2=0.3, weight_decay=0.2, rng="mt19937", seed=7)
    for schedule in SCHEDULES:
        yield dict(schedule=schedule, warmup=6, batch_size=20)
    for more in ({}, four):
        yield dict(hidden=[], init="random", init_scale=0.5) | more
        yield dict(loss="mse", learning_rate=2) | more
        yield dict(keep_prob=0.7, hidden=[6, 4]) | more
        yield dict(batch_size=1, hidden=[9, 2]) | more
        yield dict(samples=500, batch_norm=True, keep_prob=0.9, hidden=[3, 3]) | more
    for name in ("flower", "spiral", "xor", "blobs", IRIS):
        yield dict(dataset=name, samples=150 if name == IRIS else DEFAULTS["samples"])
    yield dict(dataset="flower", samples=400, init="random", hidden=[4], learning_rate=1.2, iterations=1000, record_every=250)
    yield dict(dataset="spiral", batch_size=3, hidden=[17, 9], keep_prob=0.8, learning_rate=0.02)
    yield dict(optimizer="adam", beta1=0.8, beta2=0.99, learning_rate=0.02)
    yield dict(dataset="flower", samples=400, init="random", hidden=[4], activation="relu", learning_rate=1e4, iterations=200)
    yield dict(init="constant", init_scale=0.3, hidden=[1])
    yield dict(l1=0.2, l2=0.1)
    yield dict(clip_norm=0.05, learning_rate=1)
    yield dict(optimizer="adam", bias_correction=False, learning_rate=0.003)


def rounded(value):
    if isinstance(value, dict):
        return {name: rounded(v) for name, v in value.items()}
    return [rounded(v) for v in value] if np.ndim(value) else float(f"{value:.13g}")


np.seterr(all="ignore")
for variant in variants():
    settings = DEFAULTS | variant
    written = settings | dict(hidden=settings["hidden"] or 0) | (dict(classes=4) if settings["dataset"] == "gaussian_quantiles" else {})
    print(json.dumps(dict(settings=written) | rounded(run(settings)), separators=(",", ":")))
