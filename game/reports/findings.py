"""A study's results in plain words, for the terminal, the report and the window."""

from itertools import chain
from math import ceil, floor
from typing import NamedTuple

from game.engine.sides import Side
from game.formats.lengths import Verbatim
from game.formats.side_names import COLOURS, SideNames
from game.lab.balance import BalanceSearch
from game.lab.statistics import Proportion
from game.lab.study import Comparison, Study
from game.lab.totals import BALANCE_MARGIN, Totals, Verdict
from game.lab.variants import format_settings
from game.match.naming import force_names, sparing_orders
from game.rules.wording import count, percent

DOUBTFUL = " (see the warnings)"
_BAND = f"{0.5 - BALANCE_MARGIN:.0%} to {0.5 + BALANCE_MARGIN:.0%}"


class Finding(NamedTuple):
    headline: str
    detail: str


def bounds(share: Proportion) -> str:
    """Rounded outwards, so that it claims no more than the interval does.

    >>> bounds(Proportion(47, 100))
    '36–58%'
    """
    low, high = share.interval
    return f"{floor(100 * low)}–{ceil(100 * high)}%"


def signed_points(difference: float) -> str:
    """In percentage points."""
    return f"{round(100 * difference):+d}".replace("-", "−") if round(100 * difference) else "0"


def format_p_value(p_value: float) -> str:
    return "p < 0.001" if p_value < 0.001 else f"p = {p_value:.{3 if p_value < 0.1 else 2}f}"


def title(study: Study) -> str:
    scenarios = [variant.scenario for variant in study.variants]
    battles = dict.fromkeys(each.state.mission.title for each in scenarios)
    games = dict.fromkeys(each.ruleset.title for each in scenarios)
    armies = (
        f"{name} as {side.label}"
        for side in Side
        if (name := scenarios[0].armies.get(side))
        and all(each.armies.get(side) == name for each in scenarios)
    )
    title = f"{' and '.join(battles)} ({', '.join(games)})"
    return Verbatim(", with ".join(filter(None, (title, " and ".join(armies)))))


def names_in(*studies: Study) -> SideNames:
    """A side goes by its force's name, unless that differs between the variants."""
    variants = [variant for study in studies for variant in study.variants]
    scenarios = (variant.scenario for variant in variants)
    each = [sparing_orders(force_names(e.state), e.playbook, e.drill) for e in scenarios]
    shared = ({names[side] for names in each} for side in Side)
    red, blue = (names.pop() if len(names) == 1 else "" for names in shared)
    labels = (variant.label for variant in variants)
    return SideNames.of(red, blue).sparing(chain(labels, *(names.spared for names in each)))


def line_up(names: SideNames) -> str:
    """It says which force has which colour, since flags and files go by the colours."""
    if names.names == COLOURS.names:
        return ""
    return Verbatim(" against ".join(map(names.with_colour, Side)))


def description(study: Study) -> str:
    """What was played, and by whom."""
    players, seeds = study.seats.players, study.seeds
    played = study.played
    games = count(played, "game") if study.is_complete else f"{played} of {len(seeds)} games"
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
        + f", with {format_settings(shared)}" * bool(shared)
        + _why_it_stopped(study)
    )


def _why_it_stopped(study: Study) -> str:
    if not (study.until_sure and study.is_complete):
        return ""
    which = "every verdict" if study.totals[0].variants > 1 else "the verdict"
    if study.is_sure:
        return f", stopped as soon as {which} was settled"
    return f", stopped at the limit before {which} was settled"


