"""What Cancel and Undo take back."""

from collections.abc import Iterator

from companion.engine.box import Fact, Facts
from companion.engine.state import State


def may_cancel(before: State, after: State, *, taught: bool) -> bool:
    """Whether an action begun in `before` may be cancelled in `after`.

    It may while its questions are open, and for one move after a lesson has let it go ahead. Once chance
    has had its say, or the game has moved on to another turn's questions, only Undo goes back.
    """
    if after.is_over or has_used_chance(before, after):
        return False
    same_turn = (before.round, before.turn, before.status) == (after.round, after.turn, after.status)
    return same_turn if after.question else taught


def has_used_chance(before: State, after: State) -> bool:
    return before.draws != after.draws or _digital_cards(before) != _digital_cards(after)


def lessons_between(start: State, end: State, facts: Facts) -> dict[str, Fact | None]:
    """How `facts` change when a play goes from one of its states to another. `None` forgets a fact.

    A fact that has been corrected since it was taught is left alone.
    """
    changes: dict[str, Fact | None] = {}
    for key, old, new in _changes(start, end):
        if changes.get(key, facts.get(key)) == old:
            changes[key] = new
    return changes


def _changes(start: State, end: State) -> Iterator[tuple[str, Fact | None, Fact | None]]:
    yield from ((it.key, it.fact, it.was) for it in reversed(start.taught[len(end.taught) :]))
    yield from ((it.key, it.was, it.fact) for it in end.taught[len(start.taught) :])


def _digital_cards(state: State) -> dict[str, list[str | None]]:
    return {name: pile.cards for name, pile in state.piles.items() if pile.digital}
