"""Can YOU Survive: Mars. The companion keeps the base's books, and is the game's four decks of cards."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from companion.engine import Choice, Game, Offer, Screen
from companion.games.can_you_survive_mars import (
    accidents,
    base,
    construction,
    corrections,
    crew,
    driving,
    jobs,
    movement,
    players,
    pods,
    rounds,
    screen,
    searching,
    setting_up,
    work,
)
from companion.games.can_you_survive_mars.decks import PRINTED
from companion.games.can_you_survive_mars.state import ACTION, MOVEMENT, SEARCH, Mars, MarsState, step


class CanYouSurviveMars(Game[MarsState]):
    id = "can-you-survive-mars"
    name = "Can YOU Survive: Mars"
    blurb = "Build a base, step outside, and last as long as you can."
    accent = "#c8552f"
    icon = "astronaut"
    score_label = "Rounds survived"
    state_type = MarsState
    steps = step

    def set_up(self, play: Mars) -> None:
        setting_up.lay_out(play)

    def actions(self, play: Mars) -> Iterator[Offer]:
        moves = _one_primary(list(_turn_offers(play)))
        leading = [it for it in moves if it.action.primary]
        passes = list(rounds.passes(play, primary=not leading))
        # The primary comes first, so that always taking the first action gets on with the game.
        yield from sorted(moves + passes, key=lambda it: not it.action.primary)
        yield from construction.unlocking(play)
        yield from pods.offers(play)
        if play.state.phase == MOVEMENT:
            yield from driving.hauling(play)
        yield from corrections.offers(play)
        yield from setting_up.offers(play)
        yield from players.offers(play)

    def anytime(self, play: Mars) -> Iterator[Offer]:
        return accidents.offers(play)

    def screen(self, play: Mars) -> Screen:
        return screen.draw(play)

    def check(self, play: Mars) -> None:
        state = play.state
        if state.status != "playing":
            return
        base.settle(state)
        jobs.settle(play)
        crew.settle(play)
        if not state.crew:
            players.finish(play, state.fate)
        state.turn = next((state.crew[who].seat for who in rounds.waiting(state)), None)

    def score_so_far(self, play: Mars) -> int | None:
        return players.rounds_survived(play.state) if play.state.round else None

    def cards(self, play: Mars, deck: str) -> Sequence[Choice]:
        return PRINTED[deck]

    def places(self, play: Mars, token: str) -> Sequence[Choice]:
        return corrections.places(play.state, token)


def _turn_offers(play: Mars) -> Iterator[Offer]:
    """What the astronaut who goes next may do."""
    state = play.state
    for who in rounds.waiting(state)[:1]:
        if state.phase == MOVEMENT:
            yield from movement.offers(play, who)
            yield from driving.offers(play, who)
        if state.phase == SEARCH:
            yield from searching.offers(play, who)
        if state.phase == ACTION or rounds.is_quiet(state):
            yield from construction.offers(play, who)
            yield from work.offers(play, who)


def _one_primary(offers: list[Offer]) -> list[Offer]:
    first = next((it for it in offers if it.action.primary), None)
    return [it if it is first else replace(it, action=replace(it.action, primary=False)) for it in offers]


GAME = CanYouSurviveMars()
