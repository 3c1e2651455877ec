"""Wall seconds of PyTorch's training loop for the one run on standard input, which is described as for peers.py.

It is in the run's precision, with a fused optimizer, on one core or on all, whichever is faster. It measures and records nothing.
"""

import json
import os
import sys
import time

import torch
from torch import nn

(run,) = json.load(sys.stdin)
torch.set_default_dtype(getattr(torch, run["precision"]))
sizes, m = run["sizes"], run["samples"]
X = torch.randn(m, sizes[0])
if sizes[-1] == 1:
    Y, loss = torch.randint(2, (m, 1)).to(X.dtype), nn.BCEWithLogitsLoss()
else:
    Y, loss = torch.randint(sizes[-1], (m,)), nn.CrossEntropyLoss()


def batches():
    while True:
        if run["batch"] == m:
            yield X, Y
        else:
            yield from ((X[rows], Y[rows]) for rows in torch.randperm(m).split(run["batch"]))


def seconds(threads):
    torch.set_num_threads(threads)
    network = nn.Sequential(nn.Linear(sizes[0], sizes[1]))
    for inputs, units in zip(sizes[1:], sizes[2:]):
        network.extend([{"relu": nn.ReLU, "tanh": nn.Tanh}[run["activation"]](), nn.Linear(inputs, units)])
    optimizer = {"gd": torch.optim.SGD, "adam": torch.optim.Adam}[run["optimizer"]](network.parameters(), run["rate"], fused=True)
    start = time.perf_counter()
    for _, (x, y) in zip(range(run["iterations"]), batches()):
        optimizer.zero_grad()
        loss(network(x), y).backward()
        optimizer.step()
    return time.perf_counter() - start


seconds(1)  # the first call loads kernels
print(min(seconds(1), seconds(os.cpu_count())))
