"""Lets two seats send their own moves at once: one isn't stale for the other's having come first."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from companion.engine import moves
from companion.engine.actions import Action
from companion.engine.fields import read_args
from companion.table.inputs import Move
from companion.table.open_play import OpenPlay

_KEY = "unaffected actions"


class _Unaffected(Struct, frozen=True):
    """Actions that only other seats' moves have followed, each with the version that first offered it."""

    barrier: int = -1  # they hold until any other step moves the barrier
    since: dict[str, int] = {}


def is_unaffected(play: OpenPlay, move: Move, version: int) -> bool:
    since = _read(play).get(move.action)
    is_seats_own = since is not None and since <= version <= play.db.version
    return is_seats_own or _is_absolute(play, move)


def make_move(play: OpenPlay, move: Move) -> None:
    """Make it, and note which of the other seats' actions it has left just as they were."""
    before, since, barrier, stage = _by_seats(play), _read(play), play.db.barrier, _stage(play)
    play.make_move(move.action, move.args, move.who)
    if (made := before.get(move.action)) and _stage(play) == stage:
        kept = [
            name for name, it in _by_seats(play).items() if it.seat != made.seat and before.get(name) == it
        ]
        _write(play, {name: since.get(name, barrier) for name in kept})


@contextmanager
def throwing_apart(play: OpenPlay) -> Iterator[None]:
    """Wraps a typed roll. One colour's dice don't make another's stale, where the two are thrown apart."""
    before, since = _colours_to_come(play), _read(play).get("roll", play.db.barrier)
    yield
    if before and set() < _colours_to_come(play) < before and play.state.question:
        _write(play, {"roll": since})


def _colours_to_come(play: OpenPlay) -> set[str]:
    return {colour for it in play.wanted_dice[:1] if it.apart for colour in it.colours}


def _write(play: OpenPlay, since: dict[str, int]) -> None:
    play.db.set(_KEY, msgspec.json.encode(_Unaffected(play.db.barrier, since)).decode())


def _is_absolute(play: OpenPlay, move: Move) -> bool:
    """Whether the move says all that it means, with nothing left to a default that may have moved on."""
    offered = (it.action for it in moves.offers(play.rules) if it.action.name == move.action)
    return any(it.absolute and read_args(it.fields, move.args).keys() == move.args.keys() for it in offered)


def _read(play: OpenPlay) -> dict[str, int]:
    found = msgspec.json.decode(play.db.get(_KEY, "{}"), type=_Unaffected)
    return found.since if found.barrier == play.db.barrier else {}


def _stage(play: OpenPlay) -> tuple[int, str]:
    return play.state.round, play.state.phase


def _by_seats(play: OpenPlay) -> dict[str, Action]:
    """The seats' own actions, apart from how they are laid out."""
    offered = (it.action for it in moves.offers(play.rules)) if len(play.state.seats) > 1 else ()
    return {it.name: replace(it, primary=False, folded=False) for it in offered if it.seat}
