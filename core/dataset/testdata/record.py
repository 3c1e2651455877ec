"""Records scikit-learn's datasets: python record.py > sklearn.json"""

import json

from sklearn import datasets

M, SEED = 23, 5
made = {
    "moons": datasets.make_moons(M, noise=0.2, random_state=SEED),
    "circles": datasets.make_circles(M, noise=0.2, factor=0.3, random_state=SEED),
    "blobs": datasets.make_blobs(M, centers=4, cluster_std=0.2, random_state=SEED),
    "gaussian_quantiles": datasets.make_gaussian_quantiles(n_samples=M, n_classes=4, random_state=SEED),
}
print("[\n" + ",\n".join(json.dumps(dict(name=name, x=X.T.tolist(), y=y.tolist())) for name, (X, y) in made.items()) + "\n]")
