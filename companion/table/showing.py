"""What is being shown to the cameras, and what the writer does about it within each change to the play."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal, NamedTuple

from msgspec.structs import replace

from companion.engine import Refused, State
from companion.store.examples import Subject, box_of
from companion.store.plays import LogEntry
from companion.table import card_fates, roll_queue, taught
from companion.table.card_fates import CardOnShow, Use
from companion.table.card_moves import CardMove
from companion.table.card_view import CardsDevice, ShownCard, TokenCount
from companion.table.deck_lesson import DeckLesson
from companion.table.describe import describe_play
from companion.table.inputs import CAMERA, CardSeen, Seen, TeachDeck, TokensCounted
from companion.table.open_play import OpenPlay
from companion.table.view import View

TEACHING_MOVES = 20  # a lesson that comes later than this is about some other card


class Before(NamedTuple):
    view: View
    state: State
    facts: Collection[str]


@dataclass
class Showing:
    """The writer changes a copy, and keeps it if the transaction commits. Its values are never changed."""

    number: int = 0  # of the last card or count
    card: CardOnShow | None = None
    shown: ShownCard | None = None
    lesson: DeckLesson | None = None
    count: TokenCount | None = None
    counted_picture: bytes = b""
    problem: str | None = None  # why this change's picture wasn't kept

    @property
    def device(self) -> CardsDevice:
        return CardsDevice(self.shown, self.lesson.view() if self.lesson else None)

    def follow(self, play: OpenPlay, before: Before, seen: Seen | None) -> None:
        """Called once the play has been changed, and before the commit."""
        self.problem = None
        taught.follow_decks(play.db, play.record, before.state, play.state)
        if any(it.label != play.state.tracks.get(it.id, it).label for it in before.view.tracks):
            taught.follow_counters(play.db, play.record, before.view, describe_play(play))
        if seen is not None:
            self._see(play, before.view, seen)
        elif self.card and play.db.version != before.view.version:
            self._after_step(play, before, self.card)
        self.shown = self._decide(play, self.card) if self.card and self.card.in_sight else None

    def _see(self, play: OpenPlay, view: View, seen: Seen) -> None:
        match seen:
            case CardSeen():
                self._take(play, seen)
            case TokensCounted():
                self._count(view, seen)
            case TeachDeck():
                self.lesson, self.card = DeckLesson.begin(seen, view, _pictured(play)), None
            case "skipped":
                self.lesson = self.lesson and self.lesson.moved_on(taught=False)
            case "lesson over":
                self.lesson = None
            case "ignored" if self.card:
                self.card = replace(self.card, is_put_away=True, in_sight=False, use=None)
            case "out of sight" | "back in sight" if self.card and self.card.seen.who == CAMERA:
                self.card = replace(self.card, in_sight=seen == "back in sight")

    def _take(self, play: OpenPlay, seen: CardSeen) -> None:
        if seen.is_last_again and self.card and self.card.is_spent and self.card.seen.who == CAMERA:
            return  # it was only pushed about
        self.number += 1
        wanted = self.lesson.next if self.lesson else None
        self.card = CardOnShow(self.number, seen, is_put_away=wanted is not None)
        if self.lesson and wanted:
            self.lesson = self._teach(play, self.lesson, seen, wanted)

    def _teach(self, play: OpenPlay, lesson: DeckLesson, seen: CardSeen, wanted: Subject) -> DeckLesson:
        """A look-alike is taught only when it is shown again. From then on the two are asked about."""
        twin = seen.looks_like and card_fates.label_of(seen.looks_like, _pictured(play))
        if twin and seen.name and lesson.waiting is None:
            return replace(lesson, text=f"That is {twin}, which is known already.")
        if twin and twin != lesson.twin:
            return lesson.asking_again(twin, wanted)
        return lesson.moved_on(taught=True, twin=twin) if self._keep(play, seen, wanted, None) else lesson

    def _count(self, view: View, it: TokensCounted) -> None:
        self.number += 1
        tracks = {
            name: [
                own.id
                for own in view.tracks
                if name.casefold() in (own.name.casefold(), own.label.casefold())
            ]
            for name in it.counts
        }
        self.count = TokenCount(self.number, it.counts, tracks, it.sure, it.doubt, it.marks)
        self.counted_picture = it.picture

    def _after_step(self, play: OpenPlay, before: Before, card: CardOnShow) -> None:
        was = before.view.step
        entry = play.db.plays.entry(play.id, was + 1) if play.step > was else None
        if card.use:
            self.card = _following_its_step(play, card, card.use)
        elif play.step != was and not (entry and entry.action == "adjust"):
            self.card = replace(card, age=card.age + 1)
            if entry and card.in_sight and not card.is_put_away:
                self._learn_from(play, before, card, entry)

    def _learn_from(self, play: OpenPlay, before: Before, card: CardOnShow, entry: LogEntry) -> None:
        moves = card_fates.moves_for(before.view, before.facts, _pictured(play))
        # An answer such as "New mine" only opens a lesson, and the picture belongs to what that teaches.
        opens_lesson = bool(play.state.question and play.state.question.lesson)
        named = card_fates.named_by(entry, before.view, moves, may_be_plain=not (card.age or opens_lesson))
        described = card_fates.described_by_lesson(play, before.facts) if card.age < TEACHING_MOVES else None
        if named and named.name == card.seen.name:
            self._use(play, card, entry.step, "read", f"Read {named.label}.")
        # A card that is surely another teaches nothing, unless the players have undone that reading.
        elif (subject := (named if card.is_fresh(before.view) else None) or described) and (
            card.seen.name is None or card.is_doubted
        ):
            self.card = replace(card, is_put_away=True)
            if self._keep(play, card.seen, subject, entry.step):
                text, twin = f"Learnt the look of {subject.label}.", card.seen.looks_like
                if twin and twin != subject.name:
                    label = card_fates.label_of(twin, _pictured(play))
                    text += f" It looks like {label}, so show it closer or in better light next time."
                self._use(play, card, entry.step, "learnt", text)

    def _decide(self, play: OpenPlay, card: CardOnShow) -> ShownCard | None:
        if card.is_spent:
            return card.use.shown if card.use and play.step <= card.use.step else None
        move = card_fates.judge(card, describe_play(play), play.facts, _pictured(play))
        if not isinstance(move, CardMove):
            return move
        play.phone = None  # it is the card's move, even if it follows a player's at once
        try:
            with roll_queue.kept_in_step(play):
                play.make_move(move.action, move.args, card.seen.who)
                return self._use(play, card, play.step, "read", f"Read {move.card.label}.")
        except Refused as refusal:
            self.card = replace(card, is_doubted=True)
            return ShownCard(card.number, "known", f"This is {move.card.label}. {refusal}")

    def _use(
        self, play: OpenPlay, card: CardOnShow, step: int, state: Literal["read", "learnt"], text: str
    ) -> ShownCard:
        shown = ShownCard(card.number, state, text)
        self.card = replace(card, use=Use(step, play.db.plays.mover(play.id, step).version, shown))
        return shown

    def _keep(self, play: OpenPlay, seen: CardSeen, card: Subject, step: int | None) -> bool:
        """A full box is said to be so, and the move stands."""
        card = replace(card, family=taught.families(play.state).get(card.family, card.family))
        box, move = box_of(play.record.game, play.record.sample_box), (play.id, step) if step else None
        try:
            play.db.examples.add("card", box, card, seen.face, move=move)
        except Refused as refusal:
            self.problem = str(refusal)
        return self.problem is None


def _following_its_step(play: OpenPlay, card: CardOnShow, use: Use) -> CardOnShow:
    """One change takes out one earlier step at most. If the card's own step is gone, the card is doubted."""
    for step in use.step, use.step - 1:
        if 0 < step <= play.step and play.db.plays.mover(play.id, step).version == use.version:
            return replace(card, use=use._replace(step=step))
    return replace(card, use=None, is_doubted=True, age=0)


def _pictured(play: OpenPlay) -> list[Subject]:
    return taught.cards_of(play.db, play.record, play.state)
