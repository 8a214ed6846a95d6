"""Builds the parts and joins them."""

import logging
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from socket import socket
from typing import TYPE_CHECKING, Self

import msgspec
from flask import Blueprint

from companion.api import (
    camera,
    drafts,
    games,
    history,
    joining,
    playing,
    roster,
    smart_dice,
    teaching,
    tray,
    viewers,
)
from companion.api import panel as panel_api
from companion.config import Config
from companion.engine import CompanionError
from companion.games import free_table
from companion.history.history import History
from companion.listeners.feed import Feed
from companion.listeners.receivers import Receivers
from companion.machine.address import table_address, table_host
from companion.machine.clock import WallClock
from companion.sensing.photos import PictureService
from companion.sensing.sources import PictureSources
from companion.services.backups import BackupService
from companion.services.boxes import BoxService
from companion.services.disclosures import Disclosures
from companion.services.drafts import Drafts
from companion.services.game_library import GameLibrary
from companion.services.phone_auth import PhoneAuth
from companion.services.roster import RosterService
from companion.shelf import Shelf
from companion.store.errors import CannotSave, Missing
from companion.store.store import Store
from companion.table.inputs import Stale
from companion.table.table import Table, secret_seed
from companion.table.viewers import SharedView
from hardware.board import pi_model
from web import pages, phone_time
from web.app import create_site
from web.certificate import Certificate
from web.errors import CannotListen
from web.server import Server, listen
from web.streams import Streams

if TYPE_CHECKING:
    from companion.panel import PanelLink
    from companion.sensing.smart_dice.source import SmartDice
    from hardware.cameras.simulated import Clock

log = logging.getLogger(__name__)

_SECURE_PORT_OPTION = "--secure-port, or secure_port under [server]"
_STATUSES: dict[type[Exception], int] = {CompanionError: 422, Missing: 404, Stale: 409, CannotSave: 507}


