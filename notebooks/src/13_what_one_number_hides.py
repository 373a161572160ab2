# %% [markdown]
# # Lesson 13: What one number hides
#
# *About 30 minutes*
#
# **Needs first:** bias, from [lesson 06](06_bias_and_explained_variance.ipynb), and the scorecard
# of [lesson 09](09_choosing_a_metric.ipynb).
#
# In lesson 09, two models priced houses with almost the same MAE. Suppose that you buy run-down
# houses to repair. Would either model do? A score summarises all of the rows, and your houses are
# only a few of them. **Where does a model fail?**
#
# By the end of this lesson you can:
#
# - draw a residual plot, and say what its shape means;
# - find a group of rows that a model serves badly;
# - use sample weights to give rows more or less say in a score.

# %%
import numpy as np

import regmetrics_lessons as rm
from regmetrics_lessons import datasets, explore
from regmetrics_lessons.practice import ask
from regmetrics_lessons.report import plots

# %% [markdown]
# ## Four sets, one score
#
# In 1973 the statistician Francis Anscombe made up four sets of 11 points, each with one feature
# $x$ and a target $y$. Least squares finds the same line for each, $\hat{y} = 3 + x/2$. Score that
# line on all four. (In a loop, `groupby` hands over each group's name and its rows.)

# %%
quartet = datasets.anscombe()
quartet["line"] = 3 + quartet["x"] / 2

for name, rows in quartet.groupby("dataset"):
    rmse = rm.root_mean_squared_error(rows["y"], rows["line"])
    r2 = rm.r2_score(rows["y"], rows["line"])
    print(f"{name:3}  RMSE {rmse:.2f}   R² {r2:.2f}")

# %%
ask("same_scores")

# %%
fig, axes = explore.figure(1, 4, height=2.4, sharex=True, sharey=True)
for ax, (name, rows) in zip(axes, quartet.groupby("dataset"), strict=True):
    ax.plot(rows["x"], rows["y"], "o")
    ax.plot([2, 20], [4, 13], "--", color="black", linewidth=1)
    ax.set(title=name, xlabel="x")
axes[0].set(ylabel="y")
explore.show(fig, "One line through a cloud, an arch, a row with a stray, and a stack.")

# %% [markdown]
# - **I** is what you probably imagined: a line, with scatter.
# - **II** is a curve. The right model would have almost no error.
# - **III** is a different line, and one outlier that has pulled ours off it.
# - **IV** has one point that decides the slope alone. Without it, there is no line to find.
#
# Each needs a different next step, and the scores gave no hint. A metric boils
# the rows down to one number, and forgets *which* rows had which errors.
#
# ## The residual plot
#
# A real model has many features, so there is no single $x$ to plot. But you always have the actual
# values and the predictions. A **residual plot** shows each row's error against its prediction. (It
# keeps that name even for test rows.) Here is set II's.

# %%
arch = quartet[quartet["dataset"] == "II"]

fig, ax = explore.figure(height=2.6)
ax.plot(arch["line"], arch["y"] - arch["line"], "o")
ax.axhline(0, color="black", linestyle="--", linewidth=1)
ax.set(xlabel="predicted", ylabel="error")
explore.show(fig, "Set II's errors form an arch across the line at 0.")

# %% [markdown]
# Perfect predictions would lie on the dashed line. Read the plot by asking: *knowing the prediction,
# could I guess the error?* Here you could. It is negative at both ends and positive in the middle.
# An error that you can guess is one that a better model could remove.
#
# Now learn the common shapes, on made-up predictions. The residual plot comes with its usual partner,
# predicted against actual, in which perfect predictions lie on the diagonal.
#
# 1. Set the strength to 0. This is what you hope to see.
# 2. Set it to 100, and try each pattern. Keep an eye on the three scores.
# 3. Choose the curve and lower the strength. In which picture can you see it for longer?

# %%
explore.hidden_patterns()

