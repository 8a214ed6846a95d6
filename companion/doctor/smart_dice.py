"""The check of the Bluetooth adapter, and of the smart dice that it can hear."""

import time
from queue import Empty, SimpleQueue

from companion.doctor.finding import Finding
from companion.engine.words import listed
from hardware.dice.radio import Advert, Health, Signal
from hardware.dice.receiver import CHANNELS, Receiver
from hardware.settings import SmartDiceSettings

ANSWER_S, LISTEN_S = 35.0, 3.0


def check_smart_dice(settings: SmartDiceSettings) -> Finding:
    if settings.source != "bluetooth":
        return Finding("bluetooth", "skip", "Smart dice are not switched on in the config.")
    from hardware.dice.bluetooth import NO_SERVICE, BluetoothRadio

    radio = BluetoothRadio(CHANNELS)
    receiver = Receiver(radio, settings.connections)
    signals: SimpleQueue[Signal] = SimpleQueue()
    radio.open(signals.put)
    try:
        fault = _listen(signals, receiver)
    except Empty:
        fault = NO_SERVICE
    finally:
        radio.close()
    if fault:
        return Finding("bluetooth", "fail", fault)
    heard = [f"{it.identity.name} ({it.identity.kind}, {it.battery}%)" for it in receiver.dice.values()]
    dice = f"It hears {listed(heard)}." if heard else "It hears no dice: pick one up to wake it."
    return Finding("bluetooth", "ok", f"The adapter works. {dice}")


def _listen(signals: SimpleQueue[Signal], receiver: Receiver) -> str:
    """Gives the radio's fault, if it has one."""
    heard = [signals.get(timeout=ANSWER_S)]
    if not (isinstance(heard[0], Health) and heard[0].fault):
        time.sleep(LISTEN_S)
    heard += [signals.get() for _ in range(signals.qsize())]
    for advert in (it for it in heard if isinstance(it, Advert)):
        list(receiver.hear(advert, 0))
    return next((it.fault for it in reversed(heard) if isinstance(it, Health)), "")
