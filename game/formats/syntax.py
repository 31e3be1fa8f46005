"""TEMPORARY, until its last importers are repointed."""

from game.formats.json_syntax import parse_json
from game.formats.text import printable

__all__ = ["parse_json", "printable"]
