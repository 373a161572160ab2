import numpy as np


def models(rows, seed=0, spreads=(1.0, 1.5)):
    """Actual values, and a model for each spread of errors."""
    random = np.random.default_rng(seed)
    actual = random.uniform(20, 80, rows)
    return actual, *(actual + random.normal(0, spread, rows) for spread in spreads)


def flat(shown):
    """The text form on one line, wherever it was wrapped."""
    return " ".join(str(shown).split())
