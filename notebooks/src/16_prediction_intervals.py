# %% [markdown]
# # Lesson 16: Prediction intervals
#
# *About 35 minutes*
#
# **Needs first:** [lesson 07](07_unseen_data.ipynb) for test rows, and
# [lesson 11](11_unequal_costs.ipynb) for quantiles and the pinball loss.
#
# A pizza app no longer says "30 minutes". It says "25 to 35 minutes", and promises to be right four
# times in five. MAE needs one prediction for each row, and here there are two ends. **How do you
# score a range?**
#
# By the end of this lesson you can:
#
# - judge an interval by its coverage, its width and the interval score;
# - build one from a model's held-out errors, and find the rows that it fails;
# - score a whole cloud of possible values with CRPS.

# %%
import numpy as np

import regmetrics_lessons as rm
from regmetrics_lessons import datasets, explore
from regmetrics_lessons.practice import ask

actual = np.array([22, 31, 27, 43, 38])
lower = np.array([20, 25, 20, 30, 30])
upper = np.array([30, 35, 30, 40, 45])

# %% [markdown]
# These are five made-up deliveries, in minutes. Each range from `lower` to `upper` is a
# **prediction interval**, or *band*. The share of actual values that it promises to hold, here 80%, is its
# **level**.
#
# ## Coverage and width
#
# There are two things to ask. How often is the actual value inside? That is the **coverage**. And
# how far apart are the ends? That is the **width**. (`&` means that both tests must be true.)

# %%
inside = (lower <= actual) & (actual <= upper)
width = upper - lower

print(inside, "coverage", inside.mean())
print(width, "mean width", width.mean())

# %%
ask("better_coverage")

# %% [markdown]
# Here is that rival, called `vague`, and another that is very sure of itself. Our functions take
# the two ends as a table with two columns, lower first, which `np.column_stack` makes.

# %%
bands = {
    "app": np.column_stack([lower, upper]),
    "vague": np.column_stack([np.full(5, 0), np.full(5, 120)]),
    "sure": np.column_stack([lower + 5, lower + 6]),
}
for name, band in bands.items():
    coverage = rm.interval_coverage(actual, band)
    mean_width = rm.mean_interval_width(actual, band)
    print(f"{name:5}  coverage {coverage:4.0%}   width {mean_width:3.0f}")

# %% [markdown]
# `vague` wins on coverage, and `sure` wins on width. Neither helps a hungry customer. **Each of the
# two numbers can be won by giving up the other**, so you need a score that holds both.
#
# ## One score for both
#
# Charge each row its width. If the actual value falls outside, add a fine for every minute between
# it and the nearer end. First find those distances.

# %%
below = np.maximum(lower - actual, 0)
above = np.maximum(actual - upper, 0)
print(below + above)

# %% [markdown]
# The fine, or price of a minute outside, is 2 divided by the share of rows that are *allowed* outside.
# At a level of 80% that is 2 / 0.2, or 10. A stronger promise has a bigger fine: at 95% it is 40.

# %%
fine = 2 / 0.2
cost = width + fine * (below + above)
print(cost, "mean", cost.mean())

# %% [markdown]
# This is the **interval score**, also called the *Winkler score*. Lower is better. For one row,
# with $l$ and $u$ for the two ends and $d$ for the distance outside:
#
# $$\text{score} = (u - l) + \frac{2}{1 - \text{level}} \times d$$
#
# Our function calls the level `confidence`. Always give it the level that the interval promised.

# %%
rm.explain(rm.mean_interval_score, actual, bands["app"], confidence=0.8)

# %%
rm.show_source(rm.mean_interval_score)

# %%
ask("best_band")

# %% [markdown]
# Here are 40 more deliveries, and a band that you control.
#
# 1. Go to a width of 0, and then of 40. What do the three numbers say at each end?
# 2. Find the width with the lowest score, and read its coverage.
# 3. Stay there, and shift the band up and down. The width does not notice. Does the score?

# %%
explore.widen_the_band()

# %% [markdown]
# The score is lowest at a width of 12 with no shift, where the band covers 80%: just what it
# promised. Four deliveries fall above it, and four below.
#
# That is no accident. Raise the upper end by a minute. Every row pays 1 more for width, and each row
# still above saves a fine of 10. So it pays until only one row in ten is above. The best upper end
# is the 0.9 quantile, and in the same way the best lower end is the 0.1 quantile.
#
# Lesson 11 had a metric that rewards a quantile. Score each end with it, and add.

# %%
low_end = rm.mean_pinball_loss(actual, lower, alpha=0.1)
high_end = rm.mean_pinball_loss(actual, upper, alpha=0.9)
both = fine * (low_end + high_end)

print(f"{fine:.0f} × ({low_end:.2f} + {high_end:.2f}) = {both:.0f}")

