"""What an action or set-up asks for, as the fields of a form."""

from msgspec.structs import replace

from companion.engine import Choice, Choices, Field, Number, listed, yes_no
from companion.games.custom import cards
from companion.games.custom.language.definition import AskDef
from companion.games.custom.language.icons import icon_for
from companion.games.custom.language.vocabulary import deciding_ask
from companion.games.custom.scope import Scope
from companion.games.custom.state import Answers, CustomPlay, book, everyone, player, still_in


def form(
    play: CustomPlay, asks: tuple[AskDef, ...], seat: str | None, last: Answers | None = None
) -> tuple[list[Field], Answers] | None:
    """The fields, and the answers that go without asking. `None` if some ask has no possible answer.

    The fields open on the answers in `last`, where those still fit.
    """
    fields: dict[str, Field] = {}
    answers: Answers = {}
    for ask in asks:
        usual = (last or {}).get(book(play).ask_id(ask))
        field = _number(play, ask, seat, usual) if ask.kind == "number" else _choices(play, ask, seat)
        if field is None:
            return None
        if isinstance(field, Choices) and any(it.value == usual for it in field.choices):
            field = replace(field, default=usual)
        if deciding := deciding_ask(asks, ask):
            name, values = book(play).ask_id(deciding[0]), deciding[1]
            if name in fields:
                field = replace(field, when={name: values})
            elif answers.get(name) not in values:
                continue
        if isinstance(field, Choices) and len(field.choices) == 1 and not field.when:
            answers[field.name] = field.choices[0].value
        else:
            fields[field.name] = field
    return list(fields.values()), answers


def describe(play: CustomPlay, asks: tuple[AskDef, ...], answers: Answers) -> str:
    """For the log, as "Bo, Attacks 20 and Save 4". Cards are left out, since a hand may be secret."""
    rules, said = book(play), []
    for ask in (it for it in asks if rules.ask_id(it) in answers):
        answer = str(answers[rules.ask_id(ask)])
        if ask.kind == "player":
            answer = player(play, answer)
        elif ask.kind == "yes or no":
            answer = ask.name if answers[rules.ask_id(ask)] else ""
        elif ask.kind == "track":
            answer = rules.tracks[answer].name
        if answer and ask.kind != "card":
            said.append(f"{ask.name} {answer}" if ask.kind == "number" else answer)
    return listed(said)


def _number(play: CustomPlay, ask: AskDef, seat: str | None, last: object) -> Number | None:
    scope = Scope(play, seat)
    lowest, highest = scope.number(ask.min), scope.number(ask.max)
    usual = last if isinstance(last, int) else ask.start
    start = None if usual is None else max(lowest, min(highest, usual))
    field = Number(book(play).ask_id(ask), ask.text or ask.name, lowest, highest, start)
    return field if lowest <= highest else None


def _choices(play: CustomPlay, ask: AskDef, seat: str | None) -> Choices | None:
    if ask.kind == "yes or no":
        return yes_no(book(play).ask_id(ask), ask.text or ask.name, bool(ask.start))
    name, choices = book(play).ask_id(ask), _all_choices(play, ask, seat)
    if ask.when:
        choices = [it for it in choices if Scope(play, seat, answers={name: it.value}).allows(ask.when)]
    usual = choices[0].value if choices and ask.kind == "option" else None
    deck = book(play).deck_of(ask) if ask.kind == "card" else None
    return Choices(name, ask.text or ask.name, choices, usual, deck=deck) if choices else None


def _all_choices(play: CustomPlay, ask: AskDef, seat: str | None) -> list[Choice]:
    rules = book(play)
    match ask.kind:
        case "player":
            who = everyone(play) if ask.anyone else [it for it in still_in(play) if it != seat]
            return [Choice(it, player(play, it) or "You") for it in who]
        case "track":
            tracks = ((track, rules.tracks[track]) for track in rules.tracks_of(ask))
            return [Choice(track, it.name, icon_for(it)) for track, it in tracks]
        case "card":
            deck = rules.deck_of(ask)
            if rules.is_from_a_hand(ask):
                return cards.in_hand(play, deck, seat)
            return [Choice(card, card) for card in rules.card_names(deck)]
    return [Choice(option, option) for option in dict.fromkeys(ask.among)]
