"""The computer's Bluetooth adapter, through bleak, on a thread of its own."""

import asyncio
import logging
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress

from bleak import BleakAdapter, BleakClient, BleakScanner
from bleak.backends.device import BLEDevice
from bleak.backends.scanner import AdvertisementData
from bleak.exc import BleakBluetoothNotAvailableError, BleakDBusError, BleakError
from bleak.exc import BleakBluetoothNotAvailableReason as Reason

from hardware.dice.radio import Advert, Channel, Health, Link, Message, Signal

log = logging.getLogger(__name__)
ROUND_S = 10.0  # a scan is begun afresh this often, which is also how a lost adapter is noticed
CONNECT_S = 10.0
CLOSE_S = 3.0
MAX_REMEMBERED = 256

NO_ADAPTER = (
    "There is no Bluetooth adapter. Plug one in, or take dtoverlay=disable-bt out of a Pi's config.txt."
)
BLOCKED = "Bluetooth is off or blocked. Run: sudo rfkill unblock bluetooth && bluetoothctl power on"
DENIED = (
    "The companion may not use Bluetooth. Add its user to the group bluetooth, or allow it in the settings."
)
NO_SERVICE = (
    "The Bluetooth service isn't running. Install bluez, and run: sudo systemctl enable --now bluetooth"
)
_BY_REASON = {
    Reason.NO_BLUETOOTH: NO_ADAPTER,
    Reason.NO_BLE_CENTRAL_ROLE: "The adapter lacks Bluetooth Low Energy. Use one of version 4.0 or later.",
    Reason.POWERED_OFF: BLOCKED,
    Reason.DENIED_BY_USER: DENIED,
    Reason.DENIED_BY_SYSTEM: DENIED,
}
_BY_NAME = {
    "AccessDenied": DENIED,
    "NotReady": BLOCKED,
    "ServiceUnknown": NO_SERVICE,
    "NoSuchUnit": NO_SERVICE,
}


def explain(error: Exception) -> str:
    if isinstance(error, BleakBluetoothNotAvailableError) and error.reason in _BY_REASON:
        return _BY_REASON[error.reason]
    if isinstance(error, BleakDBusError) and (known := _BY_NAME.get(error.dbus_error.rpartition(".")[2])):
        return known
    if isinstance(error, FileNotFoundError | ConnectionError | TimeoutError):
        return NO_SERVICE
    return f"Bluetooth failed ({error}). Run: sudo systemctl restart bluetooth"


class BluetoothRadio:
    def __init__(self, channels: Sequence[Channel]) -> None:
        self._channels = channels
        self._services = [it.service for it in channels]
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._run, name="bluetooth", daemon=True)
        self._is_scan_wanted = True
        self._scan_changed = asyncio.Event()
        self._connecting = asyncio.Lock()  # an adapter makes one connection at a time
        self._devices: dict[str, BLEDevice] = {}
        self._outboxes: dict[str, asyncio.Queue[bytes | None]] = {}  # `None` ends the connection
        self._links: set[asyncio.Task[None]] = set()

    def open(self, hear: Callable[[Signal], None]) -> None:
        self._hear = hear
        self._watch = self._loop.create_task(self._keep_scanning())
        self._thread.start()

    def tick(self) -> bool:
        return False

    def scan(self, is_wanted: bool) -> None:
        if is_wanted != self._is_scan_wanted:
            self._is_scan_wanted = is_wanted
            self._loop.call_soon_threadsafe(self._scan_changed.set)

    def connect(self, address: str) -> None:
        self._loop.call_soon_threadsafe(self._begin_link, address)

    def disconnect(self, address: str) -> None:
        self._loop.call_soon_threadsafe(self._post, address, None)

    def send(self, address: str, data: bytes) -> None:
        self._loop.call_soon_threadsafe(self._post, address, data)

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._watch.cancel)
        self._thread.join(CLOSE_S + 1)

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._until_closed())

    async def _until_closed(self) -> None:
        await asyncio.wait([self._watch])
        for link in self._links:  # BlueZ would keep the dice connected after we have gone
            link.cancel()
        if self._links:
            await asyncio.wait(self._links, timeout=CLOSE_S)

    async def _keep_scanning(self) -> None:
        while True:
            self._scan_changed.clear()
            try:
                async with asyncio.timeout(3 * ROUND_S):
                    await self._scan_once()
            except Exception as error:  # bleak passes on whatever the system's own libraries raise
                self._hear(Health(explain(error)))
                await self._pause()
            else:
                if not self._is_scan_wanted:
                    await self._pause()

    async def _scan_once(self) -> None:
        async with BleakScanner(self._on_advert, self._services, bluez={"filters": {"DuplicateData": True}}):
            self._hear(Health(""))
            await self._find_left_connected()
            if self._is_scan_wanted:
                self._scan_changed.clear()
                await self._pause()

    async def _pause(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(ROUND_S):
                await self._scan_changed.wait()

    async def _find_left_connected(self) -> None:
        """After a crash BlueZ still holds the dice, so they don't advertise. It has their last adverts."""
        for device in await (await BleakAdapter.get()).get_connected_devices(self._services):
            if device.address not in self._outboxes and isinstance(device.details, dict):
                known = device.details.get("props", {})
                self._pass_on(device, known.get("ManufacturerData", {}), known.get("ServiceData", {}))

    def _on_advert(self, device: BLEDevice, advert: AdvertisementData) -> None:
        self._pass_on(device, advert.manufacturer_data, advert.service_data)

    def _pass_on(self, device: BLEDevice, maker: dict[int, bytes], service: dict[str, bytes]) -> None:
        self._devices.pop(device.address, None)
        self._devices[device.address] = device
        if len(self._devices) > MAX_REMEMBERED:
            del self._devices[next(iter(self._devices))]
        self._hear(Advert(device.address, device.name or "", maker, service))

    def _post(self, address: str, data: bytes | None) -> None:
        if outbox := self._outboxes.get(address):
            outbox.put_nowait(data)

    def _begin_link(self, address: str) -> None:
        self._outboxes[address] = asyncio.Queue()
        link = self._loop.create_task(self._hold(address))
        self._links.add(link)
        link.add_done_callback(self._links.discard)

    async def _hold(self, address: str) -> None:
        outbox = self._outboxes[address]
        try:
            client = BleakClient(self._devices[address], lambda _: outbox.put_nowait(None), timeout=CONNECT_S)
            async with self._connecting:
                await client.connect()
            try:
                await self._converse(address, client, outbox)
            finally:
                await client.disconnect()
        except Exception as error:  # as above; the die is still heard through its adverts
            log.info("No connection to the die at %s: %r", address, error)
        finally:
            del self._outboxes[address]
            self._hear(Link(address, False))

    async def _converse(self, address: str, client: BleakClient, outbox: asyncio.Queue[bytes | None]) -> None:
        channel = next((it for it in self._channels if client.services.get_service(it.service)), None)
        if channel is None:
            raise BleakError("It has no service of a die.")
        async with asyncio.timeout(CONNECT_S):
            await client.start_notify(
                channel.notify, lambda _, data: self._hear(Message(address, bytes(data)))
            )
        self._hear(Link(address, True))
        while (data := await outbox.get()) is not None:
            async with asyncio.timeout(CONNECT_S):
                await client.write_gatt_char(channel.write, data)
