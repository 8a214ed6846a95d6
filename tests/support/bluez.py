"""An emulated BlueZ on a private D-Bus, with emulated dice in range, for real bleak to talk to."""

import asyncio
import subprocess
import threading
from contextlib import contextmanager

from dbus_fast import Message, MessageType, Variant
from dbus_fast.aio import MessageBus

from hardware.dice.pixels import CHANNELS

ADAPTER = "/org/bluez/hci0"
_CONFIG = """<busconfig><listen>unix:path={}</listen><auth>EXTERNAL</auth><policy context="default">
<allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy></busconfig>"""
_MANAGER, _PROPERTIES = "org.freedesktop.DBus.ObjectManager", "org.freedesktop.DBus.Properties"
_SIGNATURES = {
    "b": "Powered Connected ServicesResolved Paired Primary",
    "s": "Address Name Alias UUID",
    "as": "Roles UUIDs Flags",
    "o": "Adapter Device Service",
    "a{qv}": "ManufacturerData",
    "a{sv}": "ServiceData",
    "ay": "Value",
}


@contextmanager
def private_bus(folder):
    """Gives its address."""
    (folder / "bus.conf").write_text(_CONFIG.format(folder / "bus"))
    command = ["dbus-daemon", "--nofork", "--print-address", f"--config-file={folder / 'bus.conf'}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as bus:
        try:
            yield bus.stdout.readline().strip()
        finally:
            bus.terminate()


def _variants(values):
    signatures = {name: it for it, names in _SIGNATURES.items() for name in names.split()}
    return {name: Variant(signatures[name], value) for name, value in values.items()}


class BlueZ:
    """It follows BlueZ's own documents of its D-Bus interfaces. Change it only through `do`."""

    def __init__(self, address):
        self.objects, self.dice, self.channels, self.notifying = {}, {}, {}, set()
        self.is_scanning, self.most_connections = False, 5
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever)
        self._thread.start()
        asyncio.run_coroutine_threadsafe(self._connect(address), self._loop).result()

    def do(self, method, *args):
        async def call():
            return method(*args)

        return asyncio.run_coroutine_threadsafe(call(), self._loop).result()

    def close(self):
        self.do(self._bus.disconnect)
        asyncio.run_coroutine_threadsafe(self._bus.wait_for_disconnect(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def plug_in(self, powered=True):
        self._add(ADAPTER, "Adapter1", Address="00:00:00:00:00:01", Powered=powered, Roles=["central"])

    def power(self, is_on):
        self._change(ADAPTER, Powered=is_on)

    def bring(self, die, channel=CHANNELS[0]):
        path = self._path(die)
        self.dice[path], self.channels[path] = die, channel
        self._advertise(path)

    def take_away(self, die):
        self._disconnect(path := self._path(die))
        del self.dice[path]

    def leave_connected(self, die):
        """As a program that crashed would."""
        self.is_scanning = True
        self.bring(die)
        self._link(self._path(die))
        self.is_scanning = False

    def move(self, die, motion, face=None):
        path, message = self._path(die), die.move(motion, face)
        self._notify(path, message)
        self._advertise(path)

    def is_connected(self, die):
        return self._is_linked(self._path(die))

    async def _connect(self, address):
        self._bus = await MessageBus(bus_address=address).connect()
        self._bus.add_message_handler(self._answer)
        await self._bus.request_name("org.bluez")

    def _answer(self, call):
        if call.message_type != MessageType.METHOD_CALL:
            return None
        if call.member == "GetManagedObjects":
            listed = {path: {name: _variants(values)} for path, (name, values) in self.objects.items()}
            return Message.new_method_return(call, "a{oa{sa{sv}}}", [listed])
        device = "/".join(call.path.split("/")[:5])
        is_full = sum(map(self._is_linked, self.dice)) >= self.most_connections
        if call.member == "Connect" and (device not in self.dice or is_full):
            return Message.new_error(call, "org.bluez.Error.Failed", "Operation failed")
        {
            "SetDiscoveryFilter": lambda: None,
            "StartDiscovery": lambda: self._scan(True),
            "StopDiscovery": lambda: self._scan(False),
            "Connect": lambda: self._link(device),
            "Disconnect": lambda: self._disconnect(device),
            "StartNotify": lambda: self.notifying.add(device),
            "WriteValue": lambda: self._notify(device, self.dice[device].answer(call.body[0])),
        }[call.member]()
        return Message.new_method_return(call)

    def _scan(self, is_on):
        self.is_scanning = is_on
        for path in self.dice:
            self._advertise(path)

    def _advertise(self, path):
        if not self.is_scanning or path not in self.dice or self._is_linked(path):
            return
        advert = self.dice[path].advert()
        data = {
            "ManufacturerData": {key: Variant("ay", it) for key, it in advert.maker_data.items()},
            "ServiceData": {key: Variant("ay", it) for key, it in advert.service_data.items()},
        }
        if path in self.objects:
            self._change(path, **data)
        else:
            names = {"Address": advert.address, "Name": advert.name, "Alias": advert.name, "Adapter": ADAPTER}
            flags = {"Connected": False, "ServicesResolved": False, "Paired": False}
            self._add(path, "Device1", UUIDs=[self.channels[path].service], **names, **flags, **data)

    def _link(self, path):
        channel, service = self.channels[path], f"{path}/service000a"
        self._change(path, Connected=True)
        self._add(service, "GattService1", UUID=channel.service, Device=path, Primary=True)
        for name, uuid, flags in (("b", channel.notify, ["notify"]), ("e", channel.write, ["write"])):
            self._add(
                f"{service}/char000{name}", "GattCharacteristic1", UUID=uuid, Service=service, Flags=flags
            )
        self._change(path, ServicesResolved=True)

    def _disconnect(self, path):
        if self._is_linked(path):
            self.notifying.discard(path)
            self._change(path, ServicesResolved=False)
            self._change(path, Connected=False)

    def _notify(self, path, data):
        if path in self.notifying:
            self._change(f"{path}/service000a/char000b", Value=data)

    def _is_linked(self, path):
        return path in self.objects and self.objects[path][1]["Connected"]

    def _add(self, path, interface, **values):
        self.objects[path] = name, _ = f"org.bluez.{interface}", values
        body = [path, {name: _variants(values)}]
        self._bus.send(Message.new_signal("/", _MANAGER, "InterfacesAdded", "oa{sa{sv}}", body))

    def _change(self, path, **values):
        name, known = self.objects[path]
        known.update(values)
        body = [name, _variants(values), []]
        self._bus.send(Message.new_signal(path, _PROPERTIES, "PropertiesChanged", "sa{sv}as", body))

    @staticmethod
    def _path(die):
        return f"{ADAPTER}/dev_{die.address.replace(':', '_')}"
