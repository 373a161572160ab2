"""Every explorer by name, for the tests and the benchmarks."""

from functools import partial

from regmetrics_lessons import datasets, explore

EXPLORERS = {
    name: getattr(module, name)
    for title, module in sorted(vars(explore.lessons).items())
    if title.startswith("lesson_")
    for name in module.__all__
}
_houses = datasets.house_predictions()
EXPLORERS["playground"] = partial(explore.playground, _houses["actual"], _houses["forest"])
