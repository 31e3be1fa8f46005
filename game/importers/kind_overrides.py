"""The kinds of terrain that the user gives to a file's names, with `--as NAME=KIND`."""

from collections.abc import Mapping

from game.engine.errors import InvalidInputError, suggest
from game.engine.records import as_key
from game.geometry.board import Kind

NOTHING = "none"
"""The kind that leaves a thing out."""

_MOST_SUGGESTIONS = 200


class KindOverrides:
    """The user's kinds by name. It also collects each name that the reader asks about."""

    def __init__(self, given: Mapping[str, str]) -> None:
        self._kinds = {as_key(name): _parse_kind(name, word) for name, word in given.items()}
        self._seen: set[str] = set()

    def first_given(self, *names: str) -> str:
        """The first of these names that the user has given a kind, or an empty string."""
        self._seen.update(filter(None, map(as_key, names)))
        return next((name for name in names if as_key(name) in self._kinds), "")

    def kind(self, name: str, default: Kind | None = None) -> Kind | None:
        """None means that the thing is left out."""
        return self._kinds[as_key(name)] if self.first_given(name) else default

    @property
    def names(self) -> list[str]:
        """The file's names that the reader has asked about."""
        return sorted(self._seen)

    def check_all_used(self, file: str) -> None:
        known = self.names[:_MOST_SUGGESTIONS]
        errors = [
            f"{file}: nothing in it is called {name!r}; {suggest(name, known)}"
            for name in sorted(self._kinds.keys() - self._seen)
        ]
        if errors:
            raise InvalidInputError("\n".join(errors))


def _parse_kind(name: str, word: str) -> Kind | None:
    if (key := as_key(word)) == NOTHING:
        return None
    if key not in list(Kind):
        hint = suggest(word, [*map(str, Kind), NOTHING])
        raise InvalidInputError(f"--as {name}={word}: {word!r} is no kind of terrain; {hint}")
    return Kind(key)
