"""What became of a mission's goals, tasks, events and doctrines, as tables of text (M9)."""

from collections.abc import Iterator

from game.bots.followed_rules import RuleRef
from game.engine.sides import Side
from game.engine.state import Decider, Ending
from game.lab.statistics import Proportion, mean
from game.lab.study import Study
from game.lab.totals import Totals
from game.reports.findings import bounds
from game.reports.tables import NONE, TextRow, TextTable, mean_turn, rate, share_row
from game.rules.goals import describe_goal

_ENDINGS = {
    Ending.TURN_LIMIT: "The last turn ended",
    Ending.WIPE_OUT: "A side had no units left",
    Ending.GOAL: "A goal ended it",
    Ending.EVENT: "An event or a task ended it",
}
_DECIDERS = {
    Decider.POINTS: "on points",
    Decider.TIE_BREAK: "by the tie-break",
    None: "outright",
}
_MOST_COLUMNS = 10
_HEADINGS = ("", "Games", "Rate", "95% interval")


def goals(totals: Totals) -> TextTable:
    rows = []
    for (side, goal), attempts in totals.mission.goals if totals.finished else ():
        share, name = totals.share(attempts.met), describe_goal(totals.scenario.state, goal)
        cells = f"{side.label}: {name}", f"{goal.points:g}", str(share.part), rate(share)
        rows.append(TextRow((*cells, bounds(share)), side, share))
    note = "The games in which each scored at least once."
    return TextTable("Goals", ("", "Points", *_HEADINGS[1:]), rows, note, "Met")


def tasks(totals: Totals) -> TextTable:
    found = totals.mission.tasks.items() if totals.finished else ()
    rows = [share_row(name, totals.share(attempts.met)) for name, attempts in found]
    return TextTable("Tasks", _HEADINGS, rows, "The games in which each was done.", "Done")


def events(totals: Totals) -> TextTable:
    rows = []
    for name, turns in totals.mission.events.items() if totals.finished else ():
        row = share_row(name, totals.share(turns.total()))
        rows.append(row._replace(cells=(name, mean_turn(turns), *row.cells[1:])))
    note = "The mean turn on which each first happened, and the games in which it did."
    return TextTable("Events", ("", "Turn", *_HEADINGS[1:]), rows, note, "Happened")


def endings(totals: Totals) -> TextTable:
    mission = totals.mission
    found = ((label, mission.endings[ending]) for ending, label in _ENDINGS.items())
    rows = [share_row(label, totals.share(games)) for label, games in found if games]
    won = ((words, mission.deciders[decider]) for decider, words in _DECIDERS.items())
    ways = ", ".join(f"{rate(totals.share(games))} {words}" for words, games in won if games)
    return TextTable("How games ended", _HEADINGS, rows, f"Games won: {ways}." * bool(ways))


def doctrine_rules(totals: Totals) -> TextTable:
    rows = []
    for ref, use in totals.mission.rules.items() if totals.finished else ():
        share = Proportion(use.games, use.in_play, is_sequential=totals.is_sequential)
        times = f"{mean(use.times, use.in_play):.1f}"
        cells = _rule_name(totals, ref), str(use.games), rate(share), times
        rows.append(TextRow(cells, ref.side, share))
    note = (
        "The games in which each rule was followed, and how often in one game: "
        "once for each unit and turn."
    )
    return TextTable("Doctrine rules", ("", "Games", "Rate", "Times"), rows, note, "Followed")


ALL = (goals, tasks, events, endings, doctrine_rules)


def in_brief(totals: Totals) -> TextTable:
    """The goals, tasks, events and endings as one table."""
    rows = [share_row(name, share, side) for (name, side), share in _shares(totals)]
    ended = endings(totals)
    return TextTable("Mission", _HEADINGS, [*rows, *ended.rows], ended.note)


def by_variant(study: Study) -> TextTable:
    """A row for each goal, task and event, and a column for each variant, if they are few."""
    columns = [dict(_shares(totals)) for totals in study.totals]
    rows = [
        TextRow(
            (name, *(rate(c[name, side]) if (name, side) in c else NONE for c in columns)), side
        )
        for name, side in dict.fromkeys(key for column in columns for key in column)
    ]
    labels = [variant.label for variant in study.variants]
    headings = _without_shared_key(labels)
    note = "The games in which each goal was met, each task done, and each event happened."
    fits = len(labels) <= _MOST_COLUMNS
    return TextTable("The mission", ("", *headings), rows if fits else [], note)


def _shares(totals: Totals) -> Iterator[tuple[tuple[str, Side | None], Proportion]]:
    for prefix, table in (("", goals), ("Task: ", tasks), ("Event: ", events)):
        for row in table(totals).rows:
            assert row.share
            yield (prefix + row.cells[0], row.side), row.share


def _without_shared_key(labels: list[str]) -> list[str]:
    """
    >>> _without_shared_key(["rules.turns=4", "rules.turns=6"])
    ['4', '6']
    """
    keys = {each.rpartition("=")[0] for each in labels}
    return [each.rpartition("=")[2] for each in labels] if len(keys) == 1 else labels


def _rule_name(totals: Totals, ref: RuleRef) -> str:
    unit = totals.scenario.state.unit(ref.owner).name if ref.owner else ref.doctrine
    owner = unit if unit == ref.doctrine else f"{unit} ({ref.doctrine})"
    kind = ref.section.removesuffix("s")
    return f"{owner}, {kind} {ref.number}: {ref.name or ref.text}"
