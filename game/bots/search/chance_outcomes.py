"""The outcomes that a search follows at a chance node. It never uses the game's own dice."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from functools import lru_cache
from itertools import accumulate, compress
from math import ceil
from random import Random

from game.engine.answers import Faces
from game.engine.dice import Check, derive_seed
from game.engine.odds import poisson_binomial
from game.engine.questions import Roll

_UNLIKELY = 0.04  # A branch with less probability than this is not followed on its own.
_SAMPLES = 12  # Of a roll whose outcomes cannot be listed, on a branch that is certain.

_FacesAndShares = list[tuple[Faces, float]]


def chance_outcomes(roll: Roll, probability: float, seed: int) -> _FacesAndShares:
    """Faces with their shares, which add up to 1. A branch with less probability gets fewer."""
    if roll.cases and probability >= _UNLIKELY:
        return _pruned([(Faces(f), share) for f, share in roll.cases().items()], probability)
    if roll.checks and not roll.pools:
        return _pruned(_by_passes(roll.checks), probability)
    return sampled_outcomes(roll, probability, seed)


def sampled_outcomes(roll: Roll, probability: float, seed: int) -> _FacesAndShares:
    """The same, drawn at random even if they could be listed."""
    random = Random(derive_seed(seed, roll.prompt))
    if roll.pools:
        return _by_pools(roll, ceil(max(roll.dice) * probability), random)
    return _sampled(roll, ceil(_SAMPLES * probability), random)


def stratified_outcomes(roll: Roll, samples: int, random: Random) -> dict[Faces, int]:
    """So many throws, spread as evenly as they can be. Unlike a pruned list, they have no bias."""
    if roll.cases:
        listed = [(Faces(faces), share) for faces, share in roll.cases().items()]
    elif roll.checks and not roll.pools:
        listed = _by_passes(roll.checks)
    else:
        return Counter(map(Faces, _latin_hypercube(roll, samples, random)))
    edges, shift = list(accumulate(share for _, share in listed[:-1])), random.random()
    return Counter(listed[bisect_right(edges, (i + shift) / samples)][0] for i in range(samples))


def _by_pools(roll: Roll, count: int, random: Random) -> _FacesAndShares:
    """It matters which dice pass, so each is sampled evenly, and like results are joined (A2)."""
    examples: dict[tuple[int, ...], Faces] = {}
    shares: dict[Faces, float] = defaultdict(float)
    for faces, share in _sampled(roll, count, random):
        passes = map(Check.passes, roll.checks, faces.faces)
        shares[examples.setdefault(tuple(sorted(compress(roll.pools, passes))), faces)] += share
    return list(shares.items())


@lru_cache(maxsize=1024)
def _by_passes(checks: tuple[Check, ...]) -> _FacesAndShares:
    """One outcome for each number of passes, in which it is the easiest checks that pass."""
    easiest = sorted(range(len(checks)), key=lambda index: -checks[index].chance)
    best = [check.sides if check.high else 1 for check in checks]
    faces = [check.sides + 1 - face for check, face in zip(checks, best, strict=True)]
    found = [Faces(tuple(faces))]
    for index in easiest:
        faces[index] = best[index]
        found.append(Faces(tuple(faces)))
    return list(zip(found, poisson_binomial(float(check.chance) for check in checks), strict=True))


def _pruned(outcomes: _FacesAndShares, probability: float) -> _FacesAndShares:
    """Each unlikely outcome is shared between its likely neighbours, so as to keep the mean."""
    kept = {i: 0.0 for i, (_, share) in enumerate(outcomes) if share * probability >= _UNLIKELY}
    # Just one, even of equals: unlikely branches that kept splitting would have no bound.
    kept = kept or {max(range(len(outcomes)), key=lambda index: outcomes[index][1]): 0.0}
    likely = list(kept)
    for index, (_, share) in enumerate(outcomes):
        below = likely[max(bisect_right(likely, index) - 1, 0)]
        above = likely[min(bisect_left(likely, index), len(likely) - 1)]
        upwards = (index - below) / (above - below) if above > below else 0
        kept[below] += share * (1 - upwards)
        kept[above] += share * upwards
    return [(outcomes[index][0], share) for index, share in kept.items()]


def _sampled(roll: Roll, count: int, random: Random) -> _FacesAndShares:
    if len(roll.dice) == 1:
        count = min(count, roll.dice[0])
    thrown = Counter(_latin_hypercube(roll, count, random))
    return [(Faces(faces), times / count) for faces, times in thrown.items()] or [(Faces(()), 1)]


def _latin_hypercube(roll: Roll, count: int, random: Random) -> list[tuple[int, ...]]:
    """Over the throws, each die shows its faces as evenly as it can."""
    columns = []
    for sides in roll.dice:
        shift = random.random()
        columns.append([int((i + shift) * sides / count) + 1 for i in range(count)])
        random.shuffle(columns[-1])
    return list(zip(*columns, strict=True)) if columns else [()] * count
