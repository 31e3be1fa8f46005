"""A study's results as tables of text, for the terminal, the report and the window."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine.sides import Side
from game.lab.balance import BalanceSearch
from game.lab.statistics import Share
from game.lab.study import Study
from game.lab.totals import Tally
from game.reports.findings import balance, points, span
from game.rules.wording import percent

_NONE = "–"


class Row(NamedTuple):
    cells: Sequence[str]
    side: Side | None = None
    share: Share | None = None
    """What a bar beside the row would show."""


class Table(NamedTuple):
    title: str
    headings: Sequence[str]
    rows: Sequence[Row]
    note: str = ""
    bars: str = ""
    """The heading of the rows' bars."""
    side: Side | None = None
    """Whose figures the bars are, where a row does not say."""


def rate(share: Share) -> str:
    return percent(share.rate) if share.whole else _NONE


def _share_row(label: str, share: Share, side: Side | None = None) -> Row:
    return Row((label, str(share.part), rate(share), span(share)), side, share)


def results(tally: Tally) -> Table:
    rows = [_share_row(f"{side.label} wins", tally.won_by(side), side) for side in Side]
    rows.append(_share_row("Draws", tally.won_by(None)))
    if tally.seats.swap and not tally.seats.are_alike:
        names = tally.seats.players
        rows += [_share_row(f"{names[seat].name} wins", tally.won_by_player(seat)) for seat in Side]
    if tally.errors:
        rows.append(Row(("Errors", str(len(tally.errors)), "", "")))
    return Table("Results", ("", "Games", "Rate", "95% interval"), rows, length(tally))


def length(tally: Tally) -> str:
    if not tally.finished:
        return ""
    least, most = min(tally.lengths), max(tally.lengths)
    turns = f"on turn {most}"
    if least < most:
        turns = f"on turn {tally.mean_turns:.1f} on average ({least} to {most})"
    return (
        f"A game ends {turns}, after {tally.a_game(tally.decisions):.0f} decisions and "
        f"{tally.a_game(tally.interruptions.total):.1f} interrupted moves."
    )


def scores(tally: Tally) -> Table:
    rows = [
        Row(
            (
                f"Turn {turn}",
                *(f"{standing.score[side]:.1f}" for side in Side),
                *(f"{standing.destroyed[side]:.0f}" for side in Side),
                rate(Share(tally.lengths[turn], tally.finished)),
            )
        )
        for turn, standing in tally.standings().items()
    ]
    headings = ("", "Red points", "Blue points", "Destroyed by Red", "By Blue", "Ends here")
    note = (
        "Means of the totals so far. Destroyed is what the enemy's losses cost, and breaks a tie."
    )
    return Table("Score by turn", headings, rows, note)


def units(tally: Tally) -> Table:
    rows = []
    for unit in tally.scenario.state.units if tally.finished else ():
        figures = tally.units[unit.id]
        survival = Share(figures["survived"], tally.finished, len(tally.errors))
        left, kills, wounds = (tally.a_game(figures[key]) for key in ("models", "kills", "wounds"))
        cells = (
            rate(survival),
            f"{left:.1f} of {len(unit.models)}",
            f"{kills:.1f}",
            f"{wounds:.1f}",
        )
        rows.append(Row((unit.name, *cells), unit.side, survival))
    headings = ("", "Survives", "Models left", "Kills", "Wounds dealt")
    return Table("Units", headings, rows, "Means for one game. Kills are enemy models.", "Survival")


def reactions(tally: Tally) -> Table:
    rows = []
    for name in tally.reaction_names if tally.finished else ():
        figures = tally.reactions[name]
        attempts = figures["attempts"]
        passed = Share(figures["successes"], attempts)
        cells = (
            name.replace("_", " ").capitalize(),
            *(f"{tally.a_game(figures[key]):.1f}" for key in ("offers", "attempts")),
            rate(passed),
            *(
                f"{figures[key] / attempts:.2f}" if attempts else _NONE
                for key in ("wounds_dealt", "wounds_taken", "foiled")
            ),
        )
        rows.append(Row(cells, share=passed if attempts else None))
    headings = ("", "Offers", "Attempts", "Succeeds", "Dealt", "Taken", "Foiled")
    note = (
        "Offers and attempts are for one game. The rest are for one attempt: the wounds that the "
        "reacting unit dealt and took, and the enemy actions that were lost or cut short."
    )
    return Table("Reactions", headings, rows, note, "Success")


def errors(tally: Tally, most: int = 10) -> list[str]:
    lines = [
        f"Seed {each.seed}: {each.error}" + f" ({each.where})" * bool(each.where)
        for each in tally.errors[:most]
    ]
    more = len(tally.errors) - most
    return lines + [f"{more} more are listed in the JSON and in the CSV."] * (more > 0)


def variants(study: Study) -> Table:
    pairs = [each.pairs for each in study.comparisons()]
    changes = ["", *(points(each.difference) if each.count else _NONE for each in pairs)]
    rows = []
    for variant, tally, change in zip(study.variants, study.tallies, changes, strict=True):
        wins = (f"{rate(tally.won_by(side))} ({span(tally.won_by(side))})" for side in Side)
        cells = variant.label, *wins, rate(tally.won_by(None)), change, balance(tally).headline
        rows.append(Row(cells, share=tally.won_by(Side.RED)))
    headings = ("", "Red wins", "Blue wins", "Draws", "Change", "Verdict")
    note = "The change is in Red's win rate from the first row, with a draw as half a win."
    if (number := study.tallies[0].variants) > 1:
        note += f" The verdicts allow for luck among {number} variants."
    return Table("Variants", headings, rows, note, "Red's wins", Side.RED)


def play(study: Study) -> Table:
    """A change may leave the result alone and still alter the game."""
    rows = []
    for variant, tally in zip(study.variants, study.tallies, strict=True):
        attempts = sum(figures["attempts"] for figures in tally.reactions.values())
        totals = tally.decisions, attempts, tally.interruptions.total, tally.deaths.total
        means = tally.mean_turns, *map(tally.a_game, totals)
        cells = (f"{each:.1f}" if tally.finished else _NONE for each in means)
        rows.append(Row((variant.label, *cells)))
    headings = ("", "Turns", "Decisions", "Reactions", "Interrupted moves", "Models lost")
    return Table("How they play", headings, rows, "Means for one game.")


def values_tried(search: BalanceSearch) -> Table:
    rows = []
    for study in filter(None, (*search.sorted_trials, search.check)):
        tally = study.tallies[0]
        label = study.variants[0].label + ", fresh seeds" * (study is search.check)
        share = tally.decided_for(Side.RED)
        wins = (str(tally.wins[side]) for side in (*Side, None))
        rows.append(Row((label, *wins, rate(share), span(share))))
    headings = ("", "Red wins", "Blue wins", "Draws", "Red's share", "95% interval")
    return Table("Values tried", headings, rows, "The share is of the decided games.")
