"""Records NumPy's streams: python record.py > numpy.json"""

import json

import numpy as np

SKIP = 50_000  # far enough to pass through every strip of the ziggurat, and its tail

records = []
for name, make, seeds in [("pcg64", np.random.default_rng, [0, 2, 2**40 + 7]), ("mt19937", np.random.RandomState, [0, 3, 2**32 - 1])]:
    for seed in seeds:
        stream = make(seed)
        normal = stream.standard_normal(SKIP)
        records.append(dict(
            rng=name, seed=seed, first=normal[:5].tolist(), last=normal[-5:].tolist(), largest=np.abs(normal).max(),
            permutation=stream.permutation(21).tolist(), uniform=stream.random(3).tolist(), again=stream.permutation(6).tolist(),
        ))
print("[\n" + ",\n".join(map(json.dumps, records)) + "\n]")
