"""Give each column its part: the actual values, a model, or one of a model's bounds."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from regmetrics_lessons.display import Refusal, listed

from ..options import Options
from ..reading import names
from ..reading.names import Bound
from .actual_column import find_actual, find_joined_actual
from .model_columns import find_joined_models, find_models
from .profile import Column, Profile

MAX_MODELS = 100


@dataclass
class ChosenColumns:
    actual: str
    models: dict[str, str | None]  # each model's column: None if it gives only bounds
    bounds: dict[str, dict[str, Bound]] = field(default_factory=dict)  # by model and column
    notes: list[str] = field(default_factory=list)

    def predicted(self) -> list[str]:
        columns = [*self.models.values(), *(c for own in self.bounds.values() for c in own)]
        return [column for column in dict.fromkeys(columns) if column]


def choose_columns(
    left: Profile, right: Profile, ids: Sequence[str], options: Options
) -> ChosenColumns:
    """`left` has the actual values, and `right` the predictions. Often they are one table."""
    asked = list(dict.fromkeys(right.named(name, "predicted") for name in options.predicted))
    actual = choose_actual(left, right, ids, asked)
    if actual in asked:
        raise Refusal(f"{actual.name!r} cannot be both the actual values and the predictions.")
    free = [column for column in right.candidates(ids) if column not in (actual, *asked)]
    bounds = find_bounds(free, actual.size)
    free = [column for column in free if column.name not in bounds]
    models = asked or (find_models if left is right else find_joined_models)(right, actual, free)
    unused = [column.name for column in free if column not in models]

    choice = ChosenColumns(actual.name, {model.name: model.name for model in models})
    attach(choice, bounds, unused, options)
    drop_clashing_bounds(choice)
    if not choice.models:
        raise right.ask("It is not clear which column holds the predictions", "predicted")
    how = options.spelled("predicted", "A", "B")
    if len(choice.models) > MAX_MODELS:
        raise Refusal(f"A report takes {MAX_MODELS} models at most. Choose some with {how}.")
    if unused and not asked:
        advice = f"To choose the models yourself, pass {how}."
        choice.notes.append(f"Number columns not scored: {listed(unused, 8)}. {advice}")
    if any(bound.level is None for own in choice.bounds.values() for bound in own.values()):
        choice.notes.append(
            "An interval does not state its level. For its interval score and pinball loss, pass "
            f"the level, such as {options.spelled('confidence', 0.8)} (Prophet's default)."
        )
    return choice


def choose_actual(left: Profile, right: Profile, ids: Sequence[str], asked: list[Column]) -> Column:
    if left.options.actual is not None:
        return left.named(left.options.actual, "actual")
    free = right.candidates(ids)
    models = asked or [column for column in free if column.role == "predicted"]
    models = models or [right.columns[name] for name in find_bounds(free)]
    if left is right:
        return find_actual(left, free, models)
    return find_joined_actual(left, left.candidates(ids), models, right)


def find_bounds(free: list[Column], target_size: float = 0) -> dict[str, Bound]:
    """Ends of intervals that have their other end, and plausible sets of quantiles."""
    found = {c: bound for c in free if (bound := names.bound(c.name)) and c.role != "actual"}

    def is_quantile(bound: Bound) -> bool:
        """Q1 and p2 are more often a quarter and a model, and a median alone is a best guess."""
        related = [other for other in found.values() if other.owner == bound.owner]
        highest = max(other.level or 0 for other in related if other.side == "quantile")
        return highest >= 0.5 and (len(related) > 1 or bound.level != 0.5)

    def is_an_end(column: Column, bound: Bound) -> bool:
        """A bare Low and High are more often a day's prices."""
        other = bound._replace(side="upper" if bound.side == "lower" else "lower")
        is_price = column.words & {"low", "high"} and not (bound.level or column.role)
        size = max(c.size for c, each in found.items() if each in (bound, other))
        is_our_unit = not target_size or target_size / 100 < size < target_size * 100
        return other in found.values() and is_our_unit and not is_price

    return {
        column.name: bound
        for column, bound in found.items()
        if (is_quantile(bound) if bound.side == "quantile" else is_an_end(column, bound))
    }


def attach(
    choice: ChosenColumns, bounds: dict[str, Bound], unused: list[str], options: Options
) -> None:
    """Give each bound to its model. Quantiles without one are a model, led by their median."""
    owners = {owner_of(model): model for model in choice.models}
    not_models = set(map(names.owner, unused)) - {"", *owners}  # such as `trend`, of trend_lower
    only = next(iter(choice.models)) if len(choice.models) == 1 else ""
    for column, bound in bounds.items():
        if bound.owner in not_models:
            continue
        if only and {*bound.owner.split()} <= {*names.words(choice.actual), *names.words(only)}:
            owners.setdefault(bound.owner, only)
        if bound.owner not in owners and not options.predicted:
            medians = (c for c, b in bounds.items() if b == (bound.owner, "quantile", 0.5))
            median = next(medians, None)
            owners[bound.owner] = median or bound.owner or "interval"
            choice.models[owners[bound.owner]] = median
        if model := owners.get(bound.owner):
            stated = bound._replace(level=bound.level or options.confidence)
            choice.bounds.setdefault(model, {})[column] = stated
    for model, own in choice.bounds.items():  # a model's own column may be its median
        if (itself := names.bound(model)) and itself.side == "quantile" and choice.models[model]:
            own[model] = itself


def owner_of(model: str) -> str:
    bound = names.bound(model)
    return bound.owner if bound else names.owner(model)


def drop_clashing_bounds(choice: ChosenColumns) -> None:
    """With both `pi_lower` and `ci_lower`, we cannot tell which is meant."""
    for model, own in list(choice.bounds.items()):
        if len({bound.share or bound.side for bound in own.values()}) < len(own):
            del choice.bounds[model]
            choice.notes.append(
                f"Bounds not scored, since some stand for the same thing: {listed(list(own), 8)}. "
                "Keep one of each, or give each pair a model's name."
            )
