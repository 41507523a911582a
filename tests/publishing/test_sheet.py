from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from werewolf_core.publishing.sheet import Sheet, mark

TRUTH = Fraction(17, 24)


@pytest.mark.parametrize(
    "answer",
    [
        TRUTH,
        "17/24",
        "17 over 24",
        " 34 / 48 ",
        17 / 24,
        0.708,
        0.7083,
        "0,708",
        "70.8%",
        Decimal("0.708"),
        np.float64(0.708),
    ],
)
def test_right_answers(answer):
    assert mark(answer, TRUTH) == "right."


@pytest.mark.parametrize(
    "answer", ["39/55", 39 / 55, Fraction(708, 1000), 0.709, 0.7084, 1, "1", -0.708]
)
def test_wrong_answers(answer):
    assert mark(answer, TRUTH) == "not right yet."


@pytest.mark.parametrize("answer", ["", "half", "1/0", float("nan"), True, [0.708], "1e999999999"])
def test_unreadable_answers_get_the_form(answer):
    assert mark(answer, TRUTH).startswith("write a fraction")


def test_too_few_places_and_no_answer():
    assert mark(0.71, TRUTH) == "give at least 3 decimal places."
    assert mark(None, TRUTH) == "not answered yet."


def test_a_sheet_that_was_handed_out_keeps_its_answers(capsys):
    sheet = Sheet(7, 2, "1/2 (3,2,0,1) + 1/2 (2,3,0,1)")
    sheet.check(1, "17/24")
    sheet.check(2, "27/35")
    sheet.check(3, "7/24")
    sheet.check(3, "3/8")  # the mean of 5/8 and 1/8
    assert capsys.readouterr().out.splitlines() == [
        "Question 1: right.",
        "Question 2: right.",
        "Question 3: not right yet.",
        "Question 3: right.",
    ]
