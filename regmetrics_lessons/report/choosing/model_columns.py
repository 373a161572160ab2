"""Which columns hold the models. No verdict is given while a rival may be unscored."""

import math

from regmetrics_lessons.display import Refusal, listed

from ..reading import names
from .profile import Column, Profile, names_of

NIXTLA_LABELS = {"unique_id", "ds", "cutoff", "fold", "horizon", "h"}


def find_models(table: Profile, actual: Column, free: list[Column]) -> list[Column]:
    named = named_as_models(free, actual)
    if not len(actual.known):  # reading it will name the cell that is not a number
        return named
    free = [column for column in free if column in named or could_be_a_model(column, actual)]
    on_scale = [c for c in free if c not in named and c.is_on_scale_of(actual)]
    named += [column for column in on_scale if column.sounds_like_a_model]
    ours = about_this_target(actual, free, named)
    named = [column for column in named if column in ours]
    rest = [column for column in on_scale if column in ours and column not in named]
    if is_from_nixtla(set(table.columns)):
        rivals = [column for column in rest if column.name not in NIXTLA_LABELS]
    elif rivals := about_as_good(rest, named, actual):
        ask_unless_named_alike(table, actual, named, rivals)
    return [column for column in ours if column in named + rivals]


def find_joined_models(table: Profile, actual: Column, free: list[Column]) -> list[Column]:
    """In a table of predictions alone. Its rows are not matched yet, so only names can tell."""
    named = named_as_models(free, actual)
    unnamed = [column for column in free if not (column.role or column.is_derived(actual))]
    found = named or [column for column in free if names.same_name(column.name, actual.name)]
    if (named and unnamed) or (not found and len(free) > 1):
        doubtful = names_of(named + unnamed or free)
        raise table.ask(f"Any of {listed(doubtful, 5)} could be a model", "predicted")
    return found or free


def named_as_models(free: list[Column], actual: Column) -> list[Column]:
    return [c for c in free if c.role == "predicted" and not c.is_derived(actual)]


def could_be_a_model(column: Column, actual: Column) -> bool:
    return not (column.is_copy_of(actual) or column.words & names.ERRORS)


def is_from_nixtla(columns: set[str]) -> bool:
    """Its libraries give each model a column, under any name."""
    return {"ds", "y"} <= columns and not columns.isdisjoint({"unique_id", "cutoff"})


def about_as_good(rest: list[Column], models: list[Column], actual: Column) -> list[Column]:
    """Columns that follow the target nearly as well as the best model, or better than a guess."""
    distances = [model.distance_to(actual) for model in models]
    best, worst = min(distances, default=0), max(distances, default=math.inf)
    reach = max(1.25 * best, min(max(2 * best, 1.25 * worst), 0.9 * actual.spread))
    # Prophet's `trend` is a part of its forecast.
    return [c for c in rest if c.distance_to(actual) <= reach and c.name != "trend"]


def ask_unless_named_alike(
    table: Profile, actual: Column, named: list[Column], rivals: list[Column]
) -> None:
    """Beside `linear`, a bare `Kronos` is a model too. Beside `forecast`, it may be anything."""
    are_labelled = any(model.words & names.PREDICTED for model in named)
    if not (are_labelled or any(rival.is_derived(actual) for rival in rivals)):
        return
    spelled, theirs, ours = table.options.spelled, names_of(rivals), names_of(named)
    without = f" To leave them out, pass {spelled('predicted', *ours)}." if ours else ""
    raise Refusal(
        f"In {table.source.name}, these columns follow {actual.name!r} as a model would: "
        f"{listed(theirs, 5)}. If one of them holds the actual values, pass "
        f"{spelled('actual', 'COLUMN')}.\nTo score them, pass "
        f"{spelled('predicted', *ours, *theirs[:20])}.{without}"
    )


def about_this_target(actual: Column, free: list[Column], models: list[Column]) -> list[Column]:
    """Leave out other targets, and their predictions: "Predicted volume" beside "Actual price"."""
    subjects = [model.subject for model in models]
    rest = [column for column in free if column not in models]
    other_targets = [
        column
        for column in rest
        if column.role == "actual" or column.subject - actual.subject and column.subject in subjects
        if not column.is_derived()
    ]
    off_scale = [model for model in models if not model.is_on_scale_of(actual)]
    models_name_it = actual.subject and any(actual.subject <= each for each in subjects)

    def is_ours(column: Column) -> bool:
        if actual.subject and actual.subject <= column.subject:  # unless it is "net price"
            return not any(actual.subject < o.subject <= column.subject for o in other_targets)
        if any(other.subject and other.subject <= column.subject for other in other_targets):
            return False
        if models_name_it and column in models and column.subject:
            return False
        if column in off_scale and off_scale != models and any(map(column.is_on_scale_of, rest)):
            return False
        nearest = min([actual, *other_targets], key=column.distance_to)
        return len(models) == 1 or nearest is actual

    return [c for c in free if c not in other_targets and c.role != "actual" and is_ours(c)]
