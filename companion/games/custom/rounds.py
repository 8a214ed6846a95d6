"""The round: phases in order, with neighbouring `each_player` phases making up one turn."""

from companion.games.custom import cards, conditions, effects, endings, order, rolls
from companion.games.custom.language import workload
from companion.games.custom.language.definition import PhaseDef
from companion.games.custom.language.fights import fight_rules
from companion.games.custom.scope import Scope, allowed, reaching
from companion.games.custom.state import CustomPlay, book, everyone, passed_over, shown, standing, step
from companion.games.custom.todo import is_in_budget, plan_all

Stage = tuple[PhaseDef, str | None]
# Stops a round in which nothing else would, or rounds would go by for ever.
_ROUND_END = PhaseDef(name="End of the round", text="Go on when everyone is ready.")


@step
def carry_on(play: CustomPlay) -> None:
    """Work through effects and phases until the players are needed."""
    state, begun = play.state, False
    state.effort += _cost_of_a_step(play)
    while state.todo or state.moving_on:
        if not is_in_budget(play):
            _cut_short(play)
            continue
        if not state.todo:
            _next_stage(play)
        elif begun and effects.may_ask(play):
            play.then(carry_on)  # in a step of its own, so that what came before is on the screen
            return
        else:
            effects.do_next(play)
        begun = True
        endings.check(play)
        state.moving_on = state.moving_on or (not state.todo and _is_done(play))
    state.has_waited = True


def resume(play: CustomPlay) -> None:
    """Carry on after this step, unless that is already what a question is holding up."""
    if not any(task.step == "carry_on" for task in play.state.agenda[:1] + play.queued):
        play.then(carry_on)


def check(play: CustomPlay) -> None:
    """A move by hand can end the game, or the phase."""
    endings.check(play)
    state = play.state
    if not (state.todo or state.moving_on) and is_in_budget(play) and _is_done(play):
        state.moving_on = True
        play.then(carry_on)


def count_action(play: CustomPlay, name: str) -> None:
    """Count an action against its phase's limit."""
    phase, state = stage(play)[0], play.state
    state.taken.append(name)
    state.moving_on = bool(phase and phase.limit and actions_taken(play) >= phase.limit)


def actions_taken(play: CustomPlay) -> int:
    free = {action for action, it in book(play).actions if it.any_turn}
    return sum(name.split(":")[1] not in free for name in play.state.taken)


def stages(play: CustomPlay) -> list[Stage]:
    """A round's phases, and whose each is."""
    turns = play.state.order or order.lineup(play)
    groups = book(play).phase_groups
    found = [(it, seat) for each, phases in groups for seat in (turns if each else [None]) for it in phases]
    return [*found, (_ROUND_END, None)]


def stage(play: CustomPlay) -> tuple[PhaseDef | None, str | None]:
    """The phase now and whose it is. A game without phases is always in none."""
    return stages(play)[play.state.stage] if play.state.round else (None, None)


def stand_at(play: CustomPlay, wanted: tuple[object, str | None]) -> None:
    """The round's stages have changed, so the same one has another number."""
    if play.state.round:
        found = enumerate(stages(play))
        play.state.stage = next(at for at, (phase, seat) in found if phase is wanted[0] and seat == wanted[1])


def skip_to(play: CustomPlay, wanted: Stage) -> None:
    """Break the turn off, and begin that stage next."""
    state = play.state
    stand_at(play, wanted)
    rolls.put_away(play)
    state.stage, state.turn, state.moving_on, state.has_waited = state.stage - 1, None, True, True


def is_last(play: CustomPlay) -> bool:
    return play.state.stage >= len(stages(play)) - 2


def roll_is_next(play: CustomPlay) -> bool:
    """Whether going on leads to a throw, which the next player may well make too soon."""
    rules, phases = book(play), [phase for phase, _ in stages(play)[:-1]]
    for phase in phases[play.state.stage + 1 :] + phases:
        if phase.name in rules.phases_that_roll:
            return True
        if rules.waits(phase):
            break
    return False


def _cost_of_a_step(play: CustomPlay) -> int:
    """The engine copies the state for each."""
    state = play.state
    cards = sum(pile.count for pile in state.piles.values())
    return 200 + 4 * (len(state.tracks) + len(state.piles) + len(state.todo) + len(state.cells)) + cards


def _cut_short(play: CustomPlay) -> None:
    state = play.state
    play.say("The game file's effects go on and on, so the rest of them were left out.")
    state.todo, state.moving_on = [], state.status == "setup"
    if state.moving_on:
        state.effort = workload.BUDGET * 9 // 10  # enough to begin the first round


def _is_done(play: CustomPlay) -> bool:
    phase, seat = stage(play)
    if seat in passed_over(play):
        return True
    if not (phase and phase.until):
        return False
    return allowed(play, phase.until, seat) if seat else reaching(play, phase.until) == standing(play)


def _next_stage(play: CustomPlay) -> None:
    state = play.state
    state.status, state.taken = "playing", []
    state.effort += workload.STAGE
    if not book(play).phases:
        state.moving_on = False
        return
    was = stage(play)[1]
    if was and stages(play)[state.stage + 1][1] != was:
        endings.check(play, over="turn")
    if not state.round or (is_last(play) and state.has_waited):
        _next_round(play)
    state.stage += 1
    _put_in_order(play)
    phase, seat = stage(play)
    if seat != was:
        rolls.put_away(play)
    state.phase, state.turn = phase.name if phase else "", shown(play, seat)
    if state.conditions and (not seat or stages(play)[state.stage - 1][1] != seat):
        conditions.pass_the_turn(play, seat if phase and allowed(play, phase.when, seat) else None)
    if phase and seat not in passed_over(play) and allowed(play, phase.when, seat):
        _count_afresh(play, phase)
        plan_all(play, phase.do, seat)
        state.moving_on = not book(play).waits(phase)


def _count_afresh(play: CustomPlay, phase: PhaseDef) -> None:
    """Each fight has its own round 1."""
    rules = book(play)
    if rules.file.fight and phase.name == fight_rules(rules).begins and play.state.round > 1:
        play.state.round = 1
        play.say("Round 1")


def _put_in_order(play: CustomPlay) -> None:
    """As the first player's turn begins, an `order` decides who that is. The highest goes first."""
    start = 0
    for each, phases in book(play).phase_groups:
        if each and start == play.state.stage:
            by = next((it.order for it in phases if it.order), None)
            by_sum = sorted(order.lineup(play), key=lambda seat: -Scope(play, seat).number(by or "0"))
            play.state.order = by_sum if by else []
        start += len(phases) * (len(everyone(play)) if each else 1)


def _next_round(play: CustomPlay) -> None:
    state = play.state
    endings.check(play, over="round" if state.round else None)
    cards.reshuffle_marked(play)
    state.round, state.stage, state.has_waited = state.round + 1, -1, False
    endings.check(play)
    rolls.put_away(play)
    play.say(f"Round {state.round}")
