# %% [markdown]
# # Lesson 02: MSE and RMSE
#
# *About 30 minutes*
#
# **Needs first:** errors and MAE, from [lesson 01](01_errors_and_mae.ipynb).
#
# A friend guessed the cost of the same three gifts. Your misses were \$30, \$60 and \$20. Hers were
# \$30, \$40 and \$40. Each of you was \$110 off in all, but only you had a nasty shock at the
# checkout. **Is one big miss worse than several small ones?**
#
# By the end of this lesson you can:
#
# - compute the mean squared error and its root, and give the unit of each;
# - say why they punish big misses more than MAE does;
# - read the gap between RMSE and MAE.

# %%
import numpy as np

import regmetrics_lessons as rm
from regmetrics_lessons import datasets, explore
from regmetrics_lessons.practice import ask

gifts = datasets.gifts()
gifts["friend"] = [150, 160, 170]
gifts

# %%
actual = gifts["actual"].to_numpy()
yours = gifts["predicted"].to_numpy()
hers = gifts["friend"].to_numpy()

print(f"your MAE: {rm.mean_absolute_error(actual, yours):.2f}")
print(f"her MAE:  {rm.mean_absolute_error(actual, hers):.2f}")

# %% [markdown]
# MAE calls it a tie, because it charges the same for every dollar of error. Life often does not.
# Five minutes late on twelve mornings, you are forgiven. An hour late once, you miss the exam.
#
# ## Square the errors
#
# The absolute value is one way to get rid of a minus sign. Another is to **square** the error:
# multiply it by itself. In Python that is `** 2`.

# %%
error = actual - yours
squared = error**2

print(error)
print(squared)

# %% [markdown]
# The sign has gone, since −30 × −30 = 900. Something else has happened too. The coat's miss is twice
# as big as the headphones', but its square is *four* times as big. It is three times the bicycle's,
# and its square is *nine* times as big.
#
# Now take the mean, as before.

# %%
mse = squared.mean()

print(f"your MSE: {mse:,.2f}")
print(f"her MSE:  {((actual - hers) ** 2).mean():,.2f}")

# %% [markdown]
# This is the **mean squared error**, or **MSE**: error, squared, mean. Lower is better, so the tie
# is broken. Your friend wins, because she had no miss as big as your \$60.
#
# $$\text{MSE} = \frac{1}{n} \sum_{i=1}^{n} (y_i - \hat{y}_i)^2$$
#
# ## 1,633 what?
#
# Your biggest miss was \$60, so 1,633 cannot be an average miss in dollars. To see what it is,
# change the unit.

# %%
ask("mse_in_cents")

# %% [markdown]
# Here are the same guesses, scored in three units.

# %%
for unit, per_dollar in [("cents", 100), ("dollars", 1), ("hundreds", 0.01)]:
    converted = error * per_dollar
    new_mae = np.abs(converted).mean()
    new_mse = (converted**2).mean()
    print(f"{unit:9} MAE {new_mae:8,.2f}   MSE {new_mse:13,.2f}")

# %% [markdown]
# Each step down the list divides MAE by 100, and MSE by 100 × 100. Squaring a number squares its
# unit too: metres times metres are square metres, and your MSE is in **square dollars**, or dollars².
#
# Nobody has a feel for a square dollar. Nor does it mean anything that MSE is bigger than MAE: in
# hundreds of dollars it is the smaller one, 0.16 against 0.37.
#
# To get back to dollars, undo the squaring. That is the job of the **square root**, written √. Since
# 30 × 30 = 900, √900 = 30.

# %%
rmse = np.sqrt(mse)
print(rmse.round(2))

# %% [markdown]
# This is the **root mean squared error**, or **RMSE**: \$40.41. It is the size of a miss, in dollars,
# with big misses counting extra. Three misses of \$40.41 each would earn the same MSE as yours did.
#
# $$\text{RMSE} = \sqrt{\text{MSE}} = \sqrt{\frac{1}{n} \sum_{i=1}^{n} (y_i - \hat{y}_i)^2}$$
#
# The root comes last, after the mean. Take it any earlier and it only undoes each square, which
# leaves you with MAE again. Here are the steps for your friend, and then the code.

# %%
rm.explain(rm.root_mean_squared_error, actual, hers)

# %%
rm.show_source(rm.root_mean_squared_error)

# %% [markdown]
# She wins again, with \$36.97 against your \$40.41. A bigger number always has a bigger root, so
# **MSE and RMSE always agree about who is better**. RMSE is just easier to read.
#
# ## Share out the error
#
# Suppose that your three misses must add up to \$110, but you may share that out as you like.

# %%
ask("lump_the_error")

# %% [markdown]
# Below, each miss is the side of a real square, so its squared error is that square's area. The
# last square has the average of the three areas. Its area is MSE, and so its side is RMSE.
#
# 1. Drag the diamond to the right until the coat has all \$110. Watch the grey square.
# 2. Bring the coat back to 37, and give the headphones 50% of the rest.
# 3. Try to make the grey square smaller than the dashed one.

# %%
explore.share_the_error()

# %% [markdown]
# The sides always add up to 110, so MAE never moved. The areas are another matter: a square grows
# in two directions at once, so one big square holds far more than three small ones. Here are the
# two extremes, with your own misses between them.

# %%
for misses in [[110 / 3, 110 / 3, 110 / 3], [30, 60, 20], [0, 110, 0]]:
    guesses = actual - misses
    mae = rm.mean_absolute_error(actual, guesses)
    rmse = rm.root_mean_squared_error(actual, guesses)
    print(f"MAE {mae:.2f}   RMSE {rmse:.2f}   misses", np.round(misses, 2))

