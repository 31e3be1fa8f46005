"""An army's roster as a page to print."""

import html
import re

from game.formats.folders import ARMIES, own_folder
from game.formats.lengths import LengthUnit
from game.reports.roster import roster_page
from tests.scenarios.army_files import column, fleet, photo


def words(page):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", page.partition("<body>")[2])).split())


def test_a12_it_has_the_units_their_points_and_each_profile_in_full():
    text = words(roster_page(column()))
    for expected in (
        "Ninth Column Antares · 4 units, 15 models 577 points",
        "First Section Sergeant, 6 × Line troopers, Gunner 195",
        'Light tank 220 points · 2.2" × 4" base · Vehicle · Flank \u22122 · Rear \u22124',
        'Hull gun Ranges 20" / 30" / 50" · Shots 2 · Arc 90°',
        "Resist 9",
        "Crack shots +1 to hit",
    ):
        assert expected in text


def test_a_large_army_is_printed_smaller_to_stay_on_one_page():
    more = "".join(f'{{ profile = "scouts", stats.cost = {cost} }},' for cost in range(8))
    pages = roster_page(column()), roster_page(column("units = [", "units = [" + more))
    usual, large = (float(re.search(r"zoom: ([\d.]+)", each)[1]) for each in pages)
    assert usual == 1 > large > 0.7


def test_a_fleets_has_its_ships_weapons_and_their_abilities():
    text = words(roster_page(fleet()))
    assert "Kestrel Cruiser · Flagship 60" in text
    assert 'Lance Beam · Range 9" · Damage 1 · Shots 1 · Marksmen' in text


def test_a13_in_centimetres_only_a_name_keeps_its_inches():
    text = words(roster_page(column('"Cannon"', "'6\" Gun'"), LengthUnit.CENTIMETRES))
    assert "56 × 102 mm base" in text
    assert re.findall(r'\S+"', text) == ['6"']


def test_users_text_stays_text_and_a_photo_is_in_the_page(tmp_path):
    photo(own_folder(ARMIES) / "tank.png")
    names = (each for name in ("Ninth", "Anvil", "Cannon", "Crack") for each in (name, "<script>"))
    pictures = "cost = 220", 'cost = 220\npicture = "tank.png"', "cost = 35", "picture = 'no.png'"
    page = roster_page(column(*names, *pictures))
    assert ("<script>" in page, words(page).count("<script>")) == (False, 5)
    assert (page.count('src="data:image/jpeg'), tmp_path.name in page) == (1, False)


def test_a_profile_that_one_units_stats_change_is_shown_again_under_that_units_name():
    veterans = '{ name = "Old Hands", profile = "troopers", stats = { resist = 8 } },\n]'
    text = words(roster_page(column("},\n]", "},\n" + veterans)))
    assert "Line troopers (Old Hands) 20 points" in text
