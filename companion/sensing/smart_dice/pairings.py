"""Which dice are this table's, and whose. They are in the database, and so in every backup."""

import logging

from msgspec import Struct

from companion.store.columns import dump, load
from companion.store.errors import Damaged
from companion.store.store import Store
from companion.table.table import Table
from companion.table.view import View

log = logging.getLogger(__name__)
REAL, SIMULATED = "smart dice", "simulated smart dice"  # the settings that hold them


class Pairing(Struct, frozen=True):
    name: str
    kind: str
    owner: str = ""  # a name, since a player's id lasts for one play

    def player_in(self, view: View) -> str:
        """Whose die it is in this play. One whose owner isn't playing is anyone's."""
        if not view.seats:
            return self.owner
        return next((it.label for it in view.seats if it.label.casefold() == self.owner.casefold()), "")


class Pairings:
    def __init__(self, table: Table, store: Store, key: str, at_first: dict[str, Pairing]) -> None:
        self._table, self._store, self._key, self._at_first = table, store, key, at_first
        self.load()

    def load(self) -> None:
        try:
            with self._store.reading() as db:
                saved = db.get(self._key, "")
            self.dice = load(saved, dict[str, Pairing]) if saved else self._at_first
        except Damaged:
            log.exception("The paired dice can't be read.")
            self._table.views.show_news(
                "smart-dice-lost", "The list of smart dice is damaged. Pair them again."
            )
            self.dice = self._at_first

    def save(self, dice: dict[str, Pairing]) -> None:
        self._table.write(lambda db: db.set(self._key, dump(dice)))
        self.dice = dice


def player_to_throw(view: View) -> str:
    """The name of the player or monster whom the game waits for, if it waits for just one."""
    seat = None if view.wanted and view.wanted.apart else view.prompt.seat or view.turn
    return next((it.label for it in (*view.seats, *view.units) if it.id == seat), "")
