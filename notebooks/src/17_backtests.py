# %% [markdown]
# # Lesson 17: Backtests and many series
#
# *About 45 minutes*
#
# **Needs first:** [lesson 06](06_bias_and_explained_variance.ipynb) for bias and scatter,
# [lesson 07](07_unseen_data.ipynb) for test rows, and [lesson 10](10_percentages.ipynb) for WAPE,
# MASE and RMSSE.
#
# Every Sunday night, you must forecast the next four weeks of riders at 20 train stations. You have
# three methods, and cannot wait a year to see which is best. **How do you test a forecast before
# the future comes?**
#
# By the end of this lesson you can:
#
# - backtest a forecast, and spot a test that has seen the future;
# - score many series without letting the big ones decide;
# - score the totals that a decision really needs.

# %%
import numpy as np
import pandas as pd

import regmetrics_lessons as rm
from regmetrics_lessons import datasets, explore
from regmetrics_lessons.practice import ask

sales = np.array([10, 12, 11, 15, 16, 19, 21])

# %% [markdown]
# ## Replay the past
#
# Start with seven made-up days. Pretend that you know only the first three, and forecast the next
# two by repeating the last value. Then let one more day pass, and do it again.

# %%
for origin in [3, 4, 5]:
    history, future = sales[:origin], sales[origin : origin + 2]
    guess = history[-1]
    print(f"forecast {guess}   actual {future}   errors {future - guess}")

# %% [markdown]
# That is a **backtest**, also called *walk-forward validation*. The moment at which you forecast is
# the **origin**, and how far ahead you look is the **horizon**. There is one rule: **a forecast may
# use only what was known at its origin.**
#
# ## Twenty stations
#
# Here are two years of real daily riders in Chicago. Each station's counts make one time series. As
# in most tables at work, there is one row for each date and series.

# %%
rows = datasets.stations()
rows.head(3)

# %% [markdown]
# `pivot` gives each station a column of its own, in order of date. We will count days by position,
# so none may be missing. `asfreq("D")` adds an empty row for any absent day, and `isna` finds the
# gaps. (In a shop's records, an absent day often means no sales. If so, use `fillna(0)`.)

# %%
table = rows.pivot(index="date", columns="station", values="riders")
table = table.asfreq("D")
print("gaps:", table.isna().sum().sum())
table.iloc[:7, :4]  # the first 7 rows and 4 columns

# %% [markdown]
# That is Monday to Sunday, and the weekend is much quieter. Each of our three methods takes one
# station's history, and returns 28 days.
#
# - `last_week` repeats the last seven days: lesson 10's seasonal naive forecast.
# - `four_weeks` takes the mean of the last four Mondays, of the last four Tuesdays, and so on.
# - `flat` gives every day the mean of the last 28.


# %%
def last_week(history):
    return np.tile(history[-7:], 4)


def four_weeks(history):
    weeks = history[-28:].reshape(4, 7)  # a row for each week
    return np.tile(weeks.mean(axis=0), 4)  # axis=0: down each column


def flat(history):
    return np.full(28, history[-28:].mean())


methods = {"last_week": last_week, "four_weeks": four_weeks, "flat": flat}

# %% [markdown]
# One step of the backtest cuts one series at one origin. The methods are handed only the days before
# the cut, so they cannot cheat. A model that needs training must be trained inside its method, on
# that history alone.


# %%
def one_step(station, origin):
    series = table[station].to_numpy()
    step = {"station": station, "origin": origin}
    step["week"] = np.repeat([1, 2, 3, 4], 7)  # the horizon
    step["actual"] = series[origin : origin + 28]
    for name, method in methods.items():
        step[name] = method(series[:origin])
    return pd.DataFrame(step)


one_step("Belmont", 364).head(3)

# %% [markdown]
# Now do that for every station, and for every Sunday night of the second year that has four weeks
# after it. (A loop over a table gives its column names.)
# `pd.concat` stacks the pieces into one table, and from then on you only have to score it.

# %%
origins = range(364, 701, 7)
steps = [one_step(station, origin) for station in table for origin in origins]
results = pd.concat(steps, ignore_index=True)

