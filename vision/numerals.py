"""Works out a numbered die's kind and face from its shape and its numerals."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple

from vision.kinds import FACES, KINDS, NUMERALS, SHAPES, SYMBOL, TURNED, shape_of
from vision.marks import MarkReader
from vision.reading import Doubt, Image
from vision.shapes import MarkPlace, ShapedCandidate

_MAX_TOPS = 3
_WORTH_READING = 0.03  # chance of a mark's being the top one
_SHAPE_TRUST = 0.7  # under 1, because a close lens makes one shape look like another
_UNAWAITED = 0.015  # how likely a kind that isn't awaited is, beside one that is
_SURE = 0.9
_RIVAL = 0.02  # odds of another numeral on the same mark, which the network tends to understate
_SURE_OF_D20 = 0.95  # its facets are only 42 degrees apart, so a low camera faces the wrong one squarely
_SMALL_D20, _SURE_OF_SMALL_D20 = 50, 0.975  # pixels across, under which that slant hardly shows


class FaceReading(NamedTuple):
    """What a die was read as."""

    kind: str
    face: int
    confidence: float
    doubt: Doubt | None = None
    symbol: str | None = None
    tops: tuple[tuple[int, MarkPlace], ...] = ()  # each face that may be on top, likeliest first


def read_numerals(
    reader: MarkReader, image: Image, die: ShapedCandidate, kinds: Collection[str]
) -> FaceReading:
    """`kinds` are those awaited. A die that is plainly of another kind is read as that, and doubted."""
    tops = [top for n, top in enumerate(die.tops[:_MAX_TOPS]) if not n or top.weight > _WORTH_READING]
    texts = [(top is tops[0] and die.texts) or reader.read(image, top, die.symbol_odds) for top in tops]
    priors = {
        kind: (float(die.shapes[1 + SHAPES.index(shape_of(kind))]) + 1e-4) ** _SHAPE_TRUST
        * (1 if kind in kinds else _UNAWAITED)
        for kind in KINDS
    }
    weights = [top.weight for top in tops]
    chances = _chances(priors, weights, texts)
    if _is_kind_open(chances):
        # Other numerals rule kinds out: a 10 is on a d10 or a d100, and its neighbours say which.
        others = [it for it in die.marks if not tops[0].is_near(it)]
        for other in sorted(others, key=lambda it: -it.height)[:2]:
            seen = reader.read(image, other, die.symbol_odds)
            priors = {kind: prior * (0.03 + _fit(kind, seen)) for kind, prior in priors.items()}
        chances = _chances(priors, weights, texts)
    (kind, face), chance = max(chances.items(), key=lambda item: item[1])
    confidence = chance * sum(weights) / sum(top.weight for top in die.tops)
    fits = [weight * _share(kind, face, text) for weight, text in zip(weights, texts, strict=True)]
    if kind == "d4" and sum(fit > 0.2 for fit in fits) > 1:  # a second side confirms the result
        confidence = (1 + confidence) / 2
    checks = (
        (Doubt.SYMBOL, texts[0][SYMBOL] > 0.5),
        (Doubt.OTHER_KIND, kind not in kinds),
        (Doubt.WHICH_TOP, confidence < _SURE and weights[0] < _SURE and max(fits) > 0.8 * weights[0]),
        (
            Doubt.WHICH_TOP,
            kind == "d20" and weights[0] < (_SURE_OF_D20 if die.size > _SMALL_D20 else _SURE_OF_SMALL_D20),
        ),
        (Doubt.UNCLEAR, confidence < _SURE or _has_rival(kind, texts[0])),
    )
    doubt = next((doubt for doubt, applies in checks if applies), None)
    faces = [max(FACES[kind], key=lambda face: _share(kind, face, text)) for text in texts]
    return FaceReading(
        kind, face, confidence, doubt, tops=() if die.is_d4 else tuple(zip(faces, tops, strict=True))
    )


def _faces(kind: str, text: str) -> tuple[int, ...]:
    """What a numeral may stand for. Without its dot or line, a 6 may be a 9."""
    numerals = NUMERALS[kind]
    if text == "6" and "9" in numerals:
        return 6, 9
    return (numerals[text],) if text in numerals else ()


def _share(kind: str, face: int, texts: Mapping[str, float]) -> float:
    return sum(chance / len(faces) for text, chance in texts.items() if face in (faces := _faces(kind, text)))


def _has_rival(kind: str, texts: Mapping[str, float]) -> bool:
    *_, second, first = sorted(_share(kind, face, texts) for face in FACES[kind])
    return second > _RIVAL * first


def _fit(kind: str, texts: Mapping[str, float]) -> float:
    return sum(chance for text, chance in texts.items() if text in NUMERALS[kind] or text in (TURNED, SYMBOL))


def _chances(
    priors: Mapping[str, float], weights: list[float], texts: list[Mapping[str, float]]
) -> dict[tuple[str, int], float]:
    """For each kind and face. What they leave of 1 is the chance that the top mark is no legible numeral."""
    odds: dict[tuple[str, int], float] = defaultdict(float)
    unread = 0.0
    for kind, prior in priors.items():
        for weight, seen in zip(weights, texts, strict=True):
            for text, chance in seen.items():
                faces = _faces(kind, text)
                unread += 0 if faces else prior * weight * chance * _misreading(kind, text, priors)
                for face in faces:
                    odds[kind, face] += prior * weight * chance / len(faces)
    total = sum(odds.values()) + unread
    return {key: value / total for key, value in odds.items()}


def _misreading(kind: str, text: str, priors: Mapping[str, float]) -> float:
    """How likely a kind is to seem to show what it doesn't have. A d10 and a d100 explain each other's."""
    twins = (it for it in KINDS if shape_of(it) == shape_of(kind) and priors[it] >= priors[kind])
    return 1 if text in (TURNED, SYMBOL) else 0.02 if any(_faces(it, text) for it in twins) else 0.1


def _is_kind_open(chances: Mapping[tuple[str, int], float]) -> bool:
    by_kind = sorted(sum(chance for (of, _), chance in chances.items() if of == kind) for kind in KINDS)
    return by_kind[-2] > 0.01
