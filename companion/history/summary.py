"""What a finished play is remembered by: how long it took, the scores on the way, and any record."""

from itertools import groupby, pairwise

from msgspec import Struct

from companion.engine.play import Play
from companion.engine.results import Points, Result
from companion.history.views import ChartLine
from companion.table.open_play import OpenPlay

_MAX_POINTS = 80
_LONG_BREAK = 30 * 60  # seconds; a longer gap between two moves is no playing time


class Summary(Struct, frozen=True):
    minutes: int
    record: str | None
    scores: list[ChartLine]  # by seat


def summary(play: OpenPlay, earlier: list[Result]) -> Summary:
    """`earlier` are the results of the game's plays before this one."""
    result = play.record.result
    counts = result and not (play.record.sample_box or play.state.sealed)
    return Summary(_minutes(play), _record(result, earlier) if result and counts else None, _scores(play))


def _minutes(play: OpenPlay) -> int:
    times = play.db.plays.times(play.id, play.step)
    gaps = (after - before for before, after in pairwise(times))
    return round(sum(gap for gap in gaps if 0 < gap <= _LONG_BREAK) / 60)


def _scores(play: OpenPlay) -> list[ChartLine]:
    """As each round ended, or in a play of one round at each change. Secret scores have no past."""
    if play.game.has_secret_scores(play.rules):
        return []
    if play.state.round <= 1 and play.game.score_parts(play.rules):  # it would show the order of typing
        return []
    steps = sorted({round(play.step * point / _MAX_POINTS) for point in range(_MAX_POINTS + 1)})
    states = [it for it in map(play.state_at, steps) if it.status != "setup"]
    first_of_round = [next(same) for _, same in groupby(states, lambda it: it.round)]
    if len(first_of_round) > 1:
        states = [*first_of_round, states[-1]]
    points = [play.game.scores(Play(play.game, it, play.facts)) for it in states]
    points = [it for at, it in enumerate(points) if it and (not at or it != points[at - 1])]
    seats = play.state.seats if len(points) > 2 else []
    return [ChartLine(it.id, it.label, it.colour, [point.get(it.id) for point in points]) for it in seats]


def _record(result: Result, earlier: list[Result]) -> str | None:
    """Plays that the highest score wins and those that the lowest does are kept apart."""
    sign = -1 if result.lowest_wins else 1
    past = [
        score for it in earlier if bool(it.lowest_wins) == bool(result.lowest_wins) for score in _scored(it)
    ]
    now = sorted(_scored(result), key=lambda it: -sign * it[1])
    if not (past and now):
        return None
    holder, best = max(reversed(past), key=lambda it: sign * it[1])
    if sign * now[0][1] > sign * best:
        return (
            f"A new record: {now[0][1]} beats {holder}'s {best}" if holder else f"A new record: it was {best}"
        )
    for name, score in now:
        own = [sign * it for other, it in past if other.casefold() == name.casefold()]
        if name and own and sign * score > max(own):
            return f"A personal best for {name}"
    return None


def _scored(result: Result) -> list[tuple[str, Points]]:
    """A score that everyone shares is nobody's own."""
    stayed = [
        (it.name, it.score) for it in result.players if it.score is not None and it.seat not in result.left
    ]
    is_shared = result.score is not None and len({score for _, score in stayed}) < 2
    return [("", result.score)] if result.score is not None and is_shared else stayed
