"""How large a file and its parts may be. docs/files.md states these, and a test compares them."""

from game.engine import abilities, profiles

MB = 2**20

LARGEST_TOML = 4 * MB
LARGEST_FILE = 64 * MB
LARGEST_IMPORT = 256 * MB  # A Universal VTT file holds its picture.
LARGEST_XML = 16 * MB
MOST_VALUES = 4_000_000

LARGEST_PACK = 128 * MB  # As it is, and once unpacked.
MOST_TOML_IN_A_PACK = 8 * MB
MOST_FILES_IN_A_PACK = 2000

DEEPEST = 32
LONGEST_NAME = 200
LONGEST_TEXT = 10_000
LONGEST_LIST = 20_000

LONGEST_SIDE = 1000
MOST_EDGES = 20_000
MOST_CROSSINGS = 25_000  # Each cuts the table further, which slows routes.
MOST_MODELS = 2000
MOST_MODELS_IN_A_UNIT = 100
MOST_PIXELS = 80_000_000

MOST_MEMBERS = 20
MOST_WEAPONS = profiles.MOST_WEAPONS
MOST_ABILITIES = abilities.MOST_ABILITIES
MOST_ABILITIES_IN_A_FILE = 200
MOST_MARKERS = 2000  # Clouds, or wrecks, in a save.
MOST_PROFILES = 1000
MOST_UNITS_IN_AN_ARMY = 200

MOST_TILES = 1_000_000
MOST_TILES_IN_ALL = 10_000_000
MOST_TILE_LAYERS = 250  # Each of water is compared with all that lie on it.
DEEPEST_GROUP = 50

MOST_PROBLEMS = 100
