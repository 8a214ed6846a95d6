"""A phase's opening throw, which players may enter or not, and which the next player's throw follows."""

from collections.abc import Iterator

from companion.engine import DiceRequest, Offer, offer
from companion.engine.play import answer_key
from companion.engine.state import Task
from companion.engine.steps import step_name
from companion.games.custom import endings, rolls, rounds
from companion.games.custom.scope import Scope
from companion.games.custom.state import CustomPlay, Todo, about, book, passed_over, player, shown, step


def offers(play: CustomPlay) -> Iterator[Offer]:
    """A table that went on without entering its last throw doesn't get this as its big button."""
    state, (phase, seat) = play.state, rounds.stage(play)
    if not (phase and phase.throw) or endings.is_due(play):
        return
    if not state.dice:
        if dice := _dice(play, (phase, seat)):
            primary = state.dice_entered is not False
            yield offer(make_throw, "Throw", dice=dice, primary=primary, icon="dice", seat=shown(play, seat))
    elif not state.pool and (coming := _next_to_throw(play)) and (dice := _dice(play, coming)):
        label = f"{name} throws" if (name := player(play, coming[1])) else "Throw again"
        yield offer(next_throw, label, dice=dice, primary=True, icon="dice")


@step
def make_throw(play: CustomPlay) -> None:
    phase, seat = rounds.stage(play)
    if phase and (roll := book(play).opening_roll(phase)) and not play.state.dice:
        play.state.dice_entered = True
        rolls.first_throw(play, roll, Todo(f"roll {phase.throw}", seat))
        play.then(rounds.carry_on)


@step
def next_throw(play: CustomPlay) -> None:
    """Ends the phase, and hands the dice on to the one that follows."""
    if (coming := _next_to_throw(play)) and (dice := _dice(play, coming)):
        title = about(play, coming[1], f"Throw {dice.describe()}")
        pool = play.throw(dice, title, icon="dice", seat=shown(play, coming[1]))
        play.state.moving_on = True
        play.then(rounds.carry_on)
        play.queued.append(Task(step_name(make_throw), {}, {answer_key("roll"): list(pool.dice)}))


def _next_to_throw(play: CustomPlay) -> rounds.Stage | None:
    """The next stage that waits, if it is another turn's and opens with a throw."""
    stages, at = rounds.stages(play)[:-1], play.state.stage
    for ahead, (phase, seat) in enumerate(stages[at + 1 :] + stages[: at + 1], at + 1):
        if seat not in passed_over(play) and book(play).waits(phase):
            is_another_turn = seat != stages[at][1] or ahead >= len(stages)
            return (phase, seat) if phase.throw and is_another_turn else None
    return None


def _dice(play: CustomPlay, stage: rounds.Stage) -> DiceRequest | None:
    throw = rolls.throw_of(play, book(play).opening_roll(stage[0]) or "", Scope(play, stage[1]))
    return None if isinstance(throw, str) else throw.request
