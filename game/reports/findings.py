"""A study's results in plain words, for the terminal, the report and the window."""

from math import ceil, floor
from typing import NamedTuple

from game.engine.sides import Side
from game.lab.balance import BalanceSearch
from game.lab.statistics import Share
from game.lab.study import Comparison, Study
from game.lab.totals import FAIR, Tally, Verdict
from game.lab.variants import spelled
from game.rules.wording import count, percent

_BAND = f"{0.5 - FAIR:.0%} to {0.5 + FAIR:.0%}"


class Finding(NamedTuple):
    headline: str
    detail: str


def span(share: Share) -> str:
    """Rounded outwards, so that it claims no more than the interval does.

    >>> span(Share(47, 100))
    '36–58%'
    """
    low, high = share.interval
    return f"{floor(100 * low)}–{ceil(100 * high)}%"


def points(difference: float) -> str:
    """In percentage points."""
    return f"{round(100 * difference):+d}".replace("-", "−") if round(100 * difference) else "0"


def chance(p_value: float) -> str:
    return "p < 0.001" if p_value < 0.001 else f"p = {p_value:.{3 if p_value < 0.1 else 2}f}"


def title(study: Study) -> str:
    scenarios = [variant.scenario for variant in study.variants]
    battles = dict.fromkeys(each.state.mission.title for each in scenarios)
    games = dict.fromkeys(each.ruleset.title for each in scenarios)
    return f"{' and '.join(battles)} ({', '.join(games)})"


def setting(study: Study) -> str:
    """What was played, and by whom."""
    players, seeds = study.seats.players, study.seeds
    games = (
        count(study.played, "game")
        if study.is_complete
        else f"{study.played} of {len(seeds)} games"
    )
    each = " of each variant" * (len(study.variants) > 1)
    if study.seats.are_alike:
        who = f"{players.red.name} on both sides"
    elif study.seats.swap:
        who = f"{players.red.name} against {players.blue.name}, changing sides each game"
    else:
        who = f"{players.red.name} as Red against {players.blue.name} as Blue"
    first, *others = study.variants
    turn = first.scenario.state.turn
    shared = {
        key: value
        for key, value in first.settings.items()
        if all(other.settings.get(key) == value for other in others)
    }
    return (
        f"{games}{each} from seed {seeds.start}, {who}"
        + f", from turn {turn} on" * bool(turn)
        + f", with {spelled(shared)}" * bool(shared)
    )


def balance(tally: Tally) -> Finding:
    """Is it a fair fight?"""
    if not tally.decided:
        cause = "Every game was drawn." if tally.finished else "No game has finished."
        return Finding("No verdict", cause)
    side, verdict = tally.leader.label, tally.verdict
    share = tally.decided_for(tally.leader)
    fact = (
        f"{side} won {percent(share.rate)} of the {count(share.whole, 'decided game')}; "
        f"the true figure is likely {span(share)}."
    )
    headline, meaning = {
        Verdict.BALANCED: ("Balanced", f"All of that is within {_BAND}."),
        Verdict.LOPSIDED: (f"Lopsided in {side}'s favour", f"All of that is outside {_BAND}."),
        Verdict.UNEVEN: (f"{side} has the edge", "That is more than luck."),
        Verdict.UNKNOWN: ("No clear favourite", _more_games(tally)),
    }[verdict]
    if not tally.seats.are_alike:
        meaning += (
            " Unequal bots that change sides make any scenario look more even."
            if tally.seats.swap
            else " The bots differ, so this measures them as well as the scenario."
        )
    return Finding(headline, f"{fact} {meaning}{_allowances(tally)}")


def _more_games(tally: Tally) -> str:
    if tally.looks > 1:
        return "That is too wide to call it balanced."
    return f"That is too wide to call it balanced; try {tally.games_needed} games."


