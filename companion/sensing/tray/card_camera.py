"""Cards from the camera: looks at the tray whenever it comes to rest."""

import math
from weakref import WeakSet

import cv2

from companion.sensing.cards import CardSource
from hardware.cameras import Frame
from vision.cards.watcher import CardWatcher, LaidCard
from vision.reading import Image, TraySetup
from vision.rolls import Roll

REST_S = 0.3
CHANGE = 20  # grey levels
MIN_CHANGED = 0.005  # of the picture
LEAST_CARD = 3  # faces of a die that is printed on it


class CardCamera:
    """For the camera's thread. A still tray costs one subtraction of small frames."""

    def __init__(self, cards: CardSource) -> None:
        self._cards = cards
        self._watcher = CardWatcher()
        self._looked_at = -math.inf
        self._looked_on: Image | None = None
        self._last: Image | None = None
        self._shown = WeakSet[LaidCard]()
        self._newest: LaidCard | None = None

    def on_frame(self, frame: Frame, last_motion: float, setup: TraySetup | None) -> None:
        last, self._last = self._last, frame.small
        is_quiet = frame.time - max(last_motion, self._looked_at) > REST_S
        if frame.first:
            self._looked_on = None
        if frame.first or (is_quiet and not _differ(frame.small, last)):
            self.look_ahead(frame, setup)

    def look_ahead(self, frame: Frame, setup: TraySetup | None) -> None:
        """Look now if anything has changed, so that a roll that is about to be announced needn't wait."""
        if _differ(frame.small, self._looked_on) and (picture := frame.sharp()) is not None:
            self._looked_at, self._looked_on = frame.time, frame.small
            self._look(picture, setup)

    def without_print(self, roll: Roll, frame: Frame, setup: TraySetup | None) -> Roll | None:
        """None if all of its dice are only printed on a card."""
        # Dice that have landed on a card may be too small a change to have been looked at.
        if self._watcher.card or _differ(frame.small, self._looked_on):
            self._look(roll.picture, setup)
        card = self._watcher.card
        return roll if card and _is_a_die(card, roll) else self._watcher.without_print(roll)

    def _look(self, picture: Image, setup: TraySetup | None) -> None:
        before = self._watcher.card
        self._watcher.look(picture, setup.area if setup else None)
        if (card := self._watcher.card) is before:
            return
        if card and card not in self._shown:
            self._newest = card
            self._shown.add(card)
            self._cards.in_tray(card.image)
        else:  # an older card that has been uncovered has had its turn
            self._cards.in_sight(card is not None and card is self._newest)


def _is_a_die(card: LaidCard, roll: Roll) -> bool:
    """A die close to the camera, with a side showing, has the outline of a small card."""
    share = cv2.contourArea(card.outline.corners) / card.scene[..., 0].size
    return share * roll.picture[..., 0].size < LEAST_CARD * max(die.size for die in roll.reading.dice) ** 2


def _differ(small: Image, other: Image | None) -> bool:
    if other is None or other.shape != small.shape:
        return True
    changed = cv2.threshold(cv2.absdiff(small, other), CHANGE, 1, cv2.THRESH_BINARY)[1]
    return cv2.countNonZero(changed) > MIN_CHANGED * small.size
