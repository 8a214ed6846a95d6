"""A fact corrected in mid-play counts at once."""

from companion.engine import moves
from companion.engine.view import describe
from tests.support.toy import Toy


class Purse(Toy):
    def follow_box(self, play):
        play.tracks["coins"].max = play.facts["toll"]["coins"]


def test_the_view_and_the_next_move_follow_the_corrected_box():
    game, corrected = Purse(), {"toll": {"coins": 7}}
    state = moves.begin(game, {"toll": {"coins": 9}}, seed=1).state
    stored = state.encode()
    assert describe(game, state, corrected)["tracks"][0]["max"] == 7
    after = moves.apply(game, state, corrected, "adjust", {"track": "coins", "by": 5}).state
    assert after.tracks["coins"].value == 7
    assert state.encode() == stored
