"""The score's sources, and the points in hand."""

from game import api


def test_g16_a_view_says_what_is_in_hand_and_where_the_score_came_from():
    game = api.load("crossroads-patrol", seed=1)
    while not any(game.view.in_hand.values()):
        game.answer(game.suggest())
    view = game.view
    assert view.score == {"red": 0, "blue": 0}
    (held,) = view.points
    assert (held.source, held.scored, held.in_hand) == ("objective", 0, 1)
    assert held.name in view.places
    assert view.leader == held.side
