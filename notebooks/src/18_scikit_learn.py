# %% [markdown]
# # Lesson 18: Metrics in scikit-learn
#
# *About 45 minutes*
#
# **Needs first:** [lesson 07](07_unseen_data.ipynb) for cross-validation,
# [lesson 08](08_rmsle.ipynb) for logarithms, and [lesson 11](11_unequal_costs.ipynb) for the
# pinball and Huber losses.
#
# So far, the predictions have mostly been handed to you. At work you make them, often with the
# library **scikit-learn**, and it picks a metric for you unless you speak up. **How do you train,
# choose and judge a model by the metric that you want?**
#
# By the end of this lesson you can:
#
# - cross-validate with any metric, and with folds that resemble the job;
# - tell the loss that trains a model from the metric that judges it;
# - train on logarithms, score in dollars, and say whether the score is good.

# %%
import numpy as np

import regmetrics_lessons as rm
from regmetrics_lessons import datasets, explore
from regmetrics_lessons.practice import ask

houses = datasets.houses()
features = ["living_area", "year_built", "basement_area", "garage_cars"]

# %% [markdown]
# ## Train, validate, test
#
# First lock away a quarter of the houses as test rows. We will not touch them until the end. Then
# split the rest again, into training rows and a **validation set**: held-out rows for making
# choices.

# %%
from sklearn.model_selection import train_test_split

rest, test = train_test_split(houses, test_size=0.25, random_state=1)
train, validation = train_test_split(rest, test_size=0.25, random_state=1)
print("train", len(train), " validation", len(validation), " test", len(test))

# %% [markdown]
# Every scikit-learn model learns with `fit`, and then answers with `predict`. A **decision tree**
# sorts houses into groups, called leaves, and quotes each leaf's mean price. You must choose how few
# houses a leaf may hold.

# %%
from sklearn.tree import DecisionTreeRegressor

for leaf in [1, 10, 100]:
    tree = DecisionTreeRegressor(min_samples_leaf=leaf, random_state=1)
    tree.fit(train[features], train["price"])
    for name, rows in [("training", train), ("validation", validation)]:
        guess = tree.predict(rows[features])
        mae = rm.mean_absolute_error(rows["price"], guess)
        print(f"leaves of {leaf:3}: {name:10} MAE {mae:6,.0f}")

# %% [markdown]
# The training rows would choose leaves of 1, which memorise. The validation set chooses 10. Because
# it made the choice, its score is now a little too kind, and that is why the test rows wait.
#
# ## Cross-validate with any metric
#
# `cross_validate` gives every row a turn in the validation set. You tell it how to cut the folds,
# and name the metrics under `scoring`. Without that, it reports R², and so does a model's own
# `score` method.

# %%
from sklearn.model_selection import KFold, cross_validate

X, y = rest[features], rest["price"]
tree = DecisionTreeRegressor(min_samples_leaf=10, random_state=1)
folds = KFold(5, shuffle=True, random_state=1)

scores = cross_validate(tree, X, y, cv=folds, scoring="neg_mean_absolute_error")
print(scores["test_score"].round())

# %% [markdown]
# There is one score for each fold. (It says "test" for whichever fold is held out.) As lesson 07
# explained, the sign is flipped so that higher is always better.
#
# For a metric of your own, write a function of the actual and predicted values, and wrap it in
# `make_scorer`. Say that a dollar too high costs you three times as much as a dollar too low.


# %%
def cost(y_true, y_pred):
    error = y_true - y_pred
    return np.mean(np.where(error < 0, -3 * error, error))


# %%
ask("scorer_direction")

# %%
from sklearn.metrics import make_scorer

scoring = {
    "MAE": "neg_mean_absolute_error",
    "cost": make_scorer(cost, greater_is_better=False),
}
scores = cross_validate(tree, X, y, cv=folds, scoring=scoring)

for name in scoring:
    print(f"{name:4} {-scores['test_' + name].mean():,.0f}")

# %% [markdown]
# This course's metrics can go into `make_scorer` too.
#
# ## Folds that resemble the job
#
# Shuffled folds ask, "How well do I price another house in a neighbourhood that I know?" If the job
# is a *new* neighbourhood, hold out whole neighbourhoods. `GroupKFold` does that. We will need the
# mean MAE often, so put it in a function.

# %%
from sklearn.model_selection import GroupKFold


def cv_mae(model, X, y, cv, groups=None):
    scoring = "neg_mean_absolute_error"
    scores = cross_validate(model, X, y, cv=cv, groups=groups, scoring=scoring)
    return -scores["test_score"].mean()


grouped = GroupKFold(5, shuffle=True, random_state=1)
print(f"shuffled {cv_mae(tree, X, y, folds):,.0f}")
print(f"grouped  {cv_mae(tree, X, y, grouped, rest['neighbourhood']):,.0f}")

# %% [markdown]
# If the job is the future, use `TimeSeriesSplit`, which always trains on earlier rows than it tests.
# It goes by position, so sort by time first. (Its `test_size` counts rows. If each day has 50 rows,
# make that a multiple of 50.) Here it holds out 672 hours of bike rentals, about four weeks, five times over. That makes
# the last 3,360 hours, so we score shuffled folds on the same hours. `cross_val_predict` returns each
# row's prediction from the fold that held it out.

