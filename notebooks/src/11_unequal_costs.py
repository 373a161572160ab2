# %% [markdown]
# # Lesson 11: When misses cost unequally
#
# *About 35 minutes*
#
# **Needs first:** what a metric rewards, from [lesson 04](04_what_each_metric_rewards.ipynb), and
# the bike data of [lesson 08](08_rmsle.ipynb).
#
# Your shop buys bread each morning at \$1 a loaf, and sells it for \$4. A loaf left over is thrown
# away, and costs you \$1. A customer turned away costs you \$3 of profit. MAE and RMSE would score
# these two misses alike. **What if too low is worse than too high?**
#
# By the end of this lesson you can:
#
# - turn the prices of the two kinds of miss into a metric, the pinball loss;
# - find the quantile that it rewards, and check a forecast of that quantile;
# - use Huber loss to choose how much a big miss should count.

# %%
import numpy as np
import pandas as pd

import regmetrics_lessons as rm
from regmetrics_lessons import datasets, explore
from regmetrics_lessons.practice import ask

demand = np.array([20, 22, 24, 26, 30, 33, 40, 44, 49])
print("mean:", demand.mean(), "  median:", np.median(demand))

# %% [markdown]
# These are the loaves that customers asked for on nine made-up days, sorted from quietest to
# busiest. You cannot tell which kind of day is coming, so you place the same order every morning.
# That order is your prediction.
#
# ## Put a price on each miss
#
# Suppose that you order the mean. A positive error means that you ran short, and a negative one
# that you had loaves left over. `np.maximum(error, 0)` keeps the positive errors, and turns the
# others into 0.

# %%
order = np.full(9, 32)
error = demand - order
short = np.maximum(error, 0)
left_over = np.maximum(-error, 0)

print("short:    ", short)
print("left over:", left_over)

# %% [markdown]
# Charge \$3 for each loaf short and \$1 for each loaf left over, and take the mean.

# %%
cost = 3 * short + 1 * left_over
print(cost)
print(cost.mean().round(2))

# %% [markdown]
# Your misses cost \$16.89 a day. That is already a metric, and one that a shopkeeper understands.
#
# Doubling both prices would double the cost of every order, and leave the best order the same. Only
# their balance matters. So it is usual to divide both by their sum, which here is 4. The price of
# being too low is then called **α** (alpha), and the price of being too high is 1 − α.
#
# $$\alpha = \frac{\text{cost of one too few}}{\text{sum of the two costs}}$$

# %%
alpha = 3 / (3 + 1)
loss = alpha * short + (1 - alpha) * left_over
print(alpha, loss.mean().round(2))

# %% [markdown]
# This is the **pinball loss**, also called the *quantile loss*. ("Loss" is another word for a score
# that you want to be low.) Multiply 4.22 by 4, and you are back at the cost in dollars. The
# metric is the mean, over all rows, of
#
# $$\text{loss} = \alpha \times \text{short} + (1 - \alpha) \times \text{left over}$$
#
# With α = 0.5 both sides cost the same, and it is just half of MAE.

# %%
rm.explain(rm.mean_pinball_loss, demand, order, alpha=0.75)

# %%
rm.show_source(rm.mean_pinball_loss)

# %% [markdown]
# Those are the lines that you wrote, with `too_low` for `short` and `too_high` for `left_over`.
#
# ## How many should you order?

# %%
ask("pinball_best_order")

# %% [markdown]
# For each price, the explorer finds the order with the lowest pinball loss, and marks it with a
# star. It starts with both kinds of miss at \$1.
#
# 1. Raise the cost of being short to \$3, as in your shop. On how many days do you have enough?
# 2. Go on to \$9. Do you ever run out now?
# 3. Go down to 25 cents, so that waste is the thing to fear.
#
# Each time, compare α with the share of days on which you have enough.

# %%
explore.price_of_running_out()

# %% [markdown]
# At equal prices the best order is the median, as it is for MAE. At \$3 it is 40 loaves, well above
# the mean.
#
# To see why, think about ordering *one more* loaf. It earns \$3 on the days when it sells, and
# loses \$1 on the others. One sale pays for three wasted loaves, so it is worth having if it sells
# on more than one day in four. You keep adding loaves until you have enough on three days in four,
# and three in four is α.
#
# You met such points in lesson 03, as quartiles. In general, go through the sorted values until you
# have covered a share α of them, and you are at the **α quantile**. The median is the 0.5 quantile.
# A **percentile** is a quantile named out of 100: the 0.75 quantile is the 75th percentile.

# %%
print("0.75 quantile:", np.quantile(demand, 0.75))

