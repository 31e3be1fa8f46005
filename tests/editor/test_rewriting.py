import tomllib
from random import Random

import pytest

from game.editor.rewriting import rewritten
from game.engine.records import as_key
from game.formats.folders import BOARDS, SCENARIOS
from game.formats.key_paths import append, drop, get, plain, put
from game.formats.library import bundled

TYPED = '''\
# A table that was typed.
Name = 'The "Mill"'  # its name
"Size " = [ 48,48 ]
rules.turns = 4
about = """
Two lines, with a # and
[[terrain]]
in them."""
units = [  # the force
    # The best of them.
    { name = "One", At = [1, 2] },  # first
    { name = "Two", stats.resist = 7 }, { name = "Three" }  # no comma
]

# The church.
[[Terrain]]
kind = "building"  # stone
points = [
  [0, 0],  # the porch
  [4, 0], [4, 4]
]

[[roads]]
points = [[0, 26], [48, 26]]

# The wood.
[[Terrain]]
kind = "woods"
[Terrain.extra]
deep = true

[profiles.guards]
like = "troopers"

[ red ]
edge = "west"

[profiles.scouts]
cost = 1_000
# The end.'''


def read(text):
    def respelt(value):
        if isinstance(value, dict):
            return {as_key(key): respelt(item) for key, item in value.items()}
        return [respelt(item) for item in value] if isinstance(value, list) else value

    return plain(respelt(tomllib.loads(text)))


def changed(text, change):
    new = change(read(text))
    result = rewritten(text, read(text), new)
    assert read(result) == new, result
    return result


def places(value, where=()):
    if where:
        yield where
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places(value[key], (*where, key))


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_any_one_value_changes_only_its_line(newline):
    text = TYPED.replace("\n", newline)
    data = read(text)
    for where in places(data):
        if not isinstance(get(data, where), dict | list) and where != ("about",):
            lines = changed(text, lambda data, where=where: put(data, where, 77)).split(newline)
            differing = [(a, b) for a, b in zip(text.split(newline), lines, strict=True) if a != b]
            assert len(differing) == 1, where
            assert differing[0][0].partition("#")[2] == differing[0][1].partition("#")[2]


def test_a_deleted_table_takes_its_own_comment_and_leaves_its_neighbour_s():
    text = changed(TYPED, lambda data: drop(data, ("terrain", 0)))
    assert "church" not in text
    assert "# The wood.\n[[Terrain]]" in text


def test_a_new_entry_is_written_as_its_neighbours_are():
    text = changed(TYPED, lambda data: append(data, ("terrain",), {"kind": "hill"})[0])
    assert 'deep = true\n\n[[Terrain]]\nkind = "hill"\n\n[profiles.guards]' in text
    text = changed(TYPED, lambda data: append(data, ("units",), {"name": "Four"})[0])
    assert '{ name = "Three" },  # no comma\n    { name = "Four" },\n]' in text


def test_entries_that_change_places_take_their_comments():
    text = changed(TYPED, lambda data: put(data, ("terrain",), data["terrain"][::-1]))
    assert text.index("# The wood.") < text.index("# The church.\n[[Terrain]]")


def mangled(data, random):
    values = (3, 'a "b" \\ é\n\x1b', [1, 2.5], {"k": {"j": 1}}, [{"a": 1}, {"b": [2]}], [], {})
    for _ in range(random.randint(1, 5)):
        where, value = random.choice([*places(data)] or [("x",)]), random.choice(values)
        here, roll = get(data, where), random.random()
        if roll < 0.3:
            data = drop(data, where)
        elif roll < 0.8 and isinstance(here, list):
            items = [*here, random.choice([*here, value])]
            data = put(data, where, random.sample(items, len(items)) if roll < 0.5 else items)
        elif roll < 0.8 and isinstance(here, dict):
            data = put(data, (*where, random.choice(("new", "né"))), value)
        else:
            data = put(data, where if roll < 0.95 else ("top",), value)
    return data


def test_whatever_is_changed_the_text_reads_back_as_the_new_data():
    random = Random(1)
    paths = [*bundled(SCENARIOS).values(), *bundled(BOARDS).values()]
    texts = [TYPED, TYPED.replace("\n", "\r\n")] * 40 + [p.read_text("utf-8") for p in paths]
    for text in texts:
        assert changed(text, lambda data: data) == text
        changed(text, lambda data: mangled(data, random))


def test_a_table_that_is_moved_stays_behind_one_that_is_added_before_it():
    text = '[[units]]\nname = "A"\n[[units]]\nname = "B"\n[[units.members]]\nprofile = "x"\n'
    a, b = (old := tomllib.loads(text))["units"]
    joined = b | {"members": [*b["members"], {"profile": "y"}]}
    for units in ([b, {"id": "new"}, a], [joined, a]):
        assert tomllib.loads(rewritten(text, old, {"units": units})) == {"units": units}
