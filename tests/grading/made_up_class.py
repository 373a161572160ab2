"""A made-up class whose honest students are as alike as real ones, with some copies planted.

Students keep to one style. They share the lesson's variable names, stock comments and well-known
mistakes. Some paste the public solution, or a chatbot's answer. Their prose restates the question.
"""

import random
import re
from functools import cache

import numpy as np

from regmetrics_lessons.execution.observing import observe
from regmetrics_lessons.grading.final_marks import Row
from regmetrics_lessons.grading.record import Entry
from regmetrics_lessons.grading.result import Answer, Result
from regmetrics_lessons.grading.submissions import Submission
from regmetrics_lessons.practice.verdict import Verdict

TASKS = "mae,mse,rmse,medae,delivery_mae,parcel_mse,middle_miss,bakery"
# For each task: how it sizes a miss, how it sums the sizes up, and any last step.
STEPS = {
    "mae": ("abs", "mean", ""),
    "mse": ("square", "mean", ""),
    "rmse": ("square", "mean", "root"),
    "medae": ("abs", "median", ""),
    "delivery_mae": ("abs", "mean", ""),
    "parcel_mse": ("square", "mean", ""),
    "middle_miss": ("abs", "median", ""),
}
FORMS = {
    "error": ["y_true - y_pred", "y_pred - y_true", "np.array(y_true) - np.array(y_pred)"],
    "abs": ["np.abs({})", "abs({})", "np.absolute({})"],
    "square": ["({}) ** 2", "np.square({})", "np.power({}, 2)"],
    "mean": ["np.mean({})", "({}).mean()", "np.sum({}) / len(y_true)", "sum({}) / len(y_true)"],
    "median": ["np.median({})", "np.quantile({}, 0.5)", "np.percentile({}, 50)"],
    "root": ["np.sqrt({})", "({}) ** 0.5"],
    "end": ["{}", "float({})"],
    "first": ["errors", "error", "diff", "e", "residuals", "err", "d", "differences"],
    "second": ["misses", "sizes", "values", "x", "errs", "tmp"],
    "layout": ["line", "two", "three", "solution", "loop", "chatbot", "list"],
}
COMMENTS = [
    "calculate the {}", "compute the {}", "now we calculate the {}", "first find the errors",
    "error is actual minus predicted", "use the formula from the lesson", "work out the {} here",
    "subtract the predictions from the true values", "same idea as the one above",
    "this is the {} of the predictions", "find the difference between actual and predicted",
    "not sure if this is right", "step 1 get the errors", "return the {} as a number",
]  # fmt: skip
PROSE = [
    [
        "My MAE is {n} minutes,",
        "The MAE of the four delivery times is {n},",
        "I got {n},",
        "An MAE of {n} minutes is what I found,",
    ],
    ["which means that", "so", "meaning", "and this tells a customer that"],
    [
        "on average the app is off by {n} minutes.",
        "a pizza is typically {n} minutes early or late.",
        "the promised time misses by about {n} minutes on average.",
        "you should expect a miss of that size.",
    ],
    [
        "The mean error is {m}",
        "The mean error of the same four deliveries is {m}",
        "For the mean error I get {m}",
        "Mean error comes to {m}",
    ],
    [
        "because positive and negative errors cancel out.",
        "since early and late deliveries cancel each other.",
        "which is smaller because the signs cancel.",
        "as the errors have different signs.",
        "and is lower.",
    ],
    [
        "MAE uses absolute values so nothing cancels.",
        "",
        "That is why we need to look at both.",
        "The mean error only shows the bias.",
        "In MAE every miss counts.",
    ],
]
FILLERS = ["also", "here", "really", "basically", "just", "actually", "overall", "then", "clearly"]
COPIES = ["whole", "renamed", "renamed, no comments", "half, with prose", "renamed, own prose"]


class Work(dict):
    """What one student wrote, by task."""

    own_code = False


def usual(chance, choices):
    """The first choices are much the commonest."""
    return chance.choices(choices, [1 / (rank + 1) for rank in range(len(choices))])[0]


