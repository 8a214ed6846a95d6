"""Applies one move to a state, and gives the state after it. The state handed in is never changed."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Generic

from msgspec.structs import replace

from companion.engine import hosting, sealing
from companion.engine.actions import Action, Offer
from companion.engine.box import Fact, Facts, Lesson
from companion.engine.by_hand import BY_HAND, keep_dice, recount
from companion.engine.dice import DiceRequest, Die
from companion.engine.errors import Refused, quote, suggest
from companion.engine.fields import Args, describe_args, people_in, read_args
from companion.engine.game import Game, S
from companion.engine.play import TOLD, Asking, Finished, Play, answer_key
from companion.engine.results import Result
from companion.engine.secrecy import SecretLine, may_see
from companion.engine.state import Cancellable, Question, Task, Taught
from companion.engine.taking_back import has_used_chance, may_cancel
from companion.engine.typed_dice import read_dice, roll_args
from companion.engine.words import listed

_MAX_STEPS = 2000  # in one move; more means that the rules are going round in a circle


class Outcome(Generic[S]):
    """A move being worked out; afterwards, its state, its lines for the log and what it taught."""

    def __init__(self, game: Game[S], state: S, facts: Facts) -> None:
        self.game = game
        self.state = state.copy()
        self.facts = facts
        self.lines: list[str] = []
        self.secret_lines: list[SecretLine] = []
        self.taught: dict[str, Fact] = {}
        self.people: list[str] = []  # the players' names that were typed
        self.by_hand = False  # the move put the table right, rather than played
        self.asks_after_chance = False  # the step that is asking was rolled back, but may show what it drew

    def run(self, step: Callable[[Play[S]], None], task: Task | None = None) -> None:
        """Do one step whole, or not at all. `task` is the head of the agenda, if that is the step."""
        play = Play(self.game, self.state.copy(), self.facts, task.answers if task else None)
        if task:
            del play.state.agenda[0]
        try:
            _do_and_check(play, step)
        except Asking:
            self.asks_after_chance = has_used_chance(self.state, play.state)
            raise
        play.state.question = None
        self.state, self.facts = play.state, play.facts
        self.secret_lines += [replace(it, position=it.position + len(self.lines)) for it in play.secret_lines]
        self.lines += play.lines
        self.taught |= play.taught

    def teach(self, question: Question, given: Args) -> None:
        key, lesson = question.key, self.game.lesson(question.key, self.facts)
        fact = Lesson(question.title, question.fields, check=lesson.check if lesson else None).read(given)
        self.state.taught.append(Taught(key, fact, self.facts.get(key)))
        self.taught[key], self.facts = fact, {**self.facts, key: fact}
        self.lines.append(f"Taught: {question.title}")

    def carry_on(self, *, forgiving: bool = False) -> None:
        """Work through the agenda as far as its next question.

        With `forgiving`, a refusal drops its step instead of the move: finding that a cost just taught is
        too high must not lose the teaching.
        """
        for _ in range(_MAX_STEPS):
            if not self.state.agenda:
                self.state.question = None
                return
            task = self.state.agenda[0]
            try:
                self.run(partial(self.game.steps[task.step], **task.args), task)
            except Asking as asking:
                self.state.question = asking.question
                return
            except Refused as refusal:
                if not forgiving:
                    raise
                self.lines.append(str(refusal))
                del self.state.agenda[0]
        raise RuntimeError(f"{self.game.id} never came to rest.")


def _do_and_check(play: Play[S], step: Callable[[Play[S]], None]) -> None:
    state, is_checking = play.state, False
    try:
        step(play)
        if is_checking := not state.is_over:
            play.game.check(play)
    except Finished:
        state.ended_by_check, state.interrupted = is_checking, play.queued + state.agenda
    state.agenda = [] if state.is_over else play.queued + state.agenda


def begin(
    game: Game[S], facts: Facts, seed: int, last: S | None = None, earlier: S | None = None
) -> Outcome[S]:
    """The players and set-up of `last` are kept. Without it, the game inherits from `earlier`."""
    outcome = Outcome(game, game.state_type(seed=seed, state_version=game.state_version), facts)
    outcome.lines.append(f"Started {game.name}")
    outcome.state.remembered = dict(last.remembered) if last else {}
    outcome.run(game.set_up)
    if last:
        outcome.run(lambda play: game.carry_over(play, last))
    elif earlier:
        outcome.run(lambda play: game.inherit(play, earlier))
    outcome.carry_on()
    return outcome


def apply(
    game: Game[S], state: S, facts: Facts, name: str, args: Args, seat: str | None = None
) -> Outcome[S]:
    """Raises `Refused` for a move that is malformed or not legal now. `seat` is the mover's, for secrets."""
    outcome = Outcome(game, state, facts)
    outcome.state.moves += 1
    game.follow_box(Play(game, outcome.state, facts))
    begun, outcome.state.cancellable = state.cancellable, None
    outcome.by_hand = name in BY_HAND or (name != "roll" and _is_by_hand(outcome, name))
    if not state.is_over:
        sealing.note_move(outcome.state, seat, by_hand=outcome.by_hand)
    if name in BY_HAND:
        outcome.run(lambda play: BY_HAND[name](play, args, seat))
        outcome.carry_on(forgiving=True)
    elif name == "cancel" and not _names_an_action(outcome, name):
        _cancel(outcome, begun, seat)
    elif _is_overtaken(outcome):
        outcome.carry_on(forgiving=True)
    elif name == "roll":
        _roll(outcome, args)
    elif state.question and name in (action.name for action in answers(state.question)):
        _must_see(seat, state.question)
        _answer(outcome, state.question, name, args)
        _allow_cancel(outcome, begun)
    else:
        _take(outcome, name, args, seat)
    if state.is_over and outcome.by_hand:
        _recount(outcome)
    hosting.pass_the_deal(state, outcome.state)
    return outcome


