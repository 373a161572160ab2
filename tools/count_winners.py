# /// script
# requires-python = ">=3.11"
# dependencies = ["pandas==3.1.2", "scikit-learn==1.9.1"]
# ///
"""Refit the course's models on many random splits, and count who wins under each metric.

A lesson should claim only a change of winner that survives this. The tables are in docs/data.md.
"""

import argparse

import numpy as np
import pandas as pd
from fit_models import FILES, predict_bikes, predict_houses


def cost(error: pd.DataFrame, too_low: float, too_high: float) -> pd.Series:
    return np.maximum(too_low * error, -too_high * error).mean()


def winners(actual: pd.Series, predicted: pd.DataFrame) -> pd.Series:
    actual = actual.reset_index(drop=True)
    error = predicted.rsub(actual, axis=0)
    relative = error.div(actual, axis=0)
    log_error = np.log1p(predicted.where(predicted > -1)).rsub(np.log1p(actual), axis=0)
    losses = {
        "MAE": error.abs().mean(),
        "Median absolute error": error.abs().median(),
        "RMSE, R²": (error**2).mean(),
        "Maximum error": error.abs().max(),
        "RMSLE": (log_error**2).mean(skipna=False),
        "MAPE": relative.abs().mean(),
        "Share more than 10% too high": (relative < -0.1).mean(),
        "Too high costs 5 times too low": cost(error, too_low=1, too_high=5),
        "Too low costs 9 times too high": cost(error, too_low=9, too_high=1),
    }
    return pd.Series({name: loss.idxmin() for name, loss in losses.items()})


def house_winners(houses: pd.DataFrame, random: np.random.Generator) -> pd.Series:
    train = random.permutation(houses.split == "train")
    return winners(houses.price[~train], predict_houses(houses, train))


def bike_winners(bikes: pd.DataFrame, random: np.random.Generator) -> pd.Series:
    test_days = random.choice(bikes.day.unique(), size=91, replace=False)
    train = ~bikes.day.isin(test_days).to_numpy()
    return winners(bikes.rentals[~train], predict_bikes(bikes, train))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--splits", type=int, default=100)
    splits = parser.parse_args().splits
    for name, target, contest in (
        ("house", "price", house_winners),
        ("bike", "rentals", bike_winners),
    ):
        table = pd.read_csv(FILES / f"{name}s.csv")
        shipped = pd.read_csv(FILES / f"{name}_predictions.csv")
        results = pd.DataFrame(contest(table, np.random.default_rng(n)) for n in range(splits))
        counts = pd.DataFrame({model: (results == model).sum() for model in shipped})
        counts["shipped split"] = winners(table[target][table.split == "test"], shipped)
        print(f"{name}s: wins in {splits} splits\n{counts.to_string()}\n", flush=True)
