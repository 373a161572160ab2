# %% [markdown]
# # Lesson 07: Unseen data and adjusted R²
#
# *About 35 minutes*
#
# **Needs first:** least squares, from [lesson 04](04_what_each_metric_rewards.ipynb), and R², from
# [lesson 05](05_baselines_and_r2.ipynb).
#
# A colleague has fitted a model to some house sales, and it scores an R² of 1. Every price is exactly
# right. Tomorrow it has to price houses that it has never seen. **Will the score hold on new rows?**
#
# By the end of this lesson you can:
#
# - spot overfitting, by scoring a model on rows that it did not learn from;
# - compute adjusted R², and say what it can and cannot tell you;
# - run a cross-validation, and combine its scores correctly.

# %%
import numpy as np

import regmetrics_lessons as rm
from regmetrics_lessons import datasets, explore
from regmetrics_lessons.practice import ask

# %% [markdown]
# ## A perfect score
#
# Here are nine made-up houses, with areas in thousands of square feet and prices in thousands of
# dollars. Split them, as lesson 04 split the flights. The model may learn from five, the **training
# rows**. We hold back the other four, the **test rows**.

# %%
train_area = np.array([1.0, 1.4, 1.6, 2.0, 2.6])
train_price = np.array([130, 190, 170, 245, 270])

test_area = np.array([1.2, 1.8, 2.2, 2.4])
test_price = np.array([135, 230, 215, 275])

# %% [markdown]
# Fit two models by least squares. With a 1, `np.polyfit` chooses two numbers, a slope and an
# intercept. With a 4 it chooses five, which make a wavy curve. `np.polyval` then makes predictions
# from the chosen numbers.

# %%
line = np.polyfit(train_area, train_price, 1)
curve = np.polyfit(train_area, train_price, 4)

for name, model in [("line", line), ("curve", curve)]:
    training = rm.r2_score(train_price, np.polyval(model, train_area))
    test = rm.r2_score(test_price, np.polyval(model, test_area))
    print(f"{name:6} training R² {training:.2f}   test R² {test:.2f}")

# %% [markdown]
# The curve is your colleague's model: perfect on the training rows, and far worse than the baseline
# on the test rows. A picture shows why.

# %%
areas = np.linspace(1, 2.6, 100)  # 100 evenly spaced areas
fig, ax = explore.figure()
ax.plot(areas, np.polyval(line, areas), label="line")
ax.plot(areas, np.polyval(curve, areas), "--", label="curve")
ax.plot(train_area, train_price, "ko", label="training rows")
ax.plot(test_area, test_price, "kx", markersize=9, label="test rows")
ax.set(xlabel="Area (1,000s of square feet)", ylabel="Price ($1,000s)")
ax.legend()
explore.show(fig, "A curve hits every training row, but misses the test rows.")

# %% [markdown]
# With five numbers to choose and five prices to match, the curve could hit them whatever they were.
# It has learned the accidents of these five sales, which the next four do not share. That is called
# **overfitting**, and the training score gives no hint of it.
#
# ## Adjusted R²
#
# The columns that a model predicts from are its **features**, or *predictors*. The line has one,
# the area. The curve has four: area, area², area³ and area⁴. Least squares chooses a slope for each
# feature, and each slope is another chance to fit an accident.
#
# **Adjusted R²** charges for those chances. With $n$ training rows and $p$ features, not counting the
# intercept:
#
# $$\text{adjusted } R^2 = 1 - (1 - R^2)\,\frac{n - 1}{n - p - 1}$$
#
# Think of each slope, and the intercept, as using up one row. That leaves $n - p - 1$ rows to spare,
# where the baseline, which chooses only a mean, has $n - 1$. The fewer there are to spare, the more
# the leftover error, $1 - R^2$, is scaled up. For the line:

# %%
fitted = np.polyval(line, train_area)
r2 = rm.r2_score(train_price, fitted)
n, p = 5, 1

print(f"{1 - (1 - r2) * (n - 1) / (n - p - 1):.2f}")

# %%
rm.explain(rm.adjusted_r2_score, train_price, fitted, n_features=1)

# %%
rm.show_source(rm.adjusted_r2_score)

