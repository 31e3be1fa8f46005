"""The flags and exit statuses that the commands share."""

import json
import sys
from typing import Annotated

import typer

from game.engine.errors import InvalidInputError
from game.formats.folders import with_packs_named
from game.match.match import Match
from game.match.viewpoints import Viewpoint

FAILED = 1
BAD_INPUT = 2

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]
Force = Annotated[bool, typer.Option("--force", help="Write over whatever is there already.")]
Sets = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Change a rule or a stat: rules.turns=4."),
]
RulesetName = Annotated[
    str | None,
    typer.Option(
        "--ruleset", metavar="NAME", help="Play a map under this game, with stock forces."
    ),
]
ArmyName = Annotated[
    str | None,
    typer.Option(metavar="ARMY", help="Field this army, by its name or file, as that side."),
]
View = Annotated[
    Viewpoint | None,
    typer.Option(
        "--view",
        case_sensitive=False,
        help="Whose knowledge to show. The truth waits until the battle is over.",
    ),
]


def chosen_view(match: Match, view: Viewpoint | None) -> Viewpoint:
    if view and (refusal := view.refusal(match)):
        raise InvalidInputError(f"--view {view}: {refusal}")
    return view or Viewpoint.to_export(match)


def remark(text: str) -> None:
    """Print to standard error, unless the text is empty."""
    if text:
        print(with_packs_named(text), file=sys.stderr)


def print_json(value: object) -> None:
    print(json.dumps(value))
