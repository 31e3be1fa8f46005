from typing import Annotated

import pytest
from annotated_types import Interval

from game.editor.schema import field_for
from game.engine.errors import InvalidInputError


def test_a_size_that_is_no_number_is_called_so():
    with pytest.raises(InvalidInputError, match="Width must be a real number, not nan"):
        field_for("width", Annotated[float, Interval(le=1000)]).parse("nan")
