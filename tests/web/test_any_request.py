"""No request gives a 500, or trips a fault that has to be caught."""

import json
import logging
import re
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.daemon import CODE, Client, start_daemon
from tests.support.views import plain

WORDS = """
id version action args play game sample_box code name seats ticket track by from to card bottom pile count
token at status reason step roll faces undo_later choice coins area kind size cards deck button pressed
muted adjust move undo redo go_to use_roll dismiss_roll correct_roll place end shuffle peek add_counter
take_back title add_deck draw score free-table good-little-martian mini-moons pets-on-mars won ok
"""
words = st.sampled_from(WORDS.split())
texts = st.text(st.characters(), max_size=12) | st.sampled_from(
    ["", "\x00", "\ud800", "../x", "9" * 5000, "²"]
)
numbers = st.integers(-2, 7) | st.integers() | st.floats() | st.sampled_from([2**63, -(2**64), 10**400])
values = st.recursive(
    st.none() | st.booleans() | numbers | words | texts,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(words, inner, max_size=4),
    max_leaves=8,
)
objects = st.dictionaries(words, values, max_size=5)
bodies = st.binary(max_size=40) | (objects | values).map(lambda value: json.dumps(value).encode())
parts = words | st.sampled_from(["0", "1", "2", "9" * 15, "9" * 30, "%00", "%ff", "a%2fb", "roll-1-00000000"])
queries = st.dictionaries(st.sampled_from(["before", "step", "name", "sample"]), parts | texts, max_size=2)


class Faults(logging.Handler):
    def emit(self, record):
        if record.exc_info:
            raise AssertionError(record.getMessage()) from record.exc_info[1]


@pytest.fixture(scope="module")
def daemon(tmp_path_factory):
    with start_daemon(
        tmp_path_factory.mktemp("data"), camera="simulated", pins="mock", smart_dice="simulated"
    ) as daemon:
        logging.getLogger().addHandler(faults := Faults())
        yield daemon
        logging.getLogger().removeHandler(faults)


@pytest.fixture(scope="module")
def send(daemon):
    client = daemon.site.app.test_client()

    def send(method, path, body):
        if not daemon.auth.phone_with(send.token):  # a request removed this very phone
            send.token = daemon.auth.join(daemon.auth.code, "")
        with client.open(
            path, method=method, data=body, headers={"Authorization": f"Bearer {send.token}"}
        ) as answer:
            assert answer.status_code < 500, answer.data
            assert answer.status_code < 400 or answer.json["error"]
            return answer.status_code

    send.token = daemon.auth.join(CODE, "")
    return send


@settings(max_examples=12)
@given(st.data())
def test_any_route_with_anything(daemon, send, data):
    query = "&".join(f"{key}={quote(value, errors='replace')}" for key, value in data.draw(queries).items())
    for rule in sorted(daemon.site.app.url_map.iter_rules(), key=lambda rule: (rule.rule, rule.endpoint)):
        path = re.sub("<.*?>", lambda _: data.draw(parts), rule.rule)
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
            send(method, f"{path}?{query}", b"" if method == "GET" else data.draw(bodies))


@settings(max_examples=200)
@given(st.data())
def test_any_move_with_anything(daemon, send, data):
    view = plain(daemon.table.view)
    general = (
        "adjust move shuffle peek place take_back undo redo go_to roll use_roll dismiss_roll correct_roll"
    )
    fields = {it["name"]: [field["name"] for field in it["fields"]] for it in view["actions"]}
    # Drawn as numbers, so that what is drawn doesn't depend on the state of the table.
    names = [*general.split(), *fields]
    action = names[data.draw(st.integers(0, 99)) % len(names)]
    args, filled = data.draw(objects), data.draw(st.lists(values, max_size=4))
    args = dict(zip(fields[action], filled, strict=False)) if action in fields else args
    move = {"id": data.draw(st.uuids()).hex, "version": view["version"], "action": action, "args": args}
    send("POST", "/api/actions", json.dumps(move).encode())


@pytest.fixture(scope="module")
def files(daemon):
    phone = Client(daemon.port, daemon.auth.join(daemon.auth.code, ""))
    play = phone.start("good-little-martian", sample_box=True)["play"]
    phone.do("roll", faces=[3])
    return {
        "/api/plays/import": phone.get(f"/api/plays/{play}/export").body,
        "/api/restore": phone.get("/api/backup").body,
    }


@settings(max_examples=40)
@given(
    st.sampled_from(["/api/plays/import", "/api/restore"]),
    st.floats(0, 1),
    st.integers(0, 4),
    st.binary(max_size=4),
)
def test_any_damage_to_a_file(files, send, path, where, cut, patch):
    at = int(len(files[path]) * where)
    send("POST", path, files[path][:at] + patch + files[path][at + cut :])


@settings(max_examples=60)
@given(st.lists(st.integers(0, 99), min_size=1, max_size=6), values)
def test_any_edit_to_an_exported_play(daemon, files, send, way, value):
    played = place = json.loads(files["/api/plays/import"])
    for turn in way:
        holder, key = (
            place,
            (list(place) if isinstance(place, dict) else range(len(place)))[turn % len(place)],
        )
        place = holder[key]
        if not (place and isinstance(place, dict | list)):
            break
    holder[key] = value
    if send("POST", "/api/plays/import", json.dumps(played).encode()) == 201:
        with daemon.store.reading() as db:
            play = db.plays.newest(2**62, 1)[0].id
        for page in ("", "/log", "/chart", "/export"):
            assert send("GET", f"/api/plays/{play}{page}", b"") == 200
