"""A study's results as tables of text, for the terminal, the report and the window."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine.events import Reveal
from game.engine.mission import Aim
from game.engine.sides import Side
from game.lab.balance import BalanceSearch
from game.lab.discoveries import GamesByTurn
from game.lab.statistics import Proportion
from game.lab.study import Study
from game.lab.tactics import LABELS
from game.lab.totals import Totals
from game.reports.findings import DOUBTFUL, balance, bounds, signed_points
from game.rules.wording import percent

NONE = "–"
_CAUSES = {
    Reveal.ATTACK: "Attacked",
    Reveal.MOVE: "Moved",
    Reveal.OBJECTIVE: "Objective",
    Reveal.SPOTTED: "Spotted",
    Reveal.EVENT: "Event",
}


class TextRow(NamedTuple):
    cells: Sequence[str]
    side: Side | None = None
    share: Proportion | None = None
    """What a bar beside the row would show."""


class TextTable(NamedTuple):
    title: str
    headings: Sequence[str]
    rows: Sequence[TextRow]
    note: str = ""
    bars: str = ""
    """The heading of the rows' bars."""
    side: Side | None = None
    """Whose figures the bars are, where a row does not say."""


def rate(share: Proportion) -> str:
    return percent(share.rate) if share.whole else NONE


def share_row(label: str, share: Proportion, side: Side | None = None) -> TextRow:
    return TextRow((label, str(share.part), rate(share), bounds(share)), side, share)


def results(totals: Totals) -> TextTable:
    rows = [share_row(f"{side.label} wins", totals.won_by(side), side) for side in Side]
    rows.append(share_row("Draws", totals.won_by(None)))
    if totals.seats.swap and not totals.seats.are_alike:
        bots = totals.seats.players
        rows += [share_row(f"{bots[seat].name} wins", totals.won_by_player(seat)) for seat in Side]
    if totals.discoveries.limits_sight:
        rows.append(share_row("With a fight", totals.share(totals.discoveries.fights.total())))
    if totals.errors:
        rows.append(TextRow(("Errors", str(len(totals.errors)), "", "")))
    return TextTable("Results", ("", "Games", "Rate", "95% interval"), rows, length(totals))


def length(totals: Totals) -> str:
    if not totals.finished:
        return ""
    least, most = min(totals.lengths), max(totals.lengths)
    turns = f"on turn {most}"
    if least < most:
        turns = f"on turn {totals.mean_turns:.1f} on average ({least} to {most})"
    words = (
        f"A game ends {turns}, after {totals.per_game(totals.decisions):.0f} decisions and "
        f"{totals.per_game(totals.interruptions.total):.1f} interrupted moves."
    )
    if totals.discoveries.limits_sight and (first := totals.discoveries.fights.mean_turn):
        words += f" A fight begins on turn {first:.1f} on average."
    return words


def scores(totals: Totals) -> TextTable:
    rows = []
    for turn, (score, destroyed) in totals.scores_by_turn().items():
        scored = (f"{score[side]:.1f}" for side in Side)
        losses = (f"{destroyed[side]:.0f}" for side in Side)
        ending = rate(Proportion(totals.lengths[turn], totals.finished))
        rows.append(TextRow((f"Turn {turn}", *scored, *losses, ending)))
    headings = ("", "Red", "Blue", "Destroyed by Red", "By Blue", "Ends here")
    note = (
        "Means of the totals so far. Destroyed is what the enemy's losses cost, and breaks a tie."
    )
    return TextTable("Score by turn", headings, rows, note)


def units(totals: Totals) -> TextTable:
    rows, shows_left = [], any(figures["left"] for figures in totals.units.values())
    shows_left |= any(goal.aim is Aim.LEAVE for (_, goal), _ in totals.mission.goals)
    shows_arrival = any(
        unit.is_on_call or totals.units[unit.id]["arrived"] < totals.finished
        for unit in totals.scenario.state.units
    )
    for unit in totals.scenario.state.units if totals.finished else ():
        figures = totals.units[unit.id]
        survival = totals.share(figures["survival"])
        means = (totals.per_game(figures[key]) for key in ("models_left", "kills", "wounds_dealt"))
        models, kills, wounds = (f"{each:.1f}" for each in means)
        left = [rate(totals.share(figures["left"]))] * shows_left
        arrived = [rate(totals.share(figures["arrived"]))] * shows_arrival
        cells = (
            unit.name,
            *arrived,
            rate(survival),
            *left,
            f"{models} of {len(unit.models)}",
            kills,
            wounds,
        )
        rows.append(TextRow(cells, unit.side, survival))
    fates = *["Arrives"] * shows_arrival, "Survives", *["Leaves"] * shows_left
    headings = ("", *fates, "Models left", "Kills", "Wounds dealt")
    note = "Means for one game. Kills are enemy models."
    note += " A unit that leaves the table also survives." * shows_left
    note += " One that never arrives does not count as surviving." * shows_arrival
    return TextTable("Units", headings, rows, note, "Survival")


def reactions(totals: Totals) -> TextTable:
    rows = []
    for name in totals.reaction_names if totals.finished else ():
        figures = totals.reactions[name]
        attempts = figures["attempts"]
        passed = Proportion(figures["successes"], attempts)
        per_game = (f"{totals.per_game(figures[key]):.1f}" for key in ("offers", "attempts"))
        effects = (figures[key] for key in ("wounds_dealt", "wounds_taken", "foiled"))
        per_attempt = (f"{each / attempts:.2f}" if attempts else NONE for each in effects)
        cells = name.replace("_", " ").capitalize(), *per_game, rate(passed), *per_attempt
        rows.append(TextRow(cells, share=passed if attempts else None))
    headings = ("", "Offers", "Attempts", "Succeeds", "Dealt", "Taken", "Foiled")
    note = (
        "Offers and attempts are for one game. The rest are for one attempt: the wounds that the "
        "reacting unit dealt and took, and the enemy actions that were lost or cut short."
    )
    return TextTable("Reactions", headings, rows, note, "Success")


