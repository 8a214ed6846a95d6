"""What the box knows: the `symbols`, each `rover-N`, and each `module-N` with its `module-N-resource-side`.

The rulebook names no symbol, so they are `symbol-1` onwards, and the players give each one of our icons.
A resource is a symbol or a Rover.
"""

from itertools import count, takewhile
from typing import NamedTuple

from companion.engine import Choice, Fact, Facts

ICONS = (
    "water",
    "plant",
    "power",
    "air",
    "rock",
    "metal",
    "science",
    "crew",
    "radio",
    "heat",
    "star",
    "ring",
)
SLOTS = [f"symbol-{n}" for n in range(1, 9)]
NONE = "none"


class Module(NamedTuple):
    cost: tuple[str, ...]
    scores: str | None
    infinity: str | None


def module(fact: Fact) -> Module:
    def symbol(name: str) -> str | None:
        return None if fact.get(name, NONE) == NONE else str(fact[name])

    cost = sorted(filter(None, (symbol(f"cost-{n}") for n in (1, 2, 3))))
    return Module(tuple(cost), symbol("scores"), symbol("infinity"))


class Tiles:
    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        self._icons: Fact = facts.get("symbols", {})
        self.symbols = list(takewhile(lambda slot: self._icons.get(slot, NONE) != NONE, SLOTS))

    @property
    def rovers(self) -> list[str]:
        return self._numbered("rover")

    @property
    def resources(self) -> list[str]:
        return self.symbols + self.rovers

    @property
    def modules(self) -> dict[str, Module]:
        return {key: module(self._facts[key]) for key in self._numbered("module")}

    def new_key(self, kind: str) -> str:
        return next(key for n in count(1) if (key := f"{kind}-{n}") not in self._facts)

    def resource_side(self, key: str) -> str | None:
        return self._facts.get(f"{key}-resource-side", {}).get("resource")

    def pays_as(self, resource: str) -> list[str]:
        if resource in SLOTS:
            return [resource]
        return list(dict.fromkeys(self._facts.get(resource, {}).values()))

    def icon(self, resource: str) -> str:
        if resource in self.symbols:
            return str(self._icons[resource])
        return "ring" if resource in SLOTS else "rover"

    def name(self, resource: str) -> str:
        if resource not in SLOTS:
            return f"{self.either(resource)} Rover"
        if resource not in self.symbols:  # corrected out of the box since
            return resource.replace("-", " ").title()
        icon = self._icons[resource]
        alike = [slot for slot in self.symbols if self._icons[slot] == icon]
        nth = alike.index(resource) + 1
        return f"{icon.title()} {nth}" if nth > 1 else str(icon.title())

    def choice(self, resource: str) -> Choice:
        if resource in SLOTS:
            return Choice(resource, self.name(resource), self.icon(resource))
        return Choice(resource, "Rover", "rover", self.either(resource))

    def either(self, rover: str) -> str:
        return "/".join(map(self.name, self.pays_as(rover)))

    def module_name(self, it: Module) -> str:
        scores = [self.name(it.scores)] if it.scores else []
        endless = [f"∞ {self.name(it.infinity)}"] if it.infinity else []
        return f"{', '.join(scores + endless) or 'Plain'} module"

    def module_icon(self, it: Module) -> str:
        return f"module-{self.icon(it.scores)}" if it.scores else "infinity" if it.infinity else "module"

    def module_choice(self, key: str, it: Module) -> Choice:
        cost = " + ".join(map(self.name, it.cost))
        return Choice(key, self.module_name(it), self.module_icon(it), f"Costs {cost}")

    def _numbered(self, kind: str) -> list[str]:
        keys = [key for key in self._facts if key.startswith(kind) and key[-1].isdigit()]
        return sorted(keys, key=lambda key: (len(key), key))
