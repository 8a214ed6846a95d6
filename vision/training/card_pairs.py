"""Two photos of a made-up piece of card, whose print may differ in a few places."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from vision.pixels import Floats, Picture, blurred, disc, floats

SIDE = 192
SIGNS = "0123456789" * 5 + "356890" * 4 + "ABCDEFGHJKLMNPQRSTUVXZabcdeghkmnopqrsuvxyz+-"
TWINS = ("68", "68", "38", "56", "08", "89", "09", "35", "17", "69", "06", "23")
Colour = tuple[float, ...]


@dataclass(frozen=True)
class Print:
    """A line of text, or else a shape."""

    at: tuple[int, int]
    size: float
    ink: Colour
    weight: int
    style: int  # the font, or the shape's seed
    text: str = ""
    filling: float = 0  # open, solid, or hatched with this many pixels between lines


def card_pair(rng: Generator) -> tuple[Picture, Picture, Picture]:
    """The two photos, and 1 at each pixel where the print differs."""
    paper = _pale(rng) if rng.random() < 0.75 else _colour(rng)
    inks = [_unlike(rng, paper) for _ in range(rng.integers(1, 5))]
    ground = _ground(rng, paper)
    prints = [_print(rng, inks, paper) for _ in range(rng.choice([2, 4, 8, 14, 24]))]
    prints.sort(key=lambda it: -it.size)
    chance, other_ground = rng.random(), ground
    if chance < 0.24:
        prints, others = _with_numbers(rng, prints[:3], inks[0])
    elif chance < 0.38:
        prints, others = _with_hatching(rng, inks[0])
    elif chance < 0.41:
        others = [_print(rng, inks, paper) for _ in prints]
    elif chance < 0.45 and min(paper) < 180:
        others, other_ground = prints, ground.copy()
        other_ground[(ground == np.array(paper, np.uint8)).all(axis=2)] = _other_hue(rng, paper)
    else:
        others = _changed(rng, prints, inks)
    first, second = _drawn(ground, prints), _drawn(other_ground, others)
    differs = (cv2.absdiff(first, second).max(axis=2) > 22).astype(np.uint8)
    if rng.random() < 0.3:
        first, second = _with_table(rng, first, second)
    return _photo(rng, first), _photo(rng, second), differs


def _pale(rng: Generator) -> Colour:
    return tuple(rng.uniform(205, 240) + rng.normal(0, 5, 3))


def _colour(rng: Generator) -> Colour:
    if rng.random() < 0.3:
        return tuple(rng.uniform(15, 60) + rng.normal(0, 3, 3))
    hsv = rng.uniform((0, 70, 80), (180, 250, 245)).astype(np.uint8)
    return tuple(cv2.cvtColor(hsv[None, None], cv2.COLOR_HSV2BGR).ravel().astype(float))


def _unlike(rng: Generator, paper: Colour) -> Colour:
    while True:
        ink = _pale(rng) if rng.random() < 0.3 else _colour(rng)
        if np.abs(np.subtract(ink, paper)).max() > 80:
            return ink


def _other_hue(rng: Generator, ink: Colour) -> Colour:
    """Further from `ink` than another lamp or camera would make it."""
    while True:
        other = _colour(rng)
        a, b = (complex(r - g, 1.15 * (b - (r + g) / 2)) for b, g, r in (ink, other))
        is_grey = min(abs(a), abs(b)) < 0.2 * max(abs(a), abs(b))
        if abs(a - b) > 55 and (is_grey or abs(np.angle(a * b.conjugate())) > 0.7):
            return other


def _clouds(rng: Generator, cells: int | np.integer, *channels: int) -> Floats:
    coarse = rng.standard_normal((cells, cells, *channels), np.float32)
    return floats(cv2.resize(coarse, (SIDE, SIDE), interpolation=cv2.INTER_CUBIC))


def _ground(rng: Generator, paper: Colour) -> Picture:
    """Paper, which may have a painting on a part of it."""
    ground = np.full((SIDE, SIDE, 3), np.clip(paper, 0, 255), np.uint8)
    if rng.random() < 0.4:
        art = 50 * _clouds(rng, rng.integers(2, 9), 3) + rng.uniform(60, 180)
        for cells in 12, 30, 80:
            art += (rng.uniform(0, 35) * np.tanh(_clouds(rng, cells) * rng.uniform(1, 5)))[..., None]
        window = np.s_[rng.integers(90) : rng.integers(110, 220), rng.integers(60) : rng.integers(130, 220)]
        ground[window] = art[window].clip(0, 255)
    return ground


def _print(rng: Generator, inks: list[Colour], paper: Colour) -> Print:
    x, y = rng.integers(5, SIDE - 10, 2).tolist()
    ink = inks[rng.integers(len(inks))] if rng.random() < 0.9 else paper
    if rng.random() < 0.55:
        size = float(np.exp(rng.uniform(2.1, 3.3 if rng.random() < 0.85 else 4.6)))
        text = "".join(rng.choice(list(SIGNS), rng.choice([1, 1, 2, 2, 6, 14])))
        weight = max(1, round(size * rng.uniform(0.05, 0.17)))
        return Print((x, y), size, ink, weight, int(rng.choice([0, 2, 2, 3, 4])), text)
    filling = int(rng.choice([0, 0, 1, 1, 1, 1, int(rng.integers(3, 8))]))
    size = float(np.exp(rng.uniform(1.8, 4.5)))
    return Print((x, y), size, ink, int(rng.integers(1, 5)), int(rng.integers(1 << 30)), "", filling)


def _with_numbers(rng: Generator, prints: list[Print], ink: Colour) -> tuple[list[Print], list[Print]]:
    """Small numbers, some of which become another, often the one that is most like them."""
    first, second = list(prints), list(prints)
    for x, y in np.ndindex(3, 3):
        size, start = rng.uniform(9, 22), rng.choice(["", "", "1", "2", "8"])
        at = 14 + 58 * x + int(rng.integers(14)), 36 + 58 * y + int(rng.integers(20))
        one, other = (start + digit for digit in rng.permutation(list(rng.choice(TWINS))))
        if rng.random() < 0.7:
            one, other = (str(rng.integers(rng.choice([10, 30, 100]))) for _ in range(2))
        weight, font = max(1, round(size * rng.uniform(0.07, 0.16))), int(rng.choice([0, 2, 2, 3, 4]))
        first.append(Print(at, size, ink, weight, font, one))
        second.append(replace(first[-1], text=other if rng.random() < 0.35 else one))
    return first, second


def _with_hatching(rng: Generator, ink: Colour) -> tuple[list[Print], list[Print]]:
    """Outlines that are open or finely hatched, which out of focus is only a tint."""
    first, second = [], []
    for x, y in np.ndindex(2, 2):
        fillings = rng.permutation([0, rng.uniform(2.3, 6)])
        at, style = (52 + 88 * x, 52 + 88 * y), int(rng.integers(1 << 30))
        first.append(Print(at, rng.uniform(20, 48), ink, int(rng.integers(1, 5)), style, "", fillings[0]))
        second.append(replace(first[-1], filling=fillings[int(rng.random() < 0.3)]))
    return first, second


def _changed(rng: Generator, prints: list[Print], inks: list[Colour]) -> list[Print]:
    if rng.random() < 0.2:
        other = _other_hue(rng, inks[0])
        return [replace(it, ink=other) if it.ink == inks[0] else it for it in prints]
    count = rng.choice([0, 1, 2, 3, 4, 8], p=[0.15, 0.15, 0.25, 0.25, 0.15, 0.05])
    chosen = rng.permutation(len(prints))[:count]
    return [_edited(rng, it) if index in chosen else it for index, it in enumerate(prints)]


def _edited(rng: Generator, it: Print) -> Print:
    chance = rng.random()
    if chance < 0.1:
        return replace(it, at=(-999, -999))
    if chance < 0.22:
        return replace(it, ink=_other_hue(rng, it.ink))
    if it.text:
        place = rng.integers(min(len(it.text), 6))
        return replace(it, text=it.text[:place] + SIGNS[rng.integers(len(SIGNS))] + it.text[place + 1 :])
    if chance < 0.55:
        return replace(it, style=it.style + 1)
    return replace(it, filling=int(rng.random() < 0.3 if it.filling > 1 else rng.integers(3, 8)))


def _drawn(ground: Picture, prints: list[Print]) -> Picture:
    card = ground.copy()
    for it in prints:
        if it.text:
            cv2.putText(card, it.text, it.at, it.style, it.size / 22, it.ink, it.weight, cv2.LINE_AA)
        else:
            _draw_shape(card, it)
    return card


def _draw_shape(card: Picture, it: Print) -> None:
    rng = np.random.default_rng(it.style)
    turns = np.linspace(0, 2 * np.pi, rng.choice([3, 4, 4, 6, 40, 40, 40]), endpoint=False) + rng.uniform(
        0, 7
    )
    reach = it.size * (1 + rng.uniform(0, 0.3) * np.sin(rng.integers(2, 6) * turns))
    outline = (np.c_[reach * np.cos(turns), reach * np.sin(turns)] * rng.uniform(0.5, 1, 2) + it.at).astype(
        np.int32
    )
    if it.filling == 1:
        cv2.fillPoly(card, [outline], it.ink, cv2.LINE_AA)
    elif it.filling:
        inside = floats(cv2.fillPoly(np.zeros((SIDE, SIDE), np.uint8), [outline], (1,)))
        lines = np.cos(np.arange(SIDE) * 2 * np.pi / it.filling).clip(0)
        cover = floats(inside * lines * rng.uniform(0.25, 0.9))
        card[:] = cv2.blendLinear(np.full_like(card, np.clip(it.ink, 0, 255)), card, cover, 1 - cover)
    if it.filling == 1 and rng.random() < 0.35:  # hairlines, which one camera keeps and another fills in
        for corner in outline[:: len(outline) // 3]:
            cv2.line(
                card,
                it.at,
                corner.tolist(),
                (225, 225, 225) if rng.random() < 0.6 else (40, 40, 40),
                1,
                cv2.LINE_AA,
            )
    is_edged = it.filling == 1 and rng.random() < 0.4
    cv2.polylines(
        card, [outline], True, (40, 40, 40) if is_edged else it.ink, 1 if is_edged else it.weight, cv2.LINE_AA
    )


def _with_table(rng: Generator, first: Picture, second: Picture) -> tuple[Picture, Picture]:
    """A card that was cut out badly has a strip of table along one side, and tables differ."""
    ends, turns, pair = rng.uniform(0, 22, 2), int(rng.integers(4)), []
    for card in first, second:
        left, right = ends + rng.normal(0, 3, 2)
        strip = np.arange(SIDE)[:, None] < np.linspace(left, right, SIDE)
        pair.append(np.where(np.rot90(strip, turns)[..., None], np.array(_colour(rng), np.uint8), card))
    return pair[0], pair[1]


def _photo(rng: Generator, card: Picture) -> Picture:
    bend = _clouds(rng, rng.integers(2, 8), 2) * rng.choice([0.15, 0.3, 0.6, 1.1])
    places = floats(np.dstack(np.meshgrid(np.arange(SIDE), np.arange(SIDE))) + bend)
    bent = cv2.remap(card, places, np.empty(0), cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    if rng.random() < 0.4:  # bolder or thinner print
        share, spread = rng.uniform(0.2, 0.7), cv2.erode if rng.random() < 0.65 else cv2.dilate
        bent = cv2.addWeighted(bent, 1 - share, spread(bent, disc(3)), share, 0)
    return _through_camera(rng, _lit(rng, floats(floats(bent) / 255)))


def _lit(rng: Generator, card: Floats) -> Floats:
    """Under a tinted lamp, with shadows, the paper's grain and a sheen."""
    light = (
        1 + rng.uniform(0, 0.1) * _clouds(rng, 3) + rng.uniform(0, 0.02) * _clouds(rng, rng.integers(20, 90))
    )
    if rng.random() < 0.3:
        light *= 1 - rng.uniform(0.1, 0.5) * (_clouds(rng, rng.integers(2, 4)) * rng.uniform(1, 12)).clip(
            0, 1
        )
    card = card * light[..., None]
    if rng.random() < 0.3:
        sheen = (_clouds(rng, rng.integers(2, 7)) * 0.6 + 0.1).clip(0, 1) * rng.uniform(0.1, 0.7)
        sheen *= 1 + rng.uniform(0, 0.3) * _clouds(rng, rng.integers(30, 120))
        card += (rng.uniform(0.95, 1.4) - card) * sheen.clip(0, 0.9)[..., None]
    tint = np.exp(rng.normal(0, 0.1) * np.array([1, 0, -1]) + rng.normal(0, 0.04, 3))
    saturation = np.exp(rng.normal(0, 0.18))
    mixing = saturation * np.eye(3) + (1 - saturation) / 3
    crosstalk = rng.normal(0, 0.06, (3, 3))
    mixing += crosstalk - crosstalk.mean(axis=1, keepdims=True)
    return floats(cv2.transform(card, tint[:, None] * mixing)).clip(0.002)


