"""The file's actions: which are open now, their buttons, and taking one."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from companion.engine import DiceRequest, Field, Offer, offer
from companion.games.custom import asks, cups, effects, rolls, rounds
from companion.games.custom.language.definition import ActionDef
from companion.games.custom.language.icons import icon_for
from companion.games.custom.language.prose import brief
from companion.games.custom.scope import Scope, allowed
from companion.games.custom.state import Answers, CustomPlay, about, book, shown, standing, step
from companion.games.custom.todo import plan_all
from companion.games.custom.tracks import can_pay, pay, price


class OpenAction(Struct, frozen=True):
    """An action that a player may take now, if they can pay."""

    id: str
    action: ActionDef
    seat: str | None
    by_seat: bool  # it is offered to several players, so its button and its name say whose it is
    secret: bool
    cost: dict[str, int]
    affordable: bool
    fields: list[Field]
    answers: Answers  # those that need no asking


@lru_cache(maxsize=2)
def open_actions(play: CustomPlay) -> list[OpenAction]:
    """Kept for the `Play`, as one view needs them several times. Not for use within a step."""
    return list(_open_actions(play)) if play.state.status == "playing" else []


def offers(play: CustomPlay) -> list[Offer]:
    affordable = [it for it in open_actions(play) if it.affordable and not it.action.any_turn]
    throws = [_dice_for(play, it) for it in affordable]
    expected = _expected(play, [it for it in affordable if not it.secret])
    # A throw stands for an action only when it can mean no other.
    meanings = Counter([*throws, rolls.next_throw(play)])
    return [
        _offer(play, it, dice if dice and meanings[dice] == 1 else None, primary=it is expected)
        for it, dice in zip(affordable, throws, strict=True)
    ]


def any_turn_offers(play: CustomPlay) -> list[Offer]:
    return [_offer(play, it, None) for it in open_actions(play) if it.affordable and it.action.any_turn]


@step
def act(play: CustomPlay, action: str, seat: str | None, thrown: bool, **answers: int | str) -> None:
    it, (phase, _) = book(play).actions[action], rounds.stage(play)
    if not thrown:
        name, said = Scope(play, seat).text(it.name), asks.describe(play, it.ask, answers)
        is_option = [ask.kind for ask in it.ask] == ["option"]
        details = f" ({said})" if is_option else f", with {said}"
        line = about(play, seat, name + details if said else name)
        if said and play.state.seats and book(play).touches_a_secret(action):
            play.say_secret(line, about(play, seat, name), seat)
        else:
            play.say(line)
        pay(play, book(play).cost(it.cost), seat)
    if it.remembers:
        play.state.last_answers.setdefault(_name(action, seat), {}).update(answers)
    if it.any_turn:
        play.state.taken += [_name(action, seat)] if it.limit else []
    elif it.limit or (phase and phase.limit):
        rounds.count_action(play, _name(action, seat))
    plan_all(play, it.do, seat, answers)
    if thrown:
        effects.do_next(play)  # the dice that took the action are the answer to this step's question
    rounds.resume(play)


def _open_actions(play: CustomPlay) -> Iterator[OpenAction]:
    rules, (phase, turn), state = book(play), rounds.stage(play), play.state
    for action, it in rules.actions:
        if it.phase and not (phase and phase.name in rules.phases_of[action]):
            continue
        own_turn = None if it.any_turn else turn
        by_seat = not own_turn and rules.is_about_a_player(action)
        cost, secret = rules.cost(it.cost), bool(state.seats) and action in rules.secret_actions
        for seat in standing(play) if by_seat else [own_turn]:
            used_up = it.limit and state.taken.count(_name(action, seat)) >= it.limit
            last = state.last_answers.get(_name(action, seat))
            if not used_up and allowed(play, it.when, seat) and (form := asks.form(play, it.ask, seat, last)):
                several = by_seat and bool(state.seats)
                yield OpenAction(action, it, seat, several, secret, cost, can_pay(play, cost, seat), *form)


def _expected(play: CustomPlay, options: list[OpenAction]) -> OpenAction | None:
    """The action for the big button, where that isn't the one that ends the phase."""
    rules, (phase, _) = book(play), rounds.stage(play)
    if marked := [it for it in options if it.action.main]:
        return marked[0]
    if play.state.pool:
        return None
    if phase is None:
        first = next((it for it in options if it is open_actions(play)[0] and not it.fields), None)
        is_only = len(options) == len(rules.actions) == 1
        return first if first and (is_only or first.id in rules.spare_actions) else None
    # What a phase is for: a roll that hasn't been made yet, or the only free thing to do.
    free = [it for it in options if not it.cost and (it.action.limit or phase.limit or phase.must_act)]
    unused = [it for it in free if _name(it.id, it.seat) not in play.state.taken]
    throws = [it for it in unused if rules.first_roll(it.action)]
    return throws[0] if len(throws) == 1 else unused[0] if len(unused) == len(options) == 1 else None


def _offer(play: CustomPlay, option: OpenAction, dice: DiceRequest | None, *, primary: bool = False) -> Offer:
    action, seat, scope = option.action, option.seat, Scope(play, option.seat)
    cost = f"Costs {price(play, option.cost)}." if option.cost else ""
    is_spare, label = option.id in book(play).spare_actions, scope.text(action.name)
    return offer(
        act,
        about(play, seat, label) if option.by_seat else label,
        *option.fields,
        name=_name(option.id, seat if option.by_seat else None),
        given={"action": option.id, "seat": seat, "thrown": bool(dice), **option.answers},
        note=None if is_spare else f"{cost} {what_it_does(play, option)}".strip() or None,
        icon=icon_for(action),
        seat=shown(play, seat),
        dice=dice,
        holds_dice=not dice and _leads_to_a_roll(play, action, primary=primary),
        primary=primary,
        own=option.by_seat and action.main and not (option.fields or action.any_turn),
        folded=bool(option.fields) and not (primary and len(option.fields) == 1),
        rare=(action.rare and not primary) or (is_spare and action.icon == "shuffle"),
        secret=option.secret,
        owner_only=True,
    )


def _leads_to_a_roll(play: CustomPlay, action: ActionDef, *, primary: bool) -> bool:
    """Whether dice may well be thrown before this is tapped: for its own roll, or for the next phase's."""
    phase = rounds.stage(play)[0]
    if not phase or action.any_turn:
        return False
    is_last = bool(phase.limit) and rounds.actions_taken(play) + 1 >= (phase.limit or 0)
    return bool(primary and book(play).first_roll(action)) or (is_last and rounds.roll_is_next(play))


def what_it_does(play: CustomPlay, option: OpenAction) -> str:
    action = option.action
    return Scope(play, option.seat).text(action.text) or brief(book(play), action.do)


def _dice_for(play: CustomPlay, option: OpenAction) -> DiceRequest | None:
    """Dice knocked into the tray must not spend anything, so only a free roll is taken by throwing."""
    roll = book(play).first_roll(option.action)
    if not roll or option.cost or option.fields or option.secret:
        return None
    if book(play).rolls[roll].step:
        return None  # which dice it takes is known only once it has begun
    if book(play).rolls[roll].cup:
        return request if (request := cups.Cup(play, roll).request).count else None
    throw = rolls.throw_of(play, roll, Scope(play, option.seat, answers=option.answers))
    if isinstance(throw, str):
        return None
    return throw.request if rolls.is_pool(book(play).rolls[roll]) else throw.request.in_handfuls


def _name(action: str, seat: str | None) -> str:
    return f"do:{action}:{seat}" if seat else f"do:{action}"