def tactics(totals: Totals) -> TextTable:
    rows = []
    for name in totals.tactic_names if totals.finished else ():
        games = totals.share(totals.games_with_tactic[name])
        times = f"{totals.per_game(totals.tactics[name]):.1f}"
        rows.append(TextRow((LABELS[name], str(games.part), rate(games), times), share=games))
    note = "The games in which each happened at least once, and how often it did in one game."
    return TextTable("Tactics", ("", "Games", "Share", "Times"), rows, note, "Games with it")


def hidden_units(totals: Totals) -> TextTable:
    found, rows = totals.discoveries, []
    shown = found.possible_causes
    for unit_id, turns in found.revealed.items() if totals.finished else ():
        unit, games = totals.scenario.state.unit(unit_id), totals.share(turns.total())
        causes = (rate(totals.share(found.causes[unit_id][how])) for how in shown)
        cells = unit.name, rate(games), mean_turn(turns), *causes
        rows.append(TextRow(cells, unit.side, games))
    note = (
        "The games in which each was revealed, the mean turn, and the games by what revealed it: "
        "it attacked, moved in sight, held or contested an objective, or was spotted."
    ) + " An event or a task can also reveal it." * (Reveal.EVENT in shown)
    headings = ("", "Revealed", "Turn", *(_CAUSES[how] for how in shown))
    return TextTable("Hidden units", headings, rows, note, "Games")


def sightings(totals: Totals) -> TextTable:
    rows = []
    for unit_id, turns in totals.discoveries.sighted.items() if totals.finished else ():
        unit, games = totals.scenario.state.unit(unit_id), totals.share(turns.total())
        ends = (str(end(turns)) if turns else NONE for end in (min, max))
        rows.append(TextRow((unit.name, rate(games), mean_turn(turns), *ends), unit.side, games))
    note = "The games in which the enemy ever saw each unit, and the turn on which it first did."
    headings = ("", "Sighted", "Mean turn", "Earliest", "Latest")
    return TextTable("First sightings", headings, rows, note, "Games")


def mean_turn(turns: GamesByTurn) -> str:
    return NONE if turns.mean_turn is None else f"{turns.mean_turn:.1f}"


def errors(totals: Totals, most: int = 10) -> list[str]:
    lines = [
        f"Seed {each.seed}: {each.error}" + f" ({each.where})" * bool(each.where)
        for each in totals.errors[:most]
    ]
    more = len(totals.errors) - most
    return lines + [f"{more} more are listed in the JSON and in the CSV."] * (more > 0)


def variants(study: Study) -> TextTable:
    pairs = [each.pairs for each in study.comparisons()]
    changes = ["", *(signed_points(each.difference) if each.count else NONE for each in pairs)]
    rows = []
    for variant, totals, change in zip(study.variants, study.totals, changes, strict=True):
        wins = (f"{rate(totals.won_by(side))} ({bounds(totals.won_by(side))})" for side in Side)
        verdict = balance(totals).headline.replace(DOUBTFUL, "*")
        cells = variant.label, *wins, rate(totals.won_by(None)), change, verdict
        rows.append(TextRow(cells, share=totals.won_by(Side.RED)))
    headings = ("", "Red wins", "Blue wins", "Draws", "Change", "Verdict")
    note = "The change is in Red's win rate from the first row, with a draw as half a win."
    if (number := study.totals[0].variants) > 1:
        note += f" The verdicts allow for luck among {number} variants."
    note += " *See the warnings." * any(each.warnings for each in study.totals)
    return TextTable("Variants", headings, rows, note, "Red's wins", Side.RED)


def how_they_play(study: Study) -> TextTable:
    """A change may leave the result alone and still alter the game."""
    rows, shows_fights = [], any(each.discoveries.limits_sight for each in study.totals)
    for variant, totals in zip(study.variants, study.totals, strict=True):
        attempts = sum(figures["attempts"] for figures in totals.reactions.values())
        sums = totals.decisions, attempts, totals.interruptions.total, totals.deaths.total
        means = totals.mean_turns, *map(totals.per_game, sums)
        cells = (f"{each:.1f}" if totals.finished else NONE for each in means)
        fights = [rate(totals.share(totals.discoveries.fights.total()))] * shows_fights
        rows.append(TextRow((variant.label, *cells, *fights)))
    headings = ["", "Turns", "Decisions", "Reactions", "Interrupted moves", "Models lost"]
    headings += ["With a fight"] * shows_fights
    return TextTable("How they play", headings, rows, "Means for one game.")


def values_tried(search: BalanceSearch) -> TextTable:
    rows = []
    for study in filter(None, (*search.sorted_trials, search.check)):
        totals = study.totals[0]
        label = study.variants[0].label + ", fresh seeds" * (study is search.check)
        share = totals.decided_for(Side.RED)
        wins = (str(totals.wins[side]) for side in (*Side, None))
        rows.append(TextRow((label, *wins, rate(share), bounds(share))))
    headings = ("", "Red wins", "Blue wins", "Draws", "Red's share", "95% interval")
    return TextTable("Values tried", headings, rows, "The share is of the decided games.")