# %% [markdown]
# The errors were built to keep the same mean error, RMSE and R², and that left room for every one
# of these faults. The residual plot shows them sooner, because it magnifies the errors.
#
# | You see | It suggests | Try |
# |:--|:--|:--|
# | a curve | The model has missed a bend. | a more flexible model, or a logarithm |
# | a funnel | Big predictions have big misses (*heteroscedasticity*). | scoring small and big predictions apart, or RMSLE, or a deviance |
# | separate bands | Two kinds of row are treated as one. | finding the feature that tells them apart |
# | a lone point | A corrupt record, or a rare event. | looking that row up, as in lesson 03 |
#
# ## Real residuals
#
# Here are two forecasts of hourly bike rentals: a least-squares model's, and lesson 12's
# `boosting`. (Their test days lie between their training days, so next month would be harder.)
# First, the scores.

# %%
bikes = datasets.bike_predictions()

for model in ["linear", "boosting"]:
    r2 = rm.r2_score(bikes["actual"], bikes[model])
    bias = rm.mean_error(bikes["actual"], bikes[model])
    print(f"{model:9} R² {r2:.2f}   mean error {bias:+.1f} bikes")

# %% [markdown]
# Both look respectable, with hardly any bias. `plots.residuals` draws a residual plot for you, and
# `plots.predicted_against_actual` draws its partner. With this many rows they shade small squares,
# because dots would hide each other.

# %%
fig, axes = explore.figure(1, 2, height=3.6)
for ax, model in zip(axes, ["linear", "boosting"], strict=True):
    plots.residuals(ax, bikes["actual"], bikes[model])
    ax.set(title=model, ylim=(-300, 300))
explore.show(fig, "Linear's errors form a bent band. Boosting's form a level funnel.")

# %% [markdown]
# The linear model's errors bend: it forecasts too low at both ends, and too high in between. At the
# left-hand end it even forecasts a *negative* number of bikes. The straight edge there is made of
# hours with almost no rentals, when the error is just the forecast with its sign flipped.
#
# Boosting leaves a level funnel. That need not be a fault, since busy hours really are noisier, as
# you saw in lesson 12. But it does mean that one MAE is too high for quiet hours and too low for
# busy ones.
#
# ## Errors by group
#
# Back to the houses. Each has a `condition`, from 1 (very poor) to 9 (excellent). Call a house
# *run-down* if that is 3 or less. (`np.where` picks its second argument where the test is true, and
# its third elsewhere.) Then score the forest on each group separately.

# %%
houses = datasets.house_predictions()
houses["group"] = np.where(houses["condition"] <= 3, "run-down", "others")


# %%
def by_group(model):
    for name, rows in houses.groupby("group"):
        mae = rm.mean_absolute_error(rows["actual"], rows[model])
        bias = rm.mean_error(rows["actual"], rows[model])
        print(f"{name:9}{len(rows):5} rows", end="   ")
        print(f"MAE {mae:,.0f}   mean error {bias:+,.0f}")


by_group("forest")

# %% [markdown]
# The forest prices a run-down house \$29,841 too high, on average. Buy at its prices and you would
# overpay again and again. Its overall score hardly notices, because there are only 33 such houses.
# Now the linear model:

# %%
by_group("linear")

# %% [markdown]
# It leans the same way, but its MAE on these houses is about half of the forest's. For your
# business, the two models are not alike at all.
#
# Always print the number of rows. A small group's score is shaky, and one or two houses can decide
# it. So see whether the lean runs through the whole group.

# %%
run_down = houses[houses["group"] == "run-down"]
too_high = run_down["forest"] > run_down["actual"]

print(f"the forest is too high for {too_high.sum()} of {len(run_down)}")

# %% [markdown]
# It does, though 33 houses can give its size only roughly. Remember too that if you try enough
# groups, one will look bad by luck. There is one more trap in choosing the groups.

# %%
ask("group_by_actual")

# %% [markdown]
# Try it, with each face of the die coming up once.

# %%
rolls = np.array([1, 2, 3, 4, 5, 6])
error = rolls - 3.5

print("mean error on low rolls: ", error[rolls <= 3].mean())
print("mean error on high rolls:", error[rolls > 3].mean())