for name in methods:
    mae = rm.mean_absolute_error(results["actual"], results[name])
    print(f"{name:10}  MAE {mae:5,.0f} riders a day")

# %% [markdown]
# `four_weeks` has the lowest MAE this year. But did we need all 49 origins?

# %%
ask("one_origin")

# %% [markdown]
# The line shows all the stations added up by week. The bars are the daily MAE of `four_weeks`,
# one to four weeks ahead. The slider counts the origin in weeks, so day 364 is 52.
#
# 1. Slide slowly from 66 to 72, through Christmas. Watch the tall bars move.
# 2. Find an origin that makes the method look very good.
# 3. Go to 100, where the dots average every origin. Do they rise or fall as you look further ahead?

# %%
explore.slide_the_origin()

# %% [markdown]
# One origin tells you mostly whether a holiday was near. Over all of them, a pattern shows.
# (`groupby` hands over the rows for one horizon at a time.)

# %%
for week, part in results.groupby("week"):
    mae = rm.mean_absolute_error(part["actual"], part["four_weeks"])
    print(f"week {week}: MAE {mae:.0f}")

# %% [markdown]
# **The error grows with the horizon**, here from 385 riders to 430. That is usual, since what you
# know goes stale. So test at the horizon that you will use, and say which it is.
#
# ## Shuffles and features
#
# Lesson 07 shuffled the rows before it cut them into folds. Why not do that here?

# %%
ask("shuffled_days")

# %% [markdown]
# `four_weeks` averages the four nearest days that it knows, on the same weekday. Keep that rule, but
# deal the days into five folds at random. A test day may now use any day from another fold.
#
# There are 728 days, and `fold` gives each a random number from 0 to 4. The function lists the days
# with the same weekday in other folds, and keeps the nearest four. You need only know what it does,
# and not how.

# %%
fold = np.random.default_rng(1).permutation(728) % 5


def nearest_four(day):
    known = [d for d in range(day % 7, 728, 7) if fold[d] != fold[day]]
    return sorted(known, key=lambda d: abs(d - day))[:4]


print("day 500 is predicted from days", nearest_four(500))

# %% [markdown]
# Some of those come *after* day 500. Score the second year in this way.

# %%
riders = table.to_numpy()
shuffled = [riders[nearest_four(day)].mean(axis=0) for day in range(364, 728)]
print(f"MAE {rm.mean_absolute_error(riders[364:], shuffled):.0f}")

# %% [markdown]
# The backtest said 408, and 385 even one week ahead. **A shuffled split lets the model see both
# sides of each test day.** It tests filling in gaps, which is easier than forecasting.
#
# The future can also get in through a feature. Say that you prepare a column, "the mean of the last
# four such weekdays", before you split. `shift(7)` fetches the value from seven rows earlier, a
# distance that is called the **lag**, and `table[364:]` keeps the second year.
# One of these two versions has a slip in it.

# %%
for lags in [(7, 14, 21, 28), (0, 7, 14, 21)]:
    feature = sum(table.shift(lag) for lag in lags) / 4
    mae = rm.mean_absolute_error(table[364:], feature[364:])
    print(f"MAE {mae:.0f} with lags of {lags}")

# %% [markdown]
# The second looks much better, because a lag of 0 is the very day that it predicts. That is a
# **leak**: a feature holds something that you would not have known at the origin. No way of
# splitting can cure it. Even the first version is honest only one week ahead. For a day four weeks
# away, you do not yet know the day seven days before it.
#
# Ask of every feature, "Would I have had this number on Sunday night?"
#
# ## Many series, one score
#
# Here is a lazy model for *weekly* riders. It gives each station its mean week from the first year,
# for ever. (`resample("W")` groups the days into weeks.)

# %%
weekly = table.resample("W").sum()
second_year = weekly[52:].to_numpy()
lazy = np.tile(weekly[:52].mean(), (52, 1))  # the same row, 52 times

# %%
ask("pooled_r2")

# %% [markdown]
# `ravel` pours all the columns into one, which **pools** the stations. `multioutput="raw_values"`
# scores each column by itself.

