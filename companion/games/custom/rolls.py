"""Throwing a file's rolls, and the pool of a roll whose dice may be kept or set aside."""

from itertools import chain

from msgspec.structs import replace

from companion.engine import DiceRequest, Die, Pool, Refused
from companion.engine.play import QuestionOptions
from companion.games.custom import cups, order, stepping
from companion.games.custom.language.definition import RollDef
from companion.games.custom.language.dice import Throw, parse_throw
from companion.games.custom.language.icons import icon_for
from companion.games.custom.scope import Scope, points, pool_roll
from companion.games.custom.state import CustomPlay, Todo, about, book, did, passed_over, shown
from companion.games.custom.todo import plan


def throw_of(play: CustomPlay, roll: str, scope: Scope) -> Throw | str:
    """The dice that a roll takes now, or why it has none."""
    rules = book(play)
    try:
        throw = parse_throw(scope.fill(rules.dice_of(roll)), rules.die_kinds)
    except Refused as refusal:
        return f"{rules.rolls[roll].name} was left out: {refusal}"
    if rules.rolls[roll].apart:
        throw = Throw(replace(throw.request, apart=tuple(dict.fromkeys(throw.request.colours))))
    return throw if throw.request.count else f"There are no dice to throw for {rules.rolls[roll].name}"


def first_throw(play: CustomPlay, roll: str, todo: Todo) -> None:
    it, state = book(play).rolls[roll], play.state
    throw = throw_of(play, roll, Scope.of(play, todo))
    if isinstance(throw, str):
        play.say(throw)
    elif todo.seat in passed_over(play):
        return
    elif it.step:
        _in_steps(play, roll, throw.request.count, todo)
    elif it.cup:
        _from_a_cup(play, roll, todo)
    else:
        if is_pool(it):
            state.pool, state.rolling, state.set_aside = None, todo, 0
            state.pool_dice = Scope.of(play, todo).fill(book(play).dice_of(roll))
        _throw(play, roll, throw, todo)


def by_chance(play: CustomPlay, roll: str, todo: Todo) -> None:
    """The companion makes a unit's roll. Nothing is thrown, so the table's last roll stays as it is."""
    it, throw = book(play).rolls[roll], throw_of(play, roll, Scope.of(play, todo))
    if isinstance(throw, str) or not throw.notation or it.step or it.cup or is_pool(it):
        first_throw(play, roll, todo)
        return
    chance, dice = play.chance(), list[Die]()
    while kinds := throw.notation.next_request(dice).kinds:
        dice += [kind.showing(chance.choice(kind.faces)) for kind in kinds]
    pool = throw.notation.standing(thrown := Pool(tuple(dice)))
    result = f"{_faces(pool, throw)}{_purpose(it)}{_reading(it, throw, thrown)}"
    play.say(f"{order.group_name(play, todo.seat or '')} got {result}, rolled by the companion")
    _follow(play, roll, throw.readings(it.read, thrown if it.read == "sum" else pool), pool, todo)


def next_throw(play: CustomPlay) -> DiceRequest | None:
    """The dice that the pool's next throw takes, if there can be one."""
    roll, pool = pool_roll(play), play.state.pool
    if not (roll and pool and pool.is_open):
        return None
    if not book(play).rolls[roll].scores:
        return pool.to_throw(_pool_throw(play).request) if pool.loose else None
    if pool.kept and pool.loose:
        return DiceRequest.of(len(pool.loose))
    return _pool_throw(play).request if all_score(play, roll, pool) else None


def all_score(play: CustomPlay, roll: str, pool: Pool) -> bool:
    """Whether every die has scored, so that all may be thrown afresh."""
    return bool(book(play).combinations(roll).worth(pool.only(pool.unlocked).faces))


def ways_to_keep(play: CustomPlay) -> list[tuple[int, ...]] | None:
    """Where only scoring dice may be set aside: the positions of each such handful, the best first."""
    roll, pool = pool_roll(play), play.state.pool
    if not (roll and pool and book(play).rolls[roll].scores):
        return None
    free, faces = pool.unlocked, pool.faces
    return [
        tuple(at for face in set(part) for at in [it for it in free if faces[it] == face][: part.count(face)])
        for part in book(play).combinations(roll).choices(pool.only(free).faces)
        if len(part) < len(free)
    ]


def kept_in_error(play: CustomPlay, roll: str, pool: Pool) -> str:
    """Why the dice marked as kept can't be set aside, if they can't."""
    kept = pool.only(pool.kept)
    if not kept.dice or book(play).combinations(roll).worth(kept.faces):
        return ""
    faces = kept.describe()
    which = f"Not every one of {faces} scores" if kept.dice[1:] else f"The {faces} doesn't score"
    return f"{which}. Set aside only dice that score."


def throw_again(play: CustomPlay) -> None:
    state, roll = play.state, pool_roll(play)
    if not (roll and state.pool and state.rolling and next_throw(play)):
        raise Refused("There are no dice to throw again now.")
    pool, throw = state.pool, _pool_throw(play)
    if book(play).rolls[roll].scores:
        afresh = not (pool.kept and pool.loose)
        if not afresh and (error := kept_in_error(play, roll, pool)):
            raise Refused(error)
        aside = pool.only(pool.unlocked if afresh else pool.kept)
        worth = book(play).combinations(roll).worth(aside.faces)
        state.set_aside += worth
        play.say(did(play, state.rolling.seat, f"set aside {aside.describe()} for {worth}"))
        if afresh:
            state.pool = Pool(throws=pool.throws, limit=pool.limit)
    _throw(play, roll, throw, state.rolling)


