"""The metric that decides which model leads."""

import functools
import re
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from regmetrics_lessons import metrics as rm
from regmetrics_lessons.display import Refusal, listed
from regmetrics_lessons.metrics import Array

from ..choosing.layout import DATE, series_labels, times_in
from ..choosing.not_data import Caution, data_rows
from ..choosing.predictions import Predictions
from ..choosing.profile import Profile
from ..options import Options
from ..reading import names
from ..reading.files import read_source
from .measure import Measure
from .stacked_groups import Groups

REPORTED: list[Any] = [
    *(metric for metric in rm.CORE if metric is not rm.adjusted_r2_score),
    rm.mean_absolute_percentage_error,
    rm.symmetric_mean_absolute_percentage_error,
    rm.weighted_absolute_percentage_error,
]
# Each of these is a plain metric, on values that have been divided by their series' scale.
SCALED: dict[Any, Any] = {
    rm.mean_absolute_scaled_error: rm.mean_absolute_error,
    rm.root_mean_squared_scaled_error: rm.root_mean_squared_error,
}
# Mean error has no better direction, and no interval for maximum error can be trusted.
DECIDING = [metric for metric in REPORTED if metric not in (rm.mean_error, rm.max_error)]
DECIDING += [rm.mean_pinball_loss, *SCALED]


class Deciding(NamedTuple):
    metric: Any  # the course's metric
    function: Any  # the same, ready to call
    scales: Array | None = None  # for MASE and RMSSE: each row's scale (0 if none) and series

    @property
    def name(self) -> str:
        return self.metric.facts.name

    def measure(self) -> Measure:
        return Measure(self.function, None if self.scales is None else self.name)

    def inputs(self, predicted: Array, keep: Any) -> Array:
        """The scales travel beside the predictions, so that any subset of rows has its own."""
        return predicted if self.scales is None else np.c_[predicted, self.scales[keep]]


def find_metric(options: Options) -> Any:
    def plain(name: str) -> str:
        return re.sub(r"[\W_]|loss$", "", name.casefold().replace("²", "2"))

    spellings = {plain(name): m for m in DECIDING for name in (m.__name__, m.facts.name)}
    metric = (
        spellings.get(plain(options.metric)) if isinstance(options.metric, str) else options.metric
    )
    if metric not in DECIDING:
        known = ", ".join(plain(metric.facts.name) for metric in DECIDING)
        raise Refusal(f"The metric is one of {known}. For any other, use compare() in Python.")
    pinball, spelled = metric is rm.mean_pinball_loss, options.spelled
    if pinball != (options.alpha is not None) or pinball and not 0 < (options.alpha or 0) < 1:
        raise Refusal(
            f"{spelled('metric', 'pinball')} goes with a quantile between 0 and 1, such as "
            f"{spelled('alpha', 0.9)}."
        )
    given = options.train is not None
    if (metric in SCALED) != given or options.seasonality is not None and not given:
        raise Refusal(
            f"{spelled('metric', 'mase')} or rmsse goes with the training values, "
            f"{spelled('train', 'FILE')}, and perhaps with {spelled('seasonality', 12)}."
        )
    return metric


def prepare_metric(metric: Any, data: Predictions, options: Options) -> Deciding:
    if metric in SCALED:
        function = functools.partial(mean_over_series, Measure(SCALED[metric]))
        return Deciding(metric, function, series_scales(metric, data, options))
    if metric is not rm.mean_pinball_loss:
        return Deciding(metric, metric)
    for model, bounds in data.bounds.items():
        if (own := quantiles(bounds).get(options.alpha or 0)) is not None:
            data.models[model] = own
            data.notes.append(f"{model} is scored by its {options.alpha:g} quantile.")
    return Deciding(metric, functools.partial(metric, alpha=options.alpha))


def quantiles(bounds: dict[names.Bound, Array]) -> dict[float, Array]:
    return dict(sorted((b.share, values) for b, values in bounds.items() if b.share is not None))


