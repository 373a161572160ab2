"""A long table has a row for each case and model, and a column that names the model."""

from unicodedata import normalize

import numpy as np
import pandas as pd

from regmetrics_lessons.display import Refusal
from regmetrics_lessons.metrics import Array

from ..reading import names
from ..reading.cells import as_labels
from .columns import MAX_MODELS
from .layout import MOST_COLUMNS, codes_of


def repeats_the_cases(cells: pd.Series, actual: Array) -> bool:
    """Whether each of a column's values comes with the same actual values."""
    if cells.head(1000).astype(str).nunique() > MAX_MODELS:  # a quick no for most columns
        return False
    labels = as_labels(cells)
    sizes = np.bincount(labels.codes)
    if len(sizes) < 2 or sizes.min() < 5 or np.ptp(sizes):
        return False
    varied = len(np.unique(actual)) > min(sizes[0] / 2, 10)  # a few values can match by chance
    return varied and cases_of(labels, actual).max() + 1 == sizes[0]


def names_models(name: str, cells: pd.Series, actual: Array) -> bool:
    """A car's model does not: the actual values differ from one to the next."""
    if names.plain(name) not in names.MODEL_NAMES:
        words = {names.plain(name), *names.words(str(cells.iloc[0]))}
        could = cells.dtype.kind == "O" and not words & (names.TIMES | names.RERUNS)
        return could and repeats_the_cases(cells, actual)
    labels = model_labels(cells)
    sizes, count = np.bincount(labels.codes), cases_of(labels, actual).max() + 1
    paired = count <= 1.1 * sizes.max() and np.median(sizes) >= 0.5 * count
    known = np.mean([names.role(label) == "predicted" for label in labels.categories[:1000]])
    return 1 < len(sizes) <= 1000 and bool(paired or known >= 0.5)


def model_column(rest: pd.DataFrame, actual: Array) -> str | None:
    for name, cells in rest.items():
        if names.plain(name) in names.QUANTILE_NAMES and repeats_the_cases(cells, actual):
            raise Refusal(
                f"Each actual value has a row for each {name!r}, and quantiles cannot be scored as "
                "one. Give each a column of its own, such as q10, q50 and q90."
            )
    text_first = sorted(rest, key=lambda name: rest[name].dtype.kind != "O")
    likely_first = sorted(text_first, key=lambda name: names.plain(name) not in names.MODEL_NAMES)
    return next((name for name in likely_first if names_models(name, rest[name], actual)), None)


def paired_cases(models: pd.Categorical, actual: Array, rest: pd.DataFrame) -> np.ndarray:
    """The case that each row is about. Ids and dates tell equal actual values apart."""
    key, cases = actual, cases_of(models, actual)
    most = min(1.1 * (cases.max() + 1), (cases.max() + 1 + len(actual)) / 2)
    for _, cells in rest.iloc[:, :MOST_COLUMNS].items():
        finer_key = codes_of(key, as_labels(cells).codes)
        if (finer := cases_of(models, finer_key)).max() + 1 <= most:
            key, cases = finer_key, finer
    return cases


def model_labels(cells: pd.Series) -> pd.Categorical:
    """A rare spelling, such as "Ridge." among rows of "ridge", is the same model."""
    labels = as_labels(cells)
    counts = labels.value_counts().sort_values(ascending=False, kind="stable")
    usual: dict[str, str] = {}
    spelling = {}
    for name, count in counts.items():
        common = usual.setdefault(normalize("NFKC", name).casefold().strip(".*"), name)
        spelling[name] = common if 2 * count < counts[common] else name
    return pd.Categorical(labels.map(spelling))


def cases_of(models: pd.Categorical, values: np.ndarray) -> np.ndarray:
    """Pair each model's first row that has some value with every other's first, and so on."""
    key = codes_of(values)
    turn = pd.Series(key).groupby([models.codes, key]).cumcount().to_numpy()
    return pd.factorize(key * (turn.max() + 1) + turn)[0]
