"""Records what scikit-learn and pandas make of generated data and of made-up tables: python record.py"""

import json

import numpy as np
import pandas
from sklearn import datasets
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GroupKFold, GroupShuffleSplit, KFold, StratifiedKFold, TimeSeriesSplit, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, PolynomialFeatures, StandardScaler


def save(path, records):
    with open(path, "w") as file:
        file.write("[\n" + ",\n".join(json.dumps(r, separators=(",", ":")) for r in records) + "\n]\n")


def generated(m=23, seed=5):
    made = {
        "moons": datasets.make_moons(m, noise=0.2, random_state=seed),
        "circles": datasets.make_circles(m, noise=0.2, factor=0.3, random_state=seed),
        "blobs": datasets.make_blobs(m, centers=4, cluster_std=0.2, random_state=seed),
        "gaussian_quantiles": datasets.make_gaussian_quantiles(n_samples=m, n_classes=4, random_state=seed),
    }
    r = np.random.RandomState(seed)
    X = r.uniform(-1, 2, (m, 2))
    made["formula"] = X, X[:, 0] * np.cos(X[:, 1]) + 0.2 * r.randn(m)
    return [dict(name=name, x=X.T.tolist(), y=y.tolist()) for name, (X, y) in made.items()]


def pebbles(m=48):
    r = np.random.RandomState(0)
    table = pandas.DataFrame(dict(
        mass=r.gamma(2, 10, m).round(1), colour=r.choice(["grey", "Red", "white", "écru"], m, p=[0.5, 0.3, 0.16, 0.04]),
        width=r.normal(3, 1, m).round(2), beach=r.choice([2, 10, -1], m), price=r.normal(50, 9, m).round(2),
        kind=r.permutation(["slate"] * 20 + ["flint"] * 14 + ["quartz"] * 14)))
    for name in ("mass", "colour"):
        table.loc[r.choice(m, 7, replace=False), name] = np.nan
    return table


def split(table, s):
    def strata(rows):
        return table.kind[rows] if s.get("Stratify") else None

    seed, sets = s["Seed"], {}
    train, sets["test"] = train_test_split(table.index, test_size=s["TestFraction"], random_state=seed, stratify=strata(table.index))
    if "Folds" in s:
        folds = (StratifiedKFold if s.get("Stratify") else KFold)(s["Folds"], shuffle=True, random_state=seed)
        train, sets["val"] = (train[part] for part in list(folds.split(train, table.kind[train]))[s["Fold"] - 1])
    elif "ValFraction" in s:
        train, sets["val"] = train_test_split(train, test_size=s["ValFraction"], random_state=seed, stratify=strata(train))
    if "Samples" in s:
        train = train_test_split(train, train_size=s["Samples"], random_state=seed)[0]
    return dict(train=train) | sets


def encoded(table, s):
    """Each input, and the target, is summed over a set with the weights 1, 2, 3, …, which shows any change of order too."""
    sets = split(table, s)
    train = table.loc[sets["train"]]
    numbers = make_pipeline(SimpleImputer(strategy="median"), PolynomialFeatures(s.get("Degree", 1), include_bias=False), StandardScaler())
    categories = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    X = np.hstack([step.fit(train[names]).transform(table[names]) for step, names in ((numbers, ["mass", "width"]), (categories, ["colour", "beach"]))])
    if s["Label"] == "price":
        y = StandardScaler().fit(train[["price"]]).transform(table[["price"]])[:, 0]
    else:
        y = np.unique(table.kind, return_inverse=True)[1]
        u = np.random.default_rng(s["Seed"]).random((len(train), 2))
        y[train.index] = np.where(u[:, 0] < s.get("LabelNoise", 0), 3 * u[:, 1], y[train.index])
    return dict(spec=s, sums={name: (np.arange(1, len(rows) + 1) @ np.column_stack([X, y])[rows]).round(11).tolist() for name, rows in sets.items()})


def specs():
    divisions = [{}, dict(ValFraction=0.3), dict(Folds=5, Fold=1), dict(Folds=5, Fold=5), dict(Folds=3, Fold=2, Samples=15)]
    for seed, division in enumerate(divisions):
        yield dict(Label="price", Seed=seed, TestFraction=0.2, Degree=3) | division
        yield dict(Label="kind", Seed=seed, TestFraction=0.25, LabelNoise=0.4) | division
        for share in (0.25, 0.1):
            yield dict(Label="kind", Seed=seed, TestFraction=share, Stratify=True) | division


def visits(m=41):
    r = np.random.RandomState(1)
    days = pandas.Timestamp("2024-02-10") + pandas.to_timedelta(r.permutation(m), "D")
    return pandas.DataFrame(dict(
        patient=[f"P{k}" for k in r.randint(1, 18, m)], ward=r.randint(5, 20, m), day=days,
        dose=r.gamma(2, 1, m).round(2), outcome=r.choice(["ill", "well"], m)))


def split_by_column(table, s):
    """The rows of each set, in the file's order."""
    def cut(rows, share=None):
        if "Time" in s:
            rows = table.day[rows].sort_values().index
            if share:
                return train_test_split(rows, test_size=share, shuffle=False)
            return (rows[part] for part in list(TimeSeriesSplit(s["Folds"]).split(rows))[s["Fold"] - 1])
        groups = table[s["Group"]][rows]
        if share:
            parts = next(GroupShuffleSplit(1, test_size=share, random_state=s["Seed"]).split(rows, groups=groups))
        else:
            parts = list(GroupKFold(s["Folds"], shuffle=True, random_state=s["Seed"]).split(rows, groups=groups))[s["Fold"] - 1]
        return (rows[part] for part in parts)

    sets = {}
    sets["train"], sets["test"] = cut(table.index, s["TestFraction"])
    if "Folds" in s or "ValFraction" in s:
        sets["train"], sets["val"] = cut(sets["train"], s.get("ValFraction"))
    return dict(spec=s, rows={name: sorted(rows.tolist()) for name, rows in sets.items()})


def column_specs():
    divisions = [{}, dict(ValFraction=0.3), dict(Folds=5, Fold=1), dict(Folds=5, Fold=5), dict(Folds=3, Fold=2)]
    for seed, division in enumerate(divisions):
        for column in (dict(Group="patient"), dict(Group="ward"), dict(Time="day")):
            yield dict(Seed=seed, TestFraction=0.2) | column | division


save("sklearn.json", generated())
pebbles().to_csv("pebbles.csv", index=False, lineterminator="\n")
save("encodings.json", [encoded(pebbles(), s) for s in specs()])
visits().to_csv("visits.csv", index=False, lineterminator="\n")
save("splits.json", [split_by_column(visits(), s) for s in column_specs()])
