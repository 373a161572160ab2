"""Before a mark is lost: is there a reason to think that the student earned it?

Such a reason never gives the mark. It sends the file to review.
"""

import builtins
import re
from collections.abc import Iterator
from itertools import chain

from regmetrics_lessons.execution.notebook import Cell
from regmetrics_lessons.execution.observing import Json
from regmetrics_lessons.execution.run import Run, Step, Value
from regmetrics_lessons.execution.variable_names import names_set_in
from regmetrics_lessons.execution.work import Work

from .assignment import Version
from .result import Doubt

MAY_BE_AN_ANSWER = re.compile(r"[\d=]|\breturn\b|\b[A-F]\b|^\W{0,3}[a-f]\W{0,3}$|!\[", re.MULTILINE)
IS_SET = r"\W{0,3}=(?!=) *[^\s.]"  # after a name: an equals sign, and not `...`
MISSING_HERE = ("ModuleNotFoundError", "ImportError", "FileNotFoundError", "PermissionError")
ALWAYS_THERE = {*dir(builtins), "display", "get_ipython"}
DEFINES = ("def ", "import ", "from ")
MOST_TRIED = 20  # of the numbers or letters in one text

Reasons = Iterator[tuple[str, str]]  # each a kind, and what to say after the task's name


def doubts(
    version: Version, work: Work, is_blank: bool, added: list[Cell], near: list[str]
) -> list[Doubt]:
    """The first reason, if any. `added` is the student's part of the task's cells."""
    reasons = chain(
        other_values(version, work, is_blank, near),
        other_circumstances(version, work),
        other_numbers(version, work),
        replaced_function(work),
        misplaced_answer(version, work, added) if is_blank else other_forms(version, work, added),
    )
    for kind, message in reasons:
        return [Doubt(kind, f"`{work.name}` {message}", work.name)]
    return []


def other_values(version: Version, work: Work, is_blank: bool, near: list[str]) -> Reasons:
    """A right value that did not count, unless the student replaced it within the task's cell."""
    counted, values = work.answer, work.run.values
    cell = counted.step.place[0] if counted else None
    answered_there = {value.name for value in values if value.step.place[0] == cell}
    is_alone = answered_there & set(work.owners) <= {work.name}

    def is_right(value: Value) -> bool:
        is_same = counted and value.record == counted.record
        return not (is_same or value.borrowed) and bool(version.judge(value.record))

    for value in values:
        is_overruled = is_alone and value.step.place[0] == cell
        if value.name == work.name and not is_overruled and is_right(value):
            yield "better_answer", "has a different, better answer elsewhere in the file."
        is_same_name = value.name.lower().replace("_", "") == work.name.lower().replace("_", "")
        if value.name in near and (is_right(value) or (is_blank and is_same_name)):
            yield "nearly_right_name", f"may have been answered under the name `{value.name}`."


def other_circumstances(version: Version, work: Work) -> Reasons:
    """Whether the answer was worked out here from other values than the student had."""
    match work.record:
        case {"calls": [*_, {"type": error}]} if error in MISSING_HERE:
            yield "missing_here", "needs a library or file that the grading computer lacks."
    for last in filter(None, [work.answer.step if work.answer else None, work.failure]):
        yield from faulty_sources(last, work, set(names_set_in(version.given)))
    for step in filter(work.owns, work.run.steps):
        if step.failed and work.name in step.reads and work.run.cells[step.place[0]].ran_cleanly:
            yield "missing_here", f"ran for the student, but {step.quoted} {why_it_failed(step)}."


def faulty_sources(last: Step, work: Work, given: set[str]) -> Reasons:
    """Look at each statement that `last` rests on. `given` names the task's own numbers."""
    sources, unknown = sources_of(last, work.run)
    later = {name for step in work.run.steps if step.place > last.place for name in step.sets}
    if unknown - later:  # it may come from `import *` or `%run`, which do not show their names
        sources += [
            step for step in work.run.steps if step.may_have_differed and step.sets <= {"*"}
        ]
    if last.failed and (early := unknown & (later | given)):
        yield "out_of_order", f"uses `{min(early)}` before it is set. Were cells moved?"
    for step in [last, *sources]:
        if step.may_have_differed:
            yield "missing_here", f"rests on {step.quoted}, which {why_it_failed(step)}."
        if step.failed and not last.failed:
            yield "stale", f"was worked from stale values, because {step.quoted} failed."
        if step.sets & given and work.owner(step) not in (work.name, ""):
            yield "stale", f"rests on another task's numbers: {step.quoted}."


def why_it_failed(step: Step) -> str:
    if step.error and step.error.type == "NameError":
        return "needs a name that no cell above it sets"
    return "does not work in the grader"


def other_numbers(version: Version, work: Work) -> Reasons:
    """The given variables were set to other numbers before the answer was."""
    given = set(names_set_in(version.given))
    for step in filter(work.owns, work.run.steps):
        if work.answer and step.place > work.answer.step.place:
            return
        is_parsed = step.place[1] > 0  # if not, the step is a whole cell, with the answer's digits
        sets_up = is_parsed and set(names_set_in(step.code)) & given and not step.reads & given
        if sets_up and digits(step.code) - {"0", *digits(version.given)}:
            yield "other_numbers", "was worked from other numbers than the handout gives."


