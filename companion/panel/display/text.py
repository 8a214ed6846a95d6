"""Words as pixels, in the bitmap fonts Galmuri 7 and 9."""

import unicodedata
from functools import cache, lru_cache
from pathlib import Path

from anyascii import anyascii
from PIL import Image, ImageDraw, ImageFont

SMALL, MEDIUM = 7, 9  # the heights of the fonts' capitals
LINE = 9  # from one line of small text to the next
_EXTRA_HEIGHT = 3  # each file's one size is its capitals' height plus this
_ASCENT, _DESCENT = 13, 3
_SPACE = 3
_NO_CHARACTER = "\uffff"


@lru_cache(maxsize=256)
def legible(text: str) -> str:
    """A word in a script that the fonts lack is spelt in Latin letters. Emoji are left out, unless alone."""
    words = []
    for word in unicodedata.normalize("NFC", text).split():
        kept = "".join(it for it in word if _has(it, MEDIUM) or it.isalnum())
        words.append(kept if all(_has(it, MEDIUM) for it in kept) else anyascii(kept))
    return " ".join(filter(None, words)) or anyascii(text).strip()


def width(text: str, size: int = SMALL) -> int:
    words = legible(text).split(" ")
    return sum(_word(word, size).width for word in words) + _SPACE * (len(words) - 1)


def write(
    picture: Image.Image,
    x: int,
    baseline: int,
    text: str,
    size: int = SMALL,
    *,
    ink: int = 255,
    zoom: int = 1,
) -> None:
    for word in legible(text).split(" "):
        mask = _word(word, size)
        if mask.width:
            zoomed = mask.resize((mask.width * zoom, mask.height * zoom), Image.Resampling.NEAREST)
            picture.paste(ink, (x, baseline - _ASCENT * zoom), zoomed)
        x += (mask.width + _SPACE) * zoom


def shortened(text: str, room: int, size: int = SMALL) -> str:
    text = legible(text)
    return (
        text if width(text, size) <= room else _start_of(text, room - width("…", size), size).rstrip() + "…"
    )


def wrapped(text: str, room: int) -> list[str]:
    """A word is broken only if it is wider than a line."""
    lines: list[str] = []
    for word in legible(text).split():
        if lines and width(f"{lines[-1]} {word}") <= room:
            lines[-1] += f" {word}"
            continue
        while word:
            lines.append(_start_of(word, room, SMALL) or word[0])
            word = word[len(lines[-1]) :]
    return lines


def _start_of(text: str, room: int, size: int) -> str:
    if width(text, size) <= room:
        return text
    return text[: next(n for n in range(len(text)) if width(text[: n + 1], size) > room)]


@lru_cache(maxsize=512)
def _word(word: str, size: int) -> Image.Image:
    """Only the medium font has Greek and Cyrillic."""
    font = _font(size if all(_has(it, size) for it in word) else MEDIUM)
    mask = Image.new("1", (round(font.getlength(word, "1")), _ASCENT + _DESCENT))
    ImageDraw.Draw(mask).text((0, _ASCENT), word, 255, font, anchor="ls")
    return mask


@lru_cache(maxsize=2048)
def _has(character: str, size: int) -> bool:
    return _glyph(character, size) != _glyph(_NO_CHARACTER, size)


def _glyph(character: str, size: int) -> bytes:
    cell = Image.new("1", (16, 16))
    ImageDraw.Draw(cell).text((0, _ASCENT), character, 255, _font(size), anchor="ls")
    return cell.tobytes()


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    path = Path(__file__).with_name("fonts") / f"Galmuri{size}Bitmap-Regular.ttf"
    return ImageFont.truetype(path, size + _EXTRA_HEIGHT, layout_engine=ImageFont.Layout.BASIC)
