"""What a roll comes to, and which dice it still needs, given those thrown so far."""

from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec import Struct

from companion.engine.dice import DiceRequest, Die
from companion.engine.notation.terms import FUDGE, SIGNS, Dice, Group, Keep, Operation, Term, dice_in
from companion.engine.pool import Pool
from companion.engine.words import listed

_SHOWN = {"+": "+", "-": "−", "*": "×", "/": "÷"}
_MAX_LISTED = 20  # dice; more are tallied
_STAND_INS = {
    FUDGE: "A d6 stands for a Fudge die: 1 and 2 are minus, and 5 and 6 are plus.",
    2: "A d6 stands for a d2: odd is 1, and even is 2.",
    3: "A d6 stands for a d3: halve it, rounding up.",
    5: "A d10 stands for a d5: halve it, rounding up.",
}


class _Owed(Struct, frozen=True):
    """A die that is still to be thrown."""

    term: int
    because: str = ""
    was_rerolled: bool = False


class _Thrown:
    """The dice of all of a roll's throws, shared out among its terms."""

    def __init__(self, terms: Sequence[Dice], dice: Sequence[Die]) -> None:
        self.values: list[list[int]] = [[] for _ in terms]
        self.dice: list[list[list[Die]]] = [[] for _ in terms]  # those that gave each value
        self.standing: list[Die] = []  # all but those that were thrown again
        self.owed = [_Owed(at) for at, it in enumerate(terms) for _ in range(it.count)]
        left = iter(dice)
        while self.owed and (thrown := list(islice(left, terms[self.owed[0].term].one.count))):
            self._add(terms[self.owed[0].term], self.owed.pop(0), thrown)

    def _add(self, term: Dice, owed: _Owed, thrown: list[Die]) -> None:
        value, shown = term.read(thrown), str(Pool(tuple(thrown)).total)
        if value in term.rerolled and not (term.reroll_once and owed.was_rerolled):
            self.owed.append(_Owed(owed.term, f"Pick up the {shown}", was_rerolled=True))
            return
        self.values[owed.term].append(value)
        self.dice[owed.term].append(thrown)
        self.standing += thrown
        if term.explodes and value == term.values[-1]:
            self.owed.append(_Owed(owed.term, f"The {shown} explodes"))


class Notation(Struct, frozen=True):
    """A `Pool` given to it holds the dice of all its throws, each in the order that was asked for."""

    text: str
    root: Term

    @property
    def terms(self) -> list[Dice]:
        return list(dice_in(self.root))

    @property
    def request(self) -> DiceRequest:
        """The first throw."""
        return self.next_request(())

    @property
    def is_one_throw(self) -> bool:
        return not any(it.explodes or it.rerolled for it in self.terms)

    @property
    def is_as_thrown(self) -> bool:
        """Whether it is one throw, of dice that are worth what they show."""
        return self.is_one_throw and not any(it.sides in _STAND_INS for it in self.terms)

    def next_request(self, dice: Sequence[Die]) -> DiceRequest:
        """The dice that must follow these. There are none once the roll is whole."""
        terms = self.terms
        return DiceRequest(
            tuple(kind for it in _Thrown(terms, dice).owed for kind in terms[it.term].one.kinds)
        )

    def advice(self, dice: Sequence[Die]) -> str:
        """Why the next dice are thrown, or at first how real dice stand for those that nobody has."""
        if not dice:
            return " ".join(
                dict.fromkeys(_STAND_INS[it.sides] for it in self.terms if it.sides in _STAND_INS)
            )
        causes = [it.because for it in _Thrown(self.terms, dice).owed]
        return " ".join(
            f"{it}{f' (×{causes.count(it)})' * (causes.count(it) > 1)}." for it in dict.fromkeys(causes)
        )

    def standing(self, pool: Pool) -> Pool:
        return Pool(tuple(_Thrown(self.terms, pool.dice).standing))

    def dropped(self, pool: Pool) -> list[Die]:
        """The dice that keeping or dropping leaves out."""
        thrown = _Thrown(self.terms, pool.dice)
        return _dropped(self.root, thrown.values, thrown.dice)

    def value(self, pool: Pool) -> int:
        return self._worked(pool)[0]

    def working(self, pool: Pool) -> str:
        """As "17 (4 dropped) + 3 = 20", or "successes in 6, 5, 1 = 2"."""
        value, working = self._worked(pool)
        return working if working == _numeral(value) else f"{working} = {_numeral(value)}"

    def _worked(self, pool: Pool) -> tuple[int, str]:
        return _work_out(self.root, iter(_Thrown(self.terms, pool.dice).values))


