"""What `snapfire sim` does not count: crashes, and how a capital ship's reaction fire weakens.

python -m tests.games.delta_vector.measure SCENARIO GAMES
"""

import sys
from collections import Counter, defaultdict
from statistics import mean

from game.engine.events import Destroyed, Reacted, Rolled, TurnBegan
from game.engine.sides import BySide
from game.engine.units import Whereabouts
from game.scenarios.loading import load_scenario
from tests.bundled import play_out


def lost_to_hazards(game):
    wrecked = sum(isinstance(e, Destroyed) and e.rule == "DV25" for e in game.events())
    return wrecked + sum(ship.whereabouts is Whereabouts.LEFT for ship in game.state.units)


def reaction_shots(game):
    """For each reaction shot of a capital ship: which reaction of its turn, and its chance."""
    capitals = {ship.id for ship in game.state.units if ship.kind == "capital"}
    made, shooting = Counter(), set()
    for event in game.events():
        if isinstance(event, TurnBegan):
            made.clear()
        elif event.unit not in capitals:
            continue
        elif isinstance(event, Reacted):
            made[event.unit] += 1
            shooting.discard(event.unit)
            if event.reaction in ("offensive", "return_fire"):
                shooting.add(event.unit)
        elif "failed to react" in event.text or "activate" in event.text:
            shooting.discard(event.unit)
        elif isinstance(event, Rolled) and event.unit in shooting and "to hit" in event.text:
            shooting.remove(event.unit)
            yield made[event.unit], float(event.checks[0].chance)


def main(name, games):
    scenario, lost, wins, chances = load_scenario(name), 0, Counter(), defaultdict(list)
    for seed in range(1, games + 1):
        game = scenario.begin(seed)
        play_out(game, BySide("veteran", "veteran"))
        lost += lost_to_hazards(game)
        wins[str(game.state.result.winner or "draw")] += 1
        for nth, chance in reaction_shots(game):
            chances[nth].append(chance)
    print(f"{dict(wins)}; {lost} of {games * scenario.models} ships lost to rocks or the edge")
    for nth, each in sorted(chances.items()):
        print(
            f"reaction {nth} of a capital ship's turn: {mean(each):.0%} to hit, {len(each)} shots"
        )


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
