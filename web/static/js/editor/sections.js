// The editor's forms: for each kind of thing in a game file, its common keys. Other keys are left as they are.
import { readDeck } from "../ui/deck-list.js";
import { toast } from "../ui/toasts.js";
import { STRIPS, TRACKS } from "./board-sections.js";
import { FIGHT } from "./fight-section.js";
import { NAME, asLines, asList, joined, number, oneOf, text, yesNo } from "./parts.js";

/** @typedef {import("./parts.js").Keys} Keys @typedef {import("./parts.js").Section} Section */

const EFFECTS = { limit: 4000, example: "Gold + 1\nroll Dice\ndraw Cards" };
/** @type {Pick<Section, "show" | "keep">} */
const A_SENTENCE_A_LINE = {
  show: (keys) => ({
    ...keys,
    do: asLines(keys.do),
    cost: [keys.cost ?? []].flat().join(", "),
  }),
  keep: (values) => ({ ...values, do: asList(values.do) }),
};

export const TOP = [
  NAME,
  text("about", "A line for the shelf"),
  text("players", "Players", { example: "2-4" }),
  text("score", "What ranks the players", { example: "Total" }),
  text("rules", "How to play", { limit: 4000 }),
];

/** @type {Section[]} */
export const SECTIONS = [
  TRACKS,
  STRIPS,
  {
    key: "row",
    title: "Score sheet",
    thing: "row",
    fields: [
      NAME,
      oneOf("kind", "Its boxes are", [
        ["typed", "Written in once"],
        ["each_round", "Added each round"],
        ["tick", "Tick-boxes"],
        ["scores", "Scored from the dice"],
        ["adds", "Added to when a row is taken"],
        ["equals", "Worked out"],
      ]),
      text("scores", "It scores", { example: "3 * count(3)", when: { kind: ["scores", "tick"] } }),
      text("equals", "It equals", { example: "Ones + Twos", when: { kind: ["equals"] } }),
      text("adds", "It gains", { example: "100", when: { kind: ["adds"] } }),
      text("when", "Only when", {
        example: "alike >= 3",
        when: { kind: ["scores", "adds", "equals", "tick"] },
      }),
      text("forced", "It must be taken when", { example: "alike = 5", when: { kind: ["scores"] } }),
    ],
    about: (it) =>
      joined(it.scores, it.adds, it.equals, it.when, it.tick && "tick-box", it.each_round && "each round"),
    show: (it) => ({
      ...it,
      kind: ["equals", "adds", "tick", "scores", "each_round"].find((key) => it[key]) ?? "typed",
    }),
    keep: ({ kind, ...values }, was) => ({
      ...values,
      tick: kind === "tick",
      each_round: kind === "each_round" || (was.each_round && (kind === "tick" || kind === "scores")),
    }),
  },
  {
    key: "deck",
    title: "Decks",
    thing: "deck",
    fields: [
      NAME,
      oneOf("kind", "Kind", [
        ["listed", "A list of cards"],
        ["standard", "A standard 52-card deck"],
        ["counted", "Only count its cards"],
      ]),
      text("cards", "Its cards", { cards: true, default: null, limit: 40_000, when: { kind: ["listed"] } }),
      { ...number("size", "How many", 1, 500, 52), when: { kind: ["counted"] } },
      yesNo("keep", "Drawn cards go to a hand"),
      { ...yesNo("secret", "Hands are secret"), when: { keep: [true] } },
    ],
    about: (it) => joined(it.standard && "standard", it.size, it.keep && "in hand", it.secret && "secret"),
    show: (it) => ({
      ...it,
      kind: it.standard ? "standard" : it.size && !it.card ? "counted" : "listed",
      cards: (it.card ?? [])
        .map((/** @type {Keys} */ card) => `${card.copies ?? 1}x "${card.name.replaceAll('"', '""')}"`)
        .join("\n"),
    }),
    keep: keepDeck,
  },
  {
    key: "roll",
    title: "Dice",
    thing: "roll",
    fields: [
      NAME,
      text("dice", "Dice", { example: "5, or 2d6+3" }),
      number("throws", "Throws, keeping dice in between", 1, 20, 1),
    ],
    about: (it) => joined(`dice: ${it.dice ?? 1}`, it.throws && `${it.throws} throws`),
  },
  {
    key: "die",
    title: "Dice with symbols",
    thing: "die",
    fields: [
      NAME,
      text("faces", "Its faces, one a line", { default: null, limit: 2000, example: "Heart\nSkull" }),
    ],
    about: (it) => joined(it.faces),
    show: (it) => ({ ...it, faces: asLines(it.faces) }),
    keep: (values) => ({ ...values, faces: asList(values.faces) }),
  },
  {
    key: "phase",
    title: "Each round",
    thing: "phase",
    fields: [
      NAME,
      yesNo("each_player", "Each player in turn"),
      text("do", "As it begins, an effect a line", EFFECTS),
      text("text", "What the players should do", { limit: 4000 }),
      text("throw", "It opens with a throw of", { example: "The name of a roll" }),
      number("limit", "It ends after so many actions or rows (0 for no limit)", 0, 500, 0),
    ],
    about: (it) => joined(it.each_player && "each player", it.do),
    ...A_SENTENCE_A_LINE,
  },
  {
    key: "action",
    title: "Buttons",
    thing: "button",
    fields: [
      NAME,
      text("cost", "It costs", { example: "2 Wood, 1 Gold" }),
      text("do", "It does, an effect a line", EFFECTS),
    ],
    about: (it) => joined(it.cost, it.do),
    ...A_SENTENCE_A_LINE,
  },
  {
    key: "win",
    title: "Winning",
    thing: "way to win",
    fields: [
      text("when", "The game ends when", { default: null, example: "Gold >= 10" }),
      oneOf("moment", "It ends", [
        ["now", "At once"],
        ["at_turn_end", "After the turn"],
        ["at_round_end", "After the round"],
      ]),
      oneOf("kind", "The winner", [
        ["reached", "Whoever got there"],
        ["most", "Has the most"],
        ["fewest", "Has the fewest"],
      ]),
      text("most", "The most of", { example: "Total", when: { kind: ["most"] } }),
      text("fewest", "The fewest of", { example: "Total", when: { kind: ["fewest"] } }),
    ],
    about: (it) => joined(it.most && `most ${it.most}`, it.fewest && `fewest ${it.fewest}`),
    show: (it) => ({
      ...it,
      kind: it.most ? "most" : it.fewest ? "fewest" : "reached",
      moment: ["at_round_end", "at_turn_end"].find((key) => it[key]) ?? "now",
    }),
    keep: ({ moment, ...values }) => ({
      ...values,
      kind: undefined,
      at_turn_end: moment === "at_turn_end",
      at_round_end: moment === "at_round_end",
    }),
  },
  {
    key: "out",
    title: "Knock-outs",
    thing: "way to go out",
    fields: [text("when", "A player is out when", { default: null, example: "Life <= 0" })],
  },
  FIGHT,
];

/** A card that is still on the list keeps its text and effects. @param {Args} values @param {Keys} was */
async function keepDeck({ kind, cards, ...values }, was) {
  if (kind === "standard") return { ...values, standard: true, card: was.standard && was.card };
  if (kind === "counted") return { ...values, standard: false, card: undefined };
  const { readings, problem } = await readDeck(String(cards));
  if (readings.length !== 1)
    return void toast(problem ?? "First choose how the list is to be read.", "warning");
  const card = readings[0].cards.map(({ name, copies }) => ({
    ...was.card?.find((/** @type {Keys} */ it) => it.name === name),
    name,
    copies: copies > 1 ? copies : undefined,
  }));
  return { ...values, standard: false, card };
}