# %% [markdown]
# Nothing predicts a die better than 3.5, yet it looks biased in both groups. Picking rows for their
# high actual values also picks the rows that luck pushed up. So **group by what you knew
# beforehand**: a feature, or the prediction. For the same reason, a residual plot has the
# prediction along the bottom, and not the actual value.
#
# ## Sample weights
#
# So far every row has had an equal say. Suppose that you are buying four pairs of the headphones,
# so that their miss hurts four times. You could repeat their row:

# %%
gifts = datasets.gifts()
actual, predicted = gifts["actual"], gifts["predicted"]
size = np.abs(actual - predicted).to_numpy()
bought = np.array([4, 1, 1])

repeated = np.repeat(size, bought)
print(repeated)
print(repeated.mean().round(2))

# %% [markdown]
# Or you could multiply each miss by a **sample weight**, and divide by the total weight. ("Sample"
# is scikit-learn's word for a row.)

# %%
print((np.sum(bought * size) / np.sum(bought)).round(2))

# %% [markdown]
# $$\text{weighted MAE} = \frac{\sum_{i=1}^{n} w_i \, \lvert y_i - \hat{y}_i \rvert}{\sum_{i=1}^{n} w_i}$$
#
# Here $w_i$ is the weight of row $i$. A weight of 0 leaves a row out, and weights need not be whole
# numbers. Pass them to a metric as `sample_weight`.

# %%
rm.explain(rm.mean_absolute_error, actual, predicted, sample_weight=bought)

# %% [markdown]
# This is the `weights` that lesson 01 told you to ignore. Only the last step uses it.

# %%
rm.show_source(rm.mean_absolute_error)

# %%
ask("double_the_weights")

# %% [markdown]
# Weights let a test set stand in for a different mix of rows. Below, you set the weight of each
# run-down house, and the others keep a weight of 1. Each bar is as tall as a group's MAE, and as
# wide as its share of the weight.
#
# 1. At a weight of 1, find the run-down houses. Then set it to 0. How far do the dashed lines move?
# 2. Raise the weight until the run-down houses have about half of the say. Which model wins?

# %%
explore.run_down_houses()

# %% [markdown]
# Removing the run-down houses hardly moves either score, which is how they stayed hidden. If they
# are about half of your business, a weight of 40 describes it better:

# %%
weights = np.where(houses["group"] == "run-down", 40, 1)

rm.scorecard(
    houses["actual"],
    houses[["linear", "forest"]],
    metrics=[rm.mean_error, rm.mean_absolute_error],
    sample_weight=weights,
    baseline=None,
)

# %% [markdown]
# A near tie has become \$17,069 against \$24,063. But weights add no information: half of the
# say now belongs to just 33 houses. And like the metric, weights should come from the client's
# needs, before you see who wins.
#
# ## In short
#
# | | Residual plot | Scores by group | Sample weights |
# |:--|:--|:--|:--|
# | It answers | Do the errors have a pattern? | Who is served badly? | How good is it for my mix of rows? |
# | Use it | always, before you trust a score | when some rows matter in their own right | when rows differ in importance, or the test set has the wrong mix |
# | Beware | It can miss a fault in a small group. | Small groups are noisy. Do not group by the actual value. | A few heavy rows make the score noisy. |
#
# A weighted metric keeps its unit, range and direction. Most of scikit-learn's metrics take
# weights in the same way as ours:
#
# ```python
# from sklearn.metrics import mean_absolute_error
#
# mean_absolute_error(actual, predicted, sample_weight=bought)  # 33.33
# ```
#
# Its `PredictionErrorDisplay.from_predictions` draws a residual plot.
#
# **Practise:** [the exercises for this lesson](../exercises/13_what_one_number_hides.ipynb).
#
# ## Read next
#
# - How far can you trust a score from 33 houses, or even from all of them?
#   [Lesson 14](14_is_the_difference_real.ipynb) measures the luck.
# - [Lesson 16](16_prediction_intervals.ipynb) finds a group of rows for which an 80% interval is
#   nothing of the kind.
