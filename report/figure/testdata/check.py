"""Checks the golden numbers in the current folder against NumPy. golden_test.go runs it."""
import csv
from functools import cache

import numpy as np


def read(name):
    with open(name + ".csv", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert rows, name
    return rows


points = read("points")
X = np.array([[float(p[c]) for p in points] for c in "uv"])
y = np.array(["abc".index(p["kind"]) for p in points])
Y, m = np.eye(3)[y].T, len(y)


def forward(p):
    Z1 = p["W1"] @ X + p["b1"]
    Z2 = p["W2"] @ np.tanh(Z1) + p["b2"]
    return dict(Z1=Z1, A1=np.tanh(Z1), Z2=Z2, A2=np.exp(Z2) / np.exp(Z2).sum(0))


def gradient(p, l2):
    f = forward(p)
    dZ2 = (f["A2"] - Y) / m
    dZ1 = p["W2"].T @ dZ2 * (1 - f["A1"] ** 2)
    return dict(W1=dZ1 @ X.T + l2 / m * p["W1"], b1=dZ1.sum(1, keepdims=True),
                W2=dZ2 @ f["A1"].T + l2 / m * p["W2"], b2=dZ2.sum(1, keepdims=True))


@cache
def descend(rate, l2, seed, steps):
    """The weights after some steps of gradient descent."""
    if steps == 0:
        random = np.random.default_rng(seed)
        return dict(W1=random.standard_normal((3, 2)), b1=np.zeros((3, 1)),
                    W2=random.standard_normal((3, 3)), b2=np.zeros((3, 1)))
    p = descend(rate, l2, seed, steps - 1)
    return {k: p[k] - rate * g for k, g in gradient(p, l2).items()}


def train(row, seed, steps=30):
    return descend(float(row["learning_rate"]), float(row["l2"]), seed, steps)


def metric(name, row, seed):
    return measure(name, row, train(row, seed))


def measure(name, row, p):
    A, squares = forward(p)["A2"], (p["W1"] ** 2).sum() + (p["W2"] ** 2).sum()
    return dict(cost=-(Y * np.log(A)).sum() / m + float(row["l2"]) / (2 * m) * squares,
                train_acc=(A.argmax(0) == y).mean(), weight_norm=np.sqrt(squares))[name]


def shown(row, steps=30):
    """The weights of the row's run, which must be the repeat of median cost."""
    assert int(row["seed"]) == sorted([1, 2, 3], key=lambda seed: metric("cost", row, seed))[1], row
    return train(row, int(row["seed"]), steps)


def check(row, **want):
    for column, value in want.items():
        assert abs(float(row[column]) - value) < 1e-9, (row, column, value)


for row in read("heatmap") + read("summary"):
    low, median, high = sorted(metric(row["metric"], row, seed) for seed in [1, 2, 3])
    check(row, repeats=3, diverged=0, min=low, median=median, max=high)
for row in read("confusion"):
    predicted = forward(shown(row))["A2"].argmax(0)
    check(row, count=((y == "abc".index(row["true"])) & (predicted == "abc".index(row["predicted"]))).sum())
for row in read("weights") + read("templates"):
    check(row, value=shown(row, 0 if row["when"] == "before" else 30)[row["parameter"]][int(row["unit"]) - 1, int(row["input"] or 1) - 1])
for row in read("units"):
    p, i = shown(row), int(row["unit"]) - 1
    z = p["W1"][i] @ [float(row["x"]), float(row["y"])] + p["b1"][i, 0]
    check(row, z=z, a=np.tanh(z), outgoing=np.linalg.norm(p["W2"][:, i]))
totals = {}
for row in read("flow"):
    p, panel = shown(row, int(row["step"])), (row["step"], row["quantity"])
    values = forward(p)[row["quantity"]]
    check(row, share=((values >= float(row["from"])) & (values < float(row["to"]))).mean(),
          grad_norm=np.linalg.norm(gradient(p, float(row["l2"]))["W" + row["quantity"][1]]))
    totals[panel] = totals.get(panel, 0) + float(row["share"])
assert len(totals) == 8 and np.allclose(list(totals.values()), 1), totals


def principal(centred):
    directions = np.linalg.svd(centred)[2][:2]
    return np.array([v * np.sign(v[np.abs(v).argmax()]) for v in directions])


def unflatten(theta):
    return dict(W1=theta[:6].reshape(3, 2), b1=theta[6:9, None], W2=theta[9:18].reshape(3, 3), b2=theta[18:, None])


for name in ["landscape", "slice"]:
    rows = read(name)
    path = np.array([np.concatenate([v.ravel() for v in shown(rows[0], step).values()]) for step in range(31)])
    along = principal(path - path[-1]) if name == "landscape" else np.eye(21)[[15, 7]]
    for row, theta in zip(rows, path, strict=True):
        moved = along @ (theta - path[-1])
        at = moved if name == "landscape" else along @ theta
        check(row, x=at[0], y=at[1], cost=measure("cost", row, unflatten(theta)),
              cost_in_plane=measure("cost", row, unflatten(path[-1] + moved @ along)))
for row in read("layers"):
    runs = [train(row, seed, int(row["step"])) for seed in [1, 2, 3]]
    low, median, high = sorted(forward(p)["A1"].std() if row["quantity"] == "activation_std" else
                               np.linalg.norm(gradient(p, float(row["l2"]))["W" + row["layer"]]) for p in runs)
    check(row, repeats=3, min=low, median=median, max=high)
for row in read("embedding"):
    A, j = forward(shown(row))["A1"].T, int(row["example"]) - 1
    at = X[:, j] if row["layer"] == "0" else principal(A - A.mean(0)) @ (A[j] - A.mean(0))
    check(row, x=at[0], y=at[1])
    assert row["class"] == "abc"[y[j]], row
for row in read("examples"):
    j = int(row["example"]) - 1
    a = forward(shown(row))["A2"][:, j]
    check(row, probability=a.max())
    assert (row["true"], row["predicted"]) == ("abc"[y[j]], "abc"[a.argmax()]), row
for row in read("roc") + read("precision"):
    c = "abc".index(row["class"])
    a, own = forward(shown(row))["A2"][c], y == c
    taken = a >= float(row["threshold"] or "inf") - 1e-12
    if "recall" in row:
        check(row, recall=taken[own].mean(), precision=own[taken].mean() if taken.any() else 1,
              area=np.mean([own[a >= one].mean() for one in a[own]]))
    else:
        check(row, true_positive_rate=taken[own].mean(), false_positive_rate=taken[~own].mean(), area=(a[own, None] > a[~own]).mean())
for row in read("scatter"):
    check(row, repeats=1, **{name: metric(name, row, int(row["seed"])) for name in ["cost", "weight_norm"]})
for row in read("parallel"):
    check(row, repeats=3, cost=np.median([metric("cost", row, seed) for seed in [1, 2, 3]]))


# regression.yaml
def draw(seed):
    random = np.random.RandomState(seed)
    x = random.uniform(-1, 2, 12)
    return x, 5 * np.sin(3 * x) + 0.5 * random.randn(12)


def regression(row, data_seed=None, seed=None):
    return fit(float(row["learning_rate"]), data_seed or int(row["data_seed"]), seed or int(row["seed"]))


@cache
def fit(rate, data_seed, seed):
    """Returns a function from x to each unit's z, each unit's contribution, and the prediction."""
    x, y = draw(data_seed)
    random = np.random.default_rng(seed)
    W1, b1, W2, b2 = random.standard_normal((3, 1)), np.zeros((3, 1)), random.standard_normal((1, 3)), 0
    X, Y = (x[None] - x.mean()) / x.std(), (y - y.mean()) / y.std()
    for _ in range(30):
        A = np.tanh(W1 @ X + b1)
        dZ2 = (W2 @ A + b2 - Y) / 12
        dZ1 = W2.T @ dZ2 * (1 - A ** 2)
        W1, b1 = W1 - rate * dZ1 @ X.T, b1 - rate * dZ1.sum(1, keepdims=True)
        W2, b2 = W2 - rate * dZ2 @ A.T, b2 - rate * dZ2.sum()

    def at(points):
        Z = W1 @ (np.atleast_2d(points) - x.mean()) / x.std() + b1
        parts = y.std() * W2.T * np.tanh(Z)
        return Z, parts, parts.sum(0) + y.std() * b2 + y.mean()
    return at


for row in read("fit"):
    check(row, prediction=regression(row)(float(row["x"]))[2][0], truth=5 * np.sin(3 * float(row["x"])))
for j, row in enumerate(read("predictions")):
    x, y = draw(int(row["data_seed"]) + 1)
    check(row, true=y[j], predicted=regression(row)(x)[2][j])
for row in read("contributions"):
    (Z, parts, _), i = regression(row)(float(row["x"])), int(row["unit"]) - 1
    check(row, z=Z[i, 0], contribution=parts[i, 0])
for row in read("bias_variance"):
    x = -1 + 3 * (np.arange(1000) + 0.5) / 1000
    errors = np.array([[regression(row, d, seed)(x)[2] - 5 * np.sin(3 * x) for seed in [1, 2, 3]] for d in [1, 5, 9]])
    # Errors on different training sets are independent, so the mean of their products is an unbiased bias².
    a, b, c = errors.mean(1)
    bias = (a * b + a * c + b * c).mean() / 3
    check(row, bias_squared=bias, variance=(errors ** 2).mean() - bias, noise=0.25, total=(errors ** 2).mean() + 0.25)
print("the golden numbers agree with NumPy")
