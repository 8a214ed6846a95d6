"""A game file, as the engine sees it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from companion.engine import Choice, DieKind, Offer, Play, Screen, by_hand
from companion.engine.results import Points
from companion.games.common import seating
from companion.games.custom import (
    board,
    endings,
    fight,
    hands,
    lasting_decks,
    moves,
    party,
    players,
    rounds,
    screen,
    set_up,
    sheet,
    units,
)
from companion.games.custom.language.definition import MAX_UNITS, Definition
from companion.games.custom.language.icons import icon_for
from companion.games.custom.language.proofread import proofread
from companion.games.custom.language.prose import summary
from companion.games.custom.language.rulebook import Rulebook
from companion.games.custom.language.words import slug
from companion.games.custom.state import Answers, BookGame, CustomPlay, CustomState, Todo, step


class CustomGame(BookGame):
    state_type = CustomState
    steps = step
    named_seats = True
    state_version = 2

    def __init__(self, head: Definition, source: str, whole: Callable[[], Definition]) -> None:
        """`head` need hold only what the shelf lists. `whole` is called when the rules are first needed."""
        self.id = slug(head.name)
        self.name = head.name
        self.other_names = head.other_names
        self.blurb = head.about
        self.icon = icon_for(head, "pawn")
        self.accent = (head.colour or "#7f86e8").lower()
        self.source = source
        self._whole = whole

    @cached_property
    def book(self) -> Rulebook:  # type: ignore[override]
        """Raises `Mistake` if the file can't be played."""
        book = Rulebook(self._whole())
        proofread(book)
        _prepare(book)
        return book

    @cached_property
    def uses_dice(self) -> bool:  # type: ignore[override]
        return bool(len(self.book.rolls) or self.book.file.saved_rolls or self.book.file.fight)

    @cached_property
    def inherits(self) -> bool:  # type: ignore[override]
        return bool(self.book.file.fight)

    @cached_property
    def _cards(self) -> dict[str, list[Choice]]:
        spare = {deck: [card.name for card in it.card if not card.copies] for deck, it in self.book.decks}
        return {
            deck: [Choice(it, it) for it in cards + spare[deck]] for deck, cards in self.book.printed.items()
        }

    def set_up(self, play: CustomPlay) -> None:
        play.state.has_master = bool(self.book.file.fight)
        play.then(set_up.seat_players)

    def carry_over(self, play: CustomPlay, last: CustomState) -> None:
        play.state.saved_rolls = dict(last.saved_rolls)
        lasting_decks.carry_over(play, last)
        if self.book.file.fight:
            party.carry_over(play, last)

    def inherit(self, play: CustomPlay, earlier: CustomState) -> None:
        party.inherit(play, earlier)

    def follow_box(self, play: CustomPlay) -> None:
        board.follow(play)
        play.state.effort = 0  # each move has the whole budget

    def actions(self, play: CustomPlay) -> Iterable[Offer]:
        return moves.offers(play)

    def anytime(self, play: CustomPlay) -> Iterable[Offer]:
        return moves.anytime(play)

    def screen(self, play: CustomPlay) -> Screen:
        return screen.screen(play)

    def check(self, play: CustomPlay) -> None:
        if self.book.file.fight and play.state.status == "playing":
            fight.follow(play)
        rounds.check(play)

    def adjusted(self, play: CustomPlay, track: str, by: int) -> None:
        if self.book.file.fight:
            fight.adjusted(play, track)

    def recount(self, play: CustomPlay) -> None:
        """Every ending follows from the position, so the play simply goes on as far as the next."""
        play.reopen()
        rounds.resume(play)

    def has_secret_scores(self, play: CustomPlay) -> bool:
        return endings.are_secret(play)

    def keeps_answers_back(self, play: CustomPlay) -> bool:
        return bool(sheet.covered(play))

    def forget_answers(self, state: CustomState) -> None:
        for key in sheet.covered(Play(self, state, {})):
            del state.cells[key][state.round]
        units.forget_hidden(state)
        state.effort = 0
        state.todo = [replace(it, answers=_players_in(state, it)) for it in state.todo]
        if state.rolling:
            state.rolling = replace(state.rolling, answers=_players_in(state, state.rolling))

    def let_start(self, play: CustomPlay, seat: str) -> bool:
        return players.let_start(play, seat)

    def why_not(self, play: CustomPlay, action: str) -> str | None:
        if action in ("add_units", "add_saved_units") and len(play.state.seatless) == MAX_UNITS:
            return f"There is room for {MAX_UNITS}. Remove some first."
        return seating.why_not(self.book.players, action)

    def upgrade(self, raw: dict[str, Any], version: int) -> dict[str, Any]:
        """Version 1 didn't note that End the game ends a play by hand."""
        reason = (raw.get("result") or {}).get("reason")
        if reason == by_hand.STOPPED and not raw.get("ended_by_hand"):
            return raw | {"ended_by_hand": {"status": "over", "reason": reason, "fewest": None}}
        return raw

    def scores(self, play: CustomPlay) -> Mapping[str, Points]:
        return endings.scores(play)

    def score_parts(self, play: CustomPlay) -> dict[str, dict[str, Points]]:
        return sheet.categories(play)

    def tie_breaks(self, play: CustomPlay) -> Mapping[str, Sequence[Points]]:
        return endings.tie_breaks(play)

    def score_so_far(self, play: CustomPlay) -> Points | None:
        return endings.best_score(play)

    def fewest_wins(self, play: CustomPlay) -> bool:
        return endings.low_wins(play)

    def die_kinds(self, play: CustomPlay) -> Sequence[DieKind]:
        return list(self.book.die_kinds.values())

    def cards(self, play: CustomPlay, deck: str) -> Sequence[Choice]:
        return self._cards[deck]


def _prepare(book: Rulebook) -> None:
    """Work out now what would otherwise fall to the first tap."""
    hands.prepare(book)
    for _, sentences in book.sentence_lists():
        summary(book, sentences)
    for _, sentence in book.sentences():
        book.is_personal(sentence)
    for action, _ in book.actions:
        book.is_about_a_player(action)


def _players_in(state: CustomState, todo: Todo) -> Answers:
    return {ask: it for ask, it in todo.answers.items() if any(it == seat.id for seat in state.seats)}
