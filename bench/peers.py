"""What sweep is timed against.

    peers.py jax|numpy < runs.json    CPU seconds to train the runs, on one core
    peers.py pandas FILE              wall seconds to read a CSV file

A run is {"sizes", "samples", "batch", "iterations", "activation", "optimizer", "rate"}, and for JAX also
{"precision", "regression", "cosine", "clip", "batch_norm", "validation", "every"}; NumPy is always in float64. The data
is random, since only its shape decides the time. No history is kept but the validation cost, and imports and compilation are not counted.
"""

import functools
import json
import os
import sys
import time

if sys.argv[1] != "pandas":
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])

import numpy as np


def problem(run):
    random, sizes, m = np.random.default_rng(0), run["sizes"], run["samples"]
    layers = [(random.normal(0, n_in**-0.5, (n, n_in)), np.zeros((n, 1))) for n_in, n in zip(sizes, sizes[1:])]
    X = random.normal(size=(sizes[0], m))
    Y = np.eye(max(2, sizes[-1]))[:, random.integers(max(2, sizes[-1]), size=m)][: sizes[-1]]
    batches = random.integers(m, size=(run["iterations"], run["batch"])) if run["batch"] < m else None
    return layers, X, Y, batches


def adam(w, g, mean, square, t, rate):
    mean, square = 0.9 * mean + 0.1 * g, 0.999 * square + 0.001 * g * g
    return w - rate * (mean / (1 - 0.9**t)) / ((square / (1 - 0.999**t)) ** 0.5 + 1e-8), mean, square


def seconds(work, clock=time.process_time):
    start = clock()
    work()
    return clock() - start


def with_numpy(run, repeats):
    from scipy.special import expit, ndtr, softmax

    def gelu_tanh(z):
        t = np.tanh(0.7978845608 * z * (1 + 0.044715 * z * z))
        return z * (1 + t) / 2, (1 + t + z * (1 - t * t) * 0.7978845608 * (1 + 0.134145 * z * z)) / 2

    g = {
        "linear": lambda z: (z, 1),
        "sigmoid": lambda z: (a := expit(z), a * (1 - a)),
        "tanh": lambda z: (a := np.tanh(z), 1 - a * a),
        "relu": lambda z: (np.maximum(z, 0), z > 0),
        "leaky_relu": lambda z: (z * (slope := np.where(z > 0, 1, 0.01)), slope),
        "gelu": lambda z: (z * (p := ndtr(z)), p + z * 0.3989422804 * np.exp(-z * z / 2)),
        "gelu_tanh": gelu_tanh,
    }[run["activation"]]
    layers, X, Y, batches = problem(run)
    moments = {id(w): (0, 0) for layer in layers for w in layer}

    def train():
        for t in range(run["iterations"]):
            x, y = (X, Y) if batches is None else (X[:, batches[t]], Y[:, batches[t]])
            trail = [(x, None)]
            for W, b in layers[:-1]:
                trail.append(g(W @ trail[-1][0] + b))
            Z = layers[-1][0] @ trail[-1][0] + layers[-1][1]
            dZ = ((expit(Z) if len(Z) == 1 else softmax(Z, axis=0)) - y) / y.shape[1]
            for (W, b), (A, slope) in zip(layers[::-1], trail[::-1]):
                gradients = dZ @ A.T, dZ.sum(axis=1, keepdims=True)
                if slope is not None:
                    dZ = W.T @ dZ * slope
                for w, gradient in zip((W, b), gradients):
                    if run["optimizer"] == "adam":
                        w[:], *moments[id(w)] = adam(w, gradient, *moments[id(w)], t + 1, run["rate"])
                    else:
                        w -= run["rate"] * gradient

    return repeats * seconds(train)


def with_jax(run, repeats):
    import jax
    import jax.numpy as jnp

    jax.config.update("jax_enable_x64", run["precision"] == "float64")
    others = {"linear": lambda z: z, "gelu": functools.partial(jax.nn.gelu, approximate=False), "gelu_tanh": jax.nn.gelu}
    g = others.get(run["activation"]) or getattr(jax.nn, run["activation"])
    layers, X, Y, batches = jax.tree.map(jnp.asarray, problem(run))
    gains = [jnp.ones_like(b) for _, b in layers[:-1]] if run["batch_norm"] else [None] * len(layers[:-1])
    flat, shape = jax.tree.flatten((layers, gains))
    held_out = [jnp.resize(part, (len(part), run["validation"])) for part in (X, Y)]

    def output(flat, A):
        (*hidden, last), gains = shape.unflatten(flat)
        for (W, b), gamma in zip(hidden, gains):
            A = g((W @ A if gamma is None else gamma * jax.nn.standardize(W @ A, axis=1)) + b)
        return last[0] @ A + last[1]

    def predicted(Z):
        return Z if run["regression"] else jax.nn.sigmoid(Z) if len(Z) == 1 else jax.nn.softmax(Z, axis=0)

    def step(state, batch):
        x, y = (X, Y) if batch is None else (X[:, batch], Y[:, batch])
        weights, means, squares, t = state
        Z, backward = jax.vjp(lambda flat: output(flat, x), weights)
        (gradients,) = backward((predicted(Z) - y) / y.shape[1])
        rate = run["rate"] * (1 + jnp.cos(jnp.pi * t / run["iterations"])) / 2 if run["cosine"] else run["rate"]
        if run["clip"]:
            factor = jnp.minimum(1, run["clip"] / jnp.sqrt(sum((d * d).sum() for d in gradients)))
            gradients = [factor * d for d in gradients]
        if run["optimizer"] != "adam":
            return ([w - rate * d for w, d in zip(weights, gradients)], means, squares, t + 1), None
        updated = [adam(*parts, t, rate) for parts in zip(weights, gradients, means, squares)]
        return (*map(list, zip(*updated)), t + 1), None

    def steps_then_validate(state, batches):
        state = jax.lax.scan(step, state, batches, run["every"])[0]
        return state, -(held_out[1] * jnp.log(predicted(output(state[0], held_out[0])))).mean()

    def train(weights):
        zeros = [jnp.zeros_like(w) for w in weights]
        state, records = (weights, zeros, zeros, 1.0), run["iterations"] // run["every"]
        if not run["validation"]:
            return jax.lax.scan(step, state, batches, run["iterations"])[0][0]
        state, costs = jax.lax.scan(steps_then_validate, state, None if batches is None else batches.reshape(records, run["every"], -1), records)
        return state[0], costs

    def warm(function, weights):
        compiled = jax.jit(function).lower(weights).compile()
        return min(seconds(lambda: jax.block_until_ready(compiled(weights))) for _ in range(2))

    one_by_one = repeats * warm(train, flat)
    return min(one_by_one, warm(jax.vmap(train), [jnp.stack([w] * repeats) for w in flat])) if repeats > 1 else one_by_one


if sys.argv[1] == "pandas":
    import pandas

    print(seconds(lambda: pandas.read_csv(sys.argv[2]), time.perf_counter))
else:
    runs, timer = json.load(sys.stdin), {"jax": with_jax, "numpy": with_numpy}[sys.argv[1]]
    with np.errstate(all="ignore"):
        print(sum(timer(run, runs.count(run)) for i, run in enumerate(runs) if run not in runs[:i]))
