"""When a match can be trusted."""

import math
from collections.abc import Callable, Sequence

from vision.cards.difference import Difference

UNRELATED = 0.45  # noise above this means that most of the print differs
MAX_NOISE = 0.33
LEAD = 1.6
MAX_RISK = -1.0  # under the limit that tests/benchmarks/showing.py prints
EVEN = 0.0  # the risk of a match that only a rival or one small flaw speaks against
ALIKE = 1.0  # a card under this risk is hard to tell from the one named
_STROKE = 7  # times the noise: no light makes such a difference in one place
_SAME = -9.0  # the risk when nothing differs

UNKNOWN = "This doesn't look like a card that was taught."
DIFFERS = "A part of this card isn't as it was taught. It may be another card, or covered, or in a glare."
CLOSE = "More than one taught card looks like this one."


def cost(difference: Difference) -> float:
    """For ranking. A small number shows only at the worst patch, and a tint only overall."""
    return float(
        difference.worst @ (0.6, 0, 0.15)
        + difference.overall.sum()
        + 0.3 * difference.hue
        + 2 * difference.detail
    )


def leads(first: Difference, second: Difference) -> bool:
    """Whether the first is clearly the better match, in some respect."""
    ratios = (
        *(second.worst + 0.05) / (first.worst + 0.05),
        *(second.overall + 0.02) / (first.overall + 0.02),
        (second.hue + 0.4) / (first.hue + 0.4),
        (second.detail + 0.02) / (first.detail + 0.02),
    )
    return bool(max(ratios) >= LEAD) and cost(first) < cost(second)


def risk_of(
    best: Difference, rivals: Sequence[Difference], ask_network: Callable[[], float]
) -> tuple[float, str]:
    """Of trusting the best match, in log odds, and where that risk lies.

    The measures see a smaller change of print than the network does, but other light also upsets them.
    So the network is asked only about what light could have caused.
    """
    has_lookalikes = any(rival.noise < UNRELATED for rival in rivals)
    is_ahead = all(leads(best, rival) for rival in rivals)
    # Among cards that differ from it in one small place only, a small flaw may be such a place too.
    twins = sum(it.noise < 1.5 * best.noise and it.worst[0] > 2 * best.worst[0] for it in rivals)
    if twins > 2 and is_flawed(best):
        return EVEN, DIFFERS
    if _is_same(best, has_lookalikes):
        return _SAME if is_ahead else EVEN, CLOSE
    if best.noise > UNRELATED:
        return math.inf, UNKNOWN
    is_stroke = best.worst[0] > max(0.3, _STROKE * (best.noise + 0.02))
    least = -math.inf if is_ahead and not is_stroke else EVEN
    return max(ask_network(), least), UNKNOWN if best.noise > MAX_NOISE else DIFFERS


def is_flawed(match: Difference) -> bool:
    """Whether its strokes differ in one place by more than they do in the rest."""
    return bool(match.worst[0] > 4 * (match.noise + 0.02))


def _is_same(best: Difference, has_lookalikes: bool) -> bool:
    """The limits follow the noise: the cleaner the picture, the smaller the change that it shows."""
    noise = best.noise + 0.02
    strokes, shade, colour = best.worst
    is_same_print = strokes < max(0.3, (5.5 if has_lookalikes else 7.5) * noise) and best.detail < 0.01
    is_same_shade = best.overall[1] < (0.125 if has_lookalikes else max(0.18, 1.1 * noise)) and shade < 0.7
    is_same_colour = best.hue < 0.45 and best.overall[2] < 0.3 and colour < max(0.7, 3 * noise)
    return bool(best.noise <= MAX_NOISE and is_same_print and is_same_shade and is_same_colour)
