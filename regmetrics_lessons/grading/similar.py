"""Note work that is the same in unusual ways. It is a hint for the teacher, and changes no mark.

A trait counts only if it is odd in itself, and very few students have it. Neither is enough alone:
in a small class, even the commonest code is rare. Looking up who has each trait keeps the time in
proportion to the size of the class.
"""

import keyword
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache

from regmetrics_lessons.practice import bank

from .assignment import Assignment
from .final_marks import Row
from .own_numbers import others_numbers
from .result import Answer
from .submissions import Submission

RARE = 4  # a trait that more students have is a habit of the class
# Words of the comments that tutorials and chatbots put on this kind of code.
STOCK = "arrays calculate compute convert ensure inputs numpy return step values between"
RUN = 8  # words in a row that two people seldom both write
COMMENT = re.compile(r'(?s)""".*?"""|#[^\n]*')
Trait = tuple[str, object]  # its kind, and what is the same


def words_in(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+", text.casefold()))


def runs(text: str) -> set[tuple[str, ...]]:
    found = words_in(text)[:500]
    return {found[start : start + RUN] for start in range(len(found) - RUN + 1)}


@lru_cache(maxsize=2**16)
def shape(source: str) -> tuple[object, ...]:
    """The code without its spacing or its choice of names, which are what a copier changes."""
    names: dict[str, int] = {}
    return tuple(
        names.setdefault(token, len(names))
        if token.isidentifier() and not keyword.iskeyword(token)
        else token
        for token in re.findall(r"\.?\w+|\S", COMMENT.sub("", source))
    )


class Course:
    """What every student has read, and so may repeat."""

    def __init__(self, assignment: Assignment) -> None:
        tasks = [*assignment.tasks, *bank.TASKS.values()]
        texts = [f"{t.name} {t.title} {t.prompt} {getattr(t, 'solution', '')}" for t in tasks]
        self.shapes = {shape(getattr(task, "solution", "")) for task in tasks}
        self.runs = {run for text in texts for run in runs(text)}
        vocabulary = set(words_in(" ".join([*texts, STOCK])))
        # The start of a word too, as names are often cut short: err, diff.
        self.words = {w[:end] for w in vocabulary for end in range(1, len(w) + 1)}

    def traits(self, task: str, answer: Answer) -> Iterator[Trait]:
        yield from self.in_code(task, COMMENT.sub("", answer.source), bool(answer.verdict))
        for comment in COMMENT.findall(answer.source):
            said = tuple(word for word in words_in(comment) if word not in words_in(task))
            if len(said) >= 4 and len(set(said) - self.words) >= 2:
                yield "long comment" if len(said) >= RUN else "comment", said
        unexplained = answer.verdict is not None and not (answer.verdict or answer.verdict.mistake)
        if unexplained and any(map(has_three_digits, answer.numbers)):
            yield "wrong numbers", (task, *answer.numbers)
        for run in runs(answer.text) - self.runs:
            yield "wording", run

    def in_code(self, task: str, code: str, is_right: bool) -> Iterator[Trait]:
        # Code with no working variable of its own is as plain as a one-liner.
        names = set(re.findall(r"([^\W\d]\w*) *=(?!=)", code)) - {task, "y_true", "y_pred"}
        is_long_mistake = not is_right and len(shape(code)) > 12
        if (names or is_long_mistake) and shape(code) not in self.shapes:
            yield "code", (task, shape(code))
        for name in names:
            if len(name) > 3 and not self.words.issuperset(words_in(name)):
                yield "names", name


def has_three_digits(value: float) -> bool:
    return len(f"{abs(value):g}".replace(".", "").strip("0")) > 2


def reasons(one: Row, other: Row, shared: Counter[str], own: Counter[str]) -> list[str]:
    """What is the same, if it is too much for chance. The counts are of rare traits, by kind."""
    ours, theirs = one.answers, other.answers
    coded = [task for task in ours.keys() & theirs.keys() if len(shape(ours[task].source)) > 5]
    same = sum(shape(ours[task].source) == shape(theirs[task].source) for task in coded)
    # Two students with one style match in most tasks, but seldom in all.
    code = min(shared["code"], 2) if same == len(coded) >= 3 else 0
    signs = {  # each with its weight: 2 is enough for a note
        f"the same code in {same} of {len(coded)} tasks": code,
        "the same odd names": min(shared["names"] / 2 + bool(shared["code"]), shared["names"], 2),
        "the same comments": shared["comment"] + 2 * shared["long comment"],
        "the same wrong numbers": shared["wrong numbers"],
        # One unusual word makes RUN runs rare, so it takes more than that.
        "the same wording": 2 if shared["wording"] >= max(RUN + 1, 0.7 * own["wording"]) else 0,
    }
    return [sign for sign, weight in signs.items() if weight] if sum(signs.values()) >= 2 else []


def notes(rows: list[Row], assignment: Assignment) -> dict[Row, str]:
    """For each row that has one, a note that names the other student."""
    found = defaultdict(list)
    for row, other, why in alike_pairs(rows, Course(assignment)):
        found[row].append(f"Like {name_of(other.who)}: {', '.join(why)}.")
    by_result = {id(row.result): row for row in rows}
    for result, source, tasks in others_numbers(assignment, [row.result for row in rows]):
        note = f"Answers fit the numbers of {name_of(source.submission)}: {', '.join(tasks)}."
        found[by_result[id(result)]].append(note)
    return {row: " ".join(own_notes[:5]) for row, own_notes in found.items()}


def alike_pairs(rows: list[Row], course: Course) -> Iterator[tuple[Row, Row, list[str]]]:
    traits, holders = defaultdict[Row, set[Trait]](set), defaultdict(list)
    for row in rows:
        for task, answer in row.answers.items():
            traits[row].update(course.traits(task, answer))
        for trait in traits[row]:
            holders[trait].append(row)
    for row in rows:
        rare = [trait for trait in traits[row] if len(holders[trait]) <= RARE]
        shared = defaultdict[Row, Counter[str]](Counter)  # by classmate, how many of each kind
        for kind, what in rare:
            for other in holders[kind, what]:
                shared[other][kind] += 1
        for other in sorted(shared, key=lambda other: other.who.order):
            is_a_classmate = other.who.identity != row.who.identity
            if is_a_classmate and (why := reasons(row, other, shared[other], shared[row])):
                yield row, other, why


def name_of(who: Submission) -> str:
    return f"{who.student} ({who.lms_id})" if who.lms_id else who.student
