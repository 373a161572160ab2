"""What a column's name says about it."""

import re
import unicodedata
from typing import NamedTuple


def vocabulary(text: str) -> set[str]:
    return set(text.split())


ACTUAL = vocabulary(
    "actual actuals observed obs measured true truth groundtruth ytrue ytest yval yactual"
)
# These count only as a whole name, and only where no column has a clearer one.
MAYBE_ACTUAL = vocabulary("y target targets label labels real observation observations gt")
PREDICTED = vocabulary(
    "predicted prediction predictions predict pred preds forecast forecasts forecasted "
    "ypred yhat hat fitted fit estimate estimated modelled modeled simulated "
    "yfit fcst nowcast"
)
ALGORITHMS = vocabulary(
    "xgb xgboost lgb lgbm lightgbm catboost adaboost gbm ols lasso elasticnet svr svm knn mlp lstm "
    "gru arima sarima sarimax ets snaive"
)
# Each could be part of a feature's name (forest_area), so they count only among their own kind.
MODEL_WORDS = ALGORITHMS | vocabulary(
    "model linear regression regressor lr ridge random forest rf decision tree gradient boosting "
    "neural network nn prophet naive seasonal baseline ensemble persistence"
)
# A column about the values, such as prediction_error, and not the values themselves.
DERIVED = vocabulary(
    "error errors err residual residuals resid diff difference delta minus vs abs ratio pct "
    "percent accuracy lower upper low high lo hi min max std sd se var variance ci interval "
    "confidence log scaled lag rank id index date time year month week day horizon step "
    "train method type name source status class category flag version note notes cutoff fold "
    "mae mse rmse mape ape loss score"
)
ERRORS = vocabulary("error errors err residual residuals resid diff difference")
ROW_NUMBERS = vocabulary("obs observation label")
# Columns that name a series, a model, a target, a part of the data, or a time.
SERIES = vocabulary(
    "unique uniqueid series timeseries item sku product store shop station site ticker symbol "
    "location customer client user patient subject participant person account device sensor meter "
    "engine unit cluster group id"
)
MODEL_NAMES = vocabulary("model models algorithm algo method estimator learner config wflow")
TARGET_NAMES = vocabulary(
    "target targets variable measure outcome response output quantity analyte indicator metric kpi"
)
QUANTILE_NAMES = vocabulary("quantile quantiles quantilelevel percentile q tau outputtype")
RERUNS = vocabulary("repeat rep fold resample bootstrap seed sample draw horizon")
SPLITS = vocabulary("split set dataset subset partition")
TRAINING = vocabulary("train training trained insample")
TESTING = vocabulary("test testing valid validation val holdout heldout outofsample oos")
TIMES = vocabulary("ds date datetime time timestamp t day week period step frame")
CALENDAR = ["year", "quarter", "month", "week", "day", "hour", "minute"]  # from long to short
CYCLES = vocabulary("hour hr month weekday dayofweek dow season quarter horizon h lead minute")
FILLER = ACTUAL | PREDICTED | vocabulary("y value values ground test of the q quantile")


def words(name: str) -> list[str]:
    """Split at punctuation, capitals and digits: "yPred_2" gives y, pred and 2."""
    name = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", name[:200]))
    return re.findall(r"[^\W\d_]+|\d+", name.casefold().replace("ŷ", "yhat"))


def role(name: str) -> str | None:
    """Say whether a column is named as "actual", "maybe actual" or "predicted" values."""
    parts = words(name)
    actual = bool(ACTUAL.intersection(parts))
    if PREDICTED.intersection(parts):
        return None if actual else "predicted"
    if actual:
        return "actual"
    long = {part for part in parts if len(part) > 1 and not part.isdigit()}
    if ALGORITHMS & long or long and long <= MODEL_WORDS and parts != ["model"]:
        return "predicted"
    if "".join(parts) in ACTUAL:
        return "actual"
    return "maybe actual" if "".join(p for p in parts if p != "value") in MAYBE_ACTUAL else None


def subject(name: str) -> set[str]:
    """What is being measured: "Predicted Sales (XGB)" gives sales."""
    return {part for part in words(name) if not part.isdigit()} - FILLER - MODEL_WORDS


def plain(name: str) -> str:
    """The name without case, punctuation or a word that only says that it is a label."""
    parts = words(name)
    labels = ("id", "name", "desc", "no", "nbr", "number", "code", "key")
    return "".join(parts[:-1] if len(parts) > 1 and parts[-1] in labels else parts)


def part_of_split(name: str) -> str | None:
    """Whether `Train set`, `is_test` or `Out-of-sample` stands for "train" or for "test"."""
    rest = "".join(word for word in words(name) if word not in ("is", "set", "data", "flag"))
    return "train" if rest in TRAINING else "test" if rest in TESTING else None


class Bound(NamedTuple):
    """One end of an interval, or a quantile."""

    owner: str  # what is left of the column's name, which may name its model
    side: str  # "lower", "upper" or "quantile"
    level: float | None  # the interval's confidence, or the quantile's share

    @property
    def share(self) -> float | None:
        """Which quantile it is. The ends of an 80% interval are the 0.1 and 0.9 quantiles."""
        if self.level is None:
            return None
        ends = {"lower": (1 - self.level) / 2, "upper": (1 + self.level) / 2}
        return round(ends.get(self.side, self.level), 6)


EDGE, SHARE = r"(?<![a-z\d])", r"(\d{1,3}(?:[._]\d+)?)"
SIDE = re.compile(rf"{EDGE}(?:(lo|low|lower|lwr|lb|lcl)|hi|high|upper|upr|ub|ucl)(?![a-z])")
LEVEL = re.compile(r"(?<![\d.])([5-9]\d(?:\.\d+)?|0\.[5-9]\d*)(?![\d.])")
QUANTILE = re.compile(
    rf"{EDGE}(?:q|ql|p|quantile|percentile|pctl)[-_ =\[]?{SHARE}\]?(?![a-z\d])"
    r"|^(0\.\d+)$|(?<![\d.])(\d\d?(?:\.\d+)?)%$|(?<![a-z])(median)$"
)
BAND_WORDS = vocabulary("bound bounds limit ci pi conf confidence interval band")


def bound(name: str) -> Bound | None:
    """Understand `yhat_lower`, `ETS-lo-80`, `p10`, `q05` and `Quantile_0.9`."""
    name = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold()
    if side := SIDE.search(name):
        rest, level = name[: side.start()] + " " + name[side.end() :], None
        if stated := LEVEL.search(rest):
            rest, level = LEVEL.sub(" ", rest), float(stated[1])
            level = level if level < 1 else level / 100
        return Bound(owner(rest), "lower" if side[1] else "upper", level)
    if not (found := QUANTILE.search(name)):
        return None
    digits = next(filter(None, found.groups())).replace("median", "50").replace("_", ".")
    share = float(digits)
    if share >= 1 or "." not in digits:
        share /= 1000 if len(digits) == 3 and "." not in digits else 100  # q025 and q975
    rest = name[: found.start()] + " " + name[found.end() :]
    return Bound(owner(rest), "quantile", round(share, 6)) if 0 < share < 1 else None


def owner(name: str) -> str:
    """The words that tell one model from another."""
    return " ".join(w for w in words(name) if w not in BAND_WORDS | PREDICTED | {"y", "mean"})


def same_name(first: str, second: str) -> bool:
    return first.strip().casefold() == second.strip().casefold()
