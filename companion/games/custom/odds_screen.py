"""The odds that the phones show before a throw, and how the throws so far compare with them."""

from collections.abc import Iterator
from fractions import Fraction

from companion.engine import Hint, Mark, Sheet, counted
from companion.games.common import roll_odds
from companion.games.common.roll_odds import percent
from companion.games.custom import actions, forecasts, rolls, rounds
from companion.games.custom.language.dice import Throw
from companion.games.custom.language.odds import odds_of_each, row_odds, ways_to_read
from companion.games.custom.language.prose import summary
from companion.games.custom.scope import Scope, pool_roll
from companion.games.custom.state import CustomPlay, book

_FEW_WAYS = 400  # up to this many, odds are counted out: "6 in 36"
_MAX_HANDFULS = 6


def tables(play: CustomPlay) -> Iterator[Sheet]:
    for roll, scope in _coming(play).items():
        it, throw = book(play).rolls[roll], rolls.throw_of(play, roll, scope)
        if not (it.step or it.cup or isinstance(throw, str)) and (table := _table(play, roll, throw)):
            yield table
    for roll, scope in _forecast(play):
        yield from forecasts.spread(play, roll, scope)
        yield from forecasts.draws(play, roll)
    if not any(
        book(play).rolls[it].on or book(play).rolls[it].read != "sum"
        for it in _coming(play)
        if play.state.todo
    ):
        yield from roll_odds.awaited(play)
    yield from _handfuls(play)


def tallies(play: CustomPlay) -> Iterator[Sheet]:
    """The numbers run across, so that those of two dice fit under the players' counters."""
    for roll, it in book(play).rolls:
        if (tally := play.state.tallies.get(roll)) and (throw := book(play).fixed_throw(roll)):
            throws, odds = sum(tally.values()), odds_of_each(throw, it.read)
            rows = (
                ["Thrown", *(str(tally.get(number, 0)) for number in odds)],
                ["Expected", *(str(round(chance * throws)) for chance in odds.values())],
            )
            marks = [[Mark(text=cell) for cell in row] for row in rows]
            title = f"{counted(throws, 'throw')} against the odds"
            yield Sheet(title, [it.read.capitalize(), *map(str, odds)], marks)


def hints(play: CustomPlay) -> Iterator[Hint]:
    for coming, scope in _forecast(play):
        yield from forecasts.battle(play, coming, scope)
        yield from forecasts.busting(play, coming)
    roll, dice, pool = pool_roll(play), rolls.next_throw(play), play.state.pool
    if not (roll and dice and pool and book(play).rolls[roll].scores):
        return
    if not rolls.kept_in_error(play, roll, pool):
        odds = book(play).combinations(roll).bust_odds[dice.count]
        text = f"Chance of busting with {counted(dice.count, 'die', 'dice')}: {percent(odds)}"
        yield Hint(text, "warning" if odds > Fraction(1, 4) else "plain", "dice")


def _forecast(play: CustomPlay) -> list[tuple[str, Scope]]:
    """The first coming roll that has a forecast. Each takes long enough that a view has only one."""
    rules, coming = book(play), _coming(play, answered=True).items()
    return [(roll, scope) for roll, scope in coming if (it := rules.rolls[roll]).step or it.armies or it.cup][
        :1
    ]


def _coming(play: CustomPlay, *, answered: bool = False) -> dict[str, Scope]:
    """The roll that is awaited, or else those that an action would begin with, if `answered` with no form."""
    rules, todo = book(play), play.state.todo[-1:]
    if todo:
        waiting = rules.effect(todo[0].words)
        return {waiting.id: Scope.of(play, todo[0])} if waiting.verb == "roll" else {}
    phase, seat = rounds.stage(play)
    if phase and not play.state.dice and (opening := rules.opening_roll(phase)):
        return {opening: Scope(play, seat)}
    open_now = (it for it in actions.open_actions(play) if not (it.secret or (answered and it.fields)))
    options = ((rules.first_roll(it.action), it) for it in open_now)
    return {roll: Scope(play, it.seat, answers=it.answers) for roll, it in options if roll}


def _table(play: CustomPlay, roll: str, throw: Throw) -> Sheet | None:
    """Rows that always happen, or never can, are no odds."""
    rules = book(play)
    it, ways = rules.rolls[roll], throw.ways
    odds = [(row, row_odds(row, throw, it.read), do) for row, do in rules.table(roll) if row.label != "Any"]
    rows = [
        [Mark(text=row.label), Mark(text=_chance(chance, ways)), Mark(text=summary(rules, do))]
        for row, chance, do in odds
        if chance not in (0, 1)
    ]
    each = it.read == "each" and len(throw.values) > 1
    read = (
        "Each die"
        if each
        else "Die"
        if len(throw.values) == 1 and not throw.notation
        else it.read.capitalize()
    )
    if any(row.symbol for row, _, _ in odds):
        read, each = "Face", len(throw.request.kinds) > 1
    columns = [read, "At least one" if each else "Odds", "What follows"]
    title = it.name[0].upper() + it.name[1:]
    if rows:
        return Sheet(title, columns, rows)
    has_values = it.read != "each" and any(kind.values for kind in throw.request.kinds)
    spread = ways_to_read(throw, it.read) if has_values else None
    return roll_odds.reaching(title, spread) if spread else None


def _handfuls(play: CustomPlay) -> Iterator[Sheet]:
    """What may be set aside, and the risk of throwing the rest."""
    roll, pool = pool_roll(play), play.state.pool
    if not (roll and pool and pool.is_open and book(play).rolls[roll].scores):
        return
    combinations, rows = book(play).combinations(roll), []
    for faces, points in list(combinations.choices(pool.only(pool.unlocked).faces).items())[:_MAX_HANDFULS]:
        left = len(pool.unlocked) - len(faces) or len(pool.dice)
        cells = (
            " ".join(map(str, faces)),
            play.state.set_aside + points,
            left,
            percent(combinations.bust_odds[left]),
        )
        rows.append([Mark(text=str(it)) for it in cells])
    yield Sheet("If you throw again", ["Set aside", "At stake", "Throw", "Bust"], rows)


def _chance(odds: Fraction | None, ways: int) -> str:
    if odds is None:
        return "?"
    return (
        f"{odds * ways} in {ways} ({float(odds):.0%})"
        if ways <= _FEW_WAYS and (odds * ways).denominator == 1
        else percent(odds)
    )
