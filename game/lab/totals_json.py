"""A batch's totals as `sim --json` prints them."""

from typing import Any

from game.bots.followed_rules import RuleRef
from game.engine.sides import BySide, Side
from game.engine.state import Decider
from game.lab.discoveries import GamesByTurn
from game.lab.missions.totals import BOTS_ENDINGS, RuleUse
from game.lab.statistics import Proportion
from game.lab.totals import Totals, Verdict
from game.rules.goals import describe_goal

UNIT_FIGURES = ("arrived", "survival", "left", "models_left", "kills", "wounds_dealt")
REACTION_FIGURES = ("offers", "attempts", "successes", "wounds_dealt", "wounds_taken", "foiled")


def totals_json(totals: Totals) -> dict[str, Any]:
    names, verdict = totals.reaction_names, totals.verdict
    has_edge = verdict in (Verdict.UNEVEN, Verdict.LOPSIDED)
    return {
        "scenario": totals.scenario.name,
        "ruleset": totals.scenario.ruleset.name,
        "games": totals.games,
        "wins": {side.value: totals.wins[side] for side in Side},
        "draws": totals.wins[None],
        "errors": [{"seed": each.seed, "error": each.error} for each in totals.errors],
        "decisions": totals.decisions,
        "paused_moves": totals.interruptions.total,
        "reactions": {name: totals.reactions[name]["attempts"] for name in names},
        "games_with": {name: totals.games_with[name] for name in ("paused_moves", *names)},
        "win_rates": {side.value: share_json(totals.won_by(side)) for side in Side},
        "balance": {"verdict": verdict.value, "favours": totals.leader if has_edge else None}
        | share_json(totals.decided_for(Side.RED)),
        "bots": [_player_json(totals, seat) for seat in Side],
        "first_player": {"wins": totals.first_player_wins} | share_json(totals.first_player),
        "turns": {
            "mean": rounded(totals.mean_turns),
            "games": {str(turns): games for turns, games in sorted(totals.lengths.items())},
        },
        "score_by_turn": [
            {"turn": turn, **_by_side(each.score), "destroyed": _by_side(each.destroyed)}
            for turn, each in totals.scores_by_turn().items()
        ],
        "units": {unit.id: _unit_json(totals, unit.id) for unit in totals.scenario.state.units},
        "reaction_stats": {
            name: {figure: totals.reactions[name][figure] for figure in REACTION_FIGURES}
            for name in names
        },
        **_mission_json(totals),
        **_armies_json(totals),
        **(_discoveries_json(totals) if totals.discoveries.limits_sight else {}),
    }


def _mission_json(totals: Totals) -> dict[str, Any]:
    mission = totals.mission
    goals = [
        {"side": side.value, "name": describe_goal(mission.start, goal)}
        | share_json(totals.share(attempts.met))
        for (side, goal), attempts in mission.goals
    ]
    return {
        "warnings": [str(each) for each in totals.warnings],
        "goals": goals,
        "endings": {each.value: mission.endings[each] for each in BOTS_ENDINGS},
        "decided_by": {str(e or "outright"): mission.deciders[e] for e in (*Decider, None)},
        "events": {name: turns.total() for name, turns in mission.events.items()},
        "tasks": {name: attempts.met for name, attempts in mission.tasks.items()},
        "doctrine_rules": [_rule_json(*each) for each in mission.rules.items()],
    }


def _rule_json(ref: RuleRef, use: RuleUse) -> dict[str, Any]:
    where = {"side": ref.side.value, "doctrine": ref.doctrine, "unit": ref.owner or None}
    rule = {"section": ref.section, "number": ref.number, "name": ref.name, "rule": ref.text}
    return where | rule | {"games": use.games, "times": use.times}


def _armies_json(totals: Totals) -> dict[str, Any]:
    """The keys that only some battles have."""
    armies = {s.value: totals.scenario.armies[s] for s in Side if s in totals.scenario.armies}
    tactics = {
        name: {"games": totals.games_with_tactic[name], "times": totals.tactics[name]}
        for name in totals.tactic_names
    }
    return {key: value for key, value in (("armies", armies), ("tactics", tactics)) if value}


def _discoveries_json(totals: Totals) -> dict[str, Any]:
    found = totals.discoveries
    revealed = {
        unit: _when_json(totals, turns)
        | {"how": {how.value: found.causes[unit][how] for how in found.possible_causes}}
        for unit, turns in found.revealed.items()
    }
    sighted = {unit: _when_json(totals, turns) for unit, turns in found.sighted.items()}
    return {"fight": _when_json(totals, found.fights), "revealed": revealed, "sighted": sighted}


def _when_json(totals: Totals, turns: GamesByTurn) -> dict[str, Any]:
    return {
        "games": turns.total(),
        **share_json(totals.share(turns.total())),
        "mean_turn": turns.mean_turn and rounded(turns.mean_turn),
        "turns": {str(turn): games for turn, games in sorted(turns.items())},
    }


def _player_json(totals: Totals, seat: Side) -> dict[str, Any]:
    share = totals.won_by_player(seat)
    return {"name": totals.seats.players[seat].name, "wins": share.part} | share_json(share)


def _unit_json(totals: Totals, unit_id: str) -> dict[str, Any]:
    unit, figures = totals.scenario.state.unit(unit_id), totals.units[unit_id]
    means = {figure: rounded(totals.per_game(figures[figure])) for figure in UNIT_FIGURES}
    return {"name": unit.name, "side": unit.side.value, "models": len(unit.models)} | means


def rounded(number: float) -> float:
    return round(number, 4) + 0.0  # Never -0.0.


def share_json(share: Proportion) -> dict[str, Any]:
    return {"rate": rounded(share.rate), "interval": [rounded(end) for end in share.interval]}


def _by_side(values: BySide[float]) -> dict[str, float]:
    return {side.value: rounded(values[side]) for side in Side}
