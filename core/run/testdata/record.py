"""Records the metrics of small fixed networks, as NumPy and scikit-learn compute them.

Run `python record.py > sklearn.jsonl` in this folder. Each line is one case for metrics_test.go.
"""
import json

import numpy as np
from scipy.special import expit, softmax
from sklearn import metrics
from sklearn.model_selection import train_test_split

L2 = 0.3
rng = np.random.default_rng(5)


def as_csv(X, y):
    return "a,b,y\n" + "".join(f"{a},{b},{label}\n" for (a, b), label in zip(X, y))


def classifier_scores(y, Z, positive, threshold):
    binary = Z.shape[1] == 1
    P = np.hstack([expit(-Z), expit(Z)]) if binary else softmax(Z, axis=1)
    predicted = P.argmax(axis=1)
    options = {"average": "macro", "zero_division": 0}
    if binary:
        predicted = np.where(P[:, positive] > threshold, positive, 1 - positive)
        options.update(average="binary", pos_label=positive)
    return {
        "cost": metrics.log_loss(y, P, labels=range(P.shape[1])),
        "acc": metrics.accuracy_score(y, predicted),
        "precision": metrics.precision_score(y, predicted, **options),
        "recall": metrics.recall_score(y, predicted, **options),
        "f1": metrics.f1_score(y, predicted, **options),
        "auc": np.mean([metrics.roc_auc_score(y == c, P[:, c]) for c in np.unique(y)]),
    }


def regression_scores(y, Z, mean, scale):
    predicted = Z[:, 0] * scale + mean
    return {
        "cost": metrics.mean_squared_error(y, predicted) / scale**2 / 2,
        "rmse": metrics.mean_squared_error(y, predicted) ** 0.5,
        "mae": metrics.mean_absolute_error(y, predicted),
        "r2": metrics.r2_score(y, predicted),
    }


def record(name, activation, y, test_y, outputs, is_regression=False, positive=1, threshold=0.5):
    X, test_X = (rng.normal(3, 2, (len(labels), 2)).round(2) for labels in (y, test_y))
    shapes = {"W1": (4, 2), "b1": (4, 1), "W2": (outputs, 4), "b2": (outputs, 1)}
    weights = {key: rng.normal(0, 1, shape).round(2) for key, shape in shapes.items()}
    weights["W1"][1], weights["b1"][1] = weights["W1"][0], weights["b1"][0]  # two equal units
    weights["b1"][3] = -30  # one that is dead, or saturated
    if outputs == 4:
        weights["b2"][3] = -9  # the last class is never predicted

    train_X, val_X, train_y, val_y = train_test_split(X, y, test_size=0.25, random_state=1)
    sets = {"train": (train_X, train_y), "val": (val_X, val_y), "test": (test_X, test_y)}
    g = {"tanh": np.tanh, "relu": lambda Z: np.maximum(Z, 0)}[activation]

    def hidden(X):
        return g((X - train_X.mean(axis=0)) / train_X.std(axis=0) @ weights["W1"].T + weights["b1"].T)

    if outputs == 1:  # so that both classes are predicted
        weights["b2"][0] = -np.median(hidden(X) @ weights["W2"].T).round(2)

    def scores(X, y):
        Z = hidden(X) @ weights["W2"].T + weights["b2"].T
        if is_regression:
            return regression_scores(y, Z, train_y.mean(), train_y.std())
        return classifier_scores(y, Z, positive, threshold)

    def squared_weights():
        return (weights["W1"] ** 2).sum() + (weights["W2"] ** 2).sum()

    def cost():
        return scores(train_X, train_y)["cost"] + L2 / (2 * len(train_y)) * squared_weights()

    def gradient(key, h=1e-5):
        slopes = []
        for i in np.ndindex(shapes[key]):
            saved = weights[key][i]
            weights[key][i] = saved + h
            above = cost()
            weights[key][i] = saved - h
            slopes.append((above - cost()) / (2 * h))
            weights[key][i] = saved
        return slopes

    want = {f"{split}_{key}": value for split, rows in sets.items() for key, value in scores(*rows).items()}
    want["cost"] = cost()
    want["weight_norm"] = squared_weights() ** 0.5
    want["parameters"] = sum(value.size for value in weights.values())
    want["distinct_units"] = len(np.unique(np.hstack([weights["W1"], weights["b1"]]), axis=0))
    if activation == "relu":
        want["dead_units"] = int((hidden(train_X) == 0).all(axis=0).sum())
    else:
        want["saturated"] = want["saturated_init"] = (1 - hidden(train_X) ** 2 < 0.01).mean()
    settings = f"activation: {activation}, l2: {L2}, task: {'regression' if is_regression else 'classification'}"
    if positive != 1:
        settings += f", positive: {positive}"
    if threshold != 0.5:
        settings += f", threshold: {threshold}"
    print(json.dumps({
        "name": name,
        "settings": settings,
        "files": {
            "train.csv": as_csv(X, y),
            "test.csv": as_csv(test_X, test_y),
            "weights.json": json.dumps({key: value.tolist() for key, value in weights.items()}),
        },
        "metrics": want,
        "gradients": {
            "grad_norm": np.linalg.norm(np.concatenate([gradient(key) for key in shapes])),
            "grad_norm_W1": np.linalg.norm(gradient("W1")),
            "grad_norm_W2": np.linalg.norm(gradient("W2")),
        },
    }))


record("two classes", "tanh", (rng.random(40) < 0.4) * 1, (rng.random(20) < 0.4) * 1, outputs=1)
record("four classes, of which the test set has two", "tanh", np.arange(40) % 4, np.arange(20) % 2, outputs=4)
record("a quantity", "relu", rng.normal(50, 20, 40).round(1), rng.normal(40, 30, 20).round(1), outputs=1, is_regression=True)
for positive, threshold in [(0, 0.5), (0, 0.4), (1, 0.4)]:
    y, test_y = (rng.random(40) < 0.4) * 1, (rng.random(20) < 0.4) * 1
    record(f"class {positive} above {threshold}", "tanh", y, test_y, outputs=1, positive=positive, threshold=threshold)
