"""A roll as pixels, as large as its number of dice allows."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from PIL import Image, ImageDraw

from companion.engine import Die
from companion.panel.display import text

ROW_HEIGHT = 17
_LARGE, _GAP = 27, 2
_PIPS = ("4", "26", "246", "0268", "02468", "023568")  # on a grid of three by three


@dataclass(frozen=True)
class Roll:
    dice: tuple[Die, ...]
    marked: Collection[int] = ()  # drawn lit: kept, doubted or being changed
    total: int | None = None


def draw_roll(roll: Roll, room: int) -> Image.Image:
    """A lone die is taller than `ROW_HEIGHT`."""
    if len(roll.dice) == 1 and roll.total is None and not roll.dice[0].symbol:
        return _die(roll.dice[0], _LARGE, 0 in roll.marked)
    total = "" if roll.total is None else str(roll.total)
    total_width = 2 * text.width(total) + 4 if total else 0
    tiles = [_die(die, ROW_HEIGHT, at in roll.marked) for at, die in enumerate(roll.dice)]
    strip = Image.new("1", (room, ROW_HEIGHT))
    if sum(it.width + _GAP for it in tiles) - _GAP <= room - total_width:
        x = 0
        for tile in tiles:
            strip.paste(tile, (x, 0))
            x += tile.width + _GAP
    else:
        x = _list_faces(strip, roll, room - total_width)
    text.write(strip, x + 3, ROW_HEIGHT - 2, total, zoom=2)
    return strip


def _die(die: Die, side: int, is_lit: bool) -> Image.Image:
    has_pips = die.kind == "d6" and not die.symbol
    zoom = 2 if side == _LARGE else 1
    size = text.SMALL if die.symbol or zoom > 1 else text.MEDIUM
    wide = text.width(die.shows, size) * zoom - zoom
    tile = Image.new("1", (side if has_pips else max(side, wide + 6), side))
    pen, ink = ImageDraw.Draw(tile), 0 if is_lit else 255
    pen.rounded_rectangle((0, 0, tile.width - 1, side - 1), 2, 255 - ink, 255)
    if not has_pips:
        baseline = (side + size * zoom) // 2
        text.write(tile, (tile.width - wide) // 2, baseline, die.shows, size, ink=ink, zoom=zoom)
        return tile
    pip, pitch = (5, 7) if side == _LARGE else (3, 4)
    for place in map(int, _PIPS[die.face - 1]):
        x, y = ((side - pip) // 2 + (it - 1) * pitch for it in (place % 3, place // 3))
        pen.rounded_rectangle((x, y, x + pip - 1, y + pip - 1), pip // 4, ink)
    return tile


def _list_faces(strip: Image.Image, roll: Roll, room: int) -> int:
    """Two rows of small faces. If they don't all fit, those round the first marked one. Gives their width."""
    faces = [text.shortened(die.shows, 30) for die in roll.dice]
    cell = max(map(text.width, faces)) + 3
    columns = max(1, min(room // cell, -(-len(faces) // 2)))
    for place, at in enumerate(_window(len(faces), 2 * columns, min(roll.marked, default=0))):
        x, y = place % columns * cell, place // columns * text.LINE
        if at in roll.marked:
            strip.paste(255, (x, y, x + cell - 1, y + text.LINE - 1))
        text.write(strip, x + 1, y + 7, "…" if at is None else faces[at], ink=0 if at in roll.marked else 255)
    return columns * cell


def _window(count: int, places: int, about: int) -> Sequence[int | None]:
    if count <= places:
        return range(count)
    first = max(0, min(about - places // 2, count - places + 1))
    return [*range(first, first + places - 1), None]