for loaves in [32, 39, 40, 41, 49]:
    loss = rm.mean_pinball_loss(demand, np.full(9, loaves), alpha=0.75)
    print(f"order {loaves}:  pinball loss {loss:.2f}   ${4 * loss:.2f} a day")

# %% [markdown]
# **Pinball loss rewards the α quantile**, just as MSE rewards the mean. Ordering 40 brings the cost
# down from \$16.89 a day to \$13.78. It is too many on most days, and it is still the best order.
#
# (For some values of α, `np.quantile` answers with a point between two of the values, which may not
# be quite the best order. With plenty of rows, the gap hardly matters.)
#
# ## Enough bikes, nine times in ten
#
# Back to the bike-share service of lesson 08. Say that a rider who finds no bike costs nine times
# as much as a bike that stands idle, so α = 0.9. For each hour and kind of day, we learn two
# forecasts from the training rows: the mean, and the 0.9 quantile.

# %%
bikes = datasets.bikes()
train = bikes[bikes["split"] == "train"]
test = bikes[bikes["split"] == "test"]

keys = ["working_day", "hour"]
groups = train.groupby(keys)["rentals"]
table = pd.DataFrame()
table["mean"] = groups.mean()
table["quantile"] = groups.quantile(0.9)
hours = test.join(table, on=keys)

# %%
working = hours[hours["working_day"]]
day = table.loc[True]  # the 24 forecasts where working_day is True

fig, ax = explore.figure()
ax.plot(working["hour"], working["rentals"], ".", color="grey", markersize=3)
ax.plot(day["quantile"], label="0.9 quantile")
ax.plot(day["mean"], "--", label="mean")
ax.set(xlabel="Hour of a working day", ylabel="Rentals in a test hour (bikes)")
ax.legend()
explore.show(fig, "The quantile runs near the top of the dots, above the mean.")

# %% [markdown]
# The quantile is not the mean plus a fixed safety margin. The gap is small at night, and wide in
# the rush hours, when demand is least certain.
#
# Now score both on the test rows. We also count how often each forecast had enough bikes, which is
# called its **coverage**. (A shopkeeper would say *service level*.)

# %%
rentals = hours["rentals"]

for name in ["mean", "quantile"]:
    mae = rm.mean_absolute_error(rentals, hours[name])
    loss = rm.mean_pinball_loss(rentals, hours[name], alpha=0.9)
    coverage = (rentals <= hours[name]).mean()
    print(f"{name:8}  MAE {mae:.1f}   pinball {loss:4.1f}   coverage {coverage:.0%}")

# %% [markdown]
# By MAE, the quantile forecast is much worse: 80.4 against 54.7. But at these prices its misses
# cost about a third as much: 9.6 against 28.0. And it had enough bikes in 90% of the test hours,
# which is what it aimed for.

# %%
ask("pinball_or_coverage")

# %% [markdown]
# Score that rival, whose forecast is one flat number.

# %%
flat = np.full(len(rentals), train["rentals"].quantile(0.9))

loss = rm.mean_pinball_loss(rentals, flat, alpha=0.9)
coverage = (rentals <= flat).mean()
print(f"always {flat[0]:.0f}:  pinball {loss:.1f}   coverage {coverage:.0%}")

# %% [markdown]
# The flat forecast has about the right coverage too. It gets there with hundreds of idle bikes at
# night, and it runs out in the rush hours. Coverage counts the misses, and pinball loss weighs
# them. **Check the coverage, but choose by the pinball loss**, with the same α for every model.
#
# ## When coverage is not α
#
# That 90% came easily, because each test day lies between training days, in the same season. A real
# forecast knows only the past. So forecast each month, from February on, from the months before it.

# %%
coverages = []
for month in range(2, 13):
    past = bikes[bikes["month"] < month]
    learned = past.groupby(keys)["rentals"].quantile(0.9)
    coming = bikes[bikes["month"] == month].join(learned.rename("forecast"), on=keys)
    coverages.append((coming["rentals"] <= coming["forecast"]).mean())

print(np.round(coverages, 2))
print(f"on average: {np.mean(coverages):.0%}")

# %% [markdown]
# The same method now has enough bikes in only 67% of hours. It falls far short as demand climbs in
# spring, and has too many in December. **A quantile keeps its promise only while new rows are like
# the old.**
#
# Small counts bend the rule in another way. Here are 100 days' sales of a slow seller.

# %%
sold = np.array([0] * 74 + [1] * 22 + [2] * 4)

for stock in [0, 1, 2]:
    loss = rm.mean_pinball_loss(sold, np.full(100, stock), alpha=0.75)
    print(f"stock {stock}:  pinball {loss:.3f}   coverage {np.mean(sold <= stock):.0%}")

