"""A phone at the table: the real dashboard in a real browser, worked by taps that are counted."""

import json
import re
import time
from functools import cached_property
from importlib.resources import files
from random import Random

from playwright.sync_api import expect

from companion.engine import Die
from companion.table.inputs import Throw
from tests.support.browser import HOST, secure_address
from tests.support.daemon import Client
from tests.support.player import cautions, drawn_kinds, random_args, within_its_box
from tests.support.views import plain

PATIENCE = 30  # seconds; only a failing test waits this long
expect.set_options(timeout=PATIENCE * 1000)

# The page tells a double tap from two taps by its clock. Each press here comes a second after the last.
_UNHURRIED = """{
  const now = performance.now.bind(performance);
  let skipped = 0;
  performance.now = () => now() + skipped;
  addEventListener("pointerdown", () => { if (!window.hurried) skipped += 1000; }, true);
  addEventListener("securitypolicyviolation", (it) => console.error(`CSP: ${it.violatedDirective}`));
}"""
_SIGNED_IN = """if (location.protocol.startsWith("http") && !sessionStorage.signedIn) {
  sessionStorage.signedIn = localStorage["companion.token"] = "%s";
}"""
_SETTLED = """(version) => new Promise((done) => {
  const look = () => {
    const app = document.getElementById("app").dataset;
    const ready = app.sending === "0" && app.version >= version && !document.querySelector(".loading");
    return ready ? done() : setTimeout(look, 5);
  };
  setTimeout(look, 5);
  setTimeout(() => done("The page never settled."), 30000);
})"""
# A refusal and a lost line are the API's own answers, which the page explains; the browser logs them too.
_ANSWERED = re.compile(r"Failed to load resource: (net::|.* status of (4\d\d|50[37]))")


