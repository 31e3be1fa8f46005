"""The pictures of a battle report."""

from functools import partial

from game.formats.lengths import IN_INCHES, Lengths
from game.match.match import Match
from game.match.replay import Replay
from game.reports.battle_report import Chapter, battle_report
from game.training.debrief import Mistake
from game.ui.board.table_pictures import draw_mistake, draw_trails, encoded, table_picture

_PIXELS = 1200


def illustrated_report(
    match: Match, mistakes: list[Mistake] | None, lengths: Lengths = IN_INCHES
) -> str:
    replay = Replay(match.observe(None))
    picture = partial(table_picture, replay.seen.ruleset, pixels=_PIXELS, lengths=lengths)

    def of_turn(chapter: Chapter) -> bytes:
        trails = partial(draw_trails, events=chapter.log)
        return encoded(picture(chapter.state, chapter.log, under=trails), "jpg")

    def of_mistake(mistake: Mistake) -> bytes:
        position = replay.position_at(mistake.stop)
        assert position
        assert position.question
        marks = partial(draw_mistake, question=position.question, mistake=mistake)
        return encoded(picture(position.state, (), over=marks), "jpg")

    return battle_report(match, replay, mistakes, of_turn, of_mistake, lengths)
