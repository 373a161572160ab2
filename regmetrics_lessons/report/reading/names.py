"""What a column's name says about it."""

import re
import unicodedata


def vocabulary(text: str) -> set[str]:
    return set(text.split())


ACTUAL = vocabulary(
    "actual actuals observed obs measured true truth groundtruth ytrue ytest yval yactual"
)
# These count only as a whole name, and only where no column has a clearer one.
MAYBE_ACTUAL = vocabulary("y target targets label labels real observation observations gt")
PREDICTED = vocabulary(
    "predicted prediction predictions predict pred preds forecast forecasts forecasted "
    "ypred yhat hat fitted estimate estimated modelled modeled simulated"
)
ALGORITHMS = vocabulary(
    "xgb xgboost lgb lgbm lightgbm catboost adaboost gbm ols lasso elasticnet svr svm knn mlp lstm "
    "gru arima sarima sarimax"
)
# Each could be part of a feature's name (forest_area), so they count only among their own kind.
MODEL_WORDS = ALGORITHMS | vocabulary(
    "model linear regression regressor lr ridge random forest rf decision tree gradient boosting "
    "neural network nn prophet naive seasonal baseline ensemble"
)
# A column about the values, such as prediction_error, and not the values themselves.
DERIVED = vocabulary(
    "error errors err residual residuals resid diff difference delta minus vs abs ratio pct "
    "percent accuracy lower upper low high lo hi min max std sd se var variance ci interval "
    "confidence log scaled lag rank id index date time year month week day horizon step "
    "train method type name source status class category flag version note notes"
)
FILLER = ACTUAL | PREDICTED | vocabulary("y value values ground test of the")


def words(name: str) -> list[str]:
    """Split at punctuation, capitals and digits: "yPred_2" gives y, pred and 2."""
    name = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", name))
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


def same(first: str, second: str) -> bool:
    return first.strip().casefold() == second.strip().casefold()