class Phone:
    """`page` is Playwright's. `taps` counts every tap, and typing into a field as one; reset it at will."""

    def __init__(self, browser, daemon, *, size=(390, 844), theme="dark", scale=1, secure=False, **context):
        self.daemon, self.taps, self.faults = daemon, 0, []
        self.context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            device_scale_factor=scale,
            has_touch=True,
            color_scheme=theme,
            locale="en-GB",
            **{"reduced_motion": "reduce", "ignore_https_errors": secure} | context,
        )
        self.context.set_default_timeout(PATIENCE * 1000)
        self.context.add_init_script(_UNHURRIED)
        self.page = self.context.new_page()
        self.page.on("console", self._hear)
        self.page.on("pageerror", lambda error: self.faults.append(error.stack or str(error)))
        self.address = secure_address(daemon) if secure else f"http://{HOST}:{daemon.port}"

    def close(self):
        """Fails if the page logged an error or broke the Content-Security-Policy."""
        self.context.close()
        assert not self.faults, self.faults

    def _hear(self, message):
        from_api = "/api/" in message.location.get("url", "") or "net::" in message.text
        if message.type == "error" and not (from_api and _ANSWERED.match(message.text)):
            self.faults.append(f"{message.text} ({message.location.get('url')})")

    # Getting about

    def join(self, name="Ana"):
        """With a token from the API, which is quicker than the join page. test_joining.py uses that page."""
        token = Client(self.daemon.port).join(name).token
        self.context.add_init_script(_SIGNED_IN % token)
        self.page.goto(f"{self.address}/#/play")
        self.page.locator(".dock").wait_for()
        return self

    def open(self, *parts):
        """Go straight to a page, such as `open("history")` or `open("box", game)`."""
        self.page.evaluate("(hash) => { location.hash = hash; }", "#/" + "/".join(map(str, parts)))
        self.page.locator(f"#app[data-page={parts[0]}]").wait_for(state="attached")
        return self.settle()

    def start(self, game, sample_box=False):
        """Start a play through the API, and open it. The count of taps begins again."""
        self.api.start(game, sample_box)
        self.open("play")
        self.page.locator(".dock").wait_for()
        self.taps = 0
        return self.settle()

    @property
    def view(self):
        """The full view, with every secret."""
        return plain(self.daemon.table.view)

    @property
    def actions(self):
        return {action["name"]: action for action in self.view["actions"]}

    @property
    def tracks(self):
        return {track["id"]: track["value"] for track in self.view["tracks"]}

    @property
    def api(self):
        """The HTTP API with this phone's token, to lay out a scene without taps."""
        return Client(self.daemon.port, self.page.evaluate("localStorage['companion.token']"))

    @cached_property
    def devtools(self):
        """For touches that Playwright can't make."""
        return self.context.new_cdp_session(self.page)

    def settle(self):
        """Wait until every move has been answered and the page shows the table as it is."""
        assert not (trouble := self.page.evaluate(_SETTLED, self.view["version"])), trouble
        return self

    # Moves

    def tap(self, label):
        """Tap the one button, link or choice that says exactly `label`, in the top sheet if one is open."""
        top = self.top
        named = [top.get_by_role(role, name=label, exact=True) for role in ("button", "link", "radio")]
        self._tap(named[0].or_(named[1]).or_(named[2]))
        return self.settle()

    def do(self, name, /, **args):
        """Take a listed action by the fewest taps. A photo field takes the path of a picture."""
        self.settle()
        assert name in self.actions, f"{name} is not among {list(self.actions)} at {self.view['prompt']}"
        action, version = self.actions[name], self.view["version"]
        if not self._tap_piece(name, args):
            self._tap_action(action, args)
        chosen = [c for f in action["fields"] for c in f.get("choices", []) if c["value"] == _of(f, args)]
        untouched = "if_untouched" in action and all(
            _of(it, args) == it.get("default") for it in action["fields"]
        )
        if (
            untouched
            or cautions(action, {it["name"]: _of(it, args) for it in action["fields"]})
            or any("warning" in it for it in [action, *chosen])
        ):
            self._tap(self.page.locator("[data-confirm]"))
        self.settle()
        said = self.page.locator(".toast, .problem")
        assert self.view["version"] > version, f"{name} {args} was not taken: {said.all_inner_texts()}"
        return self

    def adjust(self, track, by):
        """A step at a time, each a tap."""
        tile, step = self._reach(track), 1 if by > 0 else -1
        for _ in range(abs(by)):
            if tile.locator(".scale").count():
                self.set(track, self.tracks[track] + step)
            else:
                self._tap(tile.locator(_where(by=step)))
        return self.settle()

    def set(self, track, value):
        """By the fewest taps: one on a scale or for a step, two for a listed value, or else typed."""
        tile, by = self._reach(track), value - self.tracks[track]
        if tile.locator(".scale").count():
            self._tap(tile.locator(_where(value=value)))
        elif abs(by) < 2:
            self.adjust(track, by)
        else:
            self._tap(tile.locator(".track-face"))
            if (listed := self.top.locator(_where(value=value))).count():
                self._tap(listed)
            else:
                self._type_amount(value, "set")
        assert self.settle().tracks[track] == value
        return self

    def add(self, track, amount):
        """Type an amount, each digit a tap, and add it. A negative one is subtracted."""
        self._tap(self._reach(track).locator(".track-face"))
        if (opener := self.top.locator("[data-type-amount]")).count():
            self._tap(opener)
        self._type_amount(abs(amount), "add" if amount > 0 else "subtract")
        return self.settle()

    def write(self, *values):
        """Fill in boxes of the score sheet on the open keypad, by the fewest taps. "" leaves a box at 0."""
        for value in values:
            if self.page.locator(".keypad-range").count():
                self._tap(self.page.locator(_where(number=value or 0)))
            else:
                for key in (*str(value), "next"):
                    self._tap(self.page.locator(_where(key=key)))
        return self.settle()

    def cancel(self):
        self._tap(self.page.locator(_where(move="cancel")))
        return self.settle()

    def undo(self):
        self._tap(self.page.locator(_where(move="undo")))
        return self.settle()

    def roll(self, *faces):
        """Type a roll. Like a throw, it costs no counted taps."""
        taps, wanted = self.taps, self.settle().view["takes_dice"]
        if not self.page.locator(".awaited").count():
            if not self.page.locator("[data-type-roll]").count():
                self._tap(self.page.locator("[data-more]"))
            self._tap(self.page.locator("[data-type-roll]"))
        for face in faces:
            self._tap(self.top.locator(_where(face=face)))
        if not wanted:
            self._tap(self.top.locator(_where(move="roll")))
        self.taps = taps
        return self.settle()

    def throw(self, *faces):
        """Throw these faces in the simulated tray, and wait for the camera's reading.

        If the reader asks, it is answered as a player would, with no counted taps. A sure misreading fails.
        """
        before, taps = self.view["last_roll"] or {}, self.taps
        self.until(lambda view: view["devices"].get("camera", {}).get("state") == "ok")
        self.daemon.tray.simulator.throw(len(faces), list(faces), None, None)
        self.until(lambda view: (view["last_roll"] or {}).get("id") != before.get("id"))
        if not (roll := self.view["last_roll"])["sure"]:
            self.api.do("use_roll", roll=roll["id"], faces=list(faces))
        assert sorted(self.view["last_roll"]["faces"]) == sorted(faces), f"{faces} was read as {roll}"
        self.taps = taps
        return self.settle()

    def land(self, *faces):
        """As `throw`, but the table is handed the camera's reading, so that nothing is drawn or read."""
        self.daemon.table.report(Throw([Die(face) for face in faces], "camera", sure=True)).result()
        return self.settle()

    def until(self, wanted):
        """Wait for a view of which `wanted` is true."""
        deadline = time.monotonic() + PATIENCE
        while not wanted(self.view):
            assert time.monotonic() < deadline, f"still at {self.view['prompt']}, {self.view['devices']}"
            self.page.wait_for_timeout(20)
        return self

    # Looking

    @property
    def top(self):
        """The top sheet, or the page if none is open."""
        sheets = self.page.locator("dialog[open]")
        return sheets.last if sheets.count() else self.page.locator("#app")

    def sees(self, text):
        expect(self.page.locator("#app").get_by_text(text).locator("visible=true").first).to_be_visible()
        return self

    def screenshot(self, path, whole=False):
        """With `whole`, the phone is stretched until nothing scrolls."""
        size = self.page.viewport_size
        if whole:
            hidden = """[...document.querySelectorAll("main, .dock-body, .sheet-body")]
                .reduce((sum, it) => sum + it.scrollHeight - it.clientHeight, 0)"""
            self.page.set_viewport_size(size | {"height": size["height"] + self.page.evaluate(hidden)})
        self.page.evaluate("Promise.allSettled([...document.images].map((it) => it.decode()))")
        self.page.screenshot(path=path, animations="disabled")
        self.page.set_viewport_size(size)
        return self

    def check_access(self):
        """axe-core finds no violation, nothing spills sideways, targets are 44 px and text 11 px or more."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate((files("axe_playwright_python") / "axe.min.js").read_text("utf-8"))
        assert not (found := self.page.evaluate(_ACCESS)), "\n".join(found)
        return self

    # Taps

    def _tap(self, target):
        target.tap()
        self.taps += 1

    def _reach(self, track):
        """A track's tile, opening its player's line first if it is behind that."""
        tile = self.settle().top.locator(_where(track=track))
        if not tile.count():
            seat = next(it["seat"] for it in self.view["tracks"] if it["id"] == track)
            self._tap(self.top.locator(_where(player=seat)))
        return self.top.locator(_where(track=track))

    def _type_amount(self, amount, use):
        for key in str(amount):
            self._tap(self.top.locator(_where(key=key)))
        self._tap(self.top.locator(_where(use=use)))

    def _tap_piece(self, name, args):
        pieces = self.top.locator("[data-tap]:visible")
        taps = pieces.evaluate_all("(all) => all.map((it) => JSON.parse(it.dataset.tap))")
        if (wanted := {"action": name, "args": args}) in taps:
            self._tap(pieces.nth(taps.index(wanted)))
        return wanted in taps

    def _tap_action(self, action, args):
        fields, where = action["fields"], _where(action=action["name"])
        if action.get("rare"):
            self._tap(self.page.locator("[data-more]"))
        elif not self.top.locator(where).count():
            self._tap(self.top.locator(_where(player=action["seat"])))
        choices = fields[0].get("choices") if len(fields) == 1 else None
        plain = not fields or (choices and len(choices) == 1 and not action.get("folded"))
        # A seated phone folds other seats' forms, and may unfold its own.
        if plain or self.top.locator(f"button{where}").count():
            self._tap(self.page.locator(f"button{where}"))
        if plain:
            return
        group = self.page.locator(f"div{where}").last
        if choices:
            value = _of(fields[0], args)
            self._tap(group.locator(_where(value=_as_js(choices[0]["value"] if value is None else value))))
            return
        for field in fields:
            if _of(field, args) != field.get("default") and self._is_asked(field, fields, args):
                self._fill(group.locator(_where(field=field["name"])), field, _of(field, args))
        self._tap(self.page.locator(_where(send=action["name"])).last)

    def _is_asked(self, field, fields, args):
        others = {it["name"]: it for it in fields}
        conditions = (field.get("when") or {}).items()
        return all(
            _of(others[name], args) in values and self._is_asked(others[name], fields, args)
            for name, values in conditions
        )

    def _fill(self, box, field, value):
        if "choices" in field or box.locator(".chip").count():
            self._tap(box.locator(_where(value=_as_js(value))))
            return
        self.taps += 1
        if field.get("photo"):
            box.locator("input").set_input_files(value)
            box.locator("img").wait_for()
        else:
            box.locator(".input").fill(str(value))


def play_on(phone, moves):
    """Make the expected moves through the API, with seeded dice and answers."""
    api, rng = phone.api, Random(phone.view["step"] + 1)
    for _ in range(moves):
        actions = [it for it in phone.view["actions"] if not it.get("ends")]
        if wanted := phone.view["awaiting_dice"]:
            kinds = drawn_kinds(phone.view["wanted"], rng)
            api.do(
                "roll",
                faces=[rng.randint(1, 6) for _ in range(wanted)],
                **({"kinds": kinds} if kinds else {}),
            )
        elif actions:
            action = next((it for it in actions if it.get("primary")), actions[0])
            needed = [it for it in action["fields"] if it.get("default") is None]
            args = {it["name"]: it.get("default") for it in action["fields"] if not it.get("when")}
            args |= random_args({"fields": needed}, rng)
            api.do(action["name"], **within_its_box(phone.view, action["name"], args))


def _of(field, args):
    return args.get(field["name"], field.get("default"))


def _as_js(value):
    return json.dumps(value, ensure_ascii=False)


def _where(**data):
    return "".join(f"[data-{name}={_as_js(str(value))}]" for name, value in data.items())


_ACCESS = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
  const found = violations.flatMap((rule) => rule.nodes.map((it) => `${it.html} ${it.failureSummary}`));
  const top = [...document.querySelectorAll("dialog[open]")].pop() ?? document;
  for (const it of top.querySelectorAll("a, button, input, textarea")) {
    const { width, height } = it.getBoundingClientRect();
    if (width && Math.min(width, height) < 43.5) found.push(`${width} by ${height} px: ${it.outerHTML}`);
  }
  const boxes = "html, main, .dock-body, .dock-foot, .sheet-body, .dock .button:not(label), .faces";
  for (const it of document.querySelectorAll(boxes)) {
    if (it.scrollWidth > it.clientWidth + 1) found.push(`spills sideways: ${it.tagName} ${it.className}`);
  }
  const texts = document.createTreeWalker(top, NodeFilter.SHOW_TEXT);
  for (let text = texts.nextNode(); text; text = texts.nextNode()) {
    const size = parseFloat(getComputedStyle(text.parentElement).fontSize);
    if (text.data.trim() && size < 11) found.push(`${size} px text: ${text.data}`);
  }
  return found;
}"""