# %% [markdown]
# It is 17 again. **The interval score is two pinball losses**, added and multiplied by the fine.
#
# ## Build an interval from held-out errors
#
# Most models give one number. To turn it into a range, look at how far the model missed on rows
# that it did not learn from. Here are real hourly bike rentals, on days that `boosting`, a model
# made of many small decision trees, had not seen. We use about half of those days to measure its misses, and test on the rest. Rows
# that are used in this way are called **calibration rows**.

# %%
hours = datasets.bike_predictions()
hours["size"] = (hours["actual"] - hours["boosting"]).abs()

calibration = hours[hours["day"] % 8 == 0]  # days 8, 16, 24, ...
test = hours[hours["day"] % 8 != 0]
print(len(calibration), "calibration hours,", len(test), "test hours")

# %% [markdown]
# Sort the sizes of the $n$ misses, and take the one 80% of the way along. That is the **margin**.
# To be exact, take number $0.8 \times (n + 1)$, rounded up, which is what `np.ceil` does. Why
# $n + 1$? Nine sorted misses leave ten gaps, and a new miss is equally likely to fall in each.
# Eight of those lie below the eighth miss, so on average it covers 80%.


# %%
def margin_from(rows):
    sizes = np.sort(rows["size"])
    place = int(np.ceil(0.8 * (len(sizes) + 1)))
    return sizes[place - 1]  # Python counts from 0


margin = margin_from(calibration)
print(f"{margin:.0f} bikes")

# %% [markdown]
# The interval is the prediction, plus or minus that margin. This recipe works for any model, and is
# called **split conformal prediction**. We will judge it several times, so write a function.


# %%
def judge(name, rows, margin):
    actual, guess = rows["actual"], rows["boosting"]
    band = np.column_stack([guess - margin, guess + margin])
    share = rm.interval_coverage(actual, band)
    width = rm.mean_interval_width(actual, band)
    score = rm.mean_interval_score(actual, band, confidence=0.8)
    print(f"{name}: coverage {share:.0%}, width {width:.0f}, score {score:.0f}")


judge("all hours", test, margin)

# %% [markdown]
# That is close to the promise. Do not expect exactly 80%: both the margin and the test have luck in
# them, the more so because the hours of one day tend to miss together.
#
# ## Eighty per cent of what?

# %%
ask("rush_hour_coverage")

# %% [markdown]
# We split the day into three parts: the night (before 6), the rush hours (8, 17 and 18), and the
# other hours.
#
# 1. Compare each bar with the dashed line. Which part is let down?
# 2. Raise the promise. Does that part ever reach the line?
# 3. Go back to 80, and give each part a margin of its own.

# %%
explore.coverage_by_time_of_day()

# %% [markdown]
# One margin is far too wide at night, where it even reaches below 0 bikes. In the rush hours, when
# the service most needs it, it is too thin. **The 80% is an average over all rows, and no promise
# about any one kind of row.** So check the coverage in each group that you care about, and
# calibrate each group by itself if you have the rows.

# %%
rush = [8, 17, 18]
test_rush = test[test["hour"].isin(rush)]
calibration_rush = calibration[calibration["hour"].isin(rush)]

judge("shared margin", test_rush, margin)
judge("own margin", test_rush, margin_from(calibration_rush))

# %% [markdown]
# With their own margin the rush hours are covered far more often. The band is wider, and yet its
# score is better.
#
# Even the average holds **only while new rows are like the calibration rows**. Measure the margin
# from January to April, when few people ride, and use it for the rest of the year.

# %%
early, later = hours[hours["month"] <= 4], hours[hours["month"] > 4]
judge("from May on", later, margin_from(early))

# %% [markdown]
# The promise is broken. Our first test was kinder, because its days lay in between the calibration
# days. For a real forecast, take the errors from recent forecasts that looked as far ahead
# ([lesson 17](17_backtests.ipynb) shows how), and keep checking the coverage.
#
# ## When the right coverage looks wrong
#
# You may read that *a good 0.75 quantile is above 75% of the values*. Lesson 11 showed an
# exception. A shop sells 0.3 umbrellas a day.
# Here are 1,000 days, in the proportions that you get when customers come one
# by one, at random. (That pattern is called the *Poisson distribution*.)

# %%
sold = np.repeat([0, 1, 2, 3], [741, 222, 33, 4])  # 741 days with 0, ...
print("mean", sold.mean(), "  0.75 quantile", np.quantile(sold, 0.75))

# %%
ask("coverage_of_small_counts")

# %%
for stock in [0, 0.5, 1, 2]:
    enough = (sold <= stock).mean()
    loss = rm.mean_pinball_loss(sold, np.full(1000, stock), alpha=0.75)
    print(f"forecast {stock:3}:  coverage {enough:4.0%}   pinball {loss:.3f}")

