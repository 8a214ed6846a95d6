"""A real daemon in this process, and a phone's side of its API."""

import itertools
import json
import secrets
import ssl
import time
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPSConnection

from companion.config import Config, ServerSettings
from companion.daemon import Daemon
from companion.listeners.settings import MqttSettings
from hardware.settings import CameraSettings, DisplaySettings, PanelSettings, SmartDiceSettings

CODE = "MARS42"
_RUN = secrets.token_hex(4)  # a stored table remembers the ids of an earlier run
_move_ids = itertools.count()


class HurriedClock:
    """Real time, except that the waits between frames are skipped while the simulated tray is busy."""

    def __init__(self):
        self.tray, self._skipped = None, 0.0

    def monotonic(self):
        return time.monotonic() + self._skipped

    def sleep(self, seconds):
        if self.tray and self.tray.is_busy:
            self._skipped += seconds
        else:
            time.sleep(seconds)


def start_daemon(
    data,
    *,
    camera="none",
    pins="none",
    display="none",
    port=0,
    webhook=(),
    mqtt=None,
    real_time=False,
    smart_dice="none",
    **server,
):
    """Serving on loopback when it returns. Close it, or use it in a `with`."""
    config = Config(
        server=ServerSettings(**{"host": "127.0.0.1", "port": port, "join_code": CODE} | server),
        camera=CameraSettings(source=camera),
        panel=PanelSettings(pins=pins),
        display=DisplaySettings(kind=display),
        smart_dice=SmartDiceSettings(source=smart_dice),
        webhook=webhook,
        mqtt=mqtt or MqttSettings(),
    )
    daemon = Daemon(config, data, clock := HurriedClock(), new_seed=itertools.count(1).__next__)
    if not real_time:
        clock.tray = daemon.tray.simulator and daemon.tray.simulator.tray
    return daemon


@dataclass
class Answer:
    status: int
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


def past_the_warning():
    """TLS as a phone has it once its owner has accepted the certificate."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context


class Client:
    def __init__(self, port, token=None, *, secure=False):
        self.port, self.token, self.secure = port, token, secure

    def connect(self):
        if self.secure:
            return HTTPSConnection("127.0.0.1", self.port, timeout=60, context=past_the_warning())
        return HTTPConnection("127.0.0.1", self.port, timeout=60)

    def join(self, name=""):
        self.token = self.post("/api/join", {"code": CODE, "name": name}).json["token"]
        return self

    def send(self, method, path, body=None, headers=None):
        connection = self._request(method, path, body, headers)
        try:
            response = connection.getresponse()
            return Answer(response.status, dict(response.headers), response.read())
        finally:
            connection.close()

    def get(self, path, **more):
        return self.send("GET", path, **more)

    def post(self, path, body=None, **more):
        return self.send("POST", path, body, **more)

    @property
    def view(self):
        return self.get("/api/play").json

    def start(self, game, sample_box=False):
        answer = self.post("/api/plays", {"game": game, "sample_box": sample_box})
        assert answer.status == 201, answer.body
        return answer.json

    def attempt(self, action, /, args=None, **move):
        usual = {"id": f"{_RUN}-{next(_move_ids)}", "action": action, "args": args or {}}
        version = {} if "version" in move else {"version": self.view["version"]}
        return self.post("/api/actions", usual | version | move)

    def do(self, action, /, **args):
        answer = self.attempt(action, args)
        assert answer.status == 200, answer.body
        return answer.json

    def listen(self, path="/api/events"):
        return Stream(self._request("GET", path, None, None))

    def _request(self, method, path, body, headers):
        connection = self.connect()
        token = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        body = json.dumps(body).encode() if isinstance(body, dict | list) else body
        try:
            connection.request(method, path, body, token | (headers or {}))
        except OSError:
            connection.close()
            raise
        return connection


class Stream:
    """The views that `/api/events` sends."""

    def __init__(self, connection):
        self._connection = connection
        self._response = connection.getresponse()
        self.status = self._response.status

    def events(self):
        return (line[6:] for line in self._response if line.startswith(b"data: "))

    def __iter__(self):
        return map(json.loads, self.events())

    def until(self, wanted, most_heartbeats=15):
        for line in self._response:
            if line.startswith(b"data: ") and wanted(view := json.loads(line[6:])):
                return view
            most_heartbeats -= line.startswith(b":")
            assert most_heartbeats, "the view never came"
        raise AssertionError("the stream ended")

    def close(self):
        self._response.close()
        self._connection.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()
