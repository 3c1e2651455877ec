"""The hidden-size lesson as a lecturer would script it, on every core: script.py FOLDER"""

import multiprocessing
import os
import sys

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np
from matplotlib.figure import Figure

WIDTHS = [1, 2, 3, 4, 5, 20, 50]


def petals(seed):
    random = np.random.default_rng(seed)
    angle = np.linspace(0, 6.24, 400) + random.normal(0, 0.2, 400)
    radius = 4 * np.sin(4 * angle) + random.normal(0, 0.2, 400)
    return np.array([radius * np.sin(angle), radius * np.cos(angle)]), np.arange(400) >= 200


TRAIN, TEST = petals(1), petals(2)


def forward(net, X):
    hidden = np.tanh(net[0] @ X + net[1])
    return hidden, 1 / (1 + np.exp(-(net[2] @ hidden + net[3])))


def fit(width):
    (X, y), random, history = TRAIN, np.random.default_rng(2), []
    net = [random.normal(0, 0.01, (width, 2)), np.zeros((width, 1)), random.normal(0, 0.01, width), 0.0]
    for step in range(10001):
        hidden, p = forward(net, X)
        cost = -np.log(np.where(y, p, 1 - p).clip(1e-12)).mean()
        if step % 100 == 0:
            history.append((step, cost, ((p > 0.5) == y).mean(), ((forward(net, TEST[0])[1] > 0.5) == TEST[1]).mean()))
        error = (p - y) / len(y)
        back = np.outer(net[2], error) * (1 - hidden**2)
        gradients = back @ X.T, back.sum(axis=1, keepdims=True), hidden @ error, error.sum()
        net = [w - 1.2 * gradient for w, gradient in zip(net, gradients)]
    return net, np.array(history)


if __name__ == "__main__":
    with multiprocessing.Pool() as pool:
        fits = pool.map(fit, WIDTHS[::-1], chunksize=1)[::-1]
    figures = {name: Figure(size, 200, layout="constrained") for name, size in dict(boundaries=(12, 6), cost=(8, 5), accuracy=(8, 5)).items()}
    cost, accuracy = figures["cost"].add_subplot(xlabel="iteration", ylabel="cost"), figures["accuracy"].add_subplot(xlabel="units")
    axis = np.linspace(-4.6, 4.6, 200)
    for i, (width, (net, history)) in enumerate(zip(WIDTHS, fits), 1):
        p = forward(net, np.reshape(np.meshgrid(axis, axis), (2, -1)))[1].reshape(200, 200)
        panel = figures["boundaries"].add_subplot(2, 4, i, aspect=1, title=f"{width}: {history[-1, 2]:.1%}")
        panel.contourf(axis, axis, p, 10, cmap="coolwarm")
        panel.contour(axis, axis, p, levels=[0.5])
        panel.scatter(*TRAIN[0], 10, TRAIN[1], edgecolors="white")
        cost.plot(history[:, 0], history[:, 1], label=width)
    accuracy.plot(list(map(str, WIDTHS)), [history[-1, 2:] for _, history in fits], marker="o", label=["train", "test"])
    cost.legend()
    accuracy.legend()
    for name, figure in figures.items():
        figure.savefig(os.path.join(sys.argv[1], name + ".png"))
