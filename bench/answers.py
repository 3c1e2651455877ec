"""scikit-learn on a table whose label is last, behind the imputing, encoding and scaling that sweep uses.

    answers.py score < job.json    the test accuracy or R² of the default MLP, for each data_seed
    answers.py grid < job.json     wall seconds for GridSearchCV over sweep's grid, on every core

A job is {"path", "regression", "stratify", "seeds", "folds", "grid"}, where the grid lists each configuration's
{"hidden", "rate", "decay", "batch", "epochs", "patience"}.
"""

import json
import sys
import time
import warnings

import pandas
from sklearn import compose, impute, model_selection, neural_network, pipeline, preprocessing

warnings.simplefilter("ignore")
job = json.load(sys.stdin)
table = pandas.read_csv(job["path"])
X, y = table.iloc[:, :-1], table.iloc[:, -1]
numbers = X.select_dtypes("number").columns
X = X.astype({name: str for name in X.columns.difference(numbers)})
MLP = neural_network.MLPRegressor if job["regression"] else neural_network.MLPClassifier
y = y if job["regression"] else pandas.factorize(y, sort=True)[0]


def behind_encoder(network):
    encoder = compose.make_column_transformer(
        (pipeline.make_pipeline(impute.SimpleImputer(strategy="median"), preprocessing.StandardScaler()), numbers),
        remainder=preprocessing.OneHotEncoder(handle_unknown="ignore", sparse_output=False),
    )
    if job["regression"]:
        network = compose.TransformedTargetRegressor(network, transformer=preprocessing.StandardScaler())
    return pipeline.Pipeline([("encoder", encoder), ("network", network)])


def split(seed):
    return model_selection.train_test_split(X, y, random_state=seed, stratify=y if job["stratify"] else None)


def score(seed):
    train, test, train_y, test_y = split(seed)
    return behind_encoder(MLP(random_state=0)).fit(train, train_y).score(test, test_y)


def network(c):
    # Its L2 term is the nearest that it has to weight decay, and it stops early on rows of its own choosing.
    mlp = MLP(c["hidden"] or (), learning_rate_init=c["rate"], alpha=c["decay"] / 100, batch_size=c["batch"], max_iter=c["epochs"],
              early_stopping=True, n_iter_no_change=c["patience"], random_state=0)
    return behind_encoder(mlp)["network"]


if sys.argv[1] == "score":
    print(json.dumps([score(seed) for seed in job["seeds"]]))
else:
    train, _, train_y, _ = split(1)
    search = model_selection.GridSearchCV(behind_encoder(MLP()), {"network": [network(c) for c in job["grid"]]}, cv=job["folds"], n_jobs=-1)
    start = time.perf_counter()
    search.fit(train, train_y)
    print(time.perf_counter() - start)
