# %% [markdown]
# # Lesson 15: Capstone
#
# *About 35 minutes*
#
# **Needs first:** choosing a metric, from [lesson 09](09_choosing_a_metric.ipynb); unequal costs,
# from [lesson 11](11_unequal_costs.ipynb); and [lesson 13](13_what_one_number_hides.ipynb) and
# [lesson 14](14_is_the_difference_real.ipynb).
#
# There is no new metric in this lesson. There is a client, five real models, and a decision to
# make. **What do you recommend?**
#
# By the end you will have:
#
# - turned a brief into a metric, and chosen a model by it;
# - tested that choice, and written a recommendation that a manager could act on;
# - run the same checks on predictions of your own.
#
# Every cell runs as it stands, but the lines marked `# your choice` hold only a first guess. They
# are for you to change. After a change, run that cell and the ones below it again.
#
# ## The brief
#
# A *brief* is what a client asks you for. These rentals are real, from Washington, DC, in 2011. The
# client and its costs are made up.
#
# > We rent out bikes. Each hour we get as many ready as the forecast says. Each bike too few loses
# > us about \$3, and each bike too many costs \$1 in wasted work. I am sure of the \$1, but the
# > \$3 could be anything from \$2 to \$5.
# >
# > Today we use the model called `poisson`, and we have been offered four others. Changing is a
# > nuisance, so it must save us at least \$100 a day. Should we change, and to which?

# %%
import numpy as np
import pandas as pd

import regmetrics_lessons as rm
from regmetrics_lessons import datasets, explore
from regmetrics_lessons.practice import ask
from regmetrics_lessons.report import plots, report

# %% [markdown]
# ## 1. Choose the metric
#
# Do this first, before any score can tempt you. The guide in
# [lesson 09](09_choosing_a_metric.ipynb) and the [cheat sheet](cheat_sheet.md) are there to help.

# %%
ask("brief_to_metric")

# %% [markdown]
# ## 2. Look at the data
#
# The models learned from three days in every four. These are their forecasts for each hour of the
# remaining days, which they had not seen. Those days lie between the training days, so this is an
# easier test than forecasting next month.
#
# | Model | What it is |
# |:--|:--|
# | `linear` | least squares |
# | `poisson` | a similar model, fitted to the Poisson deviance |
# | `forest` | a random forest |
# | `boosting` | many small trees, aimed at the mean |
# | `boosting_90` | the same, aimed at the 90th percentile |
#
# `agg` works out each summary that you name, for every column. Is anything here impossible?

# %%
bikes = datasets.bike_predictions()
actual, day = bikes["actual"], bikes["day"]
names = ["linear", "poisson", "forest", "boosting", "boosting_90"]

print(f"{len(bikes):,} hours, on {day.nunique()} days")
bikes[["actual", *names]].agg(["min", "mean", "max"]).round(1)

# %% [markdown]
# Nobody can get a negative number of bikes ready. Score what the client would really do, and use
# `clip`, which works like `np.maximum`, to raise negative forecasts to 0.

# %%
forecasts = bikes[names].clip(lower=0)

# %% [markdown]
# ## 3. Score the models
#
# Put your metric in the first line. If it has an option, add that to the `rm.scorecard` call, as in
# `alpha=...`. The baseline to beat is today's model, `poisson`. Which model gets the star?

# %%
my_metric = rm.mean_absolute_error  # your choice

rm.scorecard(actual, forecasts, metrics=[my_metric], baseline=None)

# %% [markdown]
# A manager thinks in dollars, so check your metric against the brief itself. This function gives
# the cost of each hour.


# %%
def cost(forecast, too_few=3, too_many=1):
    error = actual - forecast
    return too_few * error.clip(lower=0) + too_many * (-error).clip(lower=0)


hourly = forecasts.apply(cost)  # calls cost on each column
print(hourly.mean().round(2).to_string())

# %% [markdown]
# Those are dollars an hour. If your metric fits the brief, it ranks the models in the same order.
# If it does not, go back and try another.
#
# <details><summary>Open this to check your metric</summary>
#
# Use `rm.mean_pinball_loss`, and add `alpha=0.75` to the `rm.scorecard` call, because 3 / (3 + 1)
# is three quarters. Each score is then exactly a quarter of the cost in dollars. MAE treats both
# kinds of miss alike, and puts the cheapest model last.
#
# </details>