def _through_camera(rng: Generator, card: Floats) -> Picture:
    """Out of focus, exposed, sharpened and compressed at some size, and then cut out and stored."""
    gamma = rng.uniform(1, 2.2)  # light spreads into dark strokes
    card = blurred(cv2.pow(card, gamma), rng.uniform(0.3, rng.choice([0.8, 1.2, 1.2, 2.8])))
    if rng.random() < 0.1:
        card = floats(cv2.blur(card, (5, 1) if rng.random() < 0.5 else (1, 5)))
    card = floats(cv2.pow(card, np.exp(rng.normal(0, 0.22)) / gamma)) * rng.uniform(0.35, 1.25)
    card += rng.uniform(-0.1, 0.05) * np.sin(2 * np.pi * card.clip(0, 1))  # the camera's own curve
    side = round(SIDE * min(1, rng.uniform(0.45, 1.5)))
    card = floats(cv2.resize(card, (side, side), interpolation=cv2.INTER_AREA))
    card += rng.standard_normal((side, side, 1), np.float32) * rng.uniform(0, 0.015)
    if rng.random() < 0.35:
        card += (card - blurred(card, rng.uniform(0.8, 2.5))) * rng.uniform(0.2, 1.6)
    shot = _compressed((card * 255).clip(0, 255).astype(np.uint8), int(rng.integers(55, 96)))
    return _compressed(cv2.resize(shot, (SIDE, SIDE)), 88)


def _compressed(picture: Picture, quality: int) -> Picture:
    return cv2.imdecode(
        cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1], cv2.IMREAD_COLOR
    )