# %%
from sklearn.model_selection import TimeSeriesSplit, cross_val_predict

bikes = datasets.bikes()
known = bikes[["day", "hour", "working_day", "temperature"]]
rentals = bikes["rentals"]
forward = TimeSeriesSplit(5, test_size=672)
shuffled = cross_val_predict(tree, known, rentals, cv=folds)

print(f"shuffled {rm.mean_absolute_error(rentals[-3360:], shuffled[-3360:]):.0f}")
print(f"forward  {cv_mae(tree, known, rentals, forward):.0f}")

# %% [markdown]
# For both of these jobs, shuffling flatters the model. Even the forward test is not quite honest,
# because a real forecast would not know the temperature. [Lesson 17](17_backtests.ipynb) is about
# such leaks.
#
# ## A loss trains, and a metric judges
#
# `scoring` has no effect on `fit`. Each model has a **loss** of its own, which it makes small on the
# training rows. For our tree, and for `LinearRegression`, that is squared error, whatever you judge
# them by. Why is squaring so common?
#
# Many models learn by walking downhill. The **gradient** is the slope of the loss: how much it
# changes for each unit by which you raise the guess. Measure it with a tiny nudge, on lesson 04's
# five values.

# %%
values = np.array([1, 2, 3, 10, 50])


def gradient(loss, guess):
    before = loss(values, np.full(5, guess))
    after = loss(values, np.full(5, guess + 0.0001))
    return (after - before) / 0.0001


for guess in [40, 25, 15]:
    squared = gradient(rm.mean_squared_error, guess)
    absolute = gradient(rm.mean_absolute_error, guess)
    print(f"at {guess}: MSE's gradient {squared:4.1f}   MAE's {absolute:.1f}")

# %% [markdown]
# A positive gradient says, "Lower the guess," and a negative one says, "Raise it." **Gradient
# descent** takes a share of the gradient away from the guess, and repeats. With a share of a
# tenth, MSE's first step lowers the guess of 40 by a tenth of 53.6.

# %%
ask("who_settles")

# %% [markdown]
# Both walks start at 40, with a first step of the same length.
#
# 1. Take the steps one at a time. Watch the gaps between the dots.
# 2. Go on to 25 steps, then move between 24 and 25. Which guess has settled?
# 3. Try a shorter first step, and a longer one. Does the hopping stop?

# %%
explore.walk_downhill()

# %% [markdown]
# MSE's gradient says which way to go *and how far off you are*, so the steps shrink and the guess
# settles on the mean. MAE's only counts how many values lie on each side. Its guess hops over the
# median, again and again. Real programs get round that, for example by making each step shorter
# than the last, but squared error is the easy one. For a straight line it even has an exact formula.
#
# Easy is not the same as right. If you are judged by another metric, try a model that trains on it.
# Say that you want a price that nine houses in ten stay under. `QuantileRegressor` fits a straight
# line by the pinball loss. Do you remember lesson 11's warning?

# %%
ask("quantile_keyword")

# %%
from sklearn.linear_model import QuantileRegressor

for options in [{"alpha": 0.9}, {"quantile": 0.9, "alpha": 0}]:
    model = QuantileRegressor(**options).fit(train[features], train["price"])
    under = validation["price"] <= model.predict(validation[features])
    print(f"{under.mean():.0%} stay under, with {options}")

# %% [markdown]
# (`**options` hands over the dictionary as keywords.)
#
# With `alpha=0.9` you get about half, and no warning. In `mean_pinball_loss`, `alpha` is the
# quantile. In `QuantileRegressor` it is a **penalty**, which pulls the slopes towards 0, and the
# quantile stays at 0.5. Write `quantile=0.9`, and `alpha=0` for no penalty.
#
# `HuberRegressor` has a trap too. Its `epsilon` looks like lesson 11's δ, but it is not in the
# target's unit. The model measures a typical miss, `scale_`, and bends at `epsilon` times that.

# %%
from sklearn.linear_model import HuberRegressor

huber = HuberRegressor(epsilon=1.35)
huber.fit(train[["living_area"]] / 1000, train["price"] / 1000)
delta = huber.epsilon * huber.scale_
print(f"δ is about {delta:.0f} thousand dollars, not 1.35")

# %% [markdown]
# ## Train on logs, score in dollars
#
# Prices vary by ratios, so it is common to train on their logarithm. Lesson 08 warned you not to
# compare a score on logs with a score on dollars. `TransformedTargetRegressor` takes the log before
# `fit` and undoes it after `predict`, so every score is in dollars.

# %%
from sklearn.compose import TransformedTargetRegressor
from sklearn.linear_model import LinearRegression

plain = LinearRegression()
on_logs = TransformedTargetRegressor(plain, func=np.log, inverse_func=np.exp)

# %% [markdown]
# With `cross_val_predict`, you can pool the errors of all the folds, and look at them.

