import re

import numpy as np
import pytest

import regmetrics_lessons as rm
from tests.metrics.helpers import every_metric, options_for


@every_metric
@pytest.mark.parametrize("weights", [None, [1, 0, 2, 3]])
def test_the_working_adds_up_and_ends_at_the_result(metric, weights):
    pair, options = ([12, 20, 21, 40], [15, 14, 19, 33]), options_for(metric)
    explanation = rm.explain(metric, *pair, sample_weight=weights, **options)
    assert explanation.value == metric(*pair, sample_weight=weights, **options)
    [part] = explanation.parts.values()
    assert [row[0] for row in part.table[1:]] == list("0123" if weights is None else "023")
    for line in part.lines:
        _, working, result = line.translate(str.maketrans("−×", "-*", ",")).split(" = ")
        if " of " not in working:
            code = re.sub(r"√([\d.]+|\(.*\))", r"\1**0.5", working).replace("²", "**2")
            assert eval(code) == pytest.approx(float(result), rel=2e-3), line
    assert float(result) == pytest.approx(explanation.value, rel=1e-3)
    assert part.lines[-1].split(" = ")[-1] in explanation._repr_html_()


def test_long_inputs_are_shortened():
    text = repr(rm.explain(rm.root_mean_squared_error, np.arange(100_000), np.arange(100_000) + 2))
    assert len(text) < 800
    assert "MSE = (4 + 4 + 4 + … + 4) / 100,000 = 4\nRMSE = √4 = 2" in text


def test_a_skill_score_shows_both_losses_side_by_side():
    text = repr(rm.explain(rm.d2_absolute_error_score, [2, 4, 6], [3, 4, 5]))
    assert "model's loss  baseline's loss" in text


def test_several_columns_are_worked_one_by_one():
    text = repr(rm.explain(rm.root_mean_squared_error, [[0, 0]], [[1, 7]]))
    assert "RMSE of column 1" in text and text.endswith("(uniform average) = 4")


def test_an_undefined_result_says_why():
    assert "R² is undefined: the actual values" in repr(rm.explain(rm.r2_score, [5, 5], [4, 6]))


def test_a_score_near_one_is_not_shown_as_perfect():
    assert repr(rm.explain(rm.r2_score, [0, 2000], [1, 2001])).endswith("= 0.999999")


def test_explain_needs_a_metric_and_not_its_result():
    with pytest.raises(TypeError, match="without parentheses"):
        rm.explain(3.5, [1], [2])


@every_metric
def test_show_source_starts_at_the_function(metric):
    source = rm.show_source(metric)
    assert repr(source).startswith(f"def {metric.__name__}(")
    assert f'<span class="nf">{metric.__name__}</span>' in source._repr_html_()
