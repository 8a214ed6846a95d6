"""Reads dice notation. It takes what the common dice bots and virtual tabletops agree on, and no more."""

import operator
import re
from typing import NoReturn

from msgspec.structs import replace

from companion.engine.dice import MAX_DICE
from companion.engine.errors import Refused, quote
from companion.engine.notation.rolling import Notation
from companion.engine.notation.terms import FUDGE, THROWN_AS, Dice, Group, Keep, Operation, Term, bounds

MAX_LENGTH = 60
_MAX_TOTAL = 999_999_999
_HOW = "Write it like 2d6+3, 2d20kh1, 4d6dl1 or 10d6>=3."
_AS_TYPED = str.maketrans({"≥": ">=", "≤": "<=", "−": "-", "–": "-", "×": "*", "÷": "/"})
_AS_TYPED |= {0xFEE0 + it: chr(it) for it in range(0x21, 0x7F)}  # the full-width forms of a Japanese keyboard
# What a roll carries when it is pasted from a chat: "/r 1d8[slashing] + 3 # sword".
_TRIMMINGS = re.compile(r"^\s*[/!]r(oll)?\s|(?<=[0-9%f!)}])\s*\[[^\[\]0-9]+\]|\s#\s*[^\s0-9].*")
# The letter for "die" in German, Swedish, Polish, Czech and Russian too.
_DICE = r"([0-9]*)([dwtkдк])([0-9]+|%|f)"
_COMPARISONS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt, "=": operator.eq}
_TEST = r"(>=|<=|>|<|=)?(-?[0-9]+)"


def parse_notation(text: str) -> Notation:
    """Raises `Refused`, pointing at the mistake."""
    if len(text) > 10 * MAX_LENGTH or len(spaced := text.casefold().translate(_AS_TYPED)) > 10 * MAX_LENGTH:
        raise Refused(f"{quote(text)} is too long for a roll. {_HOW}")
    bare = _TRIMMINGS.sub(" ", spaced).strip()
    compact = re.sub(r"(?<![0-9])\s+|\s+(?![0-9])", "", bare)  # "d6 2" must not become "d62"
    if len(compact) > MAX_LENGTH:
        raise Refused(f"{quote(text)} is longer than {MAX_LENGTH} characters. {_HOW}")
    notation = Notation(compact.replace("df", "dF"), _Parser(compact).whole())
    if not notation.terms:
        raise Refused(f"{quote(text)} has no dice. {_HOW}")
    if sum(it.count * it.one.count for it in notation.terms) > MAX_DICE:
        raise Refused(f"{quote(text)} has more than {MAX_DICE} dice. Split it into two rolls.")
    return notation


