"""A small mission in which everything happens, and which is quick to play."""

ERRAND = """\
name = "Errand"
ruleset = "antares"
first = "red"
places = [{ name = "the well", at = [12, 4] }]
objectives = [{ name = "St. Mary's Cross", at = [12, 38] }]

[rules]
turns = 4
wipe_out = false

[profiles.porters]
like = "troopers"
models = 1
base = [1, 1.5]
weapons = []

[[events]]
name = "Mines"
when = "after carts comes within 3 of the well"
chance = 0.5
do = ['say "A mine!"']

[[events]]
name = "First Light"
when = "turn 2"
do = "bring on Relief"

[[tasks]]
name = "Cut the wire"
at = [20, 30]
units = "Sapper"
actions = 2
do = "open the gate"

[red]
edge = "west"
goals = [
  { name = "Get through", aim = "leave", edge = "east", unit = "carts", count = 2, points = 9 },
]
units = [
  { name = "Cart 1", group = "carts", profile = "porters", at = [8, 3] },
  { name = "Cart 2", group = "carts", profile = "porters", at = [8, 6] },
  { name = "Relief", profile = "porters" },
]

[red.doctrine]
name = "Drivers"
rules = [
  { name = "Drive", units = "carts", do = "run to 24,4" },
  { name = "Walk", units = "Relief", do = "advance to 12,15" },
  { units = "Relief", do = "hold" },
]

[blue]
edge = "east"
goals = [{ name = "Sabotage", aim = "task", task = "Cut the wire", points = 3 }]

[[blue.units]]
name = "Sapper"
profile = "porters"
at = [20.5, 30]
doctrine = { rules = [{ do = "do Cut the wire" }, { do = "hold" }] }

[map]
size = [24, 40]
terrain = [
  { kind = "door", name = "the gate", points = [[14, 36], [16, 36]] },
  { kind = "woods", points = [[10, 20], [14, 20], [14, 24]] },
  { kind = "woods", points = [[16, 20], [20, 20], [20, 24]] },
]
"""


def write_errand(folder, *edits):
    """`edits` are pairs of old and new text."""
    text = ERRAND
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    (path := folder / "errand.toml").write_text(text, "utf-8")
    return path
