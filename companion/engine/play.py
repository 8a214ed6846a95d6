"""The handle through which rules read and change a play.

A step is written straight through, like a paragraph of the rulebook. When it asks for something that it
hasn't had (`ask`, `choose`, `roll`, `learn`), all that it did is rolled back and the question is shown;
with the answer it runs again from the top. What players should see before a question therefore belongs
in an earlier step, chained with `then`.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from random import Random
from typing import (
    Any,
    Concatenate,
    Final,
    Generic,
    NoReturn,
    ParamSpec,
    Self,
    TypedDict,
    TypeVar,
    Unpack,
    overload,
)

from msgspec.structs import replace

from companion.engine import piles
from companion.engine.box import Fact, Facts, TypedFact
from companion.engine.dice import DiceRequest, Die
from companion.engine.errors import Refused
from companion.engine.fields import Args, Choice, Choices, Field, Form, filled_in, read_args
from companion.engine.game import Game, S
from companion.engine.notation import Notation
from companion.engine.piles import Pile
from companion.engine.pool import Pool
from companion.engine.results import Ending, Points, Result, crown, out_together, rank_players
from companion.engine.sealing import declare
from companion.engine.secrecy import SecretLine
from companion.engine.state import Answer, Question, Task, Taught, Track
from companion.engine.steps import step_name

P = ParamSpec("P")
F = TypeVar("F", bound=TypedFact)
TOLD: Final = "told"
_TELL = "Just tell it the result"


class QuestionOptions(TypedDict, total=False):
    """The optional fields of a `Question`, as keywords of `ask`, `choose` and `roll`."""

    text: str | None
    icon: str | None
    seat: str | None
    label: str
    secret: bool
    if_untouched: str | None
    written: str


class Asking(Exception):
    """Stops a step until its question is answered."""

    def __init__(self, question: Question) -> None:
        self.question = question


class Finished(Exception):
    """Stops a step because the play has ended."""


class Play(Generic[S]):
    def __init__(
        self, game: Game[S], state: S, facts: Facts, answers: dict[str, Answer] | None = None
    ) -> None:
        self.game = game
        self.state = state
        self.facts = facts
        self.lines: list[str] = []
        self.secret_lines: list[SecretLine] = []
        self.taught: dict[str, Fact] = {}
        self.queued: list[Task] = []
        self._answers = answers or {}
        self._asked: Counter[str] = Counter()

    @property
    def tracks(self) -> dict[str, Track]:
        return self.state.tracks

    @property
    def piles(self) -> dict[str, Pile]:
        return self.state.piles

    def say(self, line: str) -> None:
        """Add a line to the log. A move's first line is its headline, and labels Undo."""
        self.lines.append(line)

    def head(self, line: str) -> None:
        """Put a line before all that this step has said."""
        self.lines.insert(0, line)
        self.secret_lines = [replace(it, position=it.position + 1) for it in self.secret_lines]

    def say_secret(self, line: str, to_others: str, *seats: str | None) -> None:
        """Add a line that only `seats` may read. Everyone else reads `to_others`."""
        self.secret_lines += [SecretLine(len(self.lines), seat, line) for seat in seats if seat]
        self.say(to_others)

    def then(self, step: Callable[Concatenate[Self, P], None], *args: P.args, **plain: P.kwargs) -> None:
        """Queue a step to follow this one, ahead of anything queued earlier by other steps."""
        name = step_name(step)
        if args or name not in self.game.steps:
            raise TypeError(f"{name} must be one of the game's steps, with arguments by name.")
        self.queued.append(Task(name, dict(plain)))

    def pass_turn(self) -> None:
        """To the next seat that is still in."""
        ids = [seat.id for seat in self.state.seats]
        after = ids.index(self.state.turn) + 1 if self.state.turn in ids else 0
        still_in = (seat for seat in ids[after:] + ids[:after] if seat not in self.state.out)
        self.state.turn = next(still_in, None)

    def knock_out(self, seat: str) -> None:
        """The rest play on. Whether the turn passes or the play ends is for the game to say."""
        if seat not in self.state.out:
            self.state.out.append(seat)
            self.state.out_at[seat] = self.state.moves
            self.say(f"{self.state.name_of(seat)} is out")

    def finish(
        self,
        status: Ending,
        reason: str,
        score: Points | None = None,
        achievements: Sequence[str] = (),
        *,
        title: str | None = None,
        winners: Collection[str] = (),
        fewest: bool | None = None,
    ) -> NoReturn:
        """End the play. The seats are ranked by `Game.scores`, after any `winners`.

        A tie of all the scores is a shared win. Where there are no scores by seat, everyone shares `score`.
        """
        state = self.state
        names = {seat.id: seat.label for seat in state.seats} or {"": "Player"}
        own = self.game.scores(self)
        scores = own or ({} if score is None else dict.fromkeys(names, score))
        fewest = self.game.fewest_wins(self) if fewest is None else fewest
        left = tuple(seat.id for seat in state.left)
        ranked = rank_players(
            names | {seat.id: seat.label for seat in state.left},
            {**scores, **state.left_scores},
            winners=winners,
            out=out_together(state.out, state.out_at),
            left=left,
            fewest=fewest,
            tie_breaks=self.game.tie_breaks(self),
            lost=status == "lost",
        )
        is_tie = len(own) > 1 and bool(state.seats_in)
        players = crown(ranked, level_wins=status == "won" or bool(winners) or is_tie)
        parts = self.game.score_parts(self)
        result = Result(status, reason, score, tuple(achievements), title, players, fewest, left, parts)
        self.say(declare(state, result, secret=self.game.has_secret_scores(self)))
        raise Finished

    def reopen(self) -> None:
        """Take up a play that has ended, with whatever was still to do."""
        state = self.state
        state.status, state.result, state.sealed = "playing", None, None
        state.agenda, state.interrupted = state.interrupted, []

    # Asking.

    def ask(
        self,
        name: str,
        title: str,
        *fields: Field,
        remember: bool = False,
        **options: Unpack[QuestionOptions],
    ) -> Args:
        """The values of a form, offered as the action `name`. With no fields it is one button.

        With `remember`, Play again gives the same answer unasked.
        """
        key = self._key(name)
        given = self._answers.get(key, self.state.remembered.get(name) if remember else None)
        if isinstance(given, dict):
            with suppress(Refused):  # a move by hand has changed what may be answered, so ask again
                answer = read_args(fields, given)
                self.state.remembered.update({name: answer} if remember else {})
                return answer
        raise Asking(Question(key, title, name, fields=list(fields), **options))

    def fill_in(self, form: Form, shape: type[F]) -> F:
        """As `ask`, with the values typed."""
        options = QuestionOptions(
            text=form.text, icon=form.icon, seat=form.seat, if_untouched=form.if_untouched
        )
        return shape.read(self.ask(form.name, form.title, *form.fields, **options))

    def choose(
        self,
        name: str,
        title: str,
        choices: Sequence[Choice],
        deck: str | None = None,
        **options: Unpack[QuestionOptions],
    ) -> Any:
        """One choice's value, sent as the field `choice`. Nobody is asked when there is only one."""
        if not choices:
            raise Refused(f"{title} There is nothing to choose from. Put the table right by hand first.")
        if len(choices) == 1:
            return choices[0].value
        return self.ask(name, title, Choices("choice", title, list(choices), deck=deck), **options)["choice"]

    def roll(self, dice: int, title: str, **options: Unpack[QuestionOptions]) -> list[int]:
        """The faces of so many d6."""
        return self.throw(DiceRequest.of(dice), title, **options).faces

    def throw(self, request: DiceRequest, title: str, **options: Unpack[QuestionOptions]) -> Pool:
        """The dice, in the order asked for. Many may be thrown a handful at a time."""
        request, placed = request.in_handfuls, dict[int, Die]()
        while missing := [at for at in range(request.count) if at not in placed]:
            rest = request.only(missing)
            if placed:
                faces = Pool(tuple(placed.values())).describe()
                so_far = f"Thrown: {faces}. That leaves {rest.in_words()}."
                counting = f"{len(placed)} thrown, and {rest.in_words()} to go."
                options = options | {"text": so_far if request.apart else counting}
            asking = title.replace(request.in_words(), rest.in_words(), 1)  # it counts down too
            thrown = rest.place(self._one_throw(rest, asking, options))
            placed |= {missing[at]: die for at, die in thrown.items()}
        return Pool(tuple(placed[at] for at in range(request.count)))

    def throw_notation(
        self, notation: Notation, title: Callable[[str], str], **options: Unpack[QuestionOptions]
    ) -> Pool:
        """All the dice of a roll, with those that explosions and re-rolls add. `title` gets "2 dice"."""
        dice: list[Die] = []
        while (request := notation.next_request(dice)).count:
            text = " ".join(filter(None, (notation.advice(dice), options.get("text")))) or None
            own: QuestionOptions = {"text": text, "written": "" if dice else notation.text}
            dice += self.throw(request, title(request.in_words()), **options | own).dice
        pool = Pool(tuple(dice))
        self.state.roll_total, self.state.roll_dropped = notation.value(pool), notation.dropped(pool)
        return pool

    def _one_throw(self, request: DiceRequest, title: str, options: QuestionOptions) -> list[Die]:
        key = self._key("roll")
        given = self._answers.get(key)
        thrown = [Die(it) if isinstance(it, int) else it for it in given] if isinstance(given, list) else []
        if (dice := request.arrange(thrown)) is not None:
            return dice
        unusual = None if request.is_plain else request
        raise Asking(Question(key, title, "roll", dice=request.count, request=unusual, **options))

    def throw_pool(
        self,
        request: DiceRequest,
        title: str,
        *,
        limit: int | None = None,
        lock: bool = False,
        **options: Unpack[QuestionOptions],
    ) -> Pool:
        """Throw `state.pool`: all of `request` at first, then the dice not kept, up to `limit` throws.

        With `lock`, kept dice are set aside for good. Set `state.pool` to `None` when the turn ends.
        """
        pool = self.state.pool or Pool(limit=limit)
        self.state.pool = pool.after(self._one_throw(pool.to_throw(request), title, options), lock=lock)
        return self.state.pool

    def _key(self, name: str) -> str:
        self._asked[name] += 1
        return answer_key(name, self._asked[name])

    # The box.

    @overload
    def learn(self, key: str) -> Fact: ...
    @overload
    def learn(self, key: str, shape: type[F]) -> F: ...
    def learn(self, key: str, shape: type[F] | None = None) -> Fact | F:
        """A fact, taught now (by the action `teach`) if the box hasn't got it."""
        if key not in self.facts:
            raise Asking(self._lesson(key, None))
        self._use(key)
        return shape.read(self.facts[key]) if shape else self.facts[key]

    @overload
    def learn_or_tell(self, key: str, tell: str = _TELL) -> Fact | None: ...
    @overload
    def learn_or_tell(
        self, key: str, tell: str = _TELL, *, shape: type[F], start: Fact | None = None
    ) -> F | None: ...
    def learn_or_tell(
        self, key: str, tell: str = _TELL, *, shape: type[F] | None = None, start: Fact | None = None
    ) -> Fact | F | None:
        """As `learn`, but `None` if the player takes the action `tell`, which is labelled `tell`.

        `start` is what the player has said of it already, for the form to open on.
        """
        if self._answers.get(key) == TOLD:
            return None
        if key not in self.facts:
            raise Asking(self._lesson(key, tell, start))
        self._use(key)
        return shape.find(self.facts, key) if shape else self.facts.get(key)

    def learn_or_ask(self, key: str, shape: type[F], instead: Form, tell: str = _TELL) -> F:
        """As `learn`, but the player may fill in `instead`, which counts this once and isn't kept."""
        return self.learn_or_tell(key, tell, shape=shape) or self.fill_in(instead, shape)

    def teach(self, key: str, fact: Fact) -> None:
        """Keep a fact that the rules found out some other way."""
        self.taught[key] = fact = read_args(self._lesson(key, None).fields, fact)
        if self.facts.get(key) != fact:
            self.state.taught.append(Taught(key, fact, self.facts.get(key)))
        self.facts = {**self.facts, key: fact}

    def _use(self, key: str) -> None:
        if key not in self.state.used:
            self.state.used.append(key)

    def _lesson(self, key: str, tell: str | None, start: Fact | None = None) -> Question:
        it = self.game.lesson(key, self.facts)
        if it is None:
            raise LookupError(f"{self.game.id} has no lesson for {key}.")
        fields = filled_in(it.fields, start or {})
        return Question(key, it.title, "teach", "Remember", fields, it.text, it.icon, it.seat, 0, True, tell)

    # Chance and cards.

    def chance(self) -> Random:
        self.state.draws += 1
        return Random(f"{self.state.seed}/{self.state.draws}")

    def move(self, source: str, target: str, card: str | None = None, *, bottom: bool = False) -> str | None:
        """Move `card`, or else the top one, and return it if it is known."""
        pile = self.piles[source]
        if card is not None:
            piles.take_named(pile, card, self._deck(pile.deck), self._printed(pile.deck))
        elif pile.in_no_order and pile.cards and self.piles[target].secret:
            card = pile.cards.pop(self._chance_for(self.piles[target].seat, source).randrange(pile.count))
        else:
            card = piles.take_unnamed(pile)
        self.piles[target].put(card, 0 if bottom else None)
        return card

    def move_at(self, source: str, position: int, target: str, to: int | None = None) -> str | None:
        """Move the card at a position, 0 being the bottom, onto `target` or to a position in it."""
        card = self.piles[source].cards.pop(position)
        self.piles[target].put(card, to)
        return card

    def stock(self, pile: str, cards: Iterable[str | None]) -> None:
        """Bring cards into the play, on top of a pile."""
        self.piles[pile].cards.extend(cards)

    def forget(self, pile: str) -> None:
        """The real pile has been mixed, so none of its cards is known any more."""
        self.piles[pile].forget()

    def shuffle(self, pile: str, *others: str) -> None:
        """Shuffle `pile`, with every card of `others` put into it."""
        cards = self.piles[pile].cards
        for other in others:
            cards.extend(self.piles[other].cards)
            self.piles[other].cards = []
        if self.piles[pile].digital:
            self.chance().shuffle(cards)
            self.piles[pile].in_no_order = self.state.is_concealed(self.piles[pile])

    def could_hold(self, pile: str) -> list[Choice]:
        """The printed cards that may be in a pile, for asking which one came up."""
        it = self.piles[pile]
        possible = set(it.known)
        if None in it.cards:
            # Leaving out the cards of a secret hand would give them away.
            in_view = [other for other in self._deck(it.deck) if not other.secret]
            possible.update(piles.unaccounted(in_view, self._printed(it.deck)))
        return list({c.value: c for c in self.game.cards(self, it.deck) if c.value in possible}.values())

    def card_label(self, deck: str, card: str | None) -> str:
        printed = (choice.label for choice in self.game.cards(self, deck) if choice.value == card)
        return "a card" if card is None else next(printed, card)

    def _chance_for(self, seat: str | None, pile: str) -> Random:
        """After an Undo the same person draws the same card again, and nobody else is dealt it for that."""
        name = next((it.label.casefold() for it in self.state.seats if it.id == seat), "")
        return Random(f"{self.state.seed}/{self.state.draws}/{pile}/{self.piles[pile].count}/{name}")

    def _deck(self, deck: str) -> list[Pile]:
        return [pile for pile in self.piles.values() if pile.deck == deck]

    def _printed(self, deck: str) -> list[str]:
        return [str(choice.value) for choice in self.game.cards(self, deck)]


def answer_key(name: str, nth: int = 1) -> str:
    return f"{name}#{nth}"
