"""When each reserve and each suit runs out, if the work in hand is finished and nothing else happens."""

from msgspec import Struct

from companion.games.can_you_survive_mars import base, crew, jobs, upkeep
from companion.games.can_you_survive_mars.catalogue import RESERVES
from companion.games.can_you_survive_mars.state import MarsState

# Long enough for the longest job, the longest dust and the fullest tank, one after another.
_HORIZON = 40


class Outlook(Struct, frozen=True):
    change: int  # at the end of this round
    runs_out: int | None  # the round whose upkeep can't be paid


def reserves(state: MarsState, site: str) -> dict[str, Outlook]:
    working, leaks = base.working(state, site), upkeep.leaks(state, site)
    coming = [(jobs.due(state, key), job.kind) for key, job in state.jobs.items() if job.site == site]
    clear = state.round + state.tracks["dust"].value
    settled = max([clear, *(due or 0 for due, _ in coming)])
    levels = {key: base.reserve(state, site, key).value for key in RESERVES}
    tank = base.reserve(state, site, "water").max or base.CAP
    first: dict[str, int] = {}
    runs_out: dict[str, int] = {}
    for when in range(state.round, state.round + _HORIZON):
        working += [kind for due, kind in coming if due == when]
        tank = base.TREATED_WATER_CAP if "treatment" in working else tank
        net = upkeep.changes(working, leaks, levels["water"], when < clear)
        first = first or net
        runs_out = {key: when for key in RESERVES if levels[key] + net[key] < 0} | runs_out
        after = {k: max(0, min(tank if k == "water" else base.CAP, levels[k] + net[k])) for k in RESERVES}
        if after == levels and when >= settled:
            break
        levels = after
    return {key: Outlook(first[key], runs_out.get(key)) for key in RESERVES}


def suit_runs_out(state: MarsState, who: str) -> int:
    return state.round + crew.rounds_left(state, who)[0]


def is_fatal(state: MarsState, site: str) -> bool:
    """Whether this round's upkeep kills whoever is inside."""
    outlook = reserves(state, site)
    return any(outlook[key].runs_out == state.round for key in crew.SUPPLIES)


def doomed(state: MarsState) -> list[str]:
    """Who dies at the end of this round, as things stand."""
    suited = [who for who in state.crew if not crew.is_indoors(state, who)]
    failing = [site for site in base.sites(state) if crew.at(state, site) and is_fatal(state, site)]
    gasping = [who for who in suited if suit_runs_out(state, who) == state.round]
    return gasping + [who for site in failing for who in crew.at(state, site)]
