"""A Mini Moons player with short ways to say the usual things."""

from companion.games.mini_moons import GAME
from tests.support.player import Player


class Astronaut(Player):
    def __init__(self, box=None, *, sample_box=None):
        super().__init__(GAME, box, sample_box=box is None if sample_box is None else sample_box)

    def land(self, face="other", card="left-1"):
        return self.do("land", card=card).do("reveal", choice=face)

    def explore(self, card, face="other"):
        return self.do("explore", card=card).do("reveal", choice=face)

    def hit(self, found=1):
        return self.roll(6, 6).do("mined", choice=found)

    def set(self, **tracks):
        for track, value in tracks.items():
            if by := value - self.tracks[track]:
                self.do("adjust", track=track, by=by)
        return self

    def move(self, source, target, count=1):
        for _ in range(count):
            self.do("move", **{"from": source, "to": target})
        return self

    def rescue(self, cat):
        return self.set(treat=1).do("rescue").do("which_cat", choice=cat)

    def fly_on(self):
        return self.set(fuel=7).do("long_flight")

    def choices(self, action):
        return {it["value"]: it for it in self.actions[action]["fields"][0]["choices"]}

    def piece(self, place):
        moon, number = place.split("-")
        ring = next(area for area in self.view["areas"] if area["title"].lower().startswith(moon))
        return ring["pieces"][int(number) - 1]

    @property
    def places(self):
        return {token["id"]: token["at"] for token in self.view["tokens"]}

    @property
    def hints(self):
        return [hint["text"] for hint in self.view["hints"]]