# %%
for name, model in [("plain", plain), ("on logs", on_logs)]:
    guess = cross_val_predict(model, X, y, cv=folds)
    mae = rm.mean_absolute_error(y, guess)
    rmse = rm.root_mean_squared_error(y, guess)
    top = guess.max()
    print(f"{name:7}  MAE {mae:,.0f}   RMSE {rmse:,.0f}   highest {top:9,.0f}")

# %% [markdown]
# Here logs improve MAE, and make RMSE far worse. The last column says why: undoing the log gave a
# huge house a price of millions. A score on logs would have made that miss look far smaller.
#
# There is a quieter cost as well, which you met in lesson 08.

# %%
ask("undo_the_log")

# %% [markdown]
# It shows best where the scatter is large, so go back to the bikes. A tree with no limit on its
# leaves, trained on logs with only the hour and the kind of day, is lesson 08's second model.

# %%
seen, unseen = bikes[bikes["split"] == "train"], bikes[bikes["split"] == "test"]
keys = ["working_day", "hour"]

bike_model = TransformedTargetRegressor(
    DecisionTreeRegressor(), func=np.log1p, inverse_func=np.expm1
)
predicted = bike_model.fit(seen[keys], seen["rentals"]).predict(unseen[keys])
print(f"total {predicted.sum() / unseen['rentals'].sum():.0%}")

# %% [markdown]
# **Undoing the logarithm does not give the mean.** It gives a geometric mean, which is lower. Raise
# the predictions until the total is right, and watch what each score does.

# %%
explore.repair_the_total()

# %% [markdown]
# Here, mending the total improves RMSE, and makes RMSLE worse. So do it when you need means or totals,
# and not when you are judged on ratios.
#
# You have just peeked at the bikes' test rows. The honest way is to find the factor from the
# training rows: divide their actual total by their cross-validated predictions' total.

# %%
held_out = cross_val_predict(bike_model, seen[keys], seen["rentals"], cv=folds)
factor = seen["rentals"].sum() / held_out.sum()

total = (factor * predicted).sum() / unseen["rentals"].sum()
print(f"factor {factor:.2f}   total {total:.0%}")

# %% [markdown]
# ## What is a good RMSE?
#
# Back to the houses. Say that you settle on the tree. Fit it on all the rows but the test rows, and
# open those at last.

# %%
actual = test["price"]
quoted = tree.fit(X, y).predict(test[features])
print(f"RMSE {rm.root_mean_squared_error(actual, quoted):,.0f}")

# %%
ask("good_rmse")

# %% [markdown]
# No RMSE is good by itself. Score baselines on the same rows. `DummyRegressor` always predicts the
# training mean, and a tougher rival is what an estate agent might do: one price for each square foot.

# %%
from sklearn.dummy import DummyRegressor

baselines = {
    "the mean": DummyRegressor().fit(X, y).predict(test[features]),
    "by area": test["living_area"] * y.sum() / X["living_area"].sum(),
}
for name, guess in baselines.items():
    print(f"{name:8}  RMSE {rm.root_mean_squared_error(actual, guess):,.0f}")

# %% [markdown]
# The tree beats both. Whether that is good *enough* depends on what a miss costs.
#
# To lose the unit, people divide RMSE by some measure of the actual values' size. The result is the
# **normalised RMSE**, or **NRMSE**. They do not agree on what to divide by.

# %%
for over in ["mean", "range", "spread"]:
    nrmse = rm.normalized_root_mean_squared_error(actual, quoted, over=over)
    print(f"RMSE over the {over:6} {nrmse:.2f}")

# %% [markdown]
# One model gets three very different figures, so always say which you mean. The range, from the
# lowest value to the highest, hangs on just two rows. The mean suits only a target for which 0 means
# "none". The spread is the standard deviation, and that version is $\sqrt{1 - R^2}$: a comparison
# with a baseline again.
#
# ## In short
#
# | You want to | Use | Watch for |
# |:--|:--|:--|
# | choose a model | a validation set, or `cross_validate` | its score is too kind: keep test rows for the end |
# | use your own metric | `make_scorer` | `greater_is_better=False` for a loss |
# | predict new groups, or the future | `GroupKFold`, `TimeSeriesSplit` | plain `cv=5` cuts the rows in order, and knows neither |
# | train for a quantile | `QuantileRegressor(quantile=0.9, alpha=0)` | `alpha` is a penalty |
# | train on logs | `TransformedTargetRegressor` | totals that run low, and wild big predictions |
# | say whether RMSE is good | baselines, on the same rows | NRMSE has no unit and is best at 0, but has several definitions |
#
# **Practise:** [the exercises for this lesson](../exercises/18_scikit_learn.ipynb).
#
# ## Read next
#
# - [Lesson 14](14_is_the_difference_real.ipynb) asks whether one model's lead is more than luck.
# - scikit-learn's list of [tools for model selection](https://scikit-learn.org/stable/api/sklearn.model_selection.html)
#   has more ways to cut folds, and `GridSearchCV`, which tries the settings for you.
