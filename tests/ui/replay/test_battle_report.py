from html.parser import HTMLParser

import pytest

from game.bots.ladder import BOTS
from game.cli import main
from game.engine.records import evolve
from game.engine.sides import BySide
from game.match import loading, save_folder, saves
from game.match.seats import consult
from tests.finished_battles import BATTLES, finished, missed_ambush

MARKUP = '<i>"&{{7*7}}</i>'


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.addresses, self.text = [], [], ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.addresses += [value for key, value in attributes if key in ("src", "href")]

    def handle_data(self, data):
        self.text += data


def snapfire(*arguments):
    with pytest.raises(SystemExit) as exit_:
        main([str(each) for each in arguments])
    return exit_.value.code


def report(match, tmp_path, *flags):
    path = tmp_path / "report.html"
    assert snapfire("report", save_folder.save_as_new(match).stem, "-o", path, *flags) == 0
    return Page(path.read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", BATTLES)
def test_a_report_is_one_file_with_a_picture_of_each_turn_and_the_whole_log(name, tmp_path):
    match = finished(name)
    page = report(match, tmp_path, "--no-debrief")
    assert page.tags.count("img") == match.game.state.turn + 1
    assert all(each.startswith(("#", "data:image/jpeg")) for each in page.addresses)
    assert "Ada" in page.text
    assert all(
        match.sides.convert(e.text) in page.text
        for e in match.game.events()
        if e.tag != "turn_began"
    )


def test_names_containing_markup_stay_text(tmp_path):
    match = missed_ambush()
    match.seating = evolve(match.seating, names=BySide("", MARKUP))
    escaped, text = MARKUP.replace('"', '\\"'), saves.dumps(match).decode()
    for name in ("Birch", f'"title":"{match.game.state.mission.title}'):
        text = text.replace(name, name + escaped)
    page = report(saves.loads(text), tmp_path)
    assert "i" not in page.tags
    for words in (f"{MARKUP}", f"Birch{MARKUP}: Ambush", f"test{MARKUP}"):
        assert words in page.text


def test_the_report_of_a_game_under_way_keeps_its_secrets(tmp_path):
    match = loading.open_match("relay-raid", 1, {"rules.secret_objectives": True})
    while not match.game.state.turn:
        match.game.answer(consult(BOTS["random"], match.game).answer)
    secrets = [event.text for event in match.game.events() if event.secret]
    page = report(match, tmp_path)
    assert secrets
    assert not [each for each in (*secrets, "Debrief") if each in page.text]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["replay", "crossroads-patrol"], "is not a save"),
        (["replay", "test-trun-1"], "did you mean 'test-turn-1'"),
        (["report", "gone.json", "-o", "out.html"], "gone.json: this save does not exist"),
        (["report", "test-turn-1", "-o", "test-turn-1.json"], "end its name with .html"),
    ],
)
def test_what_is_not_a_save_or_not_a_page_is_refused(arguments, message, capsys):
    save_folder.save_as_new(missed_ambush())
    assert snapfire(*arguments) == 2
    assert message in capsys.readouterr().err
