# /// script
# requires-python = ">=3.11"
# dependencies = ["pandas==3.1.2", "scikit-learn==1.9.1"]
# ///
"""Fit the course's models on the training rows, and save their predictions for the test rows.

Each file has one line per test row, in the order of the table that it was made from.
"""

from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.ensemble import HistGradientBoostingRegressor, RandomForestRegressor
from sklearn.linear_model import LinearRegression, PoissonRegressor
from sklearn.tree import DecisionTreeRegressor

FILES = Path(__file__).parents[1] / "regmetrics_lessons" / "datasets" / "files"


def predict_houses(houses: pd.DataFrame, train: np.ndarray) -> pd.DataFrame:
    """Three models with the same features, each fitted with a different aim."""
    features = pd.get_dummies(houses.drop(columns=["price", "split"]), dtype=float)
    features[["living_area", "lot_area"]] = np.log(features[["living_area", "lot_area"]])
    known, unknown, price = features[train], features[~train], houses.price[train]

    linear = LinearRegression().fit(known, np.log(price))
    tree = DecisionTreeRegressor(min_samples_leaf=15, random_state=0).fit(known, price)
    cautious_quote = price.groupby(tree.apply(known)).quantile(0.2)
    forest = RandomForestRegressor(random_state=0).fit(known, price)
    predictions = {
        "linear": np.exp(linear.predict(unknown)),
        "tree": cautious_quote.loc[tree.apply(unknown)].to_numpy(),
        "forest": forest.predict(unknown),
    }
    return pd.DataFrame(predictions).round().astype(int)


def predict_bikes(bikes: pd.DataFrame, train: np.ndarray) -> pd.DataFrame:
    # A tree finds for itself that rush hours belong to working days. A linear model must be told.
    slot = bikes.hour + 24 * bikes.working_day
    groups = pd.DataFrame({"slot": slot, "month": bikes.month, "weather": bikes.weather})
    for_lines = pd.get_dummies(groups.astype(str), drop_first=True, dtype=float)
    for_lines["temperature"] = bikes.temperature
    for_trees = pd.get_dummies(bikes[["month", "hour", "working_day", "weather", "temperature"]])
    models = {
        "linear": (LinearRegression(), for_lines),
        "poisson": (PoissonRegressor(alpha=0, solver="newton-cholesky"), for_lines),
        "forest": (RandomForestRegressor(min_samples_leaf=3, random_state=0), for_trees),
        "boosting": (HistGradientBoostingRegressor(loss="poisson", random_state=0), for_trees),
        "boosting_90": (
            HistGradientBoostingRegressor(loss="quantile", quantile=0.9, random_state=0),
            for_trees,
        ),
    }
    predictions = {
        name: model.fit(features[train], bikes.rentals[train]).predict(features[~train])
        for name, (model, features) in models.items()
    }
    return pd.DataFrame(predictions).round(1)


if __name__ == "__main__":
    for name, predict in (("house", predict_houses), ("bike", predict_bikes)):
        table = pd.read_csv(FILES / f"{name}s.csv")
        predicted = predict(table, (table.split == "train").to_numpy())
        predicted.to_csv(FILES / f"{name}_predictions.csv", index=False, lineterminator="\n")
        print(f"{name}_predictions: {len(predicted):,} rows")
