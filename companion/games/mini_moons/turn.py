"""The moves that are legal now, with the likeliest first."""

from collections.abc import Iterator

from msgspec.structs import replace

from companion.engine import Offer, offer
from companion.games.mini_moons import (
    cats,
    ending,
    exploration,
    mining,
    moons,
    rerolls,
    set_up,
    spaceship,
    technology,
    trackers,
    walking,
)
from companion.games.mini_moons.state import Moons


def offers(play: Moons) -> list[Offer]:
    legal = {it.action.name: it for it in _legal(play)}
    likeliest = next((name for name in _by_likelihood(play) if name in legal), None)
    if likeliest is None:
        return [ending.giving_up(stuck=True), *legal.values()]
    first = _primary(legal.pop(likeliest))
    return [first, *legal.values(), exploration.by_hand(play), mining.option(play), ending.giving_up()]


def _primary(it: Offer) -> Offer:
    return replace(it, action=replace(it.action, primary=True, rare=False))


def _legal(play: Moons) -> Iterator[Offer]:
    if not moons.has_landed(play):
        yield from set_up.actions(play)
        yield from cats.actions(play)
    elif moons.is_face_down(play, moons.here(play)):  # the meeple was put there by hand
        given = {"card": moons.here(play)}
        yield offer(
            exploration.reveal, "Reveal this card", name="reveal_here", given=given, icon="exploration"
        )
    else:
        for section in (mining, rerolls, walking, cats, technology, spaceship):
            yield from section.actions(play)


def _by_likelihood(play: Moons) -> Iterator[str]:
    """Each of these uses something up or leads somewhere, so following them always ends the game."""
    yield from ("land", "reveal_here", "rescue", "mine")
    onward = walking.next_step(play)
    if onward and moons.step_cost(play, onward) <= trackers.held(play, "oxygen"):
        yield "explore" if moons.is_face_down(play, onward) else "retrace"
    yield from ("long_flight", "convert")
    if any(moons.is_face_down(play, place) for place in moons.places(play)):
        yield "short_flight"
    if technology.usable(play):
        yield "use_technology"
    if spaceship.is_here(play):
        yield "discard_technology"
    if any(not cat.used for cat in play.state.cats):
        yield "use_cat"
    yield "explore"