def _allowances(tally: Tally) -> str:
    causes = [
        *[f"{count(len(tally.errors), 'game')} that failed"] * bool(tally.errors),
        *[f"luck among {tally.variants} variants"] * (tally.variants > 1),
        *["stopping early"] * (tally.looks > 1),
    ]
    return f" The range allows for {' and '.join(causes)}." * bool(causes)


def stronger_bot(tally: Tally) -> Finding | None:
    """Only bots that have changed sides can be told apart from their sides."""
    if tally.seats.are_alike or not (tally.seats.swap and tally.decided):
        return None
    best = max(Side, key=tally.player_wins.__getitem__)
    name, share = tally.seats.players[best].name, tally.of_decided(tally.player_wins[best])
    return Finding(
        f"The stronger bot is {name}" if share.interval.low > 0.5 else "No clearly stronger bot",
        f"Over both sides, {name} won {percent(share.rate)} of the decided games ({span(share)}).",
    )


def first_player(tally: Tally) -> Finding | None:
    state, share = tally.scenario.state, tally.first_player
    if not tally.decided or state.turn:
        return None
    if len(tally.went_first) == 1:
        (first,) = tally.went_first
        how = "always goes first" if state.mission.first else "went first in every game"
        detail = "So the first player's edge cannot be told apart from that side's."
        return Finding(f"{first.label} {how}", detail)
    low, high = share.interval
    headline = "No clear edge in going first"
    if not low <= 0.5 <= high:
        headline = "Going first helps" if low > 0.5 else "Going first hurts"
    detail = (
        f"The side that went first won {percent(share.rate)} of the decided games ({span(share)})."
    )
    return Finding(headline, detail)


def about(tally: Tally) -> list[Finding]:
    return [each for each in (balance(tally), stronger_bot(tally), first_player(tally)) if each]


def changes(study: Study) -> list[Finding]:
    """Did each change matter?"""
    first, *others = study.variants
    return [
        _change(first.label, variant.label, comparison)
        for variant, comparison in zip(others, study.comparisons(), strict=True)
    ]


def _change(before: str, after: str, comparison: Comparison) -> Finding:
    pairs = comparison.pairs
    if not pairs.count:
        return Finding(f"{after}: no verdict", "No seed has finished in both variants.")
    low, high = comparison.interval
    detail = (
        f"Compared with {before} on the same {count(pairs.count, 'seed')}, Red did better in "
        f"{pairs.better} and worse in {pairs.worse}. Its win rate, with a draw as half a win, "
        f"moved by {points(pairs.difference)} percentage points "
        f"(likely {points(floor(100 * low) / 100)} to {points(ceil(100 * high) / 100)}; "
        f"{chance(comparison.p_value)})."
    )
    if pairs.unknown:
        detail += f" That allows for {count(pairs.unknown, 'more seed')} on which a game failed."
    if comparison.is_significant:
        helped = Side.RED if pairs.difference > 0 else Side.BLUE
        return Finding(f"{after}: helps {helped.label}, by more than chance", detail)
    return Finding(f"{after}: no difference larger than chance", detail)


def even_value(search: BalanceSearch) -> Finding:
    """Did the search find a value that gives an even game?"""
    if search.best is None:
        return Finding("No verdict", "No game was won by either side.")
    nearest = spelled({search.key: search.best})
    if not (checked := search.checked):
        return Finding("The search did not finish", f"So far, {nearest} is nearest to even.")
    fresh = f"On fresh seeds: {balance(checked).detail}"
    if search.is_even:
        return Finding(f"An even game: --set {nearest}", fresh)
    if checked.verdict is Verdict.UNKNOWN:
        if not search.lead_changes_hands:
            fresh += " One side led at every value tried, so a wider range may do better."
        return Finding(f"Nearest, but not shown to be even: --set {nearest}", fresh)
    advice = "Try a smaller step" if search.lead_changes_hands else "Try a wider range"
    detail = f"The nearest is {nearest}. {fresh} {advice}, or another number."
    if games := search.games_needed:
        detail += f" If the edge is slight, {games} games or more may show it balanced."
    return Finding("No even game was found", detail)