class _Parser:
    def __init__(self, text: str) -> None:
        self._text, self._at = text, 0

    def whole(self) -> Term:
        term = self._sum()
        if self._take("x(?=[0-9])"):
            self._fail("Write * to multiply, or ! for dice that explode.", back=1)
        if self._at < len(self._text):
            self._fail(_HOW)
        return term

    def _sum(self) -> Term:
        term = self._product()
        while sign := self._take("[-+]"):
            right = self._product()
            if isinstance(right, int) and right < 0:  # "+-5", as a sheet fills in a negative bonus
                term = Operation("+" if sign[0] == "-" else "-", term, -right)
            else:
                term = Operation(sign[0], term, right)
        return term

    def _product(self) -> Term:
        term = self._signed()
        while sign := self._take("[*/]"):
            start, right = self._at, self._signed()
            if sign[0] == "/" and not (isinstance(right, int) and right):
                self._fail("Divide only by a plain number other than 0.", back=self._at - start)
            term = Operation(sign[0], term, right)
            if max(map(abs, bounds(_unexploded(term)) or (0,))) > _MAX_TOTAL:
                self._fail(f"Keep the total under {_MAX_TOTAL:,}.", back=self._at - start)
        return term

    def _signed(self) -> Term:
        signs, term = self._take("[-+]*"), self._value()
        if not signs or signs[0].count("-") % 2 == 0:
            return term
        return -term if isinstance(term, int) else Operation("-", 0, term)

    def _value(self) -> Term:
        if found := self._take(_DICE):
            return self._dice(found)
        if number := self._take("[0-9]{1,6}(?![0-9])"):
            return int(number[0])
        return self._bracketed(self._take(r"(max|min)?\(|\{") or self._fail(_HOW))

    def _bracketed(self, opened: re.Match[str]) -> Term:
        members, closing = [self._sum()], "}" if opened[0] == "{" else ")"
        while self._take(","):
            members.append(self._sum())
        if not self._take(re.escape(closing)):
            self._fail(f"Close the bracket with {closing}.")
        if opened[1]:
            return Group(tuple(members), Keep(1, opened[1] == "max"))
        if len(members) == 1 and not re.match("[kd]", self._text[self._at :]):
            return members[0]
        if len(members) == 1 or (keep := self._keep(len(members))) is None:
            self._fail("List the dice with commas and say which count, as in {d8,d6}kh1.")
        return Group(tuple(members), keep)

    def _dice(self, found: re.Match[str]) -> Dice:
        count, written = int(found[1] or 1), found[3]
        sides = (
            {"%": 100, "00": 100, "f": FUDGE}[written] if written in ("%", "00", "f") else int(written) or -1
        )
        if found[2] == "k" and count >= sides:
            self._fail(
                "That could mean rolling and keeping. Write it like 7d10kh4, or 7d4.", back=len(found[0])
            )
        if sides not in THROWN_AS:
            names = ", ".join(f"d{it or 'F'}" for it in sorted(THROWN_AS))
            self._fail(f"There is no d{written}. Use one of: {names}.", back=len(found[0]))
        if not 1 <= count <= MAX_DICE:
            remedy = (
                f"It has more than {MAX_DICE} dice. Split it into two rolls."
                if count
                else "Throw 1 die or more."
            )
            self._fail(remedy, back=len(found[0]))
        dice = Dice(count, sides)
        while (changed := self._modified(dice)) is not None:
            dice = changed
        if dice.failures and dice.successes is None:
            self._fail("A failure takes away a success, so say what one is, as in 6d10>=8f1.")
        return dice

    def _modified(self, dice: Dice) -> Dice | None:
        if not dice.explodes and self._take("!"):
            if re.match("[!<>=0-9]", self._text[self._at :]):
                self._fail(
                    "Tables read that in different ways. Put ! last: 5d10>=8! explodes 10s and counts 8s."
                )
            return self._checked(replace(dice, explodes=True))
        if reroll := self._take("r([or]?)"):
            return self._rerolled(dice, once=reroll[1] == "o")
        if not dice.keep and (keep := self._keep(dice.count)):
            return replace(dice, keep=keep)
        if not dice.failures and self._take("f(?=[<>=0-9])"):
            return replace(dice, failures=self._test(dice))
        if dice.successes is None and self._take("(cs)?(?=[<>=])"):
            return replace(dice, successes=self._test(dice))
        return None

    def _rerolled(self, dice: Dice, *, once: bool) -> Dice:
        start = self._at
        values = self._test(dice) if re.match("[<>=0-9]", self._text[start:]) else frozenset(dice.values[:1])
        if dice.rerolled and once != dice.reroll_once:
            self._fail("Use r or ro on a die, and not both.", back=self._at - start)
        return self._checked(replace(dice, rerolled=values | dice.rerolled, reroll_once=once))

    def _checked(self, dice: Dice) -> Dice:
        again = set() if dice.reroll_once else set(dice.rerolled)
        if again | {dice.values[-1]} == set(dice.values) and (dice.explodes or dice.values[-1] in again):
            self._fail("That would have every face thrown again for ever. Leave one out.", back=1)
        return dice

    def _keep(self, among: int) -> Keep | None:
        if not (found := self._take("([kd])([hl]?)([0-9]*)")):
            return None
        drop = found[1] == "d"
        keep = Keep(int(found[3] or 1), found[2] == "h" if found[2] else not drop, drop)
        first, last = keep.span(among)
        if not 0 <= first < last <= among:
            self._fail("Keep from 1 up to all that are thrown.", back=len(found[0]))
        return keep

    def _test(self, dice: Dice) -> frozenset[int]:
        if not (found := self._take(_TEST)):
            self._fail("Give the number to compare with, as in 10d6>=3.")
        return frozenset(it for it in dice.values if _COMPARISONS[found[1] or "="](it, int(found[2])))

    def _take(self, pattern: str) -> re.Match[str] | None:
        if found := re.compile(pattern).match(self._text, self._at):
            self._at = found.end()
        return found

    def _fail(self, remedy: str, back: int = 0) -> NoReturn:
        rest = self._text[self._at - back :]
        where = f"it goes wrong at {quote(rest)}" if rest else "it stops too soon"
        raise Refused(f"{quote(self._text)} is not a roll: {where}. {remedy}")


def _unexploded(term: Term) -> Term:
    if isinstance(term, Operation):
        return Operation(term.sign, _unexploded(term.left), _unexploded(term.right))
    if isinstance(term, Group):
        return Group(tuple(map(_unexploded, term.members)), term.keep)
    return replace(term, explodes=False) if isinstance(term, Dice) else term
