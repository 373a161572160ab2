"""The effects that the lessons rely on, scored by scikit-learn. docs/data.md lists them."""

import numpy as np
import pytest
from pytest import approx
from sklearn.metrics import mean_absolute_error as mae
from sklearn.metrics import mean_absolute_percentage_error as mape
from sklearn.metrics import mean_pinball_loss, r2_score
from sklearn.metrics import root_mean_squared_error as rmse
from sklearn.metrics import root_mean_squared_log_error as rmsle

from regmetrics_lessons import datasets


def near(*figures):
    return approx(figures, rel=0.006)


def halves(table):
    return table.query("split == 'train'"), table.query("split == 'test'")


def test_gifts():
    gifts = datasets.gifts()
    assert (gifts.actual - gifts.predicted).tolist() == [-30, 60, 20]


def test_noise_columns_flatter_training_r2_and_ruin_test_r2():
    houses = datasets.houses()
    real = houses[["living_area", "year_built", "basement_area", "garage_cars"]]
    price = houses.price.to_numpy()
    scores = {4: [], 54: []}
    for seed in range(100):
        random = np.random.default_rng(seed)
        train, test = np.split(random.permutation(len(price)), [100])
        columns = np.c_[np.ones(len(price)), real, random.normal(size=(len(price), 50))]
        for n_features, found in scores.items():
            x = columns[:, : n_features + 1]
            fit = x @ np.linalg.lstsq(x[train], price[train])[0]
            r2 = r2_score(price[train], fit[train])
            adjusted = 1 - (1 - r2) * 99 / (99 - n_features)
            found.append([r2, adjusted, r2_score(price[test], fit[test])])
    assert tuple(np.median(scores[4], axis=0)) == near(0.788, 0.779, 0.713)
    assert tuple(np.median(scores[54], axis=0)) == near(0.905, 0.791, 0.433)


def bike_guess(summary):
    """The test rentals, and a summary of the training rentals at the same kind of hour."""
    train, test = halves(datasets.bikes())
    slot = ["hour", "working_day"]
    guesses = train.groupby(slot).rentals.agg(summary).rename("guess")
    return test.rentals, test.join(guesses, on=slot).guess


def test_rmse_and_rmsle_pick_different_bike_forecasts():
    actual, mean = bike_guess("mean")
    _, geometric = bike_guess(lambda rentals: np.expm1(np.log1p(rentals).mean()))
    assert (rmse(actual, mean), rmse(actual, geometric)) == near(77.0, 81.4)
    assert (rmsle(actual, mean), rmsle(actual, geometric)) == near(0.610, 0.587)


def test_halving_the_bike_forecast_improves_mape():
    actual, mean = bike_guess("mean")
    assert (mape(actual, mean), mape(actual, mean / 2)) == near(0.780, 0.575)
    assert (mae(actual, mean), mae(actual, mean / 2)) == near(54.7, 80.9)


def test_pinball_loss_prefers_the_90th_percentile():
    guesses = bike_guess("mean"), bike_guess(lambda rentals: rentals.quantile(0.9))
    assert tuple(mean_pinball_loss(*pair, alpha=0.9) for pair in guesses) == near(28.0, 9.6)


def test_mae_prefers_the_median_delay_and_rmse_the_mean():
    train, test = halves(datasets.flights())
    mean, median = (np.full(len(test), guess) for guess in train.delay.agg(["mean", "median"]))
    assert (mae(test.delay, mean), mae(test.delay, median)) == near(23.2, 17.5)
    assert (rmse(test.delay, mean), rmse(test.delay, median)) == near(37.9, 40.1)


def test_one_wind_reading_wrecks_rmse_and_r2():
    def scores(wind):
        pair = wind.newark, wind.laguardia
        return round(mae(*pair), 1), round(rmse(*pair), 1), round(r2_score(*pair), 2)

    wind = datasets.wind()
    assert wind.query("newark > 100").newark.tolist() == [1048.4]
    assert scores(wind.query("newark < 100")) == (3.3, 4.3, 0.53)
    assert scores(wind) == (4.9, 40.2, 0.02)


def test_mase_of_three_drinks_forecasts():
    past, future = (half.sales.to_numpy() for half in halves(datasets.drinks()))
    forecasts = np.full(24, past.mean()), np.full(24, past[-1]), np.tile(past[-12:], 2)
    scale = mae(past[12:], past[:-12])
    assert tuple(mae(future, forecast) / scale for forecast in forecasts) == near(12.4, 2.98, 2.58)


@pytest.mark.parametrize("name", ["I", "II", "III", "IV"])
def test_anscombes_sets_score_alike(name):
    points = datasets.anscombe().query("dataset == @name")
    fit = np.polyval(np.polyfit(points.x, points.y, 1), points.x)
    assert (r2_score(points.y, fit), rmse(points.y, fit)) == near(0.67, 1.12)


def pinball(alpha):
    return lambda actual, predicted: mean_pinball_loss(actual, predicted, alpha=alpha)


@pytest.mark.parametrize(
    ("load", "loss", "winner"),
    [
        (datasets.house_predictions, rmse, "forest"),
        (datasets.house_predictions, rmsle, "linear"),
        (datasets.house_predictions, mape, "linear"),
        (datasets.house_predictions, lambda actual, guess: (guess > 1.1 * actual).mean(), "tree"),
        (datasets.house_predictions, pinball(1 / 6), "tree"),
        (datasets.house_predictions, pinball(0.9), "forest"),
        (datasets.bike_predictions, mae, "boosting"),
        (datasets.bike_predictions, rmse, "boosting"),
        (datasets.bike_predictions, pinball(0.9), "boosting_90"),
    ],
)
def test_the_usual_winner_wins_on_the_shipped_split(load, loss, winner):
    table = load()
    models = table.filter(["linear", "tree", "poisson", "forest", "boosting", "boosting_90"])
    assert min(models, key=lambda model: loss(table.actual, table[model])) == winner
