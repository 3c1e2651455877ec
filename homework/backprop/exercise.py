"""The forward and backward pass of a network with one hidden layer of tanh units.

Replace each `...` below. Then, in this folder:

    sweep trace network.yaml --output given.npz    # the data and the weights; needed once
    python exercise.py                             # your arrays, in mine.npz
    sweep trace network.yaml --check mine.npz      # names the first that is wrong

You can check as you go: an array that is still `...` is not saved.
Samples are columns. There are m of them, with 2 inputs, 4 hidden units and 1 output.
"""

import numpy as np

given = np.load("given.npz")
X, Y = given["X"], given["Y"]  # (2, m) and (1, m)
W1, b1 = given["W1"], given["b1"]  # (4, 2) and (4, 1)
W2, b2 = given["W2"], given["b2"]  # (1, 4) and (1, 1)
m = X.shape[1]


def sigmoid(z):
    return 1 / (1 + np.exp(-z))


# Forward pass
Z1 = ...  # (4, m)
A1 = ...  # (4, m)
Z2 = ...  # (1, m)
A2 = ...  # (1, m): each sample's probability of class 1
cost = ...  # the mean cross-entropy

# Backward pass. Divide by m in dW and db, and not in dZ.
dZ2 = ...  # (1, m)
dW2 = ...  # (1, 4)
db2 = ...  # (1, 1)
dZ1 = ...  # (4, m)
dW1 = ...  # (4, 2)
db1 = ...  # (4, 1)

mine = dict(Z1=Z1, A1=A1, Z2=Z2, A2=A2, cost=cost, dZ2=dZ2, dW2=dW2, db2=db2, dZ1=dZ1, dW1=dW1, db1=db1)
np.savez("mine.npz", **{name: array for name, array in mine.items() if array is not ...})
