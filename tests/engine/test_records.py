from functools import cached_property
from typing import ClassVar

from game.engine.records import evolve, record


@record
class Square:
    corners: ClassVar[int] = 4
    side: int

    @cached_property
    def area(self):
        return self.side**2


def test_a_record_with_a_class_variable_evolves_and_forgets_what_it_had_cached():
    assert evolve(Square(2), side=3) == Square(3)
    small = Square(2)
    assert (small.area, evolve(small, side=3).area, small.corners) == (4, 9, 4)
