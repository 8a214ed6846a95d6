"""Plays a game from its view alone, as a phone does."""

from math import inf
from random import Random

from companion.engine import Contradiction, Refused, moves
from companion.engine.taking_back import lessons_between
from tests.support.views import describe


class Player:
    """`box` is a dict of facts that the play reads and teaches; share one between plays."""

    def __init__(self, game, box=None, *, sample_box=False, seed=1):
        self.game = game
        self.box = dict(game.sample_box) if sample_box else {} if box is None else box
        self.taps = 0
        self._steps = []
        self._keep(moves.begin(game, dict(self.box), seed))

    def _keep(self, outcome):
        self.box.update(outcome.taught)
        self._steps.append(outcome)
        self.view = describe(self.game, self.state, self.box)

    @property
    def state(self):
        return self._steps[-1].state

    @property
    def lines(self):
        """What the last step said."""
        return self._steps[-1].lines

    @property
    def actions(self):
        return {action["name"]: action for action in self.view["actions"]}

    @property
    def tracks(self):
        return {track["id"]: track["value"] for track in self.view["tracks"]}

    @property
    def piles(self):
        return {pile["id"]: pile["count"] for pile in self.view["piles"]}

    def do(self, name, /, **args):
        action, before = self.actions.get(name), self.view
        self._keep(moves.apply(self.game, self.state, dict(self.box), name, args, (action or {}).get("seat")))
        self.taps += count_taps(before, action, args) if action else name == "cancel"
        return self

    def look(self):
        """Draw the view again, after a change to the box."""
        self.view = describe(self.game, self.state, self.box)
        return self

    def roll(self, *faces):
        return self.do("roll", faces=list(faces))

    def undo(self):
        undone = self._steps.pop().state
        for key, fact in lessons_between(undone, self.state, self.box).items():
            self.box.pop(key) if fact is None else self.box.update({key: fact})
        self.view = describe(self.game, self.state, self.box, undone)
        return self


def cautions(action, args):
    """Those that a phone gives for a form with these values, and the rest as it opens."""
    sent = {it["name"]: it.get("default") for it in action["fields"]} | args
    return [
        it["text"]
        for it in action.get("cautions", [])
        if all(sent[name] in values for name, values in it["when"].items())
        and sum(sent[name] for name in it["among"]) == it["ticked"]
    ]


def count_taps(view, action, args):
    """Taps on the phone, by the rules in `Action`'s docstring. A tappable piece is one tap."""
    fields = action["fields"]
    chosen = [c for f in fields for c in f.get("choices", []) if c["value"] == args.get(f["name"])]
    confirming = any("warning" in it for it in [action, *chosen]) or bool(cautions(action, args))
    pieces = [
        piece for area in view["areas"] for piece in [*area.get("pieces", []), area.get("centre")] if piece
    ]
    sheets = [area for area in view["areas"] if area["kind"] == "scoresheet"]
    pieces += [cell for sheet in sheets for row in sheet["rows"] for cell in row["cells"]]
    if any(piece.get("tap") == {"action": action["name"], "args": args} for piece in pieces):
        return 1 + confirming
    opening = bool(fields and action.get("folded")) + action.get("rare", False)
    if not fields or (len(fields) == 1 and "choices" in fields[0]):
        return opening + 1 + confirming
    changed = sum(args.get(it["name"], it.get("default")) != it.get("default") for it in fields)
    return opening + changed + 1 + confirming


def random_args(action, rng):
    def value(field):
        if "choices" in field:
            return rng.choice(field["choices"])["value"]
        if field.get("example"):
            return field["example"]
        return f"name {rng.randrange(1000)}" if field.get("text") else rng.randint(field["min"], field["max"])

    return {field["name"]: value(field) for field in action["fields"]}