def put_away(play: CustomPlay) -> None:
    """The turn is over, so its dice count no more, and a throw that it was waiting for is dropped."""
    state = play.state
    state.agenda = [it for it in state.agenda if it.step != "throw_again"]
    state.pool, state.rolling, state.dice, state.set_aside, state.scored = None, None, None, 0, []
    state.just_ticked, state.out_of_cups = [], {}


def is_pool(roll: RollDef) -> bool:
    return roll.throws > 1 or bool(roll.scores)


def _pool_throw(play: CustomPlay) -> Throw:
    return parse_throw(play.state.pool_dice, book(play).die_kinds)


def _throw(play: CustomPlay, roll: str, throw: Throw, todo: Todo) -> None:
    it, state = book(play).rolls[roll], play.state
    thrown = _ask_for(play, it, throw, todo.seat)
    pool = throw.notation.standing(thrown) if throw.notation else thrown
    state.dice, state.scored, state.has_waited = Pool(pool.dice), [], True
    state.just_ticked = []
    play.say(did(play, todo.seat, f"rolled {_faces(pool, throw)}{_purpose(it)}{_reading(it, throw, thrown)}"))
    readings = throw.readings(it.read, thrown if it.read == "sum" else pool)
    state.roll_total, state.roll_for = sum(readings), roll
    if it.tally:
        tally = state.tallies.setdefault(roll, {})
        tally[state.roll_total] = tally.get(state.roll_total, 0) + 1
    _follow(play, roll, readings, pool, todo)


def _in_steps(play: CustomPlay, roll: str, dice: int, todo: Todo) -> None:
    it, state, scope = book(play).rolls[roll], play.state, Scope.of(play, todo)
    if (result := stepping.attack(play, it, dice, scope, todo.seat)) is not None:
        state.has_waited, state.roll_total = True, result
        _follow(play, roll, [result], state.dice or Pool(), todo)


def _from_a_cup(play: CustomPlay, roll: str, todo: Todo) -> None:
    it, state, cup = book(play).rolls[roll], play.state, cups.Cup(play, roll)
    if not (request := cup.request).count:
        play.say("The cup is empty")
        return
    title = about(play, todo.seat, f"Throw {request.in_words()}{_purpose(it)}")
    text = f"{cup.advice()} {it.text}".strip() or None
    pool = play.throw(request, title, text=text, icon=icon_for(it, "dice"), seat=shown(play, todo.seat))
    state.dice, state.has_waited, state.roll_total = pool, True, pool.total
    play.say(did(play, todo.seat, f"rolled {', '.join(f'{die.kind} {die.shows}' for die in pool.dice)}"))
    if cups.put_out(play, roll, cup, pool):
        play.head("Bust")
        state.out_of_cups[roll], state.moving_on = [], bool(book(play).phases)
        plan(play, ((words, 0) for words in it.bust), todo.seat, todo.answers)
    else:
        _follow(play, roll, [pool.total], pool, todo)


def _ask_for(play: CustomPlay, it: RollDef, throw: Throw, seat: str | None) -> Pool:
    def title(dice: str) -> str:
        return about(play, seat, f"Throw {dice}{_purpose(it)}")

    options = QuestionOptions(text=it.text or None, icon=icon_for(it, "dice"), seat=shown(play, seat))
    if is_pool(it):
        wanted = play.state.pool.to_throw(throw.request) if play.state.pool else throw.request
        limit = it.throws if it.throws > 1 else None
        return play.throw_pool(
            throw.request, title(wanted.in_words()), limit=limit, lock=bool(it.scores), **options
        )
    if throw.notation:
        return play.throw_notation(throw.notation, title, **options)
    return play.throw(throw.request, title(throw.request.in_words()), **options)


def _follow(play: CustomPlay, roll: str, readings: list[int], pool: Pool, todo: Todo) -> None:
    it, state = book(play).rolls[roll], play.state
    hit = (
        (words, value)
        for row, do in book(play).table(roll)
        for value in row.hits(readings, pool)
        for words in do
    )
    always = [(words, readings[0]) for words in it.do]
    if it.scores and points(play) == state.set_aside:
        play.head("Bust")
        if state.set_aside:
            play.say(did(play, todo.seat, f"lost the {state.set_aside} set aside"))
        state.pool, state.moving_on = None, bool(book(play).phases)
        always += [(words, readings[0]) for words in it.bust]
    plan(play, chain(hit, always), todo.seat, todo.answers)


def _purpose(roll: RollDef) -> str:
    return "" if roll.name.casefold() == "the turn" else f" for {roll.name}"


def _faces(pool: Pool, throw: Throw) -> str:
    thrown = pool.only(pool.unlocked)
    groups = {colour: thrown.of_colour(colour) for colour in throw.request.colours} or {"": thrown}
    shown_by_colour = (
        f"{colour} {', '.join(die.shows for die in it.dice)}" for colour, it in groups.items() if it.dice
    )
    return (" and " if len(groups) < 3 else "; ").join(it.strip() for it in shown_by_colour)


def _reading(roll: RollDef, throw: Throw, pool: Pool) -> str:
    """What the throw comes to, where that says more than its faces do."""
    if throw.notation and roll.read == "sum":
        value = throw.notation.value(pool)
        return "" if [value] == pool.faces else f": {value}"
    only_faces = (
        roll.read == "each"
        or len(pool.values) < 2
        or (not roll.on and (is_pool(roll) or throw.request.colours))
    )
    return "" if only_faces else f": {throw.readings(roll.read, pool)[0]}"
