"""The English words that are used in Tiled maps, by meaning.

Nouns are listed in the singular, and a compound such as "sand bag" is listed as one word.
"""

from enum import Enum, auto

from game.geometry.board import Kind


class Sense(Enum):
    """A word's meaning, when that is not a kind of terrain."""

    SOLID = auto()
    """It stops movement, whatever it is."""
    WALKABLE = auto()
    TRANSPARENT = auto()
    GROUND = auto()
    PROP = auto()
    """A fitting, a piece of furniture or a plant."""
    DECORATION = auto()
    EFFECT = auto()
    EVENT = auto()
    ACTOR = auto()
    """A creature, or something to be picked up."""
    ENTITY = auto()
    """A generic game object. Only another word can say what it is."""
    REGION = auto()


Meaning = Kind | Sense


def _word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_NOUNS: dict[Meaning, str] = {
    Kind.DOOR: "door doorway gate gateway portcullis",
    Kind.WINDOW: "window arrowslit embrasure loophole",
    Kind.BARRICADE: """barricade barrier fence fencing hedge hedgerow sandbag railing parapet
        lowwall halfwall barbedwire""",
    Kind.WOODS: """woods woodland tree forest bush grove jungle thicket orchard copse shrub
        shrubbery""",
    Kind.HILL: "hill mound knoll dune highground",
    Kind.ROUGH: """rough rubble mud swamp marsh crater bog scree roughground difficultground
        difficultterrain brokenground swampland marshland""",
    Kind.WATER: """water lake river pond sea ocean stream creek canal moat pool waterfall lava pit
        chasm abyss ravine""",
    Kind.ASTEROID: "asteroid",
    Kind.NEBULA: "nebula nebulae",
    Kind.BUILDING: """building house rock boulder pillar column cliff mountain tower hut cabin
        cottage barn shed shack bunker silo windmill warehouse gatehouse lighthouse""",
    Kind.WALL: "wall platform palisade rampart",
    Sense.SOLID: """collision collider collide collidable collideable colliding solid obstacle
        obstruction block blocked blocker blocking impassable impassible unpassable unwalkable
        unreachable""",
    Sense.WALKABLE: "walk walkable passable traversable passthrough walkthrough fake",
    Sense.TRANSPARENT: "transparent translucent seethrough glass",
    Sense.GROUND: """floor flooring ground land grass sand dirt soil gravel snow ice island terrain
        bridge ford path pathway road street trail track lane pavement sidewalk walkway stair
        staircase stairway step ramp deck dock pier bank shore shoreline coast beach clearing glade
        yard courtyard garden lawn meadow plaza porch riverbed gap opening passage""",
    Sense.PROP: """torch lamp lantern light candle sconce chandelier brazier fire fireplace mat rug
        carpet curtain banner flag tapestry painting picture portrait poster photo mirror clock
        shelf shelves sign signpost plaque graffiti paper hanging ornament trophy shield switch
        lever button handle knob bell knocker lock hinge hook chain rope ladder vent pipe cable
        socket fan screen monitor panel furniture table desk chair bench stool bed sofa couch
        cabinet cupboard wardrobe bookcase bookshelf counter stove oven sink toilet barrel crate
        bucket pot vase jar sack cart wagon car boat ship raft wheel pump tank trough well fountain
        statue grave tombstone altar anvil gargoyle roof rooftop ceiling chimney awning trapdoor
        shutter plant flower lily weed reed vine ivy moss mushroom leaf leaves branch root stump log
        twig crack stain blood web cobweb bone skull shell basket pebble spike trap turret chest""",
    Sense.DECORATION: """deco decor decoration decorative decal detail overlay background bg
        backdrop parallax""",
    Sense.EFFECT: """shadow shade shading reflection glow lighting highlight ripple splash foam
        sparkle particle effect fx sfx vfx sound audio music ambience ambient label text note
        comment""",
    Sense.EVENT: """event trigger sensor spawn spawner spawning respawn warp teleport teleporter
        portal transition exit entrance entry enter leave go goto talk start checkpoint savepoint
        waypoint marker script cutscene dialog dialogue message interact interaction interactable
        encounter quest camera patrol route navmesh""",
    Sense.ACTOR: """player hero character actor npc enemy monster mob boss creature animal guard
        villager merchant keeper zombie skeleton goblin orc troll golem slime ghost spirit elemental
        dragon spider snake rat bat bird fish frog wolf pickup powerup collectible collectable coin
        gem key loot treasure potion bottle health heart ammo weapon gun sword fruit apple""",
    Sense.ENTITY: "entity item",
    Sense.REGION: "area zone region room",
}
MEANINGS = {word: meaning for meaning, words in _NOUNS.items() for word in words.split()}

MATERIALS = _word_set("rock mud grass sand dirt soil gravel snow ice moss")
"""The nouns that may also say what a thing is made of."""

QUALIFIERS = _word_set("""
    layer tile tilemap tileset object obj sprite prop thing stuff group set type class shape box
    rect rectangle polygon poly line outline mask body bounds boundary data grid level lvl copy
    variant alt auto main base extra misc other test temp new old static dynamic one two three
    top bottom left right front back side middle mid center centre upper lower inner outer inside
    outside interior exterior indoor outdoor north south east west northeast northwest southeast
    southwest horizontal vertical diagonal up down high low above below over under foreground
    edge border corner end cap face part piece section segment half frame post trunk canopy
    surface cluster clump patch pile row field belt cloud formation maze source
    map visual art gfx graphic anim animation debug
    big small large little medium tall short long wide narrow thick thin deep shallow dense sparse
    round square single double open shut broken hidden secret invisible frozen fallen dead dark
    red green blue yellow brown black white grey gray purple orange pink
    wood wooden timber plank stone brick cobble cobblestone marble granite sandstone concrete
    plaster clay metal iron steel gold oak pine palm birch fir spruce willow maple
    castle dungeon cave town city village farm shop inn tavern church temple kitchen bedroom
    spring summer autumn winter day night
    """)
"""Words that may follow a noun and leave it the same thing: "wall top", "tree oak"."""

PREPOSITIONS = _word_set(
    "to from of in into on onto at by near with for behind beside above below over under around"
)
DENIALS = _word_set("no non not without cannot")
SIGHT = _word_set("sight vision view visibility los fov light opaque projectile bullet")
"""What a thing may block, when that is not movement."""