# %% [markdown]
# The exact 0.75 quantile is 1, and it covers 96% of the days. So many days tie that coverage jumps
# from 74% to 96%, with nothing between. The pinball loss still picks the right forecast. **On small
# counts, coverage above the level need not be a fault**, for a quantile or for an interval.
#
# ## Score the whole cloud: CRPS
#
# Some models give many possible values for each row, called **draws**. They crowd together where
# the actual value is likely. Here are three draws for one delivery that took 31 minutes. Start with
# their mean distance from the truth.

# %%
draws = np.array([24, 30, 36])
distance = np.abs(draws - 31).mean()
print(distance.round(2))

# %% [markdown]
# On that number alone, a model would do best to put every draw on its median, and hide its doubt.
# So give something back for spread: half of the mean distance between two draws. Every draw is
# paired with every draw, itself included.

# %%
gaps = np.abs(np.subtract.outer(draws, draws))  # each one minus each one
print(gaps)
print((distance - gaps.mean() / 2).round(2))

# %% [markdown]
# This is the **continuous ranked probability score**, or **CRPS**. Lower is better.
#
# $$\begin{aligned} \text{CRPS} = {} & \text{mean}\,\lvert \text{draw} - \text{actual} \rvert \\ & - \tfrac{1}{2}\, \text{mean}\,\lvert \text{draw} - \text{draw}' \rvert \end{aligned}$$
#
# Our function takes a table with a column for each draw, and averages over the rows.

# %%
print(round(rm.mean_crps([31], [[24, 30, 36]]), 2))

# %%
ask("crps_without_spread")

# %% [markdown]
# Each of the 40 deliveries now has 25 draws around its prediction. Their spread is their standard
# deviation. Slide it to 0, then to 15, and then find the lowest CRPS.

# %%
explore.spread_the_draws()

# %% [markdown]
# **With no spread, CRPS is MAE.** So it is in the target's unit, and it can compare a cloud with a
# single prediction. With plenty of draws, it is lowest when they spread about as much as the errors
# really do: it rewards a forecast that is honest about its doubt.
#
# ## Not a confidence interval
#
# [Lesson 14](14_is_the_difference_real.ipynb) also makes intervals, of another kind.

# %%
ask("which_interval")

# %% [markdown]
# Compare the two on made-up delivery times, both at 80%. A **confidence interval** says how well
# you know a summary, here the *mean* time. We find it by drawing the rows again at random 200
# times, as lesson 14 explains. (`rng.normal(30, 5)` makes up times with a mean of 30 and a standard
# deviation of 5.)

# %%
rng = np.random.default_rng(1)

for n in [100, 10_000]:
    times = rng.normal(30, 5, size=n)
    means = rng.choice(times, size=(200, n)).mean(axis=1)
    for name, values in [("one delivery", times), ("the mean", means)]:
        low, high = np.quantile(values, [0.1, 0.9])
        print(f"{n:6,} rows: {low:.2f} to {high:.2f} for {name}")

# %% [markdown]
# More rows shrink a confidence interval towards nothing. The prediction interval stays wide,
# because deliveries differ however many you have seen.
#
# ## In short
#
# | | Coverage | Width | Interval score | CRPS |
# |:--|:--|:--|:--|:--|
# | It needs | two ends | two ends | two ends and their level | many draws |
# | Unit | a share | the target's | the target's | the target's |
# | Range | 0 to 1 | 0 and up | 0 and up | 0 and up |
# | Best | near the level | lowest, if the coverage holds | lowest | lowest |
# | Use it | to check the promise, in each group | to say how vague it is | to choose between intervals | to choose between clouds |
# | Do not use it | alone | alone | across different levels | across different units |
#
# To judge someone's 80% interval, check its coverage on new rows, overall and by group. Then compare
# its interval score with that of a simple rival, such as the 0.1 and 0.9 quantiles of the training
# values, or a prediction plus or minus a margin.
#
# scikit-learn has none of these four, but its pinball loss gives you the interval score:
#
# ```python
# from sklearn.metrics import mean_pinball_loss
#
# low_end = mean_pinball_loss(actual, lower, alpha=0.1)
# high_end = mean_pinball_loss(actual, upper, alpha=0.9)
# 10 * (low_end + high_end)  # 17
# ```
#
# **Practise:** [the exercises for this lesson](../exercises/16_prediction_intervals.ipynb).
#
# ## Read next
#
# - [Lesson 17](17_backtests.ipynb) tests forecasts on days that really come later.
# - [Evaluating distributional forecast accuracy](https://otexts.com/fpp3/distaccuracy.html), in
#   Hyndman and Athanasopoulos, *Forecasting: Principles and Practice*. Its quantile score is twice
#   our pinball loss.