def mean_over_series(measure: Measure, y_true: Array, y_pred: Array) -> float:
    """Divide by the scales, score each series, and take the mean."""
    known = y_pred[:, 1] > 0
    if not known.any():
        raise rm.Undefined("the training values give no scale.")
    predicted, scale, series = y_pred[known].T
    groups = Groups(y_true[known] / scale, None, pd.factorize(series)[0])
    return groups.score(measure, groups.stacked(predicted / scale)).values.mean()


def series_scales(metric: Any, data: Predictions, options: Options) -> Array:
    """For each row, the naive forecast's error in its series' training values, and its series."""
    name, series = metric.facts.name, data.layout.series
    past, seasonality = training_values(data, options), options.seasonality
    # Score an error of 1, and invert that to get the series' scale.
    ones = np.ones((len(past), 1))
    measure = Measure(metric, seasonality=1 if seasonality is None else seasonality)
    scores, problem = measure.each(ones, 0 * ones, histories=list(past.values()))
    if np.isnan(scores).all():
        raise Refusal(f"The training values give {name} no scale: {problem}")
    if series is None:
        return np.tile([1 / scores[0], 0], (len(data.actual), 1))
    if unknown := [each for each in series.categories if each and each not in past]:
        raise Refusal(f"The training values have no history for {listed(unknown, 5)}.")
    scale = pd.Series(1 / scores, list(past)).reindex(series.categories)
    data.notes.append(f"{name} is worked out for each series, and then averaged.")
    if without := list(filter(None, scale.index[scale.isna()])):
        said = f"{name} leaves out {listed(without, 5)}"
        data.cautions.append(Caution(said, f"{said}: {problem}"))
    return np.column_stack([scale.fillna(0).to_numpy()[series.codes], series.codes])


def training_values(data: Predictions, options: Options) -> dict[str, Array]:
    """Each series' history, in the order of time."""
    table, ids = Profile(read_source(options.train, options), options), data.layout.series_columns
    if lacking := [column for column in ids if column not in table.columns]:
        raise Refusal(f"{table.source.name} needs a column called {listed(lacking)}.")
    values, rest = data_rows(table.source, [history_column(table, data)], options, data.cautions)
    if (blank := np.isnan(values[:, 0])).any():
        raise Refusal(
            f"{table.source.name}, row {rest.index[blank][0]}: a training value is missing. Fill "
            "it in, or cut the history short, since a gap would shift the seasons."
        )
    times = times_in(rest, list(rest)) or {"": np.arange(len(rest))}
    column = max(reversed(times), key=lambda name: times[name].max())  # a joined one wins a tie
    series = series_labels(rest, ids) if ids else np.full(len(rest), "")
    history = pd.Series(values[:, 0], pd.MultiIndex.from_arrays([series, times[column]]))
    is_rising = pd.Series(times[column]).groupby(series, observed=True).is_monotonic_increasing
    if may_start_again(column, rest) and not is_rising.all():
        raise Refusal(
            f"In {table.source.name}, {column!r} does not settle the order of time. Add a column "
            "of dates, or put the rows in order and remove that one."
        )
    if history.index.has_duplicates:
        raise Refusal(f"{table.source.name} repeats a time. Give each series one value for each.")
    by_series = history.sort_index().groupby(level=0, observed=True)
    return {name: each.to_numpy() for name, each in by_series}


def may_start_again(column: str, rest: pd.DataFrame) -> bool:
    """As week 1 follows week 52. Dates do not."""
    is_cycle = names.plain(column) in ("day", "week", "period")
    return is_cycle and not DATE.match(str(rest[column].iloc[0]))


def history_column(table: Profile, data: Predictions) -> str:
    """The one named as the actual values are, or else the only one that could be."""
    free = table.candidates(data.layout.series_columns)
    alike = [c for c in table.columns.values() if names.same_name(c.name, data.actual_column)]
    found = alike or [c for c in free if c.role in ("actual", "maybe actual")] or free
    if len(found) != 1:
        raise Refusal(f"{table.source.name} needs a column called {data.actual_column!r}.")
    return found[0].name