def code_for(version, style, chance):
    task = version.task
    size, summary, last = STEPS[task.name]
    style = {k: v if chance.random() < 0.85 else usual(chance, FORMS[k]) for k, v in style.items()}
    first, second, layout = style["first"], style["second"], style["layout"]
    sized = style[size] if chance.random() > 0.12 else chance.choice(["{}", "({}) ** 2", "abs({})"])

    def finish(values):
        result = style[summary].format(values)
        return style["end"].format(style[last].format(result) if last else result)

    *lines, result = {
        "two": [f"{first} = {style['error']}", finish(sized.format(first))],
        "three": [
            f"{first} = {style['error']}",
            f"{second} = {sized.format(first)}",
            finish(second),
        ],
        "loop": [
            f"{second} = []",
            "for i in range(len(y_true)):",
            f"    {second}.append({sized.format('y_true[i] - y_pred[i]')})",
            finish(f"np.array({second})"),
        ],
        "list": [
            f"{second} = [{sized.format('a - b')} for a, b in zip(y_true, y_pred)]",
            finish(f"np.array({second})"),
        ],
        "chatbot": [
            "# Convert the inputs to NumPy arrays",
            "y_true, y_pred = np.asarray(y_true), np.asarray(y_pred)",
            f"# Compute the {task.name} between the actual and predicted values",
            f"np.{summary}({FORMS[size][0].format('y_true - y_pred')}){' ** 0.5' if last else ''}",
        ],
    }.get(layout, [finish(sized.format(style["error"]))])
    if layout == "solution":
        return version.problem.solution.removeprefix(version.given).strip()
    if task.kind == "function":
        body = [*lines, f"return {result}"]
        return "\n    ".join([f"def {task.name}(y_true, y_pred):", *body])
    if chance.random() < 0.15:  # worked on paper, perhaps with a slip
        slip = usual(chance, [0, 1, -1, 0.25, 2, -0.5, 2.5, 10])
        lines, result = [], round(version.problem.key[0] + slip, 2)
    return "\n".join([*lines, f"{task.name} = {result}"])


def prose(chance):
    n, m = usual(chance, [9.25, 37, 1.25]), usual(chance, [-1.25, 1.25, -5])
    words = " ".join(usual(chance, part) for part in PROSE).format(n=n, m=m).split()
    for _ in range(chance.randint(1, 6)):
        words.insert(chance.randrange(len(words)), chance.choice(FILLERS))
    return " ".join(words)


def honest(assignment, chance):
    style = {name: usual(chance, forms) for name, forms in FORMS.items()}
    comments_often, work = chance.choice([0, 0, 0.3, 0.9]), Work()
    work.own_code = style["layout"] not in ("line", "solution", "chatbot")
    for task in assignment.tasks:
        version = assignment.version(task.name, "")
        if task.kind == "written":
            work[task.name] = prose(chance)
        elif task.name not in STEPS:
            work[task.name] = f'{task.name} = "{usual(chance, "ABCD")}"'
        else:
            work[task.name] = code_for(version, style, chance)
            if chance.random() < comments_often:
                comment = usual(chance, COMMENTS).format(task.name)
                work[task.name] = f"# {comment}\n{work[task.name]}"
    return work


def copy(original, own, how, chance):
    work = dict(original)
    if "renamed" in how:
        names = rf"(?<![.\w])({'|'.join(FORMS['first'] + FORMS['second'])})\b"
        for name in STEPS:
            work[name] = re.sub(rf"(#.*)|{names}", lambda m: m[1] or f"my_{m[2]}", work[name])
    if "no comments" in how:
        work |= {name: re.sub(r"(?m)^ *#.*\n| +#.*", "", work[name]) for name in STEPS}
    if "half" in how:
        work |= {name: own[name] for name in chance.sample(list(STEPS), 3)}
    if "explain_mae" in work:
        words = work["explain_mae"].split()
        if how != "whole":  # a light rewording
            words[0], words[-1] = "Well,", "anyway."
        work["explain_mae"] = own["explain_mae"] if "own prose" in how else " ".join(words)
    return work


@cache
def judged(version, source):
    if version.task.kind == "written":
        return Answer(None, "", text=source)
    name, names = version.task.name, {"np": np}
    with np.errstate(all="ignore"):
        exec(f"{version.given}\n{source}", names)
        verdict = version.judge(observe(names[name], version.problem.request))
    numbers = (float(names[name]),) if version.task.kind == "number" else ()
    return Answer(Verdict(verdict.status, "", verdict.mistake), "", source=source, numbers=numbers)


def make_class(assignment, size, seed, copies=10, from_anyone=False):
    """The rows, and for each copier the student copied from."""
    chance = random.Random(seed)
    works = [honest(assignment, chance) for _ in range(size)]
    # A copy of plain one-liners, of the public solutions or of a chatbot has nothing to know it by.
    sources = [n for n, work in enumerate(works) if from_anyone or work.own_code]
    sources = chance.sample(sources, copies)
    copiers = chance.sample([n for n in range(size) if n not in sources], copies)
    pairs = dict(zip(copiers, sources, strict=True))
    for number, (copier, source) in enumerate(pairs.items()):
        works[copier] = copy(works[source], works[copier], COPIES[number % len(COPIES)], chance)
    rows = []
    for number, work in enumerate(works):
        answers = {name: judged(assignment.version(name, ""), text) for name, text in work.items()}
        result = Result(Submission(f"s{number}", file=f"s{number}.ipynb"), answers)
        rows.append(Row(Entry(result, f"digest {number}"), assignment))
    return rows, {f"s{copier}": f"s{source}" for copier, source in pairs.items()}


def score(notes, pairs):
    """How many copies were noted with the right name, and how many honest students were noted."""
    notes = {row.who.student: note for row, note in notes.items()}
    caught = sum(f"Like {source}:" in notes.get(copier, "") for copier, source in pairs.items())
    return caught, len(notes.keys() - {*pairs, *pairs.values()})
