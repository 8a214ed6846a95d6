"""Rolls from smart dice: joins the radio to the table, and lets the phones pair dice and see their state."""

import threading
from concurrent.futures import Future
from queue import SimpleQueue

from msgspec.structs import replace

from companion.engine import Refused, Text
from companion.engine.state import NAME_LIMIT
from companion.sensing.smart_dice.gathering import Gatherer, Outcome
from companion.sensing.smart_dice.lights import Lights
from companion.sensing.smart_dice.pairings import REAL, SIMULATED, Pairing, Pairings
from companion.sensing.smart_dice.requests import ThrowRequest
from companion.sensing.smart_dice.simulator import DiceSimulator
from companion.sensing.worker import Worker, on_worker
from companion.store.errors import Missing
from companion.store.rolls import RollRecord
from companion.store.store import Store
from companion.table.events import Restored, Rolled, ViewChanged
from companion.table.inputs import Throw
from companion.table.smart_dice_view import SmartDiceDevice, SmartDieView
from companion.table.table import Table
from hardware.dice.radio import Health, Radio, Signal
from hardware.dice.receiver import CHANNELS, Movement, Receiver
from hardware.settings import SmartDiceSettings

BUSY_S, IDLE_S = 0.03, 0.5  # between steps
SEARCH_S = 120.0
MAX_PAIRED, MAX_FOUND = 60, 12
LOW_BATTERY = 15  # percent
_OWNER = Text("owner", "The owner", "", limit=NAME_LIMIT)