# %% [markdown]
# The curve has no rows to spare, so its adjusted R² is undefined: its perfect fit is no evidence at
# all.
#
# ## Feed the model random numbers
#
# Now for real sales. A least-squares model learns from 100 houses in Ames, with four features:
# living area, year built, basement area and garage size. All of the other houses are test rows. You
# are about to give it extra features that are pure **noise**: columns of random numbers.

# %%
ask("random_features")

# %% [markdown]
# Each stick is the error for one house. Those on the training rows are what lesson 01 called
# *residuals*. In the last plot, the three scores leave trails as you slide. (Test R² uses every test
# row, and not only those drawn.)
#
# 1. Slide the noise columns from 0 to 60. Which errors shrink, and which grow?
# 2. Look for a step at which training R² goes down.
# 3. Stay at 60 and change the shuffle, which picks other training rows and other noise. What happens
#    every time, and what is luck?

# %%
explore.noise_columns()

# %% [markdown]
# **Training R² never falls.** Least squares could give a new column a slope of 0 and do as well as
# before, so it uses the column only to do better. The saying "more predictors raise R²" is
# guaranteed only on the training rows.
#
# **Test R² falls steeply**, in every shuffle. Each slope that was fitted to an accident adds error
# on new rows.
#
# **Adjusted R² stays about level**, and may drift either way. It rightly reports
# that the noise added nothing. It does not report the harm that the noise did.
#
# ## Which score do you report?
#
# Here is the same model in code. This function is least squares for any number of features. You
# need only know what it does, and not how.


# %%
def fit_and_predict(features, target, train):
    """Learn from the rows numbered in `train`, then predict every row."""
    columns = np.column_stack([np.ones(len(target)), features])  # 1s: intercept
    slopes = np.linalg.lstsq(columns[train], target[train])[0]
    return columns @ slopes  # each column times its slope, added up


# %% [markdown]
# Shuffle the houses, so that the first 100 are a fair sample, and add 60 columns of noise.
# `default_rng` makes a random number generator. The 1s given to it and to `random_state` are
# **seeds**: they make the random choices come out the same on every run.

# %%
houses = datasets.houses().sample(frac=1, random_state=1)  # shuffled
price = houses["price"].to_numpy()
real = houses[["living_area", "year_built", "basement_area", "garage_cars"]]

noise = np.random.default_rng(1).normal(size=(len(price), 60))
noisy = np.column_stack([real, noise])  # side by side: 64 features
guess = fit_and_predict(noisy, price, train=np.arange(100))  # rows 0 to 99

# %%
adjusted = rm.adjusted_r2_score(price[:100], guess[:100], n_features=64)

print(f"training R²: {rm.r2_score(price[:100], guess[:100]):.2f}")
print(f"adjusted R²: {adjusted:.2f}")
print(f"test R²:     {rm.r2_score(price[100:], guess[100:]):.2f}")

# %%
ask("score_to_report")

# %% [markdown]
# Some guides tell you to adjust the *test* score. See what that does to this model, on a large test
# set and on a small one.

# %%
for size in [1000, 70]:
    y_true, y_pred = price[100 : 100 + size], guess[100 : 100 + size]
    plain = rm.r2_score(y_true, y_pred)
    adjusted = rm.adjusted_r2_score(y_true, y_pred, n_features=64)
    print(f"{size:4} test rows: R² {plain:.2f}   adjusted {adjusted:.2f}")

# %% [markdown]
# Plain R² varies with the luck of the rows. The adjusted score plunges, though the model is the
# same: the charge depends on how many rows you happened to test it on. No slope was fitted to those
# rows, so there is nothing to correct. **Adjust a training score; leave a test score alone.**
#
# ## Give every row a turn
#
# Suppose that you have only 200 sales. Holding some back leaves few to learn from, and few to test
# on. **Cross-validation** makes the most of them. Cut the rows into a few batches, called
# **folds**. Hold out each fold in turn, fit the model on the rest, and predict the fold that you
# held out.
#
# `np.array_split` cuts the row numbers into five folds, and `np.delete` gives all but those of one
# fold.

# %%
X, y = real.to_numpy()[:200], price[:200]  # features and target
rows = np.arange(200)