# %% [markdown]
# Step 3 cannot be done. **RMSE is never below MAE**, and they are equal only when every miss has
# the same size. RMSE has a ceiling too, which it reaches when one row holds all of the error. With
# $n$ rows:
#
# $$\text{MAE} \le \text{RMSE} \le \sqrt{n} \times \text{MAE}$$
#
# For three gifts the ceiling is √3 × \$36.67, which is the \$63.51 in the last row. So the two
# metrics together tell you something that neither tells alone: **the higher RMSE ÷ MAE is, the more
# uneven the misses are.**
#
# ## L1 and L2
#
# Libraries often say "L1" for absolute errors and "L2" for squared ones. The names belong to two
# ways of measuring a distance.
#
# Take just two gifts, missed by \$40 and \$30. Picture that as a spot in a city, 40 blocks east and
# 30 blocks north of a perfect score. How far from perfect are you? You can walk along the streets,
# or you can fly straight, a distance that Pythagoras' theorem gives: square, add, take the root.

# %%
two = np.array([40, 30])

print("L1, the walk:  ", np.abs(two).sum())
print("L2, the flight:", np.sqrt((two**2).sum()))

# %% [markdown]
# You have seen both recipes before, with a mean in place of the sum. MAE is the **L1 distance**
# divided by $n$, and RMSE is the **L2 distance** divided by $\sqrt{n}$. (The 1 and the 2 are the
# power to which each miss is raised.)
#
# Keep the walk at 70: try 35 and 35, and then 70 and 0. When does flying save the most?

# %%
explore.walk_or_fly()

# %% [markdown]
# With even misses, the flight cuts a big corner. With all of the error in one gift there is no
# corner to cut, and the flight is as long as the walk. So for a walk of a given length, the flight is
# longest when the misses are most uneven, just as RMSE was for a given MAE.
#
# The flight is never longer than the walk, yet RMSE is never below MAE. There is no clash: the walk
# is divided by 2 to give MAE, and the flight only by √2.
#
# ## Real houses
#
# Back to the random forest's prices from lesson 01.

# %%
houses = datasets.house_predictions()
price, forest = houses["actual"], houses["forest"]

house_mae = rm.mean_absolute_error(price, forest)
house_rmse = rm.root_mean_squared_error(price, forest)
print(f"MAE  {house_mae:11,.0f} dollars")
print(f"MSE  {rm.mean_squared_error(price, forest):11,.0f} dollars²")
print(f"RMSE {house_rmse:11,.0f} dollars")

# %%
ask("read_the_gap")

# %% [markdown]
# Look at the misses themselves. A **histogram** sorts values into bins of equal width, and draws a
# bar for the number in each bin. (Lines that mention `fig` or `ax` only draw. Here and in later
# lessons, you can skip them and read the picture.)

# %%
size = (price - forest).abs()

fig, ax = explore.figure()
ax.hist(size / 1000, bins=range(0, 200, 5))
ax.axvline(house_mae / 1000, color="black", label="MAE")
ax.axvline(house_rmse / 1000, color="black", linestyle="--", label="RMSE")
ax.set(xlabel="Size of the miss (thousands of dollars)", ylabel="Houses")
ax.legend()
explore.show(fig, "Most misses are small, and a thin tail runs far past RMSE.")

# %% [markdown]
# Most misses are small, and a thin **tail** of big ones runs far to the right. How much does that
# tail count? Take the worst 5% of the misses, with `nlargest`, and find their share of each total.

# %%
worst = size.nlargest(len(size) // 20)

print(f"misses smaller than RMSE:     {(size < house_rmse).mean():.0%}")
print(f"the worst 5%, share of MAE:   {worst.sum() / size.sum():.0%}")
print(f"the worst 5%, share of MSE:   {(worst**2).sum() / (size**2).sum():.0%}")

# %% [markdown]
# (The mean of a column of `True` and `False` is the share that are `True`.)
#
# One house in twenty supplies 23% of MAE, and 53% of MSE. To lower MSE you would work on those few
# houses first. And take care when you report an RMSE: "off by \$27,571 on average" would be false.
# The average miss is the MAE, \$18,242, and 81% of these misses are smaller than the RMSE.
#
# So is one big miss worse than several small ones? The data cannot tell you. It depends on what a
# miss costs, and by choosing a metric you give your answer.
#
# ## In short
#
# | | MSE | RMSE |
# |:--|:--|:--|
# | It answers | How big is a squared miss, on average? | How big is a miss, if big ones count extra? |
# | Unit | the target's, squared | the target's |
# | Range | 0 and up | 0 and up; never below MAE |
# | Best | lowest | lowest |
# | Use it | to train a model (lesson 04), and in further calculations | when a miss twice as big is about four times as bad |
# | Do not use it | in a report: few can read its unit | as "the average miss", or on data that you have not checked |
#
# In scikit-learn:
#
# ```python
# from sklearn.metrics import mean_squared_error, root_mean_squared_error
#
# mean_squared_error(actual, yours)  # 1633.33
# root_mean_squared_error(actual, yours)  # 40.41
# ```
#
# Older tutorials get RMSE by passing `squared=False` to the first function. That option has been
# removed.
#
# **Practise:** [the exercises for this lesson](../exercises/02_mse_and_rmse.ipynb).
#
# ## Read next
#
# - If a few rows can supply half of MSE, what can a single faulty record do? Find out in
#   [lesson 03](03_outliers.ipynb).
# - To see why models are so often *trained* on squared error, look ahead to
#   [lesson 18](18_scikit_learn.ipynb).