class SmartDice:
    """Any thread may call it. Its state belongs to `worker`."""

    def __init__(self, table: Table, store: Store, settings: SmartDiceSettings, seed: int) -> None:
        self._table, self._views, self._now = table, table.views, table.monotonic
        self.simulator = DiceSimulator(self._now, seed) if settings.source == "simulated" else None
        self._radio = self.simulator.radio if self.simulator else _bluetooth()
        self._pairings = (
            Pairings(table, store, SIMULATED, self.simulator.pairings)
            if self.simulator
            else Pairings(table, store, REAL, {})
        )
        self._receiver = Receiver(self._radio, settings.connections)
        self._lights = Lights(self._receiver)
        self._gatherer = Gatherer(table.report, table.views, self._lights.cheer)
        self._signals: SimpleQueue[tuple[Signal, float]] = SimpleQueue()
        self._fault: str | None = None  # `None` until the radio has said
        self._search_until, self._is_busy = 0.0, False
        self._found: dict[str, Pairing] = {}  # rolled during the search, and not paired yet
        self._run_down: set[str] = set()
        self._stirred, self._closing = threading.Event(), threading.Event()
        self._pacer = threading.Thread(target=self._keep_stepping, name="smart-dice-pace", daemon=True)
        self.worker = Worker("smart-dice")
        table.events.subscribe(Restored, lambda _: self.worker.later(self._start_afresh))
        table.events.subscribe(Rolled, self._on_roll)
        table.events.subscribe(ViewChanged, lambda _: self._stirred.set())
        self._radio.open(self._hear)
        self.step()

    def start(self) -> None:
        """Until then, nothing happens but in calls to `step`."""
        self._pacer.start()

    def close(self) -> None:
        self._closing.set()
        self._stirred.set()
        if self._pacer.is_alive():
            self._pacer.join()
        self.worker.run(self._gatherer.start_afresh)
        self.worker.close()
        self._radio.close()

    def report(self, throw: Throw) -> Future[RollRecord] | Outcome:
        """In place of `Table.report`, for the camera, which may be seeing the same dice."""
        if throw.source == "photo":
            return self._table.report(throw)
        outcome: Outcome = Future()
        self.worker.run(lambda: self._see(throw, outcome))
        self._stirred.set()
        return outcome

    @on_worker
    def step(self) -> None:
        is_radio_busy = self._take_in()
        now, paired = self._now(), self._pairings.dice
        if now >= self._search_until:
            self._found = {}
        self._gatherer.step(now)
        self._receiver.tend(paired, now < self._search_until, now)
        if not self._gatherer.is_busy:
            self._lights.follow(self._views.current, paired, now)
        self._warn_of_batteries()
        self._show()
        self._is_busy = is_radio_busy or self._gatherer.is_busy

    @on_worker
    def search(self, is_on: bool) -> None:
        """While it is on, a die that is rolled blinks, and may be paired."""
        if is_on and self._fault:
            raise Refused(self._fault)
        self._search_until = self._now() + SEARCH_S if is_on else 0
        self.step()

    @on_worker
    def pair(self, key: str, owner: str) -> None:
        """Also changes the owner of a die that is paired already."""
        pairing, paired = self._known(key), self._pairings.dice
        if key not in paired and len(paired) >= MAX_PAIRED:
            raise Refused(f"{MAX_PAIRED} dice are paired already. Forget one first.")
        self._pairings.save(
            paired | {key: replace(pairing, owner=_OWNER.read(owner) if owner.strip() else "")}
        )
        self._found.pop(key, None)
        self._show()

    @on_worker
    def forget(self, key: str) -> None:
        self._known(key)
        self._pairings.save({other: it for other, it in self._pairings.dice.items() if other != key})
        self._found.pop(key, None)
        self._show()

    @on_worker
    def blink(self, key: str) -> None:
        if (die := self._describe(key, self._known(key))).link == "away":
            raise Refused(f"{die.name} is asleep or out of range. Pick it up to wake it.")
        self._lights.point_out(key, self._now())
        self.step()

    @on_worker
    def throw(self, asked: ThrowRequest) -> None:
        if self.simulator is None:
            raise Refused("Only simulated smart dice can be thrown from a phone. Throw the real ones.")
        self.simulator.throw(asked, self._views.current, self._pairings.dice)
        self._stirred.set()

    def _keep_stepping(self) -> None:
        while not self._closing.is_set():
            self._stirred.clear()
            self.worker.later(self.step)
            self.worker.run(lambda: None)  # so that steps don't pile up
            self._closing.wait(BUSY_S)
            self._stirred.wait(0 if self._is_busy else IDLE_S)

    def _hear(self, signal: Signal) -> None:
        self._signals.put((signal, self._now()))
        self._stirred.set()

    def _on_roll(self, event: Rolled) -> None:
        if event.roll.source != "bluetooth" and event.roll.fate == "taken":
            self.worker.later(self._gatherer.pool.forget)

    def _see(self, throw: Throw, outcome: Outcome) -> None:
        self._take_in()
        self._gatherer.see(throw, outcome, self._now())
        self.step()

    def _take_in(self) -> bool:
        is_busy = self._radio.tick()
        while not self._signals.empty():
            signal, at = self._signals.get()
            if isinstance(signal, Health):
                self._on_health(signal.fault)
            else:
                for move in self._receiver.hear(signal, at):
                    self._on_move(move)
        return is_busy

    def _on_health(self, fault: str) -> None:
        if fault != self._fault:
            self._fault = fault
            self._views.show_notice("smart-dice", fault and f"Smart dice can't be heard. {fault}", "warning")

    def _on_move(self, move: Movement) -> None:
        key = move.die.id
        if pairing := self._pairings.dice.get(key):
            self._gatherer.hear(move, pairing.player_in(self._views.current))
        elif move.what in ("rolled", "crooked", "unclear") and move.at < self._search_until:
            others = [it for it in self._found.items() if it[0] != key][: MAX_FOUND - 1]
            self._found = {key: Pairing(move.die.name, move.die.kind), **dict(others)}
            self._lights.point_out(key, move.at)

    def _start_afresh(self) -> None:
        self._pairings.load()
        self._gatherer.start_afresh()
        self._found = {}
        self._show()

    def _known(self, key: str) -> Pairing:
        if pairing := self._pairings.dice.get(key) or self._found.get(key):
            return pairing
        raise Missing("That die isn't on the list any more. Tap Pair dice, and roll it again.")

    def _warn_of_batteries(self) -> None:
        for key in self._pairings.dice.keys() & self._receiver.dice.keys():
            die = self._receiver.dice[key]
            if die.charging:
                self._run_down.discard(key)
            elif die.battery is not None and die.battery <= LOW_BATTERY and key not in self._run_down:
                self._run_down.add(key)
                text = f"The battery of {die.identity.name} is down to {die.battery}%. Put it in its charger."
                self._views.show_news("smart-die-battery", text)

    def _show(self) -> None:
        device = SmartDiceDevice(
            "starting" if self._fault is None else "failed" if self._fault else "ok",
            self._fault or "",
            simulated=self.simulator is not None,
            searching=self._now() < self._search_until,
            dice=[self._describe(*it) for it in self._pairings.dice.items()],
            found=[self._describe(*it) for it in self._found.items()],
        )
        if device != self._views.current.devices.smart_dice:
            self._views.show_device(device)

    def _describe(self, key: str, pairing: Pairing) -> SmartDieView:
        if (die := self._receiver.dice.get(key)) is None:
            return SmartDieView(key, pairing.name, pairing.kind, pairing.owner, "away", None, False, None)
        link = "away" if self._fault else die.reach(self._now())
        glow = self._lights.lit[key][0] if key in self._lights.lit else None
        name, kind = die.identity.name, die.identity.kind
        return SmartDieView(key, name, kind, pairing.owner, link, die.battery, die.charging, glow)


def _bluetooth() -> Radio:
    from hardware.dice.bluetooth import BluetoothRadio  # bleak is loaded only for real dice

    return BluetoothRadio(CHANNELS)
