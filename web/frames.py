"""Every position of an explorer, drawn ahead of time.

The file is JSON. `frames` has a frame for each combination of the controls' positions, with the
last control changing fastest. A frame is three lists: each panel's SVG tags, each grip's place, and
the words (a label and a value for each readout, then the sentence). Frames share most of these, so
each is stored once in `parts`, and a frame holds its index.
"""

import json
import math
import re
from collections.abc import Collection, Hashable
from functools import cache
from itertools import product
from typing import Any, NamedTuple

from regmetrics_lessons.display import InputError
from regmetrics_lessons.explore import Explorer, Slider
from regmetrics_lessons.explore.scene import Frame, Scene

MOST_FRAMES = 40_000
STRIDES = [1, 2, 5, 10, 20, 50, 100]


def positions(explorer: Explorer, text: str) -> dict[str, list[Any]]:
    """The values of each control, in coarser steps if there would be too many frames.

    `text` is the lesson around the explorer. Any value that it names stays within reach.
    """
    written = re.findall(r"[-−]?\d[\d,]*(?:\.\d+)?", text)
    named = {float(number.replace("−", "-").replace(",", "")) for number in written}
    for stride in STRIDES:
        values = {name: thinned(c, stride, named) for name, c in explorer.controls.items()}
        if math.prod(map(len, values.values())) <= MOST_FRAMES:
            return values
    raise InputError(f'"{explorer.title}" has over {MOST_FRAMES:,} positions. Give it fewer.')


def thinned(control: Any, stride: int, named: Collection[float]) -> list[Any]:
    if not isinstance(control, Slider):
        return list(control.options)
    keep = {control.low, control.high, control.start, *named}
    return [v for v in control.options if round(v / control.step) % stride == 0 or v in keep]


def compact(svg: str) -> str:
    """The same picture with coordinates cut to a tenth of a point, which no screen can tell."""
    svg = re.sub(r' (?:d|x|y)="[^"]*"', lambda m: re.sub(r"(\.\d)\d+", r"\1", m[0]), str(svg))
    return " ".join(svg.split()).replace("> <", "><")


class Drawn(NamedTuple):
    file: bytes
    longest_sentence: str


def draw_all(explorer: Explorer, scene: Scene, values: dict[str, list[Any]]) -> Drawn:
    parts: dict[Hashable, int] = {}

    def part(value: Hashable) -> int:
        return parts.setdefault(value, len(parts))

    @cache
    def tag(text: str) -> int:
        return part(compact(f"<{text}"))

    def packed(frame: Frame) -> list[Any]:
        words = [*(text for pair in frame.readout.items() for text in pair), frame.sentence]
        return [
            [[tag(text) for text in str(shapes).split("<")[1:]] for shapes in frame.moving],
            [part((round(grip.x, 4), round(grip.y, 4))) for grip in frame.grips],
            [part(text) for text in words],
        ]

    settings = (dict(zip(values, each, strict=True)) for each in product(*values.values()))
    frames = [packed(scene.frame(explorer.numbers(**setting))) for setting in settings]
    if len({len(words) for _, _, words in frames}) > 1:
        raise InputError(f'"{explorer.title}" must show as many values at every position.')
    listed = list(parts)
    file = json.dumps({"parts": listed, "frames": frames}, separators=(",", ":"), allow_nan=False)
    return Drawn(file.encode(), max((str(listed[words[-1]]) for *_, words in frames), key=len))