# %%
pooled = rm.r2_score(second_year.ravel(), lazy.ravel())
each = rm.r2_score(second_year, lazy, multioutput="raw_values")

print(f"pooled R² {pooled:.2f}")
print(f"stations with an R² above 0: {(each > 0).sum()} of 20")

# %% [markdown]
# Pooled R² uses one mean for all the stations as its baseline. So it gives high marks for knowing
# that big stations are big. Pooled MAE has a milder fault: the big stations have the big misses, and
# so they have the most say. That is right if every rider counts the same. If every *station* counts
# the same, use MASE. Lesson 10 showed its trap on two products. Can you spot it here?

# %%
ask("one_scale_for_all")

# %% [markdown]
# Try it. The yardstick must come from before the first origin, so pass the first year of `rows`.

# %%
first_year = rows["riders"][: 364 * 20]
mase = rm.mean_absolute_scaled_error(
    results["actual"], results["four_weeks"], y_train=first_year, seasonality=7
)
print(f"{mase:.2f}")

# %% [markdown]
# It looks superb, and it is nonsense. Seven rows earlier in that table is not last week. It is
# *another station*, so the yardstick is huge. Sorting by station would mend most of that, but one
# yardstick would still give the big stations the most say. **Each series has its own scale.** Work out one
# MASE for each, and then average them.

# %%
scores = []
for station, part in results.groupby("station"):
    past = table[station].to_numpy()[:364]
    scale = np.abs(past[7:] - past[:-7]).mean()
    mae = rm.mean_absolute_error(part["actual"], part["four_weeks"])
    scores.append(mae / scale)

print(f"mean MASE {np.mean(scores):.2f}, worst {max(scores):.2f}")

# %% [markdown]
# The true figure is 1.11. `rm.scorecard`, from lesson 09, can run that loop for every method, and for
# RMSSE too. Give it each row's station as `by`, and each station's own past as `y_train`. Then
# `card.loc["MASE"]` is a table with a row for each station and a column for each method.

# %%
card = rm.scorecard(
    results["actual"],
    results[["last_week", "four_weeks", "flat"]],
    metrics=[rm.mean_absolute_scaled_error, rm.root_mean_squared_scaled_error],
    by=results["station"],
    y_train={station: table[station][:364] for station in table},
    seasonality=7,
    baseline=None,
)
for metric in ["MASE", "RMSSE"]:
    print(metric, card.loc[metric].mean().round(2).to_dict())

# %% [markdown]
# As in lesson 10, a MASE above 1 does not mean that the baseline won: `last_week`, the seasonal
# naive forecast, itself scores 1.21 on these days. An average can hide a series that is badly
# served, so also count the wins.

# %%
each = card.loc["MASE"]  # a row for each station
wins = each["four_weeks"] < each["last_week"]
print(f"four_weeks beats last_week at {wins.sum()} of 20 stations")

# %% [markdown]
# The stations share their holidays, so those are not 19 separate pieces of evidence. One year may
# not settle this lead, as the end of the lesson shows.
#
# ## Days or weeks?
#
# Staff are planned by the day, but tickets are ordered by the week. `flat` was hopeless on days.

# %%
ask("weekly_winner")

# %% [markdown]
# Here we give `four_weeks` a bias, by pushing it up by 10%. The score is WAPE, so that totals of any
# length can share one axis.
#
# 1. Go from 1 day to 7. Which forecast gains more, and who wins?
# 2. Stay at 7, and try a push of 20%, and then of 0.

# %%
explore.add_up_the_days()

# %% [markdown]
# `flat` is too low on weekdays and too high at weekends, and in a week's total those errors cancel.
# The push is in the same direction every day, so it adds up. **Scatter on both sides cancels in a
# total. A bias does not**, and nor does a streak that lasts all week. The ranking can change without
# our pushing, too. Add up each week of the backtest.

# %%
totals = results.groupby(["station", "origin", "week"]).sum()

for name in methods:
    mae = rm.mean_absolute_error(totals["actual"], totals[name])
    print(f"{name:10}  MAE {mae:,.0f} riders a week")

