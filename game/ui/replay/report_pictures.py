"""The pictures of a battle report."""

from functools import partial

from game.engine.events import Reveal
from game.formats.lengths import IN_INCHES, Lengths
from game.match.match import Match
from game.match.replay import Replay
from game.match.viewpoints import Viewpoint
from game.reports.ambushes import Ambush
from game.reports.battle_report import Chapter, Illustrator, battle_report
from game.training.chances.reckoning import chances_of
from game.training.chances.swings import Chances
from game.training.debrief import Mistake
from game.ui.board.scene import Scene
from game.ui.board.table_pictures import draw_mistake, draw_trails, encoded, table_picture
from game.ui.toolkit import theme

_PIXELS = 1200


def illustrated_report(
    match: Match,
    mistakes: list[Mistake] | None,
    lengths: Lengths = IN_INCHES,
    viewpoint: Viewpoint | None = None,
    chances: Chances | None = None,
) -> str:
    """Only a report of the truth can have `mistakes` or `chances`, which spare it work."""
    viewpoint = viewpoint or Viewpoint.to_export(match)
    replay, side = Replay(viewpoint.observe(match)), viewpoint.side
    picture = partial(
        table_picture, replay.seen.ruleset, pixels=_PIXELS, lengths=lengths, sides=match.sides
    )

    def of_turn(chapter: Chapter) -> bytes:
        trails = partial(draw_trails, events=chapter.log)
        return encoded(picture(chapter.state, chapter.log, under=trails, side=side), "jpg")

    def of_ambush(ambush: Ambush) -> bytes:
        marks = partial(_draw_ambush, ambush=ambush)
        return encoded(picture(ambush.state, (), over=marks, side=side), "jpg")

    def of_mistake(mistake: Mistake) -> bytes:
        position = replay.position_at(mistake.stop)
        assert position
        assert position.question
        marks = partial(draw_mistake, question=position.question, mistake=mistake)
        known_to = mistake.side if position.state.has_fog else None
        known = position.state.seen_by(known_to)
        return encoded(picture(known, (), over=marks, side=known_to), "jpg")

    pictures = Illustrator(of_turn, of_ambush, of_mistake)
    chances = chances or (chances_of(match) if viewpoint is Viewpoint.TRUTH else None)
    return battle_report(match, replay, viewpoint, chances, mistakes, pictures, lengths)


def _draw_ambush(scene: Scene, ambush: Ambush) -> None:
    """A ring round the unit, and a line to the enemy that it attacked or that found it."""
    unit = scene.state.unit(ambush.unit.id)
    if unit.on_table:
        scene.halo(unit, theme.GOLD, 3)
        if ambush.enemy and (enemy := scene.state.unit(ambush.enemy)).on_table:
            ends = (enemy, unit) if ambush.how is Reveal.SPOTTED else (unit, enemy)
            scene.line_of_fire(*ends, theme.side_colour(ends[0].side))