def offers(play: Play[Any]) -> list[Offer]:
    if play.state.is_over:
        return [it for it in play.game.anytime(play) if it.action.by_hand]
    usual = () if play.state.question else play.game.actions(play)
    return [*usual, *play.game.anytime(play)]


def wanted_dice(play: Play[Any]) -> list[DiceRequest]:
    """The throws that the game would take now, waiting for them or not. The first is the likeliest."""
    question: Question | None = play.state.question
    requests = [question.wanted if question else None, *(it.action.wanted for it in offers(play))]
    return [it for it in requests if it and it.count]


def take_throw(play: Play[Any], dice: Sequence[Die], lying: Sequence[Die] = ()) -> Args | None:
    """The arguments of the move `roll` if the game would take these dice, and otherwise `None`.

    `lying` are the dice that stayed in the tray, which say what was kept of the pool.
    """
    state = play.state.copy()
    pool = state.pool if state.pool and state.pool.is_open else None
    kept = pool.kept_given(len(dice), lying) if pool else None
    if pool and kept is not None:
        state.pool = replace(pool, kept=kept)
    for request in wanted_dice(Play(play.game, state, play.facts)):
        if (arranged := request.arrange(dice)) is not None:
            return roll_args(arranged) | ({"kept": list(kept)} if kept is not None else {})
    return None


def answers(question: Question) -> list[Action]:
    """The actions that answer a question."""
    if question.dice:
        return []
    actions = [
        Action(
            question.name,
            question.label,
            question.fields,
            seat=question.seat,
            primary=True,
            secret=question.secret,
            if_untouched=question.if_untouched,
        )
    ]
    if question.tell:
        actions.append(Action("tell", question.tell, [], seat=question.seat))
    return actions


def _is_overtaken(outcome: Outcome[Any]) -> bool:
    """Whether a corrected fact now refuses the step that is asking, so that no answer could ever be taken."""
    question = outcome.state.question
    if question is None or question.lesson:
        return False
    task = outcome.state.agenda[0]
    try:
        trial = Outcome(outcome.game, outcome.state, outcome.facts)
        trial.run(partial(outcome.game.steps[task.step], **task.args), task)
    except Asking:
        return False
    except Refused:
        return True
    return False


def _roll(outcome: Outcome[Any], given: Args) -> None:
    play = Play(outcome.game, outcome.state, outcome.facts)
    outcome.state.roll_total, outcome.state.roll_for, outcome.state.roll_dropped = None, "", []
    if "kept" in given:
        keep_dice(play, {"dice": given["kept"]}, None)
    dice = read_dice(given, wanted_dice(play), play.game.die_kinds(play))

    def takes(thing: Action | Question) -> bool:
        return thing.wanted is not None and thing.wanted.arrange(dice) is not None

    question = outcome.state.question
    if question and takes(question):
        outcome.state.agenda[0].answers[question.key] = list(dice)
    elif thrown := [it for it in _offered(outcome) if takes(it.action)]:
        args = read_args(thrown[0].action.fields, {}) | thrown[0].given
        outcome.state.agenda.insert(0, Task(thrown[0].step, args, {answer_key("roll"): list(dice)}))
    else:
        raise Refused("The game is not waiting for that many dice. See what the screen asks for.")
    outcome.carry_on()
    outcome.lines = outcome.lines or [f"Rolled {listed(die.shows for die in dice)}"]