fold_errors, fold_mse = [], []
for fold in np.array_split(rows, 5):
    predicted = fit_and_predict(X, y, train=np.delete(rows, fold))
    fold_errors.append(y[fold] - predicted[fold])
    fold_mse.append(rm.mean_squared_error(y[fold], predicted[fold]))

print("RMSE of each fold:", np.sqrt(fold_mse).round().astype(int))

# %% [markdown]
# Every house has now been priced by a model that had not seen it. The folds disagree, which is a
# warning against trusting any one small test set. How do you turn five scores into one?

# %%
ask("two_batches")

# %% [markdown]
# Here are 128 of the forest's misses, cut into equal batches. The blue bar is the **pooled** RMSE,
# from all of the rows at once. Go from 1 batch to 8, and on to 128. Where does the average of the
# batches' RMSEs end up?

# %%
explore.split_into_batches()

# %% [markdown]
# It sinks all the way to the MAE, though no prediction changed. Taking roots early softens the big
# misses before they meet the rest. With equal batches, the average is too low unless they all have
# the same RMSE. So **pool the squared errors, and take the root last**. `np.concatenate` joins the
# folds.

# %%
pooled = np.concatenate(fold_errors)

print(f"average of RMSEs: {np.sqrt(fold_mse).mean():,.0f}")
print(f"pooled RMSE:      {np.sqrt(np.mean(pooled**2)):,.0f}")
print(f"root of mean MSE: {np.sqrt(np.mean(fold_mse)):,.0f}")

# %% [markdown]
# With a few large folds the gap is small, and you will often see the average reported. But it is not
# the RMSE of the rows. The last line shows a shortcut: when folds are the same size, you may average
# their *MSEs*. When they are not, count each MSE once for every row in its fold.
#
# ## A negative MSE?
#
# scikit-learn will cross-validate for you, and then hand back MSEs below 0. Squares cannot be
# negative, so is that a bug?

# %%
ask("minus_sign")

# %% [markdown]
# It is no bug. scikit-learn's tools for choosing a model follow one rule for every metric: keep the
# highest score. Try that rule on two models, first with their MSEs and then with the signs flipped.
# `np.argmax` gives the position of the highest value.

# %%
names = ["good model", "bad model"]
mse = np.array([400, 900])

print("highest of", mse, "is the", names[np.argmax(mse)])
print("highest of", -mse, "is the", names[np.argmax(-mse)])

# %% [markdown]
# So it flips the sign of any metric for which lower is better, and puts `neg_` in the metric's name.
# Flip it back before you take a root. This gives the pooled RMSE that you found above:
#
# ```python
# from sklearn.linear_model import LinearRegression
# from sklearn.model_selection import cross_val_score
#
# scores = cross_val_score(
#     LinearRegression(), X, y, cv=5, scoring="neg_mean_squared_error"
# )
# scores.mean()  # -1,246,000,000
# np.sqrt(-scores.mean())  # 35,302
# ```
#
# ## In short
#
# | | Training R² | Adjusted R² | Test or cross-validated R² |
# |:--|:--|:--|:--|
# | It answers | How well does the model fit the rows that it saw? | How much of that fit is more than chance? | How well does it predict new rows? |
# | Unit | none | none | none |
# | Range | 0 to 1, for least squares with an intercept | up to training R², and can be negative | up to 1 |
# | Best | highest | highest | highest |
# | Use it | beside a test score, to spot overfitting | to compare least-squares fits to the same rows | to report and compare models |
# | Do not use it | to choose features | on test rows, or for a forest, which has no slopes to count | on rows that guided your choices |
#
# If you try many models and keep the best, even its test score is too good, so save some rows for
# one final test. And make the test resemble the job: to forecast the future, test on rows that come
# later than the training rows, not on a shuffle.
#
# scikit-learn has no function for adjusted R². Put the result of its `r2_score` into the formula.
#
# **Practise:** [the exercises for this lesson](../exercises/07_unseen_data.ipynb).
#
# ## Read next
#
# - So far, a miss of 10 has cost the same on a target of 20 as on a target of 2000. In
#   [lesson 08](08_rmsle.ipynb), ratios matter more than differences.
# - [Lesson 18](18_scikit_learn.ipynb) runs these tests in scikit-learn, and
#   [lesson 17](17_backtests.ipynb) adapts them to forecasts.
