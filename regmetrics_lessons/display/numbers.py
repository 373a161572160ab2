"""Numbers as people read them."""

import math

NOISE = 1e-14  # a float holds about 16 digits, and adding many up spoils the last one or two


def without_noise(value: float, size: float) -> float:
    """0 in place of a value that is only the rounding error of numbers of this size."""
    return 0.0 if abs(value) < NOISE * size else value


def number(value: float, digits: int = 4) -> str:
    """Round to `digits` significant digits, but keep every digit before the point.

    Large values keep two decimals up to 10,000, so that worked sums still add up.
    """
    if math.isnan(value):
        return "undefined"
    size = abs(value)
    if size == 0:
        return "0"
    if not 1e-5 <= size < 1e15:
        return f"{value:.{digits}g}".replace("-", "−")
    if 0.999 < size < 1:  # a score just short of 1 must not pass for perfect
        digits = max(digits, min(1 - math.floor(math.log10(1 - size)), 10))
    decimals = max(digits - 1 - math.floor(math.log10(size)), 2 if size < 10_000 else 0)
    text = f"{value:,.{decimals}f}".replace("-", "−")
    return text.rstrip("0").rstrip(".") if decimals else text


def fixed(value: float, decimals: int = 2, *, signed: bool = False) -> str:
    """Always the same number of decimals, so that a changing value holds still."""
    if math.isnan(value):
        return "undefined"
    sign = "+" if signed and round(value, decimals) else ""
    return f"{value:{sign}z,.{decimals}f}".replace("-", "−")


def dollars(value: float, decimals: int = 2, *, signed: bool = False) -> str:
    """An amount of money, with any sign in front of the dollar sign."""
    text = fixed(value, decimals, signed=signed)
    return f"{text[0]}${text[1:]}" if text[0] in "+−" else f"${text}"


def apart_from(value: float, *others: float, decimals: int = 2, signed: bool = False) -> str:
    """Like `fixed`, with more decimals if it would look equal to another value that it is not."""
    different = [other for other in others if without_noise(value - other, abs(other) + 1)]
    while any(round(value, decimals) == round(other, decimals) for other in different):
        decimals += 1
    return fixed(value, decimals, signed=signed)


def percent(share: float, decimals: int = 0) -> str:
    """0.25 is 25%. Only nothing is 0%, and only the whole is 100%."""
    return f"{apart_from(100 * share, 0, 100, decimals=decimals)}%"