def play_at_random(game, seed, *, most_moves=150, sample_box=False, by_hand=0.0, check=lambda player: None):
    """Make random listed moves, checking after each what must hold in every game.

    `by_hand` is the share of moves that adjust a track, move a card or place a token instead.
    """
    rng = Random(seed)
    player = Player(game, sample_box=sample_box, seed=seed)
    for _ in range(most_moves):
        if player.state.is_over:
            break
        before = player.state.encode()
        name, args = _by_hand(player.view, rng) if rng.random() < by_hand else random_move(player.view, rng)
        listed = name == "roll" or name in player.actions
        try:
            player.do(name, **args)
        except Contradiction:
            continue
        except Refused:
            assert not listed, f"seed {seed}: {name} {args} was listed, but refused"
            continue
        if player.view["cancel"] and rng.random() < 0.05:
            player.do("cancel")
        elif rng.random() < 0.05:
            assert player.undo().state.encode() == before, f"seed {seed}: {name} changed the state before it"
        _check_view(player.view)
        check(player)
    return player


def random_move(view, rng):
    actions = [action for action in view["actions"] if not action.get("ends")]
    if view["awaiting_dice"] and (not actions or rng.random() < 0.9):
        if kinds := drawn_kinds(view["wanted"], rng):
            return "roll", {"faces": [rng.randint(1, 6) for _ in kinds], "kinds": kinds}
        return "roll", {"faces": [rng.randint(1, 6) for _ in range(view["awaiting_dice"])]}
    assert view["actions"], f"no move is left at: {view['prompt']}"
    weights = [0.1 if action.get("rare") else 3 if action.get("primary") else 1 for action in actions]
    action = rng.choices(actions, weights)[0] if actions else view["actions"][0]
    args = random_args(action, rng)
    while args.get("name") in [it["label"] for it in view["seats"]]:  # which would rightly be refused
        args["name"] += "+"
    return action["name"], within_its_box(view, action["name"], args)


def within_its_box(view, name, args):
    """A box of a score sheet gives its own bounds, which `write_cell`'s one field for all boxes can't."""
    if name != "write_cell":
        return args
    rows = (row for area in view["areas"] if area["kind"] == "scoresheet" for row in area["rows"])
    boxes = [it for row in rows for it in row["cells"] if it.get("tap", {}).get("action") == name]
    box = next((it for it in boxes if it["tap"]["args"].items() <= args.items()), {"min": 0, "max": 0})
    return args | {"value": max(box.get("min", -inf), min(box.get("max", inf), args["value"]))}


def _by_hand(view, rng):
    options = [("adjust", {"track": it["id"], "by": rng.choice([-2, -1, 1, 2])}) for it in view["tracks"]]
    for pile in view["piles"]:
        target = rng.choice([it["id"] for it in view["piles"] if it["deck"] == pile["deck"]])
        card = rng.choice([None, *(it["value"] for it in pile["cards"] + view["decks"][pile["deck"]][:2])])
        options.append(("move", {"from": pile["id"], "to": target, "card": card}))
    for token in view["tokens"]:
        options += [("place", {"token": token["id"], "at": it["value"]}) for it in token["places"][:3]]
    return rng.choice(options) if options else random_move(view, rng)


def _check_view(view):
    for track in view["tracks"]:
        assert track["min"] is None or track["value"] >= track["min"], track
        assert track["max"] is None or track["value"] <= track["max"], track
    names = [action["name"] for action in view["actions"]]
    assert len(names) == len(set(names)), names
    assert not set(names) & {*moves.BY_HAND, "roll", "undo", "redo"}, names
    assert sum(action.get("primary", False) for action in view["actions"]) <= 1, names
    assert view["prompt"]["title"]


def drawn_kinds(wanted, rng):
    """The kinds of a throw whose dice come from a cup, or None for any other."""
    if not (drawn := wanted.get("drawn")):
        return None
    cup = [it["kind"] for it in wanted["cup"] for _ in range(it["count"])]
    return [it["name"] for it in wanted["kinds"][:-drawn] + rng.sample(cup, drawn)]