def replaced_function(work: Work) -> Reasons:
    """The answer calls a name, such as `sum` or a helper's, that another task made a variable."""
    line, error = "", work.failure.error if work.failure else None
    if error and error.type == "TypeError":
        line = error.line
    match work.record:
        case {"calls": [*_, {"type": "TypeError", "line": str(in_function)}]}:
            line = in_function
    called = set(re.findall(r"(?<![.\w])(\w+)\(", line))
    for step in work.run.steps:
        is_variable = not (step.code.startswith(DEFINES) or work.owns(step))
        if is_variable and called & step.sets:
            yield "replaced", f"calls a function whose name is taken by {step.quoted}."


def sources_of(last: Step, run: Run) -> tuple[list[Step], set[str]]:
    """The earlier steps that this one rests on, and the names it needs that none of them set."""
    sources, needed = [], set(last.reads)
    for step in reversed([step for step in run.steps if step.place < last.place]):
        if step.sets & needed:
            sources.append(step)
            needed = needed - step.sets | step.reads
    return sources, needed - ALWAYS_THERE


def digits(code: str) -> set[str]:
    return set(re.findall(r"\b\d+", re.sub("#.*", "", code)))


def misplaced_answer(version: Version, work: Work, added: list[Cell]) -> Reasons:
    """The answer is still `...`, but the file has something else that may be it."""
    starter = version.problem.starter
    code = [cell.source.replace(starter, "") for cell in added if cell.kind == "code"]
    comments = [text for text in re.findall("#(.*)", "\n".join(code)) if text not in starter]
    texts = [cell.source for cell in added if cell.kind != "code"]
    if any(map(MAY_BE_AN_ANSWER.search, texts + comments)):
        yield "misplaced", "may be answered in a Markdown cell or a comment, and not in code."
    for cell in work.run.cells:
        start = r"(?m)^[ \t]+" if cell.kind == "code" else r"\b"
        if re.search(rf"{start}(def +{work.name}\b|{work.name}{IS_SET})", cell.source):
            yield "misplaced", "seems to be answered in text, or in code that did not run."
    expected = {work.name, *names_set_in(starter)}
    for step in filter(work.owns, work.run.steps):
        is_handouts = step.sets & expected or step.reads & {work.name, "homework"}
        if step.code and not is_handouts and not step.code.startswith(("import", "from")):
            yield "misplaced", "has work in its cells, but nothing is given the answer's name."


def other_forms(version: Version, work: Work, added: list[Cell]) -> Reasons:
    """The answer is wrong, but a right one shows in its cells' text or saved output."""
    if work.answer and work.answer.borrowed:
        return
    if holds_right(version, as_typed(work)):
        yield "wrong_form", "may hold the right answer, but not in the form that was asked for."
    for cell in (cell for cell in added if cell.kind == "text"):
        is_function = version.task.kind == "function" and f"def {work.name}" in cell.source
        if is_function or (version.task.kind == "number" and holds_right(version, cell.source)):
            yield "misplaced", "has another answer in a Markdown cell."
    for text in (saved(output) for cell in work.cells for output in cell.outputs):
        is_one_value = len(re.findall(r"\b\d[\d,.]*", text)) <= 1
        if is_one_value and holds_right(version, text):
            yield "saved_output", "has a better value in its saved output than its code gives it."


def as_typed(work: Work) -> str:
    """An answer that Python could not take as meant: "$12", 8,75, [2] or an unquoted letter."""
    value = work.answer
    if value and value.outcome.type not in ("tuple", "list", "ndarray"):
        return value.outcome.text
    if value and len(value.outcome.numbers) == 1:
        return repr(value.outcome.numbers[0])
    step = value.step if value else work.failure
    typed = re.findall(rf"(?m)^{work.name} *=([^#\n]*)", step.code if step else "")
    is_formula = typed and re.search(r"[*/+^(]|\w\[", typed[-1])
    return typed[-1] if typed and not is_formula else ""


def holds_right(version: Version, text: str) -> bool:
    """Whether the right number stands in the text, or the right letter and no other."""
    if version.task.kind == "choice":
        letters = set(re.findall(r"\b[A-Z]\b|^\W*[a-z]\b", text)) - {"I"}
        answers = [{"kind": "text", "text": letter[-1]} for letter in letters if len(letters) == 1]
    else:
        text = text.replace("$", "").replace("−", "-")
        # A comma may mark thousands or decimals.
        numbers = re.findall(r"-?\b\d+\.?\d*", f"{text.replace(',', '')} {text.replace(',', '.')}")
        answers = [{"kind": "number", "numbers": [number]} for number in numbers[:MOST_TRIED]]
    return any(version.judge({"answer": answer}) for answer in answers)


def saved(output: Json) -> str:
    """What a cell printed or showed as its value when it was last run."""
    match output:
        case {"text": text} | {"output_type": "execute_result", "data": {"text/plain": text}}:
            return "".join(map(str, text)) if isinstance(text, list) else str(text)
    return ""
