"""A play ended by hand keeps its score, if the game has one by then."""

import pytest

from companion.engine import moves
from tests.support.toy import Toy


class Endurance(Toy):
    def score_so_far(self, play):
        return 12


@pytest.mark.parametrize(("game", "score"), [(Toy(), None), (Endurance(), 12)])
def test_ending_by_hand_takes_the_score_so_far(game, score):
    state = moves.begin(game, {}, seed=1).state
    assert moves.apply(game, state, {}, "end", {}).state.result.score == score
