"""scikit-learn on tables whose label is last, behind the imputing, encoding and scaling that sweep uses.

    answers.py scores SWEEP FOLDER    a row of test scores for each table in the folder: sweep's, and the default MLP's
    answers.py grid TABLE < grid      wall seconds for GridSearchCV with five folds, on every core
    answers.py predict TABLE NEW      wall seconds to read new rows, predict and write them, as `sweep predict` does

The grid lists each configuration's {"hidden", "rate", "decay", "batch", "epochs", "patience"}. A label of numbers with
more than 20 values is a quantity, and is scored by R²; classes are scored by accuracy.
"""

import io
import json
import os
import pathlib
import subprocess
import sys
import tempfile
import time
import warnings

import numpy
import pandas
from sklearn import compose, impute, metrics, model_selection, neural_network, pipeline, preprocessing

os.environ["PYTHONWARNINGS"] = "ignore"  # for the search's workers
warnings.simplefilter("ignore")
SPLITS = range(10)


def is_quantity(table):
    y = table.iloc[:, -1]
    return pandas.api.types.is_numeric_dtype(y) and y.nunique() > 20


def inputs(table):
    X = table.iloc[:, :-1]
    return X.astype({name: str for name in X.select_dtypes(exclude="number")})


def fit(table, grid=None, **options):
    encoder = compose.make_column_transformer(
        (pipeline.make_pipeline(impute.SimpleImputer(strategy="median"), preprocessing.StandardScaler()), table.iloc[:, :-1].select_dtypes("number").columns),
        remainder=preprocessing.OneHotEncoder(handle_unknown="ignore", sparse_output=False),
    )
    network = neural_network.MLPClassifier(random_state=0, **options)
    if is_quantity(table):
        network = compose.TransformedTargetRegressor(neural_network.MLPRegressor(random_state=0, **options), transformer=preprocessing.StandardScaler())
    model = pipeline.Pipeline([("encoder", encoder), ("network", network)])
    if grid:
        model = model_selection.GridSearchCV(model, {"network": grid}, cv=5, n_jobs=-1)
    return model.fit(inputs(table), table.iloc[:, -1])


def both_scores(sweep, table, seed):
    """Both get the same training rows, and sweep sees the test rows only to predict them."""
    quantity = is_quantity(table)
    train, test = model_selection.train_test_split(table, random_state=seed, stratify=None if quantity else table.iloc[:, -1])
    with tempfile.TemporaryDirectory() as folder:
        train.to_csv(f"{folder}/train.csv", index=False)
        test.to_csv(f"{folder}/test.csv", index=False)
        for arguments in (
            ["init", "train.csv", "--label", table.columns[-1], "--set", "test_fraction=0"],
            ["train.yaml"],
            ["predict", "results/train/model.json", "test.csv"],
        ):
            output = subprocess.run([sweep, *arguments], cwd=folder, check=True, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL).stdout
    score = metrics.r2_score if quantity else metrics.accuracy_score
    return [100 * score(test.iloc[:, -1], answers) for answers in (pandas.read_csv(io.BytesIO(output))["prediction"], fit(train).predict(inputs(test)))]


def scores(sweep, folder):
    means = []
    for path in sorted(pathlib.Path(folder).glob("*.csv")):
        table = pandas.read_csv(path)
        means.append(numpy.mean([both_scores(sweep, table, seed) for seed in SPLITS], axis=0))
        print(f"| {path.stem} | {len(table):,} | {'R²' if is_quantity(table) else 'accuracy'} | {means[-1][0]:.1f} | {means[-1][1]:.1f} |", flush=True)
    print("| Mean | | | {:.2f} | {:.2f} |".format(*numpy.mean(means, axis=0)))


def grid(path):
    # Its L2 term is the nearest that it has to weight decay, and it stops early on rows of its own choosing.
    networks = [
        neural_network.MLPClassifier(c["hidden"] or (), learning_rate_init=c["rate"], alpha=c["decay"] / 100, batch_size=c["batch"],
                                     max_iter=c["epochs"], early_stopping=True, n_iter_no_change=c["patience"], random_state=0)
        for c in json.load(sys.stdin)
    ]
    train, _ = model_selection.train_test_split(pandas.read_csv(path), random_state=0)
    start = time.perf_counter()
    fit(train, networks)
    print(time.perf_counter() - start)


def predict(path, new):
    model = fit(pandas.read_csv(path), hidden_layer_sizes=64)
    start = time.perf_counter()
    table = pandas.read_csv(new)
    chances = model.predict_proba(inputs(table))
    table["prediction"] = model.classes_[chances.argmax(axis=1)]
    table[[f"p_{name}" for name in model.classes_]] = chances
    table.to_csv(os.devnull, index=False)
    print(time.perf_counter() - start)


{"scores": scores, "grid": grid, "predict": predict}[sys.argv[1]](*sys.argv[2:])
