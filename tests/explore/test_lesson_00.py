import pytest

from regmetrics_lessons import explore


def test_the_biggest_shoots_up_the_average_creeps_and_the_middle_stops():
    near, far = (explore.one_bad_guess().numbers(guess=guess).scores for guess in (300, 600))
    assert far["Biggest miss"] - near["Biggest miss"] == pytest.approx(300)
    assert far["Average miss"] - near["Average miss"] == pytest.approx(300 / 15)
    assert far["Middle miss"] == near["Middle miss"]
