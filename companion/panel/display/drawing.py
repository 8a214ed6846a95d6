"""A page as pixels. Words that don't fit take turns, by `beat`."""

from collections.abc import Sequence

import segno
from PIL import Image

from companion.panel.display.dice import ROW_HEIGHT, draw_roll
from companion.panel.display.pages import CodePage, ListPage, MessagePage, Page, PlayPage
from companion.panel.display.text import LINE, MEDIUM, shortened, width, wrapped, write
from hardware.display import SIZE

WIDTH, HEIGHT = SIZE
_HEAD, _BODY, _BAR, _KEYS = 8, 11, 54, 63  # the body's top; the others' baselines
_SPACING = 6


def draw(page: Page, beat: int = 0) -> Image.Image:
    picture = Image.new("1", SIZE)
    match page:
        case PlayPage():
            _draw_head(picture, page)
            _draw_body(picture, page, beat)
        case ListPage():
            _draw_list(picture, page, beat)
        case MessagePage():
            lines = wrapped(page.text, WIDTH)
            _write_lines(picture, 0, 1, _turn_of(lines, 6, beat))
        case CodePage():
            _draw_code(picture, page, beat)
            return picture
    write(picture, max(0, (WIDTH - width(page.keys)) // 2), _KEYS, page.keys)
    return picture


def draw_test_card() -> Image.Image:
    """Its frame takes the outermost pixels, which the wrong driver would lose."""
    picture, name = Image.new("1", SIZE, 255), "Table Companion"
    picture.paste(0, (1, 1, WIDTH - 1, HEIGHT - 1))
    write(picture, (WIDTH - width(name, MEDIUM)) // 2, (HEIGHT + MEDIUM) // 2, name, MEDIUM)
    return picture


def _draw_head(picture: Image.Image, page: PlayPage) -> None:
    """Whose turn it is, and as many tracks as fit, from the selected one if it wouldn't otherwise."""
    right = WIDTH - 8 * page.has_fault
    if page.has_fault:
        _write_lit(picture, right + 2, _HEAD, "!", WIDTH)
    turn = shortened(page.turn, 60 if page.tracks else right)
    write(picture, 0, _HEAD, turn)
    x = width(turn) + _SPACING if turn else 0
    labels = [
        f"{shortened(name, right - x - width(str(value)) - _SPACING)} {value}" for name, value in page.tracks
    ]
    selected = page.selected or 0
    first = 0 if x + sum(width(it) + _SPACING for it in labels[: selected + 1]) <= right + 3 else selected
    for at, label in list(enumerate(labels))[first:]:
        if x + width(label) + 1 > right:
            break
        if at == page.selected:
            _write_lit(picture, x, _HEAD, label, x + width(label) + 1)
        else:
            write(picture, x + 1, _HEAD, label)
        x += width(label) + _SPACING


def _draw_body(picture: Image.Image, page: PlayPage, beat: int) -> None:
    x, top, rows = 0, _BODY, 4
    if page.roll:
        dice = draw_roll(page.roll, WIDTH)
        if dice.height > ROW_HEIGHT:
            picture.paste(dice, (0, top + 3))
            x = dice.width + 3
        else:
            picture.paste(dice, (0, top - 1))
            top, rows = top + ROW_HEIGHT + 1, 2
    details = list(page.details)
    if page.choice:
        if not _draw_bar(picture, page):
            details.insert(0, f"OK: {page.choice}")
    else:
        rows += 1
    title = wrapped(page.title, WIDTH - x)
    lines = [line for it in details for line in wrapped(it, WIDTH - x)]
    if len(title) < rows:  # it stays while the details take turns
        _write_lines(picture, x, top - 1, title + _turn_of(lines, rows - len(title), beat))
    else:
        _write_lines(picture, x, top - 1, _turn_of(title + lines, rows, beat))


def _draw_bar(picture: Image.Image, page: PlayPage) -> bool:
    """Gives whether the choice is there whole."""
    write(picture, 0, _BAR, "OK")
    x, right = width("OK") + 2, WIDTH - (width(page.place) + 2 if page.place else 0)
    write(picture, right + 3, _BAR, page.place)
    _write_lit(picture, x, _BAR, shortened(page.choice, right - x - 2), right)
    return width(page.choice) <= right - x - 2


def _draw_list(picture: Image.Image, page: ListPage, beat: int) -> None:
    place = f"{page.cursor + 1}/{len(page.labels)}"
    write(picture, 0, _HEAD, shortened(page.title, WIDTH - width(place) - _SPACING))
    write(picture, WIDTH - width(place) + 1, _HEAD, place)
    picture.paste(255, (0, _BODY - 1, WIDTH, _BODY))
    first = max(0, min(page.cursor - 1, len(page.labels) - 4))
    for row, label in enumerate(page.labels[first : first + 4]):
        baseline = _BODY + 10 + row * 10
        if first + row == page.cursor:
            _write_lit(picture, 0, baseline, "".join(_turn_of(wrapped(label, WIDTH - 2), 1, beat)), WIDTH)
        else:
            write(picture, 1, baseline, shortened(label, WIDTH - 2))


def _draw_code(picture: Image.Image, page: CodePage, beat: int) -> None:
    """Dark on light, as every phone reads it, with all the margin that is left."""
    rows = list(_smallest_code(page.content).matrix)
    side = len(rows) * ((HEIGHT - 2) // len(rows))
    code = Image.frombytes("L", (len(rows), len(rows)), bytes(0 if it else 255 for row in rows for it in row))
    picture.paste(255, (0, 0, HEIGHT, HEIGHT))
    picture.paste(code.resize((side, side), Image.Resampling.NEAREST), ((HEIGHT - side) // 2,) * 2)
    x = HEIGHT + 2
    lines = [line for it in page.lines for line in wrapped(it, WIDTH - x + 1)]
    _write_lines(picture, x, -1, _turn_of(lines, 7 - len(page.keys), beat))
    for row, keys in enumerate(reversed(page.keys)):
        write(picture, x, _KEYS - row * LINE, keys)


def _smallest_code(content: str) -> segno.QRCode:
    """Up to version 3, a module gets two pixels. Capitals pack closer, and mean the same in an address."""
    plain = segno.make_qr(content)
    address, mark, code = content.partition("#code=")
    if len(plain.matrix) * 2 <= HEIGHT or not content.startswith("http:"):
        return plain
    return segno.make_qr([address.upper(), mark, code])  # type: ignore[arg-type]


def _turn_of(lines: Sequence[str], rows: int, beat: int) -> list[str]:
    turns = max(1, -(-len(lines) // rows))
    return list(lines[beat % turns * rows :][:rows])


def _write_lines(picture: Image.Image, x: int, top: int, lines: Sequence[str]) -> None:
    for row, line in enumerate(lines):
        write(picture, x, top + LINE - 1 + row * LINE, line)


def _write_lit(picture: Image.Image, x: int, baseline: int, words: str, right: int) -> None:
    picture.paste(255, (x, baseline + 1 - LINE, right, baseline + 1))
    write(picture, x + 1, baseline, words, ink=0)
