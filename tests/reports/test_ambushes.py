"""How a battle report tells of the hidden units."""

from game.engine.events import Reveal
from game.match import saves
from game.reports.ambushes import ambushes
from tests.match.mission_saves import mission_saves


def test_m2_each_way_of_being_revealed_has_a_headline():
    (ambush,) = ambushes(saves.loads(mission_saves()["done"]).game.reveal())
    assert ambush.headline == "Sappers was given away by an event"
    assert len({ambush._replace(how=how).headline for how in Reveal}) == len(Reveal)
