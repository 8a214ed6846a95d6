"""The moves that are legal now."""

from collections.abc import Iterator

from companion.engine import Offer
from companion.games.pets_on_mars import ending, flight, loading, missions, pre_flight
from companion.games.pets_on_mars.state import Pets

_BY_STAGE = {
    "pre-flight": pre_flight.actions,
    "loading": loading.actions,
    "packing": loading.once_a_flight,
    "flight": flight.actions,
    "end": ending.actions,
}


def offers(play: Pets) -> Iterator[Offer]:
    if missions.to_name(play):
        yield from missions.naming(play)
        return
    stopped = ending.stopped(play)
    yield from [stopped] if stopped else _BY_STAGE[play.state.stage](play)
    yield from missions.ticking(play)
