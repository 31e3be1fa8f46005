"""Every kind of file, as people type and save it, and as it comes when it is damaged."""

import re

import pytest

from game.bots.loading import load_bot
from game.match.seats import consult
from game.scenarios.boards import load_board
from game.scenarios.loading import load_scenario
from game.scripting.situations.reading import SITUATIONS
from game.scripting.situations.running import run_file
from tests.formats.fuzzing import refusal, samples, write_case
from tests.samples import MAP, SCENARIO, write_samples

DOCTRINE = """\
places = [{ name = "the corner", at = [12, 6] }]
rules = [{ when = "enemy within 6", do = "charge" }, { do = "run to the corner" }]
reactions = [{ do = "pass" }]
"""


def followed(path):
    """A doctrine keeps its phrases as they were typed, so it is judged by what it does."""
    scenario = load_scenario("crossroads-patrol")
    game, bot = scenario.begin(seed=1), load_bot(str(path), scenario.playbook, scenario.names())
    for _ in range(16):
        game.answer(consult(bot, game).answer)
    return game.state


def played(path):
    verdict = run_file(path)
    assert (verdict.error, verdict.failures) == ("", [])
    return verdict.title, verdict.log


KINDS = {
    "map": (MAP, load_board),
    "scenario and profile": (SCENARIO, lambda path: load_scenario(path).state),
    "doctrine": (DOCTRINE, followed),
    "situation": ((SITUATIONS / "antares-kept-ambush.toml").read_text("utf-8"), played),
}

_KEY = re.compile(r"(?m)(^|[{,] )([a-z_]+) =")
_KEYWORD = re.compile(r'\b(kind|edge|aim|order|ruleset|profile|like|do|formation) = "([^"]+)"')
_POINT = re.compile(r"\[([\d.]+), ([\d.]+)\]")


def with_loose_keys(text):
    return _KEY.sub(lambda key: f"{key[1]}  {key[2].replace('_', ' ').title()}\t=", text)


def with_units(text):
    return _POINT.sub(lambda at: f'["{at[1]}in", "{float(at[2]) * 25.4:.2f} mm"]', text)


WAYS = {
    "a mark and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "Notepad's Unicode": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "big-endian with no mark": lambda text: text.encode("utf-16-be"),
    "loose keys": lambda text: with_loose_keys(text).encode(),
    "loose words": lambda text: _KEYWORD.sub(
        lambda word: f'{word[1]} = " {word[2].upper()} "', text
    ).encode(),
    "quoted numbers": lambda text: _POINT.sub(r'["\1", "\2"]', text).encode(),
    "units": lambda text: with_units(text).encode(),
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("kind", KINDS)
def test_a_file_means_the_same_however_it_was_typed_and_saved(kind, way, tmp_path):
    (text, read), folder = KINDS[kind], tmp_path / "Mój stół 戦場"
    folder.mkdir()
    write_samples(folder)
    (path := folder / "Épreuve.toml").write_text(text, "utf-8")
    clean = read(path)
    path.write_bytes(WAYS[way](text))
    assert path.read_bytes() != text.encode()
    assert read(path) == clean


@pytest.mark.parametrize("kind", samples())
def test_a_damaged_file_is_taken_or_refused_by_name(kind, tmp_path):
    paths = [write_case(kind, seed, tmp_path) for seed in range(25)]
    refused = {path: message for path in paths if (message := refusal(kind, path))}
    assert refused
    assert [message for path, message in refused.items() if path.name not in message] == []