# %% [markdown]
# On days, `last_week` beat `flat` easily. On weeks it comes out behind. It copies one odd week, such
# as Christmas, into the whole forecast, and those errors lean the same way. (The other two tie,
# because they share out the same total.) So **add up first, to the level at which you decide, and
# score afterwards.**
#
# ## Slow sellers
#
# Many products sell nothing on most days. Cancelled flights behave in the same way, so here they
# are, for 50 destinations from New York. To keep it short, we use one origin, in the middle of 2013.

# %%
flights = datasets.cancellations()
counts = flights.pivot(index="date", columns="destination", values="cancelled")
past, future = counts[:182].to_numpy(), counts[182:].to_numpy()

print(f"{(future == 0).mean():.0%} of the later counts are 0")

# %%
ask("always_zero")

# %%
means = np.tile(past.mean(axis=0), (len(future), 1))

for name, forecast in [("always 0", 0 * means), ("past mean", means)]:
    mae = rm.mean_absolute_error(future.ravel(), forecast.ravel())
    rmse = rm.root_mean_squared_error(future.ravel(), forecast.ravel())
    print(f"{name:9}  MAE {mae:.2f}   RMSE {rmse:.2f}")

# %% [markdown]
# MAE prefers the forecast that nothing will ever happen. It rewards the median, and when most days
# are 0, so is the median. A shop that obeyed it would stock nothing. WAPE and MASE are built on MAE,
# and share the fault. **For slow sellers use RMSE or RMSSE**, which reward the mean. To set a stock
# level, use the pinball loss of [lesson 11](11_unequal_costs.ipynb). It too may say 0, if running
# out is cheap enough, and then 0 really is the cheapest stock.
#
# ## Is the lead more than luck?
#
# `rm.compare`, from [lesson 14](14_is_the_difference_real.ipynb), gives a range for the true gap
# between two methods. Tell it which rows share their luck. Here all the stations do, and so do
# neighbouring origins, whose test days overlap. So group the origins four at a time.

# %%
months = results["origin"] // 28

gap = rm.compare(results["actual"], results["last_week"], results["four_weeks"], groups=months)
print(f"four_weeks leads by {gap.difference:.0f}, from {gap.low:.0f} to {gap.high:.0f}")

# %% [markdown]
# The range includes 0, and may even be a little too narrow, since neighbouring groups still share
# some test days. `four_weeks` is the better bet, but for all its rows, this backtest holds only one
# Christmas.
#
# ## In short
#
# | Step | Do | Do not |
# |:--|:--|:--|
# | Split | walk forward, over many origins | shuffle, or trust one origin |
# | Features | use what was known at the origin | use a lag shorter than the horizon |
# | Baseline | run a naive forecast through the same backtest | read a MASE of 1 as that baseline |
# | Level | add up to what you decide on, then score | assume that the daily winner wins on weeks |
# | Many series | scale each by its own past, then average | pool R², or share one scale |
# | Slow sellers | use RMSE, RMSSE or the pinball loss | choose by MAE, WAPE or MASE |
#
# If a series never changed in training, it has no yardstick, and its MASE is undefined. pandas leaves
# it out of a mean without a word, so look for it with `isna`, and report its MAE apart.
#
# scikit-learn's `TimeSeriesSplit` makes walk-forward splits. Here are the three origins of our
# first example, looking one day ahead:
#
# ```python
# from sklearn.model_selection import TimeSeriesSplit
#
# splits = TimeSeriesSplit(n_splits=3, test_size=1).split(sales[:6])
# errors = [sales[test[0]] - sales[train[-1]] for train, test in splits]
# np.mean(np.abs(errors))  # 2.67
# ```
#
# **Practise:** [the exercises for this lesson](../exercises/17_backtests.ipynb).
#
# ## Read next
#
# - [Lesson 18](18_scikit_learn.ipynb) has scikit-learn do the splitting and scoring for you.
# - [Time series cross-validation](https://otexts.com/fpp3/tscv.html), in Hyndman and
#   Athanasopoulos, *Forecasting: Principles and Practice*.
