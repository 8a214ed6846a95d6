"""Dice that are drawn from a cup. They stay out until the turn ends, unless their face says otherwise."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, prod

from companion.engine import DiceRequest, Die, DieKind, Pool, listed
from companion.engine.dice import InCup
from companion.games.custom.language.definition import RollDef
from companion.games.custom.language.words import key
from companion.games.custom.state import CustomPlay, book


class Cup:
    """As it stands for the next throw."""

    def __init__(self, play: CustomPlay, roll: str) -> None:
        rules, out = book(play), play.state.out_of_cups.get(roll, [])
        self._roll: RollDef = rules.rolls[roll]
        self._kinds = {it.name: it for it in rules.die_kinds.values()}
        self.held = [it for it in out if _shows(it, self._roll.again)]
        self.aside = [it for it in out if not _shows(it, self._roll.again)]
        self.inside = Counter({rules.die_kinds[key(name)].name: n for name, n in self._roll.cup.items()})
        self.inside -= Counter(it.kind for it in out)
        wanted = int(self._roll.dice) - len(self.held)
        is_short = self.inside.total() < wanted
        self.returned = [it for it in self.aside if is_short and _shows(it, self._roll.returns)]
        self.aside = [it for it in self.aside if it not in self.returned]
        self.inside += Counter(it.kind for it in self.returned)
        self.to_draw = min(wanted, self.inside.total())

    @property
    def request(self) -> DiceRequest:
        """The players draw blind from the real cup, so the throw says which dice came out."""
        held = tuple(self._kinds[it.kind] for it in self.held)
        cup = tuple(InCup(self._kinds[name], count) for name, count in self.inside.items())
        if len(cup) < 2 or self.to_draw in (0, self.inside.total()):  # there is only one way to draw them
            return DiceRequest(held + tuple(it.kind for it in cup for _ in range(it.count))[: self.to_draw])
        return DiceRequest(held + (cup[0].kind,) * self.to_draw, drawn=self.to_draw, cup=cup)

    def advice(self) -> str:
        return f"Put the {listed(self._roll.returns)} dice back in the cup first." if self.returned else ""

    def contents(self) -> str:
        return listed((f"{count} {name}" for name, count in self.inside.items()), none="no dice")

    def chance_of(self, symbol: str, at_least: int) -> Fraction:
        """That so many dice of the next throw show it."""
        held = tuple(self._kinds[it.kind] for it in self.held)
        inside = tuple((self._kinds[name], count) for name, count in self.inside.items())
        odds = _counts(held, inside, self.to_draw, symbol)
        return sum(odds[max(0, at_least) :], Fraction())

    def short_of_busting(self, symbol: str, limit: int) -> int:
        return limit - sum(_shows(it, (symbol,)) for it in self.aside)


def put_out(play: CustomPlay, roll: str, cup: Cup, thrown: Pool) -> bool:
    """Whether that is a bust."""
    out = play.state.out_of_cups[roll] = [*cup.aside, *thrown.dice]
    limits = book(play).rolls[roll].busts_at.items()
    return any(sum(_shows(it, (symbol,)) for it in out) >= limit for symbol, limit in limits)


def _shows(die: Die, symbols: tuple[str, ...]) -> bool:
    return key(die.shows) in map(key, symbols)


@lru_cache(maxsize=64)
def _counts(
    held: tuple[DieKind, ...], inside: tuple[tuple[DieKind, int], ...], to_draw: int, symbol: str
) -> list[Fraction]:
    """The chance of each number of dice showing it, over every draw."""
    odds, draws = [Fraction()] * (len(held) + to_draw + 1), comb(sum(n for _, n in inside), to_draw)
    for drawn in combinations_with_replacement([kind for kind, _ in inside], to_draw):
        ways, kinds = [prod(comb(count, drawn.count(kind)) for kind, count in inside)], (*held, *drawn)
        for kind in kinds:
            hits = sum(it.casefold() == symbol.casefold() for it in kind.symbols)
            misses = len(kind.symbols) - hits
            ways = [a * misses + b * hits for a, b in zip([*ways, 0], [0, *ways], strict=True)]
        total = draws * prod(len(it.symbols) for it in kinds)
        odds = [it + Fraction(n, total) for it, n in zip(odds, ways, strict=True)]
    return odds
