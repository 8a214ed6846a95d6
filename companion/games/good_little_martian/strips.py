"""What a face of the die triggers on the face-up malfunctions, the Dust Cloud variant included."""

from collections import Counter
from typing import NamedTuple

from companion.engine import Fact
from companion.games.good_little_martian import resources
from companion.games.good_little_martian.cards import NAMES
from companion.games.good_little_martian.state import RESOURCES, WILD, Amounts, Mission, listed

DUST, STORM, MALFUNCTION = "dust-cloud", "solar-storm", "malfunction"
ONE_TYPE = "one-type"  # a loss that must all come from one resource


class Icon(NamedTuple):
    kind: str
    amount: int = 1


DUST_LEVELS = {
    1: [Icon(WILD)],
    2: [Icon(ONE_TYPE, 2)],
    3: [Icon(kind) for kind in RESOURCES],
    4: [Icon(MALFUNCTION)],
}
_PHRASES = {
    DUST: "raises a dust cloud",
    STORM: "brings a solar storm",
    MALFUNCTION: "causes a new malfunction",
    ONE_TYPE: "costs 2 of one resource",
}


class Misfortune(NamedTuple):
    """All that one roll brings. The effects are cumulative."""

    triggered: dict[str, list[Icon]]  # by the name of their source
    unknown: list[str]  # malfunctions whose strip hasn't been taught

    @property
    def totals(self) -> Counter[str]:
        totals: Counter[str] = Counter()
        for icons in self.triggered.values():
            for icon in icons:
                totals[icon.kind] += icon.amount
        return totals

    @property
    def losses(self) -> Amounts:
        return resources.amounts(dict(self.totals))

    @property
    def sentences(self) -> list[str]:
        return [f"{source} {_describe(icons)}" for source, icons in self.triggered.items()]


def misfortune(play: Mission, face: int) -> Misfortune:
    ignored = play.state.ignored
    found = Misfortune({}, [])
    for card in play.piles["malfunctions"].known:
        if card in ignored or "roll" in ignored:
            continue
        if (shown := icons(play, card, face)) is None:
            found.unknown.append(card)
        elif kept := [icon for icon in shown if not (icon.kind == STORM and "storms" in ignored)]:
            found.triggered[NAMES[card]] = kept
    if play.state.dust_level and found.totals[DUST] >= 2:
        found.triggered["The thick dust"] = DUST_LEVELS[play.state.dust_level]
    return found


def icons(play: Mission, card: str, face: int) -> list[Icon] | None:
    strip: Fact = play.facts.get(f"{card}-strip") or play.state.told.get(card, {})
    if f"face-{face}" not in strip:
        return None
    names = [name for name in (f"face-{face}", f"face-{face}-also") if strip.get(name, "none") != "none"]
    return [Icon(strip[name], strip.get(f"{name}-amount", 1)) for name in names]


def is_fatal(play: Mission, it: Misfortune) -> bool:
    """Whether what is known of a roll loses the game, however well the players choose."""
    losses = Counter(it.losses)
    ways = [losses + Counter({kind: it.totals[ONE_TYPE]}) for kind in RESOURCES]
    return all(resources.is_fatal(play, way) for way in ways)


def _describe(shown: list[Icon]) -> str:
    losses = Misfortune({"": shown}, []).losses
    costs = [f"costs {resources.describe(losses)}"] if losses else []
    return listed(costs + [_PHRASES[icon.kind] for icon in shown if icon.kind in _PHRASES])