# %% [markdown]
# Now name the model that you mean to recommend. The steps below put it to the test.

# %%
choice = "forest"  # your choice

# %% [markdown]
# ## 4. Is the saving real, and big enough?

# %%
ask("what_to_resample")

# %% [markdown]
# Add up each day's costs, and then bootstrap the daily saving, as in lesson 14. (For the gap in a
# metric, `rm.compare(..., groups=day)` does this. Here we want it in dollars a day.)

# %%
daily = hourly.groupby(day).sum()


def saving(old, new):
    saved = (daily[old] - daily[new]).to_numpy()
    rng = np.random.default_rng(0)
    means = rng.choice(saved, size=(2000, len(saved))).mean(axis=1)
    low, high = np.quantile(means, [0.025, 0.975])
    print(f"{old} to {new}: saves {saved.mean():.0f} dollars a day", end=" ")
    print(f"({low:.0f} to {high:.0f}), cheaper on {np.sum(saved > 0)} days")


# %%
print(f"poisson costs {daily['poisson'].mean():,.0f} dollars a day")
for new in ["linear", "forest", "boosting", "boosting_90"]:
    saving("poisson", new)

# %% [markdown]
# The 95% intervals are in parentheses, and a negative saving is a loss. Compare them with the
# client's \$100 as well as with 0. Then see whether your choice is clearly ahead of its closest
# rival.

# %%
rival = "boosting"  # your choice

saving(rival, choice)

# %% [markdown]
# ## 5. Where does it fail?
#
# Look at your model's errors. Is there a bend, a funnel or a lean? Would a lean be a fault, for
# this client?

# %%
fig, (left, right) = explore.figure(1, 2, height=3.6)
plots.predicted_against_actual(left, actual, forecasts[choice])
plots.residuals(right, actual, forecasts[choice])
explore.show(fig, f"Forecasts by {choice} against rentals, and its residual plot.")

# %% [markdown]
# Next, the cost per hour in each kind of weather. Does your model win in all of them? Then try
# grouping by `"working_day"` or `"month"`.

# %%
groups = hourly.groupby(bikes["weather"])  # your choice

groups.mean().round(1).assign(hours=groups.size())

# %% [markdown]
# The manager will also want to know what the change will look like day to day. How often will the
# bikes run out, and how many will stand idle?

# %%
for name in names:
    error = actual - forecasts[name]
    short, idle = np.mean(error > 0), (-error).clip(lower=0).mean()
    print(f"{name:12} short in {short:.0%} of hours, {idle:.0f} idle on average")

# %% [markdown]
# ## 6. What if the brief is wrong?
#
# The client was unsure what a bike too few costs. Work out the cost per hour over their whole
# range. Does your model win in every column? (For the intervals at another price, change `too_few`
# in step 3.)

# %%
what_if = pd.DataFrame()
for price in [2, 2.5, 3, 4, 5]:
    what_if[f"{price} dollars"] = forecasts.apply(cost, too_few=price).mean()

what_if.round(1)

# %% [markdown]
# One more check. Only `boosting_90` was built to lean high, so is it a better model, or just a more
# generous one? Lesson 09 cut a model's prices by a tenth. Try the reverse: keep today's model, and
# pad every forecast by a tenth.

# %%
daily["padded"] = cost(1.1 * forecasts["poisson"]).groupby(day).sum()

saving("poisson", "padded")
saving("padded", "boosting_90")

# %% [markdown]
# ## 7. Write the recommendation
#
# Write for the manager, who has not taken this course, in about 200 words. Say what to do, how you
# judged the models, what it saves and how sure that is, what they will notice, and what would change
# your mind.

# %% [markdown] tags=["jupyter-only"]
# Click in the box below, and type. It is a *raw* cell, so dollar signs stay as you type them.

# %% [raw] tags=["jupyter-only"]
# What to do:
#
# How I judged the models, and why:
#
# What it saves, and how sure that is:
#
# What you will notice:
#
# What would change my mind:

