"""Time `compare` beside SciPy's bootstrap, and `scorecard` beside scikit-learn and utilsforecast.

python benchmarks/compare.py [--largest ROWS]
"""

import argparse
import timeit

import numpy as np
import pandas as pd
from scipy.stats import bootstrap
from sklearn import metrics as sk
from utilsforecast import losses
from utilsforecast.evaluation import evaluate

import regmetrics_lessons as rm


def sample(rows):
    random = np.random.default_rng(0)
    actual = random.lognormal(5, 0.5, rows)
    return actual, *(actual * random.lognormal(0, spread, rows) for spread in (0.2, 0.25))


def race(label, ours, theirs, repeat):
    """Take turns, so that a busy moment slows both."""
    turns = [[timeit.timeit(call, number=1) for call in (ours, theirs)] for _ in range(repeat)]
    mine, other = np.min(turns, axis=0)
    print(f"{label:44}{mine * 1e3:11.2f} ms{other * 1e3:11.2f} ms{other / mine:8.1f}x", flush=True)


def time_compare(metric):
    actual, a, b = sample(1000)
    peer = getattr(sk, metric.__name__)
    race(
        f"compare, {metric.facts.name}, 1,000 rows",
        lambda: rm.compare(actual, a, b, metric),
        lambda: bootstrap(
            (actual, a, b),
            lambda y, a, b: peer(y, a) - peer(y, b),
            paired=True,
            vectorized=False,
            n_resamples=2000,
            method="percentile",
        ),
        repeat=3,
    )


def time_scorecard(rows):
    """We also score the baseline, and two metrics that scikit-learn lacks. It does neither."""
    actual, predicted, _ = sample(rows)
    peers = [getattr(sk, metric.__name__) for metric in rm.CORE if hasattr(sk, metric.__name__)]
    race(
        f"scorecard, one model, {rows:,} rows",
        lambda: rm.scorecard(actual, {"model": predicted}),
        lambda: [peer(actual, predicted) for peer in peers],
        repeat=3 if rows > 100_000 else 30,
    )


def time_by_series(pairs):
    """A million rows in 10,000 series, and two models. Neither side scores a baseline."""
    actual, a, b = sample(10**6)
    series = np.repeat([f"series {at}" for at in range(10_000)], 100)
    days = np.tile(np.arange(100), 10_000)
    table = pd.DataFrame({"unique_id": series, "ds": days, "y": actual, "a": a, "b": b})
    ours = {"metrics": list(pairs), "by": table["unique_id"], "baseline": None}
    race(
        f"scorecard by series, {len(pairs)} metric(s)",
        lambda: rm.scorecard(table["y"], table[["a", "b"]], **ours),
        lambda: evaluate(table, list(pairs.values())),
        repeat=5,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--largest", type=int, default=10_000_000, metavar="ROWS")
    largest = parser.parse_args().largest
    print(f"{'':44}{'ours':>14}{'peer':>14}{'faster':>9}")
    for each in (rm.mean_absolute_error, rm.median_absolute_error, rm.r2_score):
        time_compare(each)
    pairs = {rm.mean_absolute_error: losses.mae}
    time_by_series(pairs)
    pairs[rm.root_mean_squared_error] = losses.rmse
    pairs[rm.symmetric_mean_absolute_percentage_error] = losses.smape
    time_by_series(pairs)
    for size in (30, 10_000, largest):
        time_scorecard(size)
