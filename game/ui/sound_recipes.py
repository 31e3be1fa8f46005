"""Each sound effect. What is heard all the time is quiet, and only the moments are loud."""

from collections.abc import Callable
from functools import partial

from game.engine import events, mission_events
from game.engine.mission_events import PieceChange
from game.engine.narration import Defence, FireStyle, MomentKind
from game.ui.sound_synthesis import Wave, mixed, noise, swelling, tone

Recipe = Callable[[], Wave]

QUIET, USUAL, LOUD = -28, -22, -18
"""In A-weighted decibels from full scale."""


def _notes(decibels: float, apart: float, *hertz: float) -> Wave:
    return mixed(decibels, *((n * apart, tone(0.45, each)) for n, each in enumerate(hertz)))


def dice() -> Wave:
    bounces = (0, 0.04, 0.1, 0.15, 0.21, 0.25, 0.28, 0.3)
    clacks = (noise(0.045, 1900 + 370 * (n * 3 % 5)) * 0.88**n for n in range(len(bounces)))
    return mixed(QUIET + 2, *zip(bounces, clacks, strict=True))


def _steps() -> Wave:
    return mixed(QUIET - 4, *((0.12 * n, noise(0.09, 420 + 90 * (n % 2))) for n in range(4)))


def _thrusters() -> Wave:
    return mixed(QUIET - 4, (0, swelling(noise(0.7, 320))))


def _gunfire() -> Wave:
    times = (0, 0.07, 0.13, 0.22, 0.28, 0.36)
    cracks = ((at, noise(0.14, 1100 + 900 * at)) for at in times)
    return mixed(USUAL, *cracks, *((at, 0.35 * tone(0.1, 220, 70)) for at in times))


def _pulses() -> Wave:
    return mixed(USUAL - 1, *((0.075 * n, tone(0.11, 1900 - 90 * n, 520)) for n in range(5)))


def _plasma() -> Wave:
    bolts = (tone(0.24, 820, 150), 0.6 * noise(0.2, 1500))
    return mixed(USUAL, *((0.12 * n, part) for n in range(3) for part in bolts))


def _beam() -> Wave:
    """It charges, and then burns."""
    burn = ((0.36, tone(0.55, hertz, 0.8 * hertz, 2.5)) for hertz in (330, 337, 664))
    return mixed(USUAL, (0, swelling(tone(0.38, 300, 1300, 1))), *burn)


def _slug() -> Wave:
    report = noise(0.1, 2400), noise(0.45, 520), 0.5 * tone(0.25, 190, 55)
    return mixed(USUAL + 1, *((0.38, each) for each in report))


def _pellets() -> Wave:
    return mixed(USUAL, *((at, noise(0.26, hertz)) for at in (0, 0.24) for hertz in (450, 1700)))


def _flame() -> Wave:
    return mixed(USUAL - 1, (0, swelling(noise(0.95, 420, 3))), (0, 0.12 * noise(0.8, 2800, 2)))


def _launch() -> Wave:
    return mixed(USUAL - 1, (0, noise(0.12, 500)), (0.03, 2 * swelling(noise(0.7, 1500, 4))))


def _lob() -> Wave:
    return mixed(
        USUAL - 1, (0, tone(0.16, 340, 120)), (0.2, 0.4 * swelling(tone(0.42, 1700, 950, 1)))
    )


def _ricochet() -> Wave:
    return mixed(QUIET, (0, noise(0.03, 3000)), (0.01, 0.6 * tone(0.22, 2500, 1300)))


def _shield() -> Wave:
    return mixed(QUIET, *((0, tone(0.4, hertz, 1.25 * hertz)) for hertz in (520, 531, 784)))


def _point_defence() -> Wave:
    return mixed(USUAL - 2, *((0.022 * n, noise(0.04, 1500 + 60 * (n % 4))) for n in range(14)))


def _thud() -> Wave:
    return mixed(USUAL - 3, (0, 0.6 * tone(0.3, 210, 60)), (0, noise(0.22, 520)))


def _blast() -> Wave:
    return mixed(USUAL, (0, noise(0.95, 170)), (0, noise(0.55, 750)), (0, 0.4 * tone(0.6, 110, 40)))


def _hiss() -> Wave:
    return mixed(QUIET, (0, tone(0.12, 260, 120)), (0.3, noise(0.65, 3200)))


def _sting() -> Wave:
    """A low blow under two notes a semitone apart."""
    clash = ((0.04, 0.6 * tone(0.8, hertz)) for hertz in (466, 494))
    return mixed(LOUD, (0, 0.7 * tone(0.5, 130, 60)), (0, 0.5 * noise(0.1, 2600)), *clash)


