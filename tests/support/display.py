"""Someone at a panel with a display and no phone, who goes only by what the display shows."""

import zxingcpp
from PIL import Image, ImageOps

from companion.engine import Die
from companion.panel import PanelHooks
from companion.panel.display import text
from companion.panel.display.pages import CodePage, ListPage, MessagePage
from companion.services.game_library import GameLibrary
from companion.table.inputs import Throw
from hardware.settings import DisplaySettings, PanelSettings
from tests.support.bench import TableBench

ADDRESS, CODE = "http://192.168.1.23:8080/", "MARS42"


def scan(picture):
    """As a camera sees the glass: enlarged, a little soft, and with darkness all round."""
    large = picture.convert("L").resize((512, 256), Image.Resampling.BILINEAR)
    return [it.text for it in zxingcpp.read_barcodes(ImageOps.expand(large, 40))]


class DisplayBench(TableBench):
    def __init__(self, toy, kind="ssd1306", **hooks):
        usual = {
            "games": lambda: GameLibrary(toy.table.games, toy.store).games().games,
            "has_phones": lambda: False,
            "address": lambda: ADDRESS,
            "join_code": lambda: CODE,
        }
        super().__init__(
            toy.table, PanelSettings(), PanelHooks(**usual | hooks), display=DisplaySettings(kind=kind)
        )
        self.display, self.presses = self.link.screen.display, 0

    @property
    def page(self):
        self.wait(0)
        page = self.link.screen.page
        assert isinstance(page, CodePage) or text.width(page.keys) <= 128
        return page

    @property
    def picture(self):
        self.wait(0)
        self.display.step()
        return self.display.picture

    @property
    def choice(self):
        page = self.page
        return page.labels[page.cursor] if isinstance(page, ListPage) else page.choice

    def press(self, *names, seconds=0.08):
        self.presses += 1
        super().press(*names, seconds=seconds)

    def skip(self, seconds):
        self.now += seconds
        self.wait(0)

    def choose(self, *labels):
        """Each by the start of its label, the shortest way round. A warning is confirmed."""
        for label in labels:
            if not self.choice.startswith(label):
                self._step_to(label)
            assert self.choice.startswith(label)
            self.tap("ok")
            if self.link._controls.warning:
                assert isinstance(self.page, MessagePage)
                self.tap("ok")

    def throw(self, *faces, lying=(), **more):
        dice = [it if isinstance(it, Die) else Die(it) for it in faces]
        self.table.report(Throw(dice, "camera", lying=[Die(it) for it in lying], **more)).result()

    def _step_to(self, label):
        controls = self.link._controls
        while controls.track:
            self.tap("track")
        labels = [it.label for it in controls.options]
        goal = next((at for at, it in enumerate(labels) if it.startswith(label)), None)
        assert goal is not None, labels
        while controls.cursor != goal:
            ahead = (goal - (controls.cursor or 0)) % len(labels)
            is_far = controls.track_skips and ahead > 3
            self.tap("minus" if ahead > len(labels) / 2 else "track" if is_far else "plus")
