"""Notices each card that is laid in the tray, once, however often dice and hands then pass over it."""

from collections import deque
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.cards.faces import cut_out, relief
from vision.cards.outlines import SEARCH_SIDE, Outline, find_outlines
from vision.pixels import Picture, floats, moved, scaling, shrunk, size_of
from vision.reading import Die, Image
from vision.rolls import Roll

AREAS = (0.03, 0.5)  # of the picture: larger than a die, smaller than the tray
CHANGE = 28  # levels of a colour
SAME_PLACE = 0.015  # nobody lays a card by hand this exactly where another lay
CROP_MARGIN = 1.2
MAX_MISFIT = 0.15  # a card with a hand still on it has more of its edge hidden


@dataclass(frozen=True, eq=False)
class LaidCard:
    image: Image  # the card and a little of the tray around it
    outline: Outline  # in `scene`
    scene: Picture  # the whole picture, reduced, when the card was first seen


class CardWatcher:
    """Show it the tray each time that it comes to rest. `card` stays one object while it lies there."""

    def __init__(self) -> None:
        self.card: LaidCard | None = None
        # Several, because the tray may first come to rest with fingers still on the card.
        self._earlier: deque[Picture] = deque(maxlen=3)
        self._known: deque[LaidCard] = deque(maxlen=6)

    def look(self, picture: Image, area: tuple[float, float, float, float] | None = None) -> None:
        """`area` is the tray, in shares of the picture. What lies there at the first look was not laid."""
        scene = cv2.GaussianBlur(shrunk(picture, SEARCH_SIDE), (3, 3), 0)
        if self._earlier and self._earlier[-1].shape != scene.shape:
            self._earlier.clear()
            self._known.clear()
        changed = np.zeros(scene.shape[:2], np.uint8)
        for earlier in self._earlier:
            changed |= _changed(scene, earlier)
        self._earlier.append(scene)
        lying = [card for card in self._known if _share(_changed(scene, card.scene), card.outline) < 0.5]
        if changed.mean() > AREAS[0] / 2 and (outline := _new_outline(scene, changed, lying, area)):
            lying.append(LaidCard(_cropped(picture, outline, scene), outline, scene))
            self._known.append(lying[-1])
        self.card = lying[-1] if lying else None

    def without_print(self, roll: Roll) -> Roll | None:
        """The roll less any dice that are only printed on the card. Call `look` with its picture first."""
        if self.card is None:
            return roll
        scene, card = self._earlier[-1], self.card
        changed, scale = _changed(scene, card.scene), len(scene) / len(roll.picture)

        def is_real(die: Die) -> bool:
            x, y, width, height = (round(value * scale) for value in die.box)
            is_on_card = (
                cv2.pointPolygonTest(card.outline.corners, (x + width / 2, y + height / 2), True) > -3
            )
            return (
                not is_on_card or cv2.mean(changed[max(y, 0) : y + height, max(x, 0) : x + width])[0] > 0.06
            )

        thrown, lying = tuple(filter(is_real, roll.reading.dice)), tuple(filter(is_real, roll.lying))
        return replace(roll, reading=replace(roll.reading, dice=thrown), lying=lying) if thrown else None


def _changed(scene: Picture, earlier: Picture) -> Picture:
    """1 where they differ by more than a change of exposure."""
    gains = np.median((floats(scene[::8, ::8]) + 8) / (floats(earlier[::8, ::8]) + 8), axis=(0, 1))
    blue, green, red = cv2.split(cv2.absdiff(scene, cv2.transform(earlier, np.diag(gains))))
    return cv2.threshold(cv2.max(cv2.max(blue, green), red), CHANGE, 1, cv2.THRESH_BINARY)[1]


def _share(mask: Picture, outline: Outline) -> float:
    return cv2.mean(cut_out(floats(mask), outline, (48, 48)))[0]


def _new_outline(
    scene: Picture, changed: Picture, lying: list[LaidCard], area: tuple[float, float, float, float] | None
) -> Outline | None:
    def is_new(outline: Outline) -> bool:
        is_old = any(it.outline.is_near(outline, SAME_PLACE) or _is_part(outline, it, scene) for it in lying)
        return not is_old and _share(changed, outline) > 0.12

    found = [it for it in find_outlines(scene, MAX_MISFIT) if _is_card(it, scene, area) and is_new(it)]
    return max(found, key=lambda outline: outline.area, default=None)


def _is_part(outline: Outline, card: LaidCard, scene: Picture) -> bool:
    """A panel or border of a card that hasn't moved, or the same card traced a little differently."""
    if card.outline.holds(outline) and outline.area < 0.7 * card.outline.area:
        return True
    return card.outline.is_near(outline, 0.15) and _share(_changed(scene, card.scene), outline) < 0.12


def _is_card(outline: Outline, scene: Picture, area: tuple[float, float, float, float] | None) -> bool:
    width, height = size_of(scene)
    share, (x, y) = outline.area / (width * height), outline.corners.mean(axis=0) / (width, height)
    left, top, across, down = area or (0, 0, 1, 1)
    is_in_tray = left < x < left + across and top < y < top + down
    may_be_die = share < 2 * AREAS[0] and max(outline.sides) < 1.15 * min(outline.sides)
    if not (is_in_tray and AREAS[0] < share < AREAS[1]) or may_be_die:
        return False
    return bool(np.abs(relief(cut_out(scene, outline, (64, 64))[6:-6, 6:-6], 3)).max() > 0.08)


def _cropped(picture: Image, outline: Outline, scene: Picture) -> Image:
    corners = moved(outline.corners, scaling(size_of(scene), size_of(picture)))
    centre = corners.mean(axis=0)
    x, y, width, height = cv2.boundingRect(floats(centre + (corners - centre) * CROP_MARGIN))
    return picture[max(y, 0) : y + height, max(x, 0) : x + width].copy()