def balance(totals: Totals) -> Finding:
    """Is it a fair fight?"""
    if not totals.decided:
        cause = "Every game was drawn." if totals.finished else "No game has finished."
        return Finding("No verdict", cause)
    side, verdict = totals.leader.label, totals.verdict
    share = totals.decided_for(totals.leader)
    fact = (
        f"{side} won {percent(share.rate)} of the {count(share.whole, 'decided game')}; "
        f"the true figure is likely {bounds(share)}."
    )
    advice = f"; try {totals.games_needed} games" * (not totals.is_sequential)
    headline, meaning = {
        Verdict.BALANCED: ("Balanced", f"All of that is within {_BAND}."),
        Verdict.LOPSIDED: (f"Lopsided in {side}'s favour", f"All of that is outside {_BAND}."),
        Verdict.UNEVEN: (f"{side} has the edge", "That is more than luck."),
        Verdict.UNKNOWN: ("No clear favourite", f"That is too wide to call it balanced{advice}."),
    }[verdict]
    if not totals.seats.are_alike:
        meaning += (
            " Unequal bots that change sides make any scenario look more even."
            if totals.seats.swap
            else " The bots differ, so this measures them as well as the scenario."
        )
    if totals.warnings:
        headline += DOUBTFUL
        meaning += " But the games may not have gone as the scenario means them to."
    return Finding(headline, f"{fact} {meaning}{_allowances(totals)}")


def warnings(study: Study) -> list[Finding]:
    """Did the scenario do what was meant? One that only some variants have says which."""
    labels: dict[str, list[str]] = {}
    hints: dict[str, str] = {}
    for variant, totals in zip(study.variants, study.totals, strict=True):
        for each in totals.warnings:
            labels.setdefault(each.headline, []).append(variant.label)
            hints.setdefault(each.headline, each.hint)
    return [
        Finding(
            headline + f" ({'; '.join(some)})" * (len(some) < len(study.totals)), hints[headline]
        )
        for headline, some in labels.items()
    ]


def _allowances(totals: Totals) -> str:
    causes = [
        *[f"{count(len(totals.errors), 'game')} that failed"] * bool(totals.errors),
        *[f"luck among {totals.variants} variants"] * (totals.variants > 1),
        *["stopping early"] * totals.is_sequential,
    ]
    return f" The range allows for {' and '.join(causes)}." * bool(causes)


def stronger_bot(totals: Totals) -> Finding | None:
    """A bot's strength can be told from its side's only if the bots changed sides."""
    if totals.seats.are_alike or not (totals.seats.swap and totals.decided):
        return None
    best = max(Side, key=totals.player_wins.__getitem__)
    name, share = totals.seats.players[best].name, totals.of_decided(totals.player_wins[best])
    found = f"The stronger bot is {name}" if share.interval.low > 0.5 else "No clearly stronger bot"
    return Finding(found, f"Over both sides, {name} won {_of_decided(share)}.")


def _of_decided(share: Proportion) -> str:
    return f"{percent(share.rate)} of the decided games ({bounds(share)})"


def first_player(totals: Totals) -> Finding | None:
    state, share = totals.scenario.state, totals.first_player
    if not totals.decided or state.turn:
        return None
    if len(totals.went_first) == 1:
        (first,) = totals.went_first
        how = "always goes first" if state.mission.first else "went first in every game"
        detail = "So the first player's edge cannot be told apart from that side's."
        return Finding(f"{first.label} {how}", detail)
    low, high = share.interval
    headline = "No clear edge in going first"
    if not low <= 0.5 <= high:
        headline = "Going first helps" if low > 0.5 else "Going first hurts"
    return Finding(headline, f"The side that went first won {_of_decided(share)}.")


def verdicts(totals: Totals) -> list[Finding]:
    return [each for each in (balance(totals), stronger_bot(totals), first_player(totals)) if each]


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
    low, high = floor(100 * low) / 100, ceil(100 * high) / 100
    detail = (
        f"Compared with {before} on the same {count(pairs.count, 'seed')}, Red did better in "
        f"{pairs.better} and worse in {pairs.worse}. That win rate, with a draw as half a win, "
        f"moved by {signed_points(pairs.difference)} percentage points (likely "
        f"{signed_points(low)} to {signed_points(high)}; {format_p_value(comparison.p_value)})."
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
    nearest = format_settings({search.key: search.best})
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
    if games := checked.games_needed:
        detail += f" If the edge is slight, {games} games or more may show it balanced."
    return Finding("No even game was found", detail)