# %% [markdown]
# The best stock for α = 0.75 is 1, and it covers 96% of the days. Nothing is wrong: no whole number
# covers exactly 75%. Where many values tie, the right quantile covers *at least* α.
#
# ## Big misses against small: Huber loss
#
# Misses can be unequal in size as well as in direction. MSE makes a bigger miss count extra,
# but as lesson 03 showed, one outlier can take it over. MAE is steadier, but never charges extra.
#
# **Huber loss** does some of each. You pick a size of miss, **δ** (delta). The part of a miss up to
# δ is squared, and halved. Any part beyond that costs a steady δ for each unit. (The half makes the
# curve and the straight line join smoothly.)

# %%
size = np.array([1, 2, 10, 20, 30])
delta = 10

within = np.minimum(size, delta)
beyond = size - within
print("half the square:", size**2 / 2)
print("Huber:          ", within**2 / 2 + delta * beyond)

# %% [markdown]
# Up to 10 the two agree. After that the square gathers speed, while Huber loss adds 100 for every
# 10. The metric is the mean of these losses.
#
# $$\text{loss} = \frac{\text{within}^2}{2} + \delta \times \text{beyond}$$
#
# Here it is on lesson 04's five values, with a guess of 3 for each.

# %%
values = np.array([1, 2, 3, 10, 50])
rm.explain(rm.mean_huber_loss, values, np.full(5, 3), delta=10)

# %%
ask("huber_large_delta")

# %% [markdown]
# Drag the diamond left to δ = 1, and then slowly right to 40. In the first plot, watch how much
# of the loss is curved. In the second, watch the best single guess.

# %%
explore.huber_bend()

# %% [markdown]
# With a small δ nearly every miss is on the straight part, so Huber loss acts like MAE and rewards
# the median. Once δ is bigger than every miss, it is half of MSE and rewards the mean. In between,
# the 50 still pulls the guess up, but no harder than a miss of δ would.
#
# Lesson 04's flight delays behave in the same way, here with the training and test rows together.
# We try each guess from −5 to 15 minutes, and keep the one with the lowest loss.

# %%
delay = datasets.flights()["delay"].to_numpy()
guesses = np.arange(-5, 15.5, 0.5)
forecasts = [np.full(len(delay), guess) for guess in guesses]

print(f"median {np.median(delay):.1f}, mean {delay.mean():.1f}")
for delta in [1, 15, 60, 400]:
    losses = [rm.mean_huber_loss(delay, f, delta=delta) for f in forecasts]
    print(f"δ = {delta:3}:  best guess {guesses[np.argmin(losses)]:4.1f}")

# %% [markdown]
# Notice that δ is in the target's unit. A δ of 1 is tiny for delays in minutes, and would be large
# for the same delays in hours. Set it to the size at which a miss stops being ordinary, and do so
# before you compare models.
#
# ## In short
#
# | | Pinball loss | Huber loss |
# |:--|:--|:--|
# | You choose | α, between 0 and 1, from the two prices | δ, the size of the biggest ordinary miss |
# | It rewards | the α quantile | a guess like the median for a small δ, and like the mean for a large δ |
# | Unit | the target's | the target's, squared |
# | Range | 0 and up | 0 and up |
# | Best | lowest | lowest |
# | Use it | when too low and too high have different prices, or to promise "at most this, nine times in ten" | to train or compare models that a few wild rows should not rule |
# | Do not use it | to compare scores at different α | to compare scores at different δ, or when direction matters: it charges both sides alike |
#
# In scikit-learn:
#
# ```python
# from sklearn.metrics import mean_pinball_loss
#
# mean_pinball_loss(demand, order, alpha=0.75)  # 4.22
# ```
#
# It can also train a model to aim at a quantile, but take care: there the keyword for α is
# `quantile`. The model's `alpha` is a penalty that pulls its slopes towards 0. Set it to 0 for
# none.
#
# ```python
# from sklearn.linear_model import QuantileRegressor
#
# no_features = np.zeros((9, 1))
# model = QuantileRegressor(quantile=0.75, alpha=0).fit(no_features, demand)
# model.predict(no_features)[0]  # 40
# ```
#
# scikit-learn has no Huber metric. `HuberRegressor` trains on the idea, but its `epsilon` is not δ:
# it counts in units of the errors' spread, which it estimates, and not in the target's unit.
#
# **Practise:** [the exercises for this lesson](../exercises/11_unequal_costs.ipynb).
#
# ## Read next
#
# - The bike forecasts were least certain in the busiest hours.
#   [Lesson 12](12_counts_and_skill.ipynb) has metrics that expect that.
# - Two quantiles make a range. [Lesson 16](16_prediction_intervals.ipynb) judges one.
