"""The Search/Hold phase, for those on foot or in a buggy."""

from collections.abc import Iterator

from companion.engine import Offer
from companion.games.can_you_survive_mars import crew, rounds
from companion.games.can_you_survive_mars.events import draw
from companion.games.can_you_survive_mars.rounds import turn
from companion.games.can_you_survive_mars.state import Mars


def offers(play: Mars, who: str) -> Iterator[Offer]:
    state = play.state
    on_foot = not crew.vehicle_of(state, who)
    if on_foot:
        yield from rounds.alone_or_together(
            state, search, ("Search", "searches"), who, icon="search", primary=True
        )
    yield from rounds.alone_or_together(state, hold, ("Hold", "holds"), who, icon="hold", primary=not on_foot)


@turn
def search(play: Mars, who: str, **company: bool) -> None:
    _share(play, "search", rounds.party_of(who, company))


@turn
def hold(play: Mars, who: str, **company: bool) -> None:
    _share(play, "hold", rounds.party_of(who, company))


def _share(play: Mars, deck: str, party: list[str]) -> None:
    play.state.done += party
    play.then(draw, deck=deck, party=party)
