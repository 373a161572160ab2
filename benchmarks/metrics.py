"""Each metric against scikit-learn's, and the import against NumPy's.

python -m benchmarks.metrics [ROWS ...]
"""

import subprocess
import sys
import timeit
from functools import partial
from statistics import geometric_mean

import numpy as np
import pandas as pd
import sklearn.metrics

import regmetrics_lessons as rm


def seconds(call, repeat=3):
    once = timeit.timeit(call, number=1)
    number = max(1, int(0.02 / once))
    return min(timeit.repeat(call, number=number, repeat=repeat)) / number


def table(rows, container):
    rng = np.random.default_rng(rows)
    y_true = rng.gamma(4, 50, rows)
    pair = container(y_true), container(y_true * rng.lognormal(0, 0.2, rows))
    usual = {"n_features": 3, "y_train": pair[0], "power": 1.5}
    results = {}
    for metric in rm.METRICS:
        options = {name: usual[name] for name in metric.defaults if name in usual}
        ours = seconds(partial(metric, *pair, **options))
        results[metric.facts.name] = row = {"ours (µs)": ours * 1e6, "core": metric in rm.CORE}
        if hasattr(sklearn.metrics, metric.__name__):
            theirs = partial(getattr(sklearn.metrics, metric.__name__), *pair, **options)
            row["times faster"] = seconds(theirs) / ours
    explain = partial(rm.explain, rm.r2_score, *pair)
    print(f"\n{rows:,} rows, {type(pair[0]).__name__}; explain R² {seconds(explain) * 1e3:.2f} ms")
    return pd.DataFrame.from_dict(results, orient="index")


def main(sizes):
    cases = [(rows, np.asarray) for rows in sizes] + [(30, pd.Series), (30, np.ndarray.tolist)]
    for rows, container in cases:
        results = table(rows, container)
        if container is np.asarray:
            print(results.round(1).to_string())
        ratios = results.dropna()["times faster"]
        core = geometric_mean(ratios[results["core"]])
        print(f"geometric mean: core {core:.1f}×, all 17 {geometric_mean(ratios):.1f}×")
    numpy, ours = (
        seconds(partial(subprocess.run, [sys.executable, "-c", f"import {name}"], check=True), 20)
        for name in ("numpy", "regmetrics_lessons")
    )
    print(f"\nimport: {ours * 1e3:.0f} ms, {ours / numpy:.2f}× NumPy's")


if __name__ == "__main__":
    main([int(rows) for rows in sys.argv[1:]] or [30, 10_000, 10_000_000])
