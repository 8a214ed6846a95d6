"""Teaching a whole deck in one go: each card that is shown takes the next name."""

from collections.abc import Collection
from itertools import count
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from companion.engine import Refused, Text
from companion.engine.errors import quote
from companion.store.examples import Subject
from companion.table.card_moves import real_decks
from companion.table.card_view import DeckLessonView
from companion.table.inputs import TeachDeck
from companion.table.view import View


class DeckLesson(Struct, frozen=True):
    deck: str
    label: str
    waiting: list[Subject] | None  # None when the cards are numbered as they come, until the players stop
    taken: frozenset[str]
    taught: int = 0
    text: str = ""
    twin: str | None = None  # the label of the card that the last picture looked like

    @classmethod
    def begin(cls, asked: TeachDeck, view: View, pictured: Collection[Subject]) -> Self:
        if not (piles := real_decks(view).get(asked.deck)):
            raise Refused(f"This play has no real deck {quote(asked.deck)}. Choose one from the Teach page.")
        taken, typed = (
            frozenset(it.name for it in pictured),
            map(Text("name", "A card's name").read, asked.names),
        )
        listed = {str(it.value): it.label for it in view.decks.get(asked.deck, ())} or {
            it: it for it in typed
        }
        waiting = [Subject(card, label, asked.deck) for card, label in listed.items() if card not in taken]
        if listed and not waiting:
            raise Refused(f"Every card of {piles[0].label} has a picture. Remove one to teach it again.")
        return cls(asked.deck, piles[0].label, waiting if listed else None, taken)

    @property
    def next(self) -> Subject | None:
        if self.waiting is not None:
            return next(iter(self.waiting), None)
        name = next(it for number in count(1) if (it := f"{self.label[:50]} {number}") not in self.taken)
        return Subject(name, name, self.deck)

    def asking_again(self, twin: str, card: Subject) -> Self:
        again = f"If it is {card.label}, take it away and show it again, closer or in better light."
        return replace(self, twin=twin, text=f"That looks like {twin}, which is known already. {again}")

    def moved_on(self, *, taught: bool, twin: str | None = None) -> Self:
        if not (card := self.next):
            return self
        warning = f" It still looks like {twin}, so you may be asked which it is." if twin else ""
        return replace(
            self,
            waiting=self.waiting and self.waiting[1:],
            taken=self.taken | {card.name},
            taught=self.taught + taught,
            text=f"{'Learnt' if taught else 'Skipped'} {card.label}.{warning}",
            twin=None,
        )

    def view(self) -> DeckLessonView:
        left = None if self.waiting is None else len(self.waiting)
        label, name = (self.next.label, self.next.name) if self.next else (None, None)
        return DeckLessonView(self.label, label, left, self.taught, self.text, name)
