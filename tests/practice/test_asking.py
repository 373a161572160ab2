from collections import Counter

import pytest

from regmetrics_lessons.display import InputError
from regmetrics_lessons.practice import ask, asking

FILES = asking.FILES
SAMPLE = """
[cancel]
question = "Misses of +$5 and −$5: is `mean(e)` < 1?"
options = [{ text = "No", why = "They cancel." }, { text = "Yes", why = "It is 0.", right = true }]
"""


@pytest.fixture
def sample(tmp_path, monkeypatch):
    (tmp_path / "01.toml").write_text(SAMPLE, encoding="utf-8")
    monkeypatch.setattr(asking, "FILES", [tmp_path / "01.toml"])
    return ask("cancel")


def test_each_choice_opens_on_its_own_explanation(sample):
    intro, no, yes = sample._repr_html_().split('<details name="ask-cancel"')
    assert "<code>mean(e)</code> &lt; 1?" in intro
    assert "Not quite.</strong> They cancel." in no
    assert "Right.</strong> It is 0." in yes


def test_the_text_form_does_not_give_the_answer_away(sample):
    assert repr(sample).splitlines()[1:] == ["  A. No", "  B. Yes"]


def test_a_mistyped_name_suggests_the_nearest(sample):
    with pytest.raises(InputError, match='Did you mean "cancel"'):
        ask("cancle")


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_every_question_has_one_right_choice_and_a_reason_for_each(path):
    questions = asking.read_questions(path)
    assert questions
    for question in questions:
        options = question.options
        assert sum(option.right is True for option in options) == 1, question.name
        assert len({option.text for option in options}) == len(options) >= 2, question.name
        assert len({option.why for option in options}) == len(options), question.name
        for text in [question.question, *(o.text for o in options), *(o.why for o in options)]:
            assert text.strip() and text.count("`") % 2 == 0, question.name


def test_question_names_are_unique_across_lessons():
    names = Counter(question.name for path in FILES for question in asking.read_questions(path))
    assert [name for name, count in names.items() if count > 1] == []


def test_the_markdown_for_github_does_not_give_the_answer_away(sample):
    shown = sample._repr_markdown_()
    assert "- **B.** Yes" in shown and "It is 0" not in shown and "Right" not in shown
