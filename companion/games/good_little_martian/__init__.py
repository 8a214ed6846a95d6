"""Good Little Martian, by Brett J. Gilbert and Matthew Dunstan. This companion is unofficial.

The rules follow the rulebook's order: `setup`, `peril` (with `reactions`, `strips` and `targeting`),
`action` (with `powers`, `repair` and `thrust`) and `upkeep` (with `decks`).
"""

from collections.abc import Iterator, Sequence

from companion.engine import Choice, Choices, Facts, Game, Lesson, Offer, Screen, offer
from companion.games.good_little_martian import (
    action,
    grid,
    lessons,
    peril,
    reactions,
    resources,
    screens,
    setup,
    upkeep,
)
from companion.games.good_little_martian.cards import DECKS, NAMES
from companion.games.good_little_martian.sample_box import SAMPLE_BOX
from companion.games.good_little_martian.state import Mission, MissionState, step


class GoodLittleMartian(Game[MissionState]):
    id = "good-little-martian"
    name = "Good Little Martian"
    blurb = "Keep the Martian alive until the rescue ship lands. 1 or 2 players, one die."
    accent = "#e2683c"
    icon = "martian"
    state_type = MissionState
    steps = step
    sample_box = SAMPLE_BOX

    def set_up(self, play: Mission) -> None:
        setup.lay_out(play)

    def actions(self, play: Mission) -> Iterator[Offer]:
        yield from reactions.actions(play) if play.state.reacting else action.actions(play)
        line = play.piles["malfunctions"].known
        if untaught := [Choice(card, NAMES[card]) for card in line if f"{card}-strip" not in play.facts]:
            cards = Choices("card", "Which malfunction?", untaught)
            yield offer(peril.learn_strip, "Teach a strip", cards, icon="malfunction", folded=True, rare=True)

    def follow_box(self, play: Mission) -> None:
        if play.state.status == "playing":
            setup.fit_to_box(play)

    def check(self, play: Mission) -> None:
        if play.state.status == "playing":
            resources.lose_if_any_is_out(play)
            upkeep.win_if_arrived(play)

    def screen(self, play: Mission) -> Screen:
        return screens.draw(play)

    def lesson(self, key: str, facts: Facts) -> Lesson | None:
        return lessons.every_lesson().get(key)

    def cards(self, play: Mission, deck: str) -> Sequence[Choice]:
        return DECKS[deck]

    def places(self, play: Mission, token: str) -> Sequence[Choice]:
        return [grid.place(space) for space in grid.spaces(play.facts)]


GAME = GoodLittleMartian()
