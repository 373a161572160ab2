"""Build notebooks/cheat_sheet.md from notebooks/src/cheat_sheet.toml and the metrics themselves.

python -m tools.build_cheat_sheet
"""

import math
import tomllib
from pathlib import Path

import sklearn.metrics

import regmetrics_lessons as rm
from regmetrics_lessons.lessons import LESSONS

PATH = Path(__file__).parent.parent / "notebooks" / "cheat_sheet.md"
WORDS = tomllib.loads((PATH.parent / "src" / "cheat_sheet.toml").read_text(encoding="utf-8"))
ACTUAL = [120, 200, 210]
PREDICTIONS = {
    "value": [150, 140, 190],
    "interval": [[110, 190], [100, 180], [150, 230]],
    "draws": [[110, 190], [100, 180], [150, 230]],
}
OPTIONS = {
    "n_features": 1,
    "y_train": [100, 140, 120],
    "alpha": 0.75,
    "delta": 25,
    "power": 1.5,
    "confidence": 0.8,
}
OPENING = rf"""# Cheat sheet

$y$ is an actual value, $\hat y$ is its prediction, and the error is $e = y - \hat y$. There are
$n$ rows and $p$ features. *var* is the variance, and *cov* the covariance. An interval runs from
$l$ to $u$, and $x$ and $x'$ are two draws from one forecast.

The examples use the three gifts of lesson 01: actual costs of `{ACTUAL}`, predicted
as `{PREDICTIONS["value"]}`. As intervals or as draws, the predictions are
`{PREDICTIONS["interval"]}`.

Call any metric as `rm.<function>(y_true, y_pred)`. Where an example has an option, such as
`y_train`, pass that too. For other names, see the [glossary](glossary.md).
"""
ENTRY = """
## {facts.name}

{spelled_out}.

$${formula}$$

- **Example{options}:** {example}
- **Use it** {use}.
- **It rewards** {rewards}.
- **Trap:** {trap}
- **Unit:** {unit}. **Range:** {span}.{best}
- `{function}`, {sklearn}. [Lesson {lesson:02}]({taught.stem}.ipynb).
"""


def span(low, high):
    if math.isinf(high):
        return "any number" if math.isinf(low) else f"{low} and up"
    return f"up to {high}" if math.isinf(low) else f"{low} to {high}"


def entry(metric):
    facts, words = metric.facts, WORDS[metric.__name__]
    in_sklearn = hasattr(sklearn.metrics, metric.__name__)
    options = {name: OPTIONS[name] for name in metric.defaults if name in OPTIONS}
    [worked] = rm.explain(metric, ACTUAL, PREDICTIONS[facts.predicts], **options).parts.values()
    return ENTRY.format(
        **words,
        facts=facts,
        options="".join(f", with `{name}={value}`" for name, value in options.items()),
        example=worked.lines[-1].partition(" = ")[2],
        span=span(*facts.range),
        best=f" **Best:** {facts.best}." if facts.best else "",
        function=metric.__name__,
        sklearn="as in scikit-learn" if in_sklearn else "not in scikit-learn",
        taught=LESSONS[words["lesson"]],
    )


def cheat_sheet():
    return OPENING + "".join(map(entry, rm.METRICS + rm.UNCERTAINTY))


if __name__ == "__main__":
    PATH.write_text(cheat_sheet(), encoding="utf-8", newline="\n")
