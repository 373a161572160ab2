"""Turn what a caller passes into checked float64 arrays, or say what is wrong with it."""

from numbers import Integral, Number, Real
from typing import Any, Literal, TypeAlias

import numpy as np

from regmetrics_lessons.display import InputError, counted

Array: TypeAlias = np.ndarray[Any, np.dtype[np.float64]]
Weights: TypeAlias = Array | None  # None: every row counts the same
Predicts: TypeAlias = Literal["value", "interval", "draws"]  # what y_pred holds for each row

SHAPES = {
    "value": "Pass one prediction for each actual value.",
    "interval": "Pass one column of actual values, and y_pred=np.column_stack([lower, upper]).",
    "draws": "Pass one column of actual values, and for each of them a row of draws.",
}
LIMIT = 1e100  # far enough past this, or below its inverse, float64 cannot hold a square
TOO_LARGE = f"The limit is {LIMIT}: use a larger unit."


class BadValue(InputError):
    """One value that cannot be used: in which argument, where, what it is and what to do."""

    def __init__(self, name: str, place: list[int], value: object, advice: str) -> None:
        super().__init__(name, place, value, advice)
        self.name, self.place, self.value, self.advice = name, place, value, advice

    def __str__(self) -> str:
        return f"{self.name}{self.place} is {self.value!r:.40}. {self.advice}"


def as_numbers(values: Any, name: str) -> Array:
    """One or more columns of finite numbers. A single column comes back with one dimension."""
    try:  # pandas hands over its array five times sooner than NumPy finds it
        array = values.to_numpy() if hasattr(type(values), "iloc") else np.asarray(values)
    except ValueError:
        raise InputError(f"The rows of {name} differ in length. Make them all equal.") from None
    if array.ndim == 0:
        raise InputError(
            f"{name} is a single {type(values).__name__}. Pass a list or array with a number for "
            "each row; to repeat one guess, use np.full(len(y_true), guess)."
        )
    if array.ndim > 2:
        raise InputError(f"{name} has shape {array.shape}. Reshape it to rows and columns.")
    if array.size == 0:
        raise InputError(f"{name} is empty. Pass at least one row.")
    if hasattr(type(values), "filled"):  # a masked array
        masked = np.ma.getmaskarray(values)
        refuse(masked, array, name, "It is masked: fill it in, or drop that row from every input.")
    if array.dtype.kind not in "fiub":
        times = array.dtype.kind in "mM"  # as objects, dates and durations may pass for integers
        array = array.astype(str) if times else np.asarray(values, dtype=object)
        wrong = ~np.vectorize(is_number, otypes=[bool])(array)
        refuse(wrong, array, name, "Put a number there, or drop that row from every input.")
    try:
        array = array.astype(np.float64, copy=False)
    except OverflowError:  # a Python integer can be larger than any float
        refuse(abs(array) > LIMIT, array, name, TOO_LARGE)
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    flat = array.ravel("K")  # in the order that it is stored, which needs no copy
    if not np.vdot(flat, flat) < LIMIT**2:  # one quick pass finds NaN and infinity too
        fix = "put a number there, or drop that row from every input."
        refuse(np.isnan(array), array, name, f"The value is missing: {fix}")
        refuse(np.isinf(array), array, name, f"The value is infinite: {fix}")
        refuse(abs(array) > LIMIT, array, name, TOO_LARGE)
    return array


def is_number(value: object) -> bool:
    return isinstance(value, Number | np.bool_) and not isinstance(value, complex)


def as_pair(y_true: Any, y_pred: Any, predicts: Predicts = "value") -> tuple[Array, Array]:
    """Actual and predicted values that match row for row."""
    actual, predicted = as_numbers(y_true, "y_true"), as_numbers(y_pred, "y_pred")
    needed = actual.shape
    if predicts == "interval":
        needed = (len(actual), 2)
    elif predicts == "draws":
        predicted = predicted.reshape(len(predicted), -1)
        needed = (len(actual), predicted.shape[1])
    if predicted.shape != needed or (predicts != "value" and actual.ndim > 1):
        sizes = f"y_true has {size_of(actual)} but y_pred has {size_of(predicted)}"
        if predicts == "interval" and predicted.ndim == 1:
            sizes = "y_pred has one column, and an interval needs two"
        raise InputError(f"{sizes}. {SHAPES[predicts]}")
    same_labels(y_true, y_pred, "y_true", "y_pred")
    tiny = abs(actual.item(0)) < 1 / LIMIT  # the first value is enough to rule this out
    if tiny and 0 < max(np.abs(actual).max(), np.abs(predicted).max()) < 1 / LIMIT:
        raise InputError(f"Every value is below the limit of {1 / LIMIT}: use a smaller unit.")
    return actual, predicted


def as_weights(values: Any, count: int, name: str = "sample_weight") -> Array:
    """`count` weights: none negative, and not all zero."""
    weights = as_numbers(values, name)
    if weights.shape != (count,):
        raise InputError(f"{name} has {size_of(weights)}. Pass a flat list of {count} weights.")
    refuse(weights < 0, weights, name, "A weight cannot be negative: use 0 to leave a row out.")
    if weights.max() < 1 / LIMIT:
        raise InputError(f"{name} is all zero, so nothing counts. Make some weight positive.")
    return weights


def size_of(array: Array) -> str:
    rows = counted(len(array), "row")
    return rows if array.ndim == 1 else f"{rows} of {array.shape[1]} columns"


def same_labels(first: Any, second: Any, first_name: str, second_name: str) -> None:
    """Two tables with different labels could be paired in two ways, so ask which."""
    if isinstance(first, np.ndarray | list) or isinstance(second, np.ndarray | list):
        return
    differences = {}  # for each kind of label: both lists of them, and how to pair by them
    if hasattr(first, "loc") and hasattr(second, "loc") and not first.index.equals(second.index):
        differences["index"] = first.index, second.index, f".loc[{first_name}.index]"
    frames = all(hasattr(type(t), "columns") and hasattr(t, "dtypes") for t in (first, second))
    if frames and len(first.columns) > 1:  # pandas or polars
        differences["columns"] = first.columns, second.columns, f"[{first_name}.columns]"
    for axis, (ours, theirs, by_label) in differences.items():
        for position, (one, other) in enumerate(zip(ours, theirs, strict=False)):
            if repr(one) != repr(other):
                raise InputError(
                    f"{first_name} and {second_name} have different labels: at position "
                    f"{position} of the {axis}, {one!r} and {other!r}. To pair them by position, "
                    f"pass {second_name}.to_numpy(). To pair them by label, pass "
                    f"{second_name}{by_label}."
                )


def refuse(wrong: Any, values: Any, name: str, advice: str) -> None:
    """Raise an error that points at the first value where `wrong` is true, if there is one."""
    if wrong.any():
        place = np.argwhere(wrong)[0]
        raise BadValue(name, place.tolist(), values.item(*place), advice)


def check_option(name: str, value: Any, low: float, high: float, *, whole: bool = False) -> None:
    """Check one of a metric's own keywords."""
    if not (isinstance(value, Integral if whole else Real) and low <= value <= high):  # type: ignore[operator]
        span = f"of at least {low}" if high == LIMIT else f"from {low} to {high}"
        kind = "whole number" if whole else "number"
        raise InputError(f"{name} is {value!r}. Pass a {kind} {span}.")
