"""The odds of what takes more than one throw: a roll in steps, a battle to the end, a draw from a cup."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from companion.engine import Hint, Mark, Sheet
from companion.games.common.roll_odds import percent, reaching
from companion.games.custom import rolls, stepping
from companion.games.custom.cups import Cup
from companion.games.custom.language.battles import MAX_ARMIES, chance_of_winning
from companion.games.custom.language.damage import ways_to_take
from companion.games.custom.language.formulas import terms_in
from companion.games.custom.language.steps import ways_through
from companion.games.custom.scope import Scope
from companion.games.custom.state import CustomPlay, book

_MAX_TERMS = 12_000  # worked out for one spread


def spread(play: CustomPlay, roll: str, scope: Scope) -> Iterator[Sheet]:
    it, throw = book(play).rolls[roll], rolls.throw_of(play, roll, scope)
    if not it.step or isinstance(throw, str):
        return
    dice, steps, damage = (
        throw.request.count,
        stepping.steps_of(it, scope),
        stepping.damage_of(play, it, scope),
    )
    ways = ways_to_take(dice, steps, damage) if damage else ways_through(dice, steps)
    counts, results = Counter[int](), Counter[int]()
    for number, count in (ways or {}).items():
        counts[number // damage.health if damage else number] += count
    if ways and len(counts) * len(list(terms_in(book(play).sum(it.result)))) <= _MAX_TERMS:
        for number, count in counts.items():
            results[scope.with_dice(number).number(it.result)] += count
        yield reaching(f"{it.name[0].upper()}{it.name[1:]}, before any throw", results)
    if ways and damage and damage.health > 1:
        yield reaching("Damage done", Counter({taken - damage.lost: n for taken, n in ways.items()}))


def battle(play: CustomPlay, roll: str, scope: Scope) -> Iterator[Hint]:
    armies = [scope.number(it) for it in book(play).rolls[roll].armies]
    is_half_thrown = any(task.answers for task in play.state.agenda[:1])
    if armies and not is_half_thrown and all(1 <= it <= MAX_ARMIES for it in armies):
        chance = min(chance_of_winning(*armies), 0.9999)  # however near it is, it is never certain
        odds = percent(Fraction(chance))
        text = f"Chance that {armies[0]} beat {armies[1]}, throwing all their dice to the end: {odds}"
        yield Hint(text, "warning" if chance < 0.5 else "plain", "sword")


def busting(play: CustomPlay, roll: str) -> Iterator[Hint]:
    if (it := book(play).rolls[roll]).cup:
        cup = Cup(play, roll)
        for symbol, limit in it.busts_at.items():
            odds = cup.chance_of(symbol, cup.short_of_busting(symbol, limit))
            text = f"Chance of busting on the next throw: {percent(odds)}"
            yield Hint(text, "warning" if odds > Fraction(1, 4) else "plain", "dice")
        yield Hint(cup.advice() or f"In the cup: {cup.contents()}", icon="bag")


def draws(play: CustomPlay, roll: str) -> Iterator[Sheet]:
    rules = book(play)
    if rules.rolls[roll].cup:
        cup = Cup(play, roll)
        counts = range(1, len(cup.held) + cup.to_draw + 1)
        rows = [
            [Mark(text=row.symbol), *(Mark(text=percent(cup.chance_of(row.symbol, it))) for it in counts)]
            for row, _ in rules.table(roll)
            if row.symbol
        ]
        if rows:
            yield Sheet("The next throw", ["Face", *(f"{it} or more" for it in counts)], rows)
