"""The usual way to put a plot on a slider: `interact`, and a new figure for every move."""

import ipywidgets
import matplotlib.pyplot as plt
import numpy as np

x = np.linspace(0.3, 9.7, 30)
predicted = 5 + 2 * x
actual = predicted + np.random.default_rng(0).normal(0, 2, x.size)
names = ["MAE", "RMSE", "MedAE", "Max/5"]


def draw(outlier):
    actual[15] = predicted[15] + outlier
    size = np.abs(actual - predicted)
    values = [size.mean(), np.sqrt((size**2).mean()), np.median(size), size.max() / 5]
    _, (left, right) = plt.subplots(1, 2, figsize=(8, 3.4), width_ratios=[2, 1])
    left.set(xlim=(0, 10), ylim=(0, 60), xlabel="x", ylabel="y")
    left.plot(x, predicted)
    left.vlines(x, predicted, actual, color="grey", lw=1)
    left.plot(x, actual, "o")
    right.set(ylim=(0, 10))
    right.bar(names, values)
    plt.show()
    print(" | ".join(f"{name} {value:.3f}" for name, value in zip(names, values, strict=True)))


def tutorial():
    slider = ipywidgets.FloatSlider(0, min=0, max=40, step=0.1, layout={"width": "640px"})
    return ipywidgets.interactive(draw, outlier=slider)