def _surprise() -> Wave:
    """A rush, and then a stab of brass."""
    chord = ((0.13, 0.5 * tone(0.7, hertz)) for hertz in (294, 440, 587, 622))
    return mixed(
        LOUD, (0, swelling(noise(0.15, 2000, 0))), (0.13, 0.6 * tone(0.4, 150, 60)), *chord
    )


def _draw() -> Wave:
    """Dice rattle in cloth, and one is put down."""
    rattle = ((0.042 * n, 0.45 * noise(0.05, 800 + 170 * (n * 2 % 5))) for n in range(5))
    return mixed(QUIET + 2, *rattle, (0.26, noise(0.05, 2100)), (0.26, 0.4 * tone(0.2, 740)))


def _knell() -> Wave:
    return mixed(USUAL, (0, tone(0.6, 392)), (0.16, tone(0.8, 262)), (0.16, 0.6 * tone(0.8, 311)))


def _ping() -> Wave:
    """A sensor's, with its echo."""
    return mixed(QUIET + 2, (0, tone(0.5, 1320)), (0.22, 0.3 * tone(0.45, 1320)))


def _hammering() -> Wave:
    blows = [(0.33 * n, part) for n in range(3) for part in (noise(0.05, 2400), tone(0.18, 1180))]
    return mixed(QUIET + 2, *blows)


def _collapse() -> Wave:
    """A blast, and the rubble coming down after it."""
    rubble = ((0.35 + 0.11 * n, 0.2 * 0.85**n * noise(0.16, 500 + 130 * (n % 3))) for n in range(8))
    return mixed(USUAL + 1, (0, _blast()), (0.2, 0.2 * noise(1.2, 110)), *rubble)


def _latch() -> Wave:
    return mixed(QUIET, (0, noise(0.04, 2800)), (0.12, noise(0.07, 1500)))


def _door() -> Wave:
    """A latch, a creak and a knock."""
    creak = 0.1 * tone(0.55, 310, 520)
    return mixed(QUIET + 2, (0, _latch()), (0.2, creak), (0.75, 0.3 * tone(0.18, 170, 80)))


CONTEST_WON = partial(_notes, QUIET, 0.05, 587, 880)
OBJECTIVE_TAKEN = partial(_notes, QUIET + 3, 0.08, 440, 587, 740)

OF_EVENTS: dict[type[events.Event], Recipe] = {
    events.Rolled: dice,
    events.Moved: _steps,
    events.Fired: _gunfire,
    events.Casualties: _thud,
    events.BlastLanded: _blast,
    events.SmokeLaid: _hiss,
    events.Revealed: _sting,
    events.Sighted: partial(_notes, QUIET + 2, 0.06, 523, 740),
    events.GameEnded: partial(_notes, LOUD, 0.15, 392, 494, 587, 784),
    mission_events.Message: partial(_notes, USUAL - 2, 0.1, 880, 659),
    mission_events.RuleChanged: partial(_notes, USUAL, 0.2, 262, 330, 392),
    mission_events.ExtraTurn: partial(_notes, USUAL, 0.14, 440, 440, 587),
    mission_events.Struck: _blast,
    mission_events.TaskWorked: _hammering,
    mission_events.TaskDone: partial(_notes, USUAL, 0.09, 523, 659, 784),
}
IN_SPACE = OF_EVENTS | {events.Moved: _thrusters, events.Sighted: _ping}
OF_MOMENTS: dict[MomentKind, Recipe] = {
    MomentKind.DRAW: _draw,
    MomentKind.TURN: partial(_notes, USUAL, 0.14, 294, 440),
    MomentKind.SURPRISE: _surprise,
    MomentKind.REACTION: partial(_notes, USUAL - 3, 0.08, 659, 880),
    MomentKind.LOSS: _knell,
    MomentKind.GAIN: partial(_notes, USUAL - 1, 0.07, 784, 988, 1175),
}
OF_FIRE: dict[FireStyle, Recipe] = {
    FireStyle.TRACER: _gunfire,
    FireStyle.PULSE: _pulses,
    FireStyle.PLASMA: _plasma,
    FireStyle.BEAM: _beam,
    FireStyle.SLUG: _slug,
    FireStyle.PELLETS: _pellets,
    FireStyle.FLAME: _flame,
    FireStyle.MISSILE: _launch,
    FireStyle.SHELL: _lob,
}
OF_DEFENCES: dict[Defence, Recipe] = {
    Defence.ARMOUR: _ricochet,
    Defence.SHIELD: _shield,
    Defence.POINT_DEFENCE: _point_defence,
}
OF_PIECES: dict[PieceChange, Recipe] = {
    PieceChange.REMOVE: _collapse,
    PieceChange.PLACE: _thud,
    PieceChange.OPEN: _door,
    PieceChange.SHUT: _door,
    PieceChange.LOCK: _latch,
}