def _work_out(term: Term, values: Iterator[list[int]]) -> tuple[int, str]:
    """`values` gives those of each term's dice, from left to right."""
    if isinstance(term, int):
        return term, _numeral(term)
    if isinstance(term, Dice):
        counting, dropped = _kept(next(values), term.keep)
        shown = _added(counting) if term.successes is None else f"successes in {_listed(counting)}"
        return sum(map(term.worth, counting)), shown + dropped
    if isinstance(term, Group):
        counting, dropped = _kept([_work_out(it, values)[0] for it in term.members], term.keep)
        return sum(counting), _added(counting) + dropped
    return _operate(term, _work_out(term.left, values), _work_out(term.right, values))


def _dropped(term: Term, values: list[list[int]], dice: list[list[list[Die]]]) -> list[Die]:
    """`values` and `dice` have an entry for each of the dice terms within `term`."""
    if isinstance(term, int):
        return []
    parts: list[tuple[int, list[Die], list[Die]]] = []  # each one's value, its dice, and those that it drops
    if isinstance(term, Dice):
        parts = [(value, own, []) for value, own in zip(values[0], dice[0], strict=True)]
    else:
        end = 0
        for it in term.members if isinstance(term, Group) else (term.left, term.right):
            span = slice(end, end := end + len(list(dice_in(it))))
            own = [die for each in dice[span] for one in each for die in one]
            parts.append((_work_out(it, iter(values[span]))[0], own, _dropped(it, values[span], dice[span])))
    keep = None if isinstance(term, Operation) else term.keep
    counting = range(*keep.span(len(parts))) if keep else range(len(parts))
    ranked = enumerate(sorted(parts, key=lambda it: it[0]))
    return [die for at, (_, own, within) in ranked for die in (within if at in counting else own)]


def _operate(term: Operation, left: tuple[int, str], right: tuple[int, str]) -> tuple[int, str]:
    def bracketed(working: str) -> str:
        return f"({working})" if any(f" {it} " in working for it in _SHOWN.values()) else working

    first = bracketed(left[1]) if term.sign in "*/" else left[1]
    second = right[1] if term.sign == "+" else bracketed(right[1])
    working = f"−{second}" if (term.left, term.sign) == (0, "-") else f"{first} {_SHOWN[term.sign]} {second}"
    return SIGNS[term.sign](left[0], right[0]), working


def _kept(values: list[int], keep: Keep | None) -> tuple[list[int], str]:
    """Those that count, highest first, and words for the rest."""
    values = sorted(values)
    first, last = keep.span(len(values)) if keep else (0, len(values))
    dropped = (values[:first] + values[last:])[::-1]
    return values[first:last][::-1], f" ({_listed(dropped)} dropped)" if dropped else ""


def _added(values: list[int]) -> str:
    return (
        _listed(values)
        if len(values) > _MAX_LISTED
        else " + ".join(map(_numeral, values)).replace("+ −", "− ")
    )


def _listed(values: list[int]) -> str:
    if len(values) <= _MAX_LISTED:
        return ", ".join(map(_numeral, values))
    return listed(f"{values.count(it)} showing {_numeral(it)}" for it in dict.fromkeys(values))


def _numeral(value: int) -> str:
    return str(value).replace("-", "−")
