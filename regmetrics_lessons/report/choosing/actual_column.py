"""Which column holds the actual values."""

from collections.abc import Iterator

from regmetrics_lessons.display import listed

from ..reading import names
from .profile import Column, Profile, names_of


def find_actual(table: Profile, free: list[Column], models: list[Column]) -> Column:
    """`models` are the likely predictions, in the same table."""
    free = [column for column in free if column not in models and could_be_actual(column)]
    near = [c for c in free if any(model.is_on_scale_of(c) for model in models)]
    clearest, *fainter = by_name(free, models)
    if len(without_copies(clearest)) == 1:
        return clearest[0]
    if ".pred" in names_of(models):  # tidymodels starts each column that it adds with a dot
        pred = table.columns[".pred"]
        fainter.append([c for c in free if not c.name.startswith(".") and pred.is_on_scale_of(c)])
    for fitting in [clearest, *fainter]:
        if found := [column for column in fitting if column in near or not near]:
            return the_only(found, table)
    if models:
        raise table.ask("It is not clear which column holds the actual values", "actual")
    problem = "It is not clear which column holds the actual values, or which the predictions,"
    raise table.ask(problem, "actual", "predicted")


def find_joined_actual(
    table: Profile, free: list[Column], models: list[Column], other: Profile
) -> Column:
    """`models` are in the `other` table. Its rows are not matched yet, so only names can tell."""
    free = list(filter(could_be_actual, free))
    in_both = [c for c in free if any(names.same_name(c.name, theirs) for theirs in other.columns)]
    return the_only(next(filter(None, [*by_name(free, models), in_both]), free), table)


def could_be_actual(column: Column) -> bool:
    return column.role != "predicted" if column.role else not column.sounds_like_a_model


def by_name(free: list[Column], models: list[Column]) -> Iterator[list[Column]]:
    """The columns whose names fit, from the clearest sign to the faintest."""
    subjects = [model.subject for model in models]
    predicted = [c for c in free if c.subject and any(c.subject <= each for each in subjects)]
    named = [c for c in free if c.role and (c in predicted or not c.is_derived())]
    yield [c for c in named if c.role == "actual" and (c in predicted or not c.subject)]  # Actual
    yield [c for c in predicted if c.subject in subjects]  # "Sales" beside "Predicted sales"
    yield named  # y, or target
    yield [c for c in predicted if not c.is_derived()]  # "Sales" beside "Predicted sales, again"


def without_copies(columns: list[Column]) -> list[Column]:
    return [c for at, c in enumerate(columns) if not any(map(c.is_copy_of, columns[:at]))]


def the_only(columns: list[Column], table: Profile) -> Column:
    if not (found := without_copies(columns)):
        raise table.ask("It is not clear which column holds the actual values", "actual")
    if len(found) > 1:
        raise table.ask(f"Any of {listed(names_of(found), 5)} could be the actual values", "actual")
    return found[0]
