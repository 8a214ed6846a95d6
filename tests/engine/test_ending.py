"""A play ended by hand keeps its score, if the game has one by then."""

import pytest

from companion.engine import moves
from tests.support.player import Player
from tests.support.toy import Toy


class Endurance(Toy):
    def score_so_far(self, play):
        return 12


@pytest.mark.parametrize(("game", "score"), [(Toy(), None), (Endurance(), 12)])
def test_ending_by_hand_takes_the_score_so_far(game, score):
    state = moves.begin(game, {}, seed=1).state
    assert moves.apply(game, state, {}, "end", {}).state.result.score == score


@pytest.mark.parametrize(("title", "shown"), [(None, "Game over"), ("Well flown!", "Well flown!")])
def test_a_game_may_give_its_result_a_headline(title, shown):
    class Brief(Toy):
        score_label = "Rank"

        def set_up(self, play):
            super().set_up(play)
            play.finish("over", "Time is up.", 2, title=title)

    view = Player(Brief()).view
    assert (view["prompt"]["title"], view["score_label"]) == (shown, "Rank")
