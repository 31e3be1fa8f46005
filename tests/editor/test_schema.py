from typing import Annotated

import pytest
from annotated_types import Interval

from game.editor.schema import field_for
from game.engine.errors import InvalidInputError
from game.formats.lengths import Lengths, LengthUnit

CM = LengthUnit.CENTIMETRES


def test_a_size_that_is_no_number_is_called_so():
    with pytest.raises(InvalidInputError, match="Width must be a real number, not nan"):
        field_for("width", Annotated[float, Interval(le=1000)]).parse("nan")


@pytest.mark.parametrize(
    ("typed", "inches"), [("12,7", 5), (" 0,254 ", 0.1), ("2,5 in", 2.5), ("-2,54", -1)]
)
def test_a13_a_number_may_have_a_decimal_comma(typed, inches):
    assert field_for("move", float).parse(typed, CM) == inches


@pytest.mark.parametrize("typed", ["1,250", "12, 5", "1,2,3", "1.000,5"])
def test_a_comma_that_might_mark_thousands_or_a_pair_is_refused(typed):
    with pytest.raises(InvalidInputError):
        field_for("move", float).parse(typed, CM)


def test_a_comma_still_parts_a_pair():
    assert field_for("at", tuple[float, float]).parse("12,5") == [12, 5]


@pytest.mark.parametrize("inches", [4, 4.331, 24, 40, 0.01])
def test_a13_a_field_reads_as_the_card_does_and_keeps_its_value(inches):
    move = field_for("move", float)
    assert f"{move.show(inches, CM)} cm" == Lengths(CM).convert(f'{inches}"')
    assert move.parse(move.show(inches, CM), CM, inches) == inches


def test_a13_two_lengths_that_read_alike_each_keep_their_value():
    at = field_for("at", tuple[float, float])
    assert at.parse("10.2, 10.2", CM, [4, 4.016]) == [4, 4.016]
