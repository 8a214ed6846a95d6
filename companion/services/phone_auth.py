"""Phone authentication: the join code, the phones' tokens, and phones waiting for the panel's OK."""

import hashlib
import re
import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from companion.engine import Refused, Text
from companion.engine.state import NAME_LIMIT
from companion.store.database import Database
from companion.store.errors import Damaged, Missing
from companion.store.phones import PhoneRecord
from companion.store.store import Store
from companion.table import seating
from companion.table.events import Restored
from companion.table.inputs import Stale
from companion.table.publisher import SEAT_NEWS
from companion.table.table import Table

MAX_PHONES = 5000
WAITING_S = 6.0  # how long after its last request a phone still counts as waiting
_MAX_WAITING, _MAX_WAITING_PER_ADDRESS = 50, 5
_MAX_SEATS = 200
_CODE_LETTERS = "ACDEFHJKLMNPRTUVWXY3479"  # none that is mistaken for another
_NAME = Text("name", "The name", "", limit=NAME_LIMIT)


@dataclass
class _Waiter:
    address: str
    asked_at: float
    is_admitted: bool = False
    may_have_reloaded: bool = False
    """Its address has since asked for another ticket. If it asks again, the address is shared by two."""


class PhoneAuth:
    def __init__(self, table: Table, store: Store, code: str | None = None) -> None:
        """`code` is the config's or the flag's. It is taken only when new, so that a phone's change lasts."""
        self.has_panel = False
        self._table = table
        self._store = store
        self._configured_code = (code or "").upper()
        self._lock = threading.Lock()
        self._waiters: dict[str, _Waiter] = {}
        self._phones: dict[str, PhoneRecord] = {}
        self.code = ""
        table.events.subscribe(Restored, lambda _: self._reload())
        try:
            self._write(self._set_up)
        except Damaged:  # and now repaired
            self._write(self._set_up)

    def join(self, code: str, name: str) -> str | None:
        typed = re.sub(r"[\s-]", "", code).upper()
        return self._issue_token(name) if secrets.compare_digest(typed.encode(), self.code.encode()) else None

    def change_code(self, code: str | None) -> None:
        if code and not re.fullmatch("[A-Za-z0-9]{4,32}", code):
            raise Refused("A join code is 4 to 32 letters and digits. Leave it empty for a random one.")
        self._write(lambda db: db.set("join_code", code.upper() if code else new_code()))

    def phone_with(self, token: str) -> PhoneRecord | None:
        return self._phones.get(_hash(token))

    def phones(self) -> list[PhoneRecord]:
        return [it for it in self._phones.values() if not it.read_only]

    def viewers(self) -> list[PhoneRecord]:
        return [it for it in self._phones.values() if it.read_only]

    def add_viewer(self, name: str) -> tuple[int, str]:
        """Its id and its token."""
        token = self._issue_token(_NAME.read(name) or "Viewer", read_only=True)
        return self._phones[_hash(token)].id, token

    def seats_of(self, phone: int) -> dict[str, str]:
        """By game, the seat that it last chose, but for the game on the table where it sits now."""
        view = self._table.view
        seats = {
            game: seat
            for game, seat in self._phone(phone).seats.items()
            if game != view.game or not view.seats
        }
        seat = (view.sitters or {}).get(phone)
        return seats if seat is None else seats | {view.game: seat}

    def update(
        self, phone: int, name: str | None, seats: dict[str, str], play: int | None = None
    ) -> PhoneRecord:
        """A seat is taken in the play on the table, which must be `play` if that is given."""
        old = self._phone(phone)
        new = replace(old, name=old.name if name is None else _NAME.read(name), seats=old.seats | seats)
        if len(new.seats) > _MAX_SEATS or any(len(text) > 100 for seat in seats.items() for text in seat):
            raise Refused("Those aren't seats. Give a game's id and one of its seats.")

        def save(db: Database) -> None:
            if play not in (None, db.play_on_table):
                raise Stale("Another play is on the table now. Look at the screen and try again.")
            db.phones.update(new)
            db.roster.add([new.name] if new.name != old.name else [])
            self._sit(db, new, seats)

        self._write(save)
        return self._phone(phone)

    def remove(self, phone: int) -> None:
        removed = self._phone(phone).token_hash
        self._write(lambda db: db.phones.remove(phone), removed)

    def wait(self, ticket: str | None, address: str) -> dict[str, str]:
        """`{"ticket"}` to ask with again, or `{"token"}` once the panel has admitted the phone."""
        if not self.has_panel:
            raise Refused("This table has no panel to let you in. Scan a QR code, or type the join code.")
        with self._lock:
            self._expire_waiters()
            if ticket is None or ticket not in self._waiters:
                ticket = self._new_ticket(address)
            waiter = self._waiters[ticket]
            waiter.asked_at, waiter.may_have_reloaded = self._table.monotonic(), False
            if not waiter.is_admitted:
                return {"ticket": ticket}
            del self._waiters[ticket]
        # Only now, so that a phone that gave up meanwhile doesn't appear on the list.
        return {"token": self._issue_token("")}

    def waiting(self) -> int:
        return len(self._still_waiting())

    def admit(self) -> bool:
        """Let in the waiting phone. With two, nobody can tell which is at the table, so neither is."""
        waiters = self._still_waiting()
        if len(waiters) > 1:
            text = "More than one phone is waiting, so none was let in. Join one at a time, or use the code."
            self._table.views.show_news("door", text)
        if len(waiters) != 1:
            return False
        waiters[0].is_admitted = True
        self._table.views.show_notice("door", None)
        return True

    def _sit(self, db: Database, phone: PhoneRecord, seats: dict[str, str]) -> None:
        play = self._table.open_play(db)
        if play.game.id in seats and play.state.places_to_sit:
            seat = seats[play.game.id]
            # Told before the commit, so that nobody sees a secret before the others know.
            if news := seating.sit(db, play.id, play.state, phone, seat, secrets=play.has_secrets):
                self._table.views.show_news(SEAT_NEWS + seat, news)

    def _still_waiting(self) -> list[_Waiter]:
        with self._lock:
            self._expire_waiters()
            return [it for it in self._waiters.values() if not (it.is_admitted or it.may_have_reloaded)]

    def _new_ticket(self, address: str) -> str:
        earlier = [key for key, it in self._waiters.items() if it.address == address]
        for key in earlier:
            self._waiters[key].may_have_reloaded = True
        if len(earlier) >= _MAX_WAITING_PER_ADDRESS:
            del self._waiters[earlier[0]]
        if len(self._waiters) >= _MAX_WAITING:
            raise Refused("Too many phones are waiting. Use the join code.")
        ticket = secrets.token_urlsafe(24)
        self._waiters[ticket] = _Waiter(address, self._table.monotonic())
        return ticket

    def _expire_waiters(self) -> None:
        since = self._table.monotonic() - WAITING_S
        self._waiters = {key: it for key, it in self._waiters.items() if it.asked_at > since}

    def _issue_token(self, name: str, *, read_only: bool = False) -> str:
        if len(self._phones) >= MAX_PHONES:
            raise Refused(f"{MAX_PHONES} phones have joined. Remove some from a phone that has.")
        token = secrets.token_urlsafe(32)
        phone = PhoneRecord(0, _hash(token), _NAME.read(name), {}, self._table.now(), read_only=read_only)

        def save(db: Database) -> None:
            db.phones.add(phone)
            db.roster.add([] if read_only else [phone.name])

        self._write(save)
        return token

    def _phone(self, phone: int) -> PhoneRecord:
        for found in self._phones.values():
            if found.id == phone:
                return found
        raise Missing("That phone isn't on the list any more. Look at the list again.")

    def _write(self, change: Callable[[Database], object], removed: str | None = None) -> None:
        self._table.write(change)
        # On the table's thread, so that an older reading never overwrites a newer one.
        self._table.write(lambda db: self._read_back(db, removed))

    def _set_up(self, db: Database) -> None:
        if self._configured_code != db.get("configured_code", ""):
            db.set("configured_code", self._configured_code)
            if self._configured_code:
                db.set("join_code", self._configured_code)
        if not db.get("join_code", ""):
            db.set("join_code", self._configured_code or new_code())

    def _reload(self) -> None:
        """Already on the table's thread."""
        db = self._store.db
        with db.transaction():
            self._set_up(db)
        self._read_back(db)

    def _read_back(self, db: Database, removed: str | None = None) -> None:
        code, self.code = self.code, db.get("join_code", "")
        self._phones = {phone.token_hash: phone for phone in db.phones.every()}
        if removed or code != self.code:
            self._store.revocations.note(db, removed)


def new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(6))


def _hash(token: str) -> str:
    # Tokens are long and random, so a fast hash is enough.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
