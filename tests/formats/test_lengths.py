"""Text with its lengths in centimetres (A13)."""

import re

import pytest

from game.formats.lengths import IN_INCHES, Lengths, LengthUnit, Verbatim
from game.geometry.plane import written_over

METRIC = Lengths(LengthUnit.CENTIMETRES)


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ('Move up to 5", then shoot.', "Move up to 12.7 cm, then shoot."),
        ('moved 2.4"', "moved 6.1 cm"),
        ('0.0" of 10"', "0 cm of 25.4 cm"),
        ('0.01" away', "0.03 cm away"),
        ('Rifle: 20" / 30" / 50"', "Rifle: 51 / 76 / 127 cm"),
        ('Pistol: 5" / 10" / 20"', "Pistol: 12.7 / 25.4 / 50.8 cm"),
        ('72" × 48"', "183 × 122 cm"),
        ('39.9" of 40"', "101.3 cm of 101.6 cm"),
        ('+2" move, -1" range', "+5.1 cm move, -2.5 cm range"),
        ("within 12 inches, or 1 inch", "within 30.5 cm, or 2.5 cm"),
        ("from 1 to 1000 inches", "from 3 to 2540 cm"),
        ("is off the 48 by 36 table", "is off the 122 by 91 cm table"),
        ("when enemy within 8: hold", "when enemy within 20.3 cm: hold"),
        ("hold a place: (10, 20)", "hold a place: (25.4, 50.8 cm)"),
        ('Base 0.984", or a 2" × 4" base', "Base 25 mm, or a 51 × 102 mm base"),
        ('Run 10" into base contact', "Run 25.4 cm into base contact"),
        ('"Team 6" moved 5"', '"Team 6" moved 12.7 cm'),
        (
            "Red's squad moved 5\" to the Rifles' left",
            "Red's squad moved 12.7 cm to the Rifles' left",
        ),
    ],
)
def test_a13_lengths_are_sensibly_rounded(written, shown):
    assert METRIC.convert(written) == shown
    assert IN_INCHES.convert(written) == written


@pytest.mark.parametrize(
    "text",
    [
        'He said "hold until turn 3"',
        'name = "Team 6"',
        'range = 12"',
        "write it as 'move 4\" east'",
        '`after 2"`',
        '12" guns.toml:3: is not TOML',
        'Saved as /home/ada/my 12" guns/first.toml',
        "within 2 turns",
        'Mk2" and 3 in cover',
        Verbatim('12" Gun'),
    ],
)
def test_a13_quotations_samples_and_files_are_not_lengths(text):
    assert METRIC.convert(text) == text


@pytest.mark.parametrize("name", ['12" Gun', "6 inch Mortar", '"Ace', "'Ard", 'Big 2"', '(*3"'])
def test_a13_a_name_is_spared_and_the_lengths_beside_it_are_not(name):
    shown = METRIC.sparing([name]).convert(f"{name} moved 12\" to the Rifles' left; {name} fired")
    assert shown == f"{name} moved 30.5 cm to the Rifles' left; {name} fired"


@pytest.mark.parametrize("limit", [0.5, 5, 7.874, 12, 40, 50, 999])
@pytest.mark.parametrize("excess", [0.001, 0.01, 0.1, 1])
def test_a13_a_length_that_is_over_a_limit_is_shown_to_be(limit, excess):
    shown = METRIC.convert(
        f'the range is {written_over(limit + excess, limit, 1)}, over {limit:g}"'
    )
    measured, allowed = map(float, re.findall(r"[\d.]+", shown))
    assert measured > allowed