def _answer(outcome: Outcome[Any], question: Question, name: str, given: Args) -> None:
    task = outcome.state.agenda[0]
    if question.lesson and name == "teach":
        outcome.teach(question, given)
        outcome.carry_on(forgiving=True)
    elif question.lesson:
        task.answers[question.key] = TOLD
        outcome.lines.append(f"Left untaught: {question.title}")
        outcome.carry_on(forgiving=True)
    else:
        task.answers[question.key] = args = read_args(question.fields, given)
        outcome.people = people_in(question.fields, args)
        outcome.carry_on()
        said = ("" if question.secret else describe_args(question.fields, args)) or question.label
        outcome.lines = outcome.lines or [f"{question.title.rstrip('?.')}: {said}"]


def _take(outcome: Outcome[Any], name: str, given: Args, seat: str | None) -> None:
    offered = {it.action.name: it for it in _offered(outcome)}
    if name not in offered:
        raise Refused(_why_not(outcome, name, [n for n, it in offered.items() if may_see(seat, it.action)]))
    action = offered[name].action
    _must_see(seat, action)
    args = read_args(action.fields, given)
    outcome.people = people_in(action.fields, args)

    before = outcome.state.copy()
    outcome.state.agenda.insert(0, Task(offered[name].step, args | offered[name].given))
    outcome.carry_on()
    if outcome.state.question and not action.secret:
        _allow_cancel(outcome, Cancellable(action.label, before.encode().decode()))
    said = "" if action.secret else describe_args(action.fields, args)
    outcome.lines = outcome.lines or [f"{action.label}: {said}" if said else action.label]


def _allow_cancel(outcome: Outcome[Any], begun: Cancellable | None) -> None:
    if begun and not outcome.asks_after_chance:
        before = outcome.game.read_state(begun.before.encode())
        if may_cancel(before, outcome.state, taught=bool(outcome.taught)):
            outcome.state.cancellable = begun


def _cancel(outcome: Outcome[Any], begun: Cancellable | None, seat: str | None) -> None:
    if begun is None:
        raise Refused("There is nothing to cancel. Undo takes back the last move.")
    if outcome.state.question:
        _must_see(seat, outcome.state.question)
    taught, outcome.state = outcome.state.taught, outcome.game.read_state(begun.before.encode())
    kept = " What was taught is kept." if len(taught) > len(outcome.state.taught) else ""
    outcome.state.taught = taught
    outcome.lines.append(f"Cancelled: {begun.label.rstrip('.!?')}.{kept}")


def _recount(outcome: Outcome[Any]) -> None:
    was, said = outcome.state.result, len(outcome.lines)
    outcome.run(recount)
    outcome.carry_on(forgiving=True)
    if not outcome.state.is_over:
        outcome.state.vouching = [] if outcome.state.has_secrets else None
        outcome.lines.insert(said, "The play goes on.")
    elif _verdict(outcome.state.result) == _verdict(was):
        outcome.state.result = was
        outcome.lines[said:] = (
            [] if outcome.state.sealed else ["The result stands. Undo to take the play up again."]
        )
        outcome.secret_lines = [it for it in outcome.secret_lines if it.position < said]


def _verdict(result: Result | None) -> Result | None:
    """Less the players' names, which the table fills in."""
    return result and replace(result, players=tuple(replace(it, name="") for it in result.players))


def _is_by_hand(outcome: Outcome[Any], name: str) -> bool:
    return any(it.action.name == name and it.action.by_hand for it in _offered(outcome))


def _names_an_action(outcome: Outcome[Any], name: str) -> bool:
    question = outcome.state.question
    actions = [*(answers(question) if question else ()), *(it.action for it in _offered(outcome))]
    return any(action.name == name for action in actions)


def _must_see(seat: str | None, thing: Action | Question) -> None:
    if not may_see(seat, thing):
        raise Refused("That is another player's secret. Make this move on their phone, or take their seat.")


def _offered(outcome: Outcome[Any]) -> list[Offer]:
    return offers(Play(outcome.game, outcome.state, outcome.facts))


def _why_not(outcome: Outcome[Any], name: str, legal: list[str]) -> str:
    if outcome.state.is_over:
        return "This play has ended. Undo to take it up again, or start another."
    if question := outcome.state.question:
        return f"That can't be done now. First: {question.title}"
    reason = outcome.game.why_not(Play(outcome.game, outcome.state, outcome.facts), name)
    return reason or f"{quote(name)} can't be done now. {suggest(name, legal)}"