class Daemon:
    """Serving once it is built. If a part can't be built, those before it are closed again."""

    def __init__(
        self, config: Config, data: Path, clock: "Clock" = time, new_seed: Callable[[], int] = secret_seed
    ) -> None:
        """`clock` paces the simulated camera, and tells the table when its dice landed."""
        self.config, self._time = config, clock
        with ExitStack() as self._parts:
            self._open_table(data, new_seed)
            listener = self._parts.enter_context(listen(config.server.host, config.server.port))
            self.port: int = listener.getsockname()[1]
            listeners = {listener: None, **self._listen_securely()}
            streams = Streams()
            devices = self._connect_devices(new_seed(), streams)
            routes = [*self._routes(streams), *devices]
            self.site = create_site(routes, streams, self.auth.phone_with, _STATUSES, config.server.names)
            self.table.views.watch(lambda view: streams.publish(SharedView(view)))
            self._connect_listeners()
            self._parts.callback(Server(self.site, listeners).stop)
            self._parts = self._parts.pop_all()

    def address(self) -> str:
        return table_address(self.config.server.host, self.port)

    def secure_address(self) -> str | None:
        return table_address(self.config.server.host, self.secure_port, "https") if self.secure_port else None

    def close(self) -> None:
        self._parts.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _open_table(self, data: Path, new_seed: Callable[[], int]) -> None:
        self.store = Store(
            data, pictures_mb=self.config.storage.pictures_mb, backups=self.config.storage.backups
        )
        self._parts.callback(self.store.close)
        self.shelf = Shelf(self.store.folder.games)
        self.clock = WallClock()
        self.table = Table(
            self.store,
            self.shelf,
            free_table.GAME.id,
            new_seed=new_seed,
            wall_clock=self.clock.now,
            monotonic=self._time.monotonic,
        )
        self._parts.callback(self.table.close)
        self.auth = PhoneAuth(self.table, self.store, self.config.server.join_code)

    def _listen_securely(self) -> dict[socket, Certificate | None]:
        server = self.config.server
        self.secure_port: int | None = None
        self.why_not_secure = "HTTPS is switched off by secure_port in the config file."
        if server.https_port is None:
            return {}
        try:
            certificate = Certificate(
                self.store.folder.certificate, lambda: [*server.names, table_host(server.host)], self.clock
            )
            listener = self._parts.enter_context(listen(server.host, server.https_port, _SECURE_PORT_OPTION))
        except CannotListen as error:
            self.why_not_secure = str(error)
            log.warning("There is no secure address, but play goes on over HTTP. %s", error)
            return {}
        self.secure_port, self.why_not_secure = listener.getsockname()[1], ""
        return {listener: certificate}

    def _connect_listeners(self) -> None:
        feed = Feed(self.table)
        feed.subscribe(lambda event: self.site.streams.publish_event(msgspec.json.encode(event)))
        receivers = Receivers(self.table, self.store, feed, self.config.webhook, self.config.mqtt)
        self._parts.callback(receivers.close)

    def _connect_devices(self, seed: int, streams: Streams) -> list[Blueprint]:
        self.smart_dice = self._connect_smart_dice(seed)
        report = (self.smart_dice or self.table).report
        self.tray = PictureSources(self.table, self.store, self.config.camera, self._time, seed, report)
        self._parts.callback(self.tray.close)
        self.panel = self._connect_panel(streams)
        self.auth.has_panel = self.panel is not None
        return [
            tray.roll_routes(self.tray.photos, self.tray.camera),
            camera.routes(self.tray.chooser, self.tray.phone),
            tray.simulator_routes(self.tray.simulator),
            tray.setup_routes(self.tray.calibrator),
            tray.sample_routes(self.tray.samples),
            tray.prop_routes(self.tray.props),
            smart_dice.routes(self.smart_dice),
            teaching.example_routes(self.tray.teaching),
            teaching.dice_routes(self.tray.teaching),
            teaching.card_routes(self.tray.teaching, self.tray.cards.photographed),
            teaching.token_routes(self.tray.teaching),
            panel_api.routes(self.panel),
        ]

    def _connect_smart_dice(self, seed: int) -> "SmartDice | None":
        if self.config.smart_dice.source == "none":
            return None
        from companion.sensing.smart_dice.source import SmartDice

        dice = SmartDice(self.table, self.store, self.config.smart_dice, seed)
        self._parts.callback(dice.close)
        dice.start()
        return dice

    def _connect_panel(self, streams: Streams) -> "PanelLink | None":
        if self.config.panel.pins == "none" or (self.config.panel.pins == "auto" and not pi_model()):
            if self.config.display.kind != "none":
                log.warning("The display is part of the panel, which has no pins here. Try --pins mock.")
            return None
        from companion.panel import PanelHooks, open_panel  # gpiozero is slow to import

        hooks = PanelHooks(
            lambda: self.auth.waiting() > 0,
            self.auth.admit,
            self.tray.on_beam,
            self.tray.last_motion,
            games=lambda: GameLibrary(self.shelf, self.store).games().games,
            has_phones=lambda: bool(streams.online() - {it.id for it in self.auth.viewers()}),
            address=self.address,
            join_code=lambda: self.auth.code,
        )
        if panel := open_panel(self.table, self.config.panel, hooks, self.config.display):
            self._parts.callback(panel.close)
        return panel

    def _routes(self, streams: Streams) -> list[Blueprint]:
        table, store, auth, decoder = self.table, self.store, self.auth, self.tray.decoder
        past, disclosures = History(table, store), Disclosures(table, store)
        return [
            pages.routes(self.shelf.icons),
            phone_time.listener(self.clock.hear),
            joining.routes(auth),
            joining.phone_routes(auth, streams, self.tray.on_phone_removed),
            joining.invitation_routes(auth, self.address, self.secure_port, self.why_not_secure),
            camera.invitation_routes(auth, self.address, self.secure_port, self.why_not_secure),
            viewers.routes(auth, streams, self.address),
            playing.routes(table, auth, streams),
            playing.backup_routes(BackupService(table, store.folder), table, disclosures),
            games.game_routes(GameLibrary(self.shelf, store)),
            games.box_routes(BoxService(table, store, decoder)),
            games.picture_routes(PictureService(store.pictures, decoder)),
            drafts.draft_routes(Drafts(self.shelf)),
            history.play_routes(past),
            history.play_file_routes(past, disclosures),
            history.deleted_play_routes(past),
            history.record_routes(past),
            roster.routes(RosterService(table, store)),
        ]