# %% [markdown]
# Write yours before you open this one.
#
# <details><summary>A worked recommendation</summary>
#
# **What to do:** get more bikes ready than you do now. `boosting_90` is the best of the four
# offers, but first try adding a tenth to today's forecasts, which needs no new model.
#
# **How I judged the models, and why:** by what their misses would have cost you, at \$3 for a bike
# too few and \$1 for a bike too many, on 91 days that they had not seen.
#
# **What it saves, and how sure that is:** your misses now cost \$1,361 a day. Adding a tenth saves
# \$212 (95% interval \$135 to \$290), which clears your \$100. `boosting_90` saves \$299 (\$116 to
# \$490), but these days do not settle whether it beats the added tenth. I chose both on these same
# days, which may flatter them a little.
#
# **What you will notice:** both forecast high on purpose, so more bikes will stand idle, and
# neither is cheaper every day. With `boosting_90` you would run short in 13% of hours instead of
# 45%, and have about 39 bikes idle instead of 14.
#
# **What would change my mind:** if a bike too few costs \$2.50 or less, no change clearly saves your
# \$100, so please check that figure. The test days also lay between the training days, in one year,
# and the models were told the real weather. Expect forecasts of the future to be less accurate.
#
# </details>
#
# <details><summary>How to score your own</summary>
#
# Give yourself a point for each:
#
# 1. The decision comes first, and the metric is justified by the client's costs.
# 2. The result has a unit, and is set against what they do today.
# 3. There is an interval, from resampling days, and it is compared with the \$100.
# 4. It names a drawback of the model that you chose.
# 5. It says what you assumed, and what the test could not show.
#
# Take a bonus point if you noticed that no model aims at the 75th percentile, which is what these
# costs reward. Training one is the obvious next step. Take another if you wondered about the people
# who found no bike: a record of rentals cannot count them.
#
# </details>
#
# ## 8. Now your own predictions
#
# Save a table as a CSV or Excel file, with one row for each case that your model had not seen. It
# needs a column of actual values, and a column for each model:
#
# | actual | predicted_old | predicted_new |
# |--:|--:|--:|
# | 120 | 150 | 150 |
# | 200 | 140 | 160 |
# | 210 | 190 | 170 |
#
# Put the file beside this notebook (in JupyterLab, drag it into the file list), and put its name in
# quotes below: `mine = "my_predictions.csv"`. A DataFrame works too, and until you have a file, the
# houses stand in. Keep any columns of dates or of ids, such as a shop or a customer: they show which
# rows miss together. Choose the deciding metric before you run it.

# %%
houses = datasets.house_predictions()[["actual", "linear", "forest"]]

mine = houses  # your choice
deciding = "mae"  # your choice: "rmse", "rmsle", "mape", ...

report(mine, metric=deciding)

# %% [markdown]
# If it cannot tell which columns to use, name them:
# `report(mine, actual="sold", predicted=["old", "new"])`.
#
# The report does the arithmetic, but it does not know what a miss costs you, or whether these rows
# are like the ones to come. Those are still your job. Finish by writing the same five lines for your
# own data.
#
# You can get the same report in a terminal, without a notebook. `--html` also saves it as a page
# that you can send to someone.
#
# ```text
# regmetrics report my_predictions.csv --metric rmse --html report.html
# ```
#
# If your terminal does not know `regmetrics`, go to the folder that holds `run.py`, type
# `python run.py` in place of that word, and give the path to your file.
#
# ## In short
#
# The next time that someone asks "Is it any good?", ask these in turn:
#
# | Question | Lessons |
# |:--|:--|
# | What does a miss cost, and which metric matches that? | 01 to 04, 08 to 12 |
# | Good, compared with what? | 05 |
# | Are these rows new to the model? | 07 |
# | Does it lean, and where does it fail? | 06, 13 |
# | Is the lead real, and big enough to matter? | 14 |
#
# In scikit-learn, this client's cost per hour is one call:
#
# ```python
# from sklearn.metrics import mean_pinball_loss
#
# 4 * mean_pinball_loss(actual, forecasts["poisson"], alpha=0.75)  # 57.25
# ```
#
# **Practise:** [the exercises for this lesson](../exercises/15_capstone.ipynb) bring a client with
# different costs. Then try [the quiz on the later lessons](../exercises/quiz_beyond.ipynb).
#
# ## Read next
#
# - Three jobs remain, in any order: judging a range in [lesson 16](16_prediction_intervals.ipynb),
#   testing forecasts in [lesson 17](17_backtests.ipynb), and scoring your own models in
#   [lesson 18](18_scikit_learn.ipynb).
# - Keep the [cheat sheet](cheat_sheet.md) nearby.
