"""Playing a situation's script, line by line."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, NamedTuple

from game.engine.errors import InvalidInputError, SnapfireError
from game.formats.library import find
from game.formats.reading import read_text
from game.rules.wording import count
from game.scripting.situations.context import ScriptContext
from game.scripting.situations.expect_events import log_of
from game.scripting.situations.reading import SITUATIONS, Situation, is_situation, load_situation

ALL_BUNDLED = "examples"


class FailedLine(NamedTuple):
    line: int
    expected: str
    actual: str


@dataclass(frozen=True)
class SituationResult:
    path: Path
    title: str
    failures: list[FailedLine] = field(default_factory=list)
    log: list[str] = field(default_factory=list)
    error: str = ""
    """Why the file could not be read."""

    @property
    def status(self) -> Literal["passed", "failed", "error"]:
        return "error" if self.error else "failed" if self.failures else "passed"


def find_situations(names: Sequence[str]) -> tuple[list[Path], list[Path]]:
    """The files to run, each once; and the TOML files in folders that have no script."""
    found, skipped = list[Path](), list[Path]()
    for name in names:
        folder = Path(name)
        if name == ALL_BUNDLED and not folder.exists():
            folder = SITUATIONS
        if not os.path.isdir(folder):  # noqa: PTH112 - Path.is_dir raises on a very long name.
            found.append(find(name, "situation", SITUATIONS))
            continue
        files = sorted(each for each in folder.rglob("*.[tT][oO][mM][lL]") if each.is_file())
        others = [each for each in files if _has_no_script(each)]
        if files == others:
            raise InvalidInputError(f"{folder}: has no situations: TOML files with a script")
        found += [each for each in files if each not in others]
        skipped += others
    return list({path.resolve(): path for path in found}.values()), skipped


def _has_no_script(path: Path) -> bool:
    """A map or a scenario may lie beside the situations that use it. A broken file is reported."""
    try:
        return not is_situation(path) and "expect " not in read_text(path)
    except InvalidInputError:
        return False


def run_file(path: Path) -> SituationResult:
    try:
        situation = load_situation(path)
    except InvalidInputError as error:
        return SituationResult(path, path.stem, error=str(error))
    ctx = replace(situation.start, events=list(situation.start.events))
    failures = list(_failures(situation, ctx))
    return SituationResult(path, situation.title, failures, log_of(ctx.events))


def _failures(situation: Situation, ctx: ScriptContext) -> Iterator[FailedLine]:
    """Every expectation is tried, but a step that fails ends the script."""
    for index, (number, text, statement) in enumerate(situation.lines, start=1):
        try:
            statement.run(ctx)
        except SnapfireError as error:
            actual = str(error)
        except Exception as error:  # A position made with `set` may be one that no game reaches.
            actual = f"the rules broke down: {type(error).__name__}: {error}"
        else:
            continue
        if text.lower().startswith("expect "):
            yield FailedLine(number, text[len("expect ") :], actual)
            continue
        rest = len(situation.lines) - index
        actual += f"; {count(rest, 'more line')} not run" if rest else ""
        yield FailedLine(number, text, actual)
        return
