"""Makes one `Throw` of the dice that were thrown together, whether the radio or the camera told of them."""

from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass

from msgspec.structs import replace

from companion.engine import Die
from companion.sensing.smart_dice import matching
from companion.sensing.smart_dice.handful import PATIENCE_S, QUIET_S, Handful, Landing
from companion.sensing.smart_dice.pairings import player_to_throw
from companion.sensing.smart_dice.pool_faces import PoolFaces
from companion.store.rolls import RollRecord
from companion.table.inputs import Throw
from companion.table.publisher import ViewPublisher
from hardware.dice.receiver import Movement

TOGETHER_S = 1.5  # between the camera's time for a landing and the radio's
REMEMBER_S = 30.0  # for a camera that is slow to read
LATE = "These landed with the smart dice, but the camera read them too late to join that roll."
Outcome = Future[RollRecord | None]  # `None` if the camera saw nothing that the radio hadn't told


@dataclass
class _Sent:
    handful: Handful
    throw: Throw
    roll: Future[RollRecord]


class Gatherer:
    """One thread uses it, and tells it the time."""

    def __init__(
        self,
        report: Callable[[Throw], Future[RollRecord]],
        views: ViewPublisher,
        on_throw: Callable[[Handful, Throw], None],
    ) -> None:
        self._report, self._views, self._on_throw = report, views, on_throw
        self._open: dict[str, Handful] = {}  # by player; "" for dice that are anyone's
        self._seen: tuple[Throw, Outcome] | None = None  # the camera's, waiting for the radio
        self._unseen: list[_Sent] = []  # sent, and the camera may yet tell of them
        self._last: dict[str, _Sent] = {}  # by player
        self._put_down: list[Movement] = []
        self._by_camera: Throw | None = None  # the last that it sent alone
        self.pool = PoolFaces()
        self._given_up: set[str] = set()
        self._tray_busy_at = -PATIENCE_S

    @property
    def is_busy(self) -> bool:
        return bool(self._open or self._seen)

    def hear(self, move: Movement, player: str) -> None:
        key = move.die.id
        if key in self._given_up:  # the players have been told, so its face would be an old roll
            self._given_up -= set() if move.what == "rolling" else {key}
            if move.what not in ("rolling", "rolled", "crooked"):
                return
        handful = next((it for it in self._open.values() if it.holds(key)), None)
        if handful is None and move.what in ("handled", "put down"):
            self._put_down = [*self._put_down[-20:], move] if move.face is not None else self._put_down
            return
        handful = handful or self._open.setdefault(player, Handful(player))
        handful.follow(move, self._needed(handful))

    def see(self, throw: Throw, outcome: Outcome, now: float) -> None:
        """A throw from the camera."""
        self._release_seen()
        throw = replace(throw, landed_at=now if throw.landed_at is None else throw.landed_at)
        if (rest := self._unheard_of(throw)) is None:
            outcome.set_result(None)
        else:
            self._seen = rest, outcome

    def step(self, now: float) -> None:
        tray = self._views.current.devices.tray
        if tray and tray.state in ("moving", "hand"):
            self._tray_busy_at = now
        self._share_out()
        for handful in sorted(self._open.values(), key=self._is_in_turn):
            if handful.is_complete(now, self._needed(handful)) and not self._awaits_camera(handful, now):
                del self._open[handful.player]
                self._close(handful)
        if self._seen and not any(it.landed for it in self._open.values()):
            waited = now - (self._seen[0].landed_at or 0)
            if not self._open or waited >= TOGETHER_S:
                self._release_seen()
        self._unseen = [it for it in self._unseen if now - it.handful.landed_at < REMEMBER_S]

    def start_afresh(self) -> None:
        self._release_seen()
        self._open, self._unseen, self._last = {}, [], {}
        self.pool.forget()

    def _is_in_turn(self, handful: Handful) -> bool:
        return not handful.player or player_to_throw(self._views.current) in ("", handful.player)

    def _needed(self, handful: Handful) -> int:
        """0 if there is nothing more to wait for."""
        view = self._views.current
        if not self._is_in_turn(handful):
            return 0
        if (
            self._seen
            and len(matching.join(handful.as_throw([]), self._seen[0], 0).dice) >= view.expected_dice
        ):
            return 0
        return max(0, view.expected_dice - len(self._carried_over(handful)))

    def _share_out(self) -> None:
        """Dice that are anyone's go with those of the one player who is throwing in turn."""
        throwers = [it for it in self._open.values() if it.player and self._is_in_turn(it)]
        if len(throwers) == 1 and "" in self._open:
            throwers[0].absorb(self._open.pop(""))

    def _awaits_camera(self, handful: Handful, now: float) -> bool:
        """Ordinary dice may be in the same throw, unless the game has all that it needs."""
        is_enough = 0 < self._views.current.expected_dice <= len(handful.landed)
        is_stirring = now - self._tray_busy_at < 2 * QUIET_S and now - handful.landed_at < PATIENCE_S
        return is_stirring and not (self._seen or is_enough) and self._is_in_turn(handful)

    def _close(self, handful: Handful) -> None:
        self._given_up |= handful.rolling.keys()
        if not handful.landed:
            if handful.missing:
                self._views.show_news("smart-die", handful.missing)
            return
        if self._was_sent_by_camera(handful):
            return
        handful.landed[:0] = self._carried_over(handful)
        throw, outcome = handful.as_throw(self.pool.throw(handful, self._views.current)), None
        was_seen = self._seen is not None
        if self._seen:
            throw, outcome = self._with_seen(handful, throw, *self._seen)
        sent = self._last[handful.player] = _Sent(handful, throw, self._send(throw, outcome))
        self._unseen += [] if was_seen else [sent]
        self._on_throw(handful, throw)

    def _with_seen(
        self, handful: Handful, throw: Throw, seen: Throw, outcome: Outcome
    ) -> tuple[Throw, Outcome | None]:
        """Ordinary dice join the last handful to close that is in turn."""
        others = [it for it in self._open.values() if it.landed]
        if not self._is_in_turn(handful) or any(map(self._is_in_turn, others)):
            rest = matching.without(seen, throw.dice)
            self._seen = (rest, outcome) if rest.dice else None
            if not rest.dice:
                outcome.set_result(None)
            return throw, None
        self._seen = None
        for other in others:
            seen = matching.without(seen, [it.die for it in other.landed])
        return matching.join(throw, seen, self._wanted(throw)), outcome

    def _wanted(self, throw: Throw) -> int:
        view = self._views.current
        return len(view.pool.dice) - len(throw.lying) if view.pool and throw.lying else view.takes_dice

    def _unheard_of(self, seen: Throw) -> Throw | None:
        """What is left of the camera's throw once the dice that the radio has dealt with are taken out."""
        again = {key for it in self._open.values() for key in it.ids}
        near = [
            it for it in self._unseen if _is_near(seen, it.handful.landed_at) and not it.handful.ids & again
        ]
        self._unseen = [it for it in self._unseen if it not in near]
        for sent in sorted(near, key=lambda it: self._is_waiting(it)):
            joined = matching.join(sent.throw, seen, self._wanted(sent.throw))
            if len(near) == 1 and not again and len(joined.dice) == len(sent.throw.dice):
                return None
            if self._is_waiting(sent):
                return joined  # it takes the place of the roll that was short
            rest = matching.without(seen, sent.throw.dice)
            is_late = len(rest.dice) < len(seen.dice) and not again
            seen = replace(rest, sure=False, reason=LATE) if is_late else rest
        turned = [Die(it.face or 0, kind=it.die.kind) for it in self._put_down if _is_near(seen, it.at)]
        was_only_turned = turned and not (seen.sure or self._open or matching.match(turned, seen.dice)[2])
        return None if was_only_turned or (near and not seen.dice) else seen

    def _was_sent_by_camera(self, handful: Handful) -> bool:
        seen = self._by_camera
        if seen is None or not _is_near(seen, handful.landed_at):
            return False
        self._by_camera = None
        return seen.sure and not matching.match([it.die for it in handful.landed], seen.dice)[1]

    def _is_waiting(self, sent: _Sent) -> bool:
        """Whether the players are still being asked about it."""
        waiting = self._views.current.waiting_roll
        if not (waiting and waiting.fate == "unsure" and sent.roll.done()) or sent.roll.exception():
            return False
        return waiting.id == sent.roll.result().id and not waiting.corrected

    def _carried_over(self, handful: Handful) -> list[Landing]:
        """The dice of the waiting roll that stand, if just its doubtful or missing ones have been thrown."""
        last = self._last.get(handful.player)
        if last is None or len(last.throw.dice) != len(last.handful.landed) or not self._is_waiting(last):
            return []
        earlier = last.handful
        if handful.ids == {it.id for it in earlier.landed if it.die.doubt} | earlier.faceless.keys():
            return [it for it in earlier.landed if it.id not in handful.ids]
        return earlier.landed if self._makes_up(earlier, handful) else []

    def _makes_up(self, short: Handful, handful: Handful) -> bool:
        """They are other dice that the roll lacks, or the same again, as one d20 is for two."""
        view = self._views.current
        if not (view.wanted and view.expected_dice):
            return False
        wanted = Counter(it.name for it in view.wanted.kinds)
        thrown = Counter(it.die.kind for it in (*short.landed, *handful.landed))
        return (
            thrown == wanted if handful.ids == short.ids else thrown <= wanted and not handful.ids & short.ids
        )

    def _release_seen(self) -> None:
        if self._seen:
            (throw, outcome), self._seen = self._seen, None
            self._by_camera = throw
            self._send(throw, outcome)

    def _send(self, throw: Throw, outcome: Outcome | None) -> Future[RollRecord]:
        roll = self._report(throw)
        if outcome:
            roll.add_done_callback(lambda done: _pass_on(done, outcome))
        return roll


def _is_near(seen: Throw, at: float) -> bool:
    return abs((seen.landed_at or 0) - at) <= TOGETHER_S


def _pass_on(done: Future[RollRecord], outcome: Outcome) -> None:
    if error := done.exception():
        outcome.set_exception(error)
    else:
        outcome.set_result(done.result())
