// Make or change a game: a form for the common things, and its text for the rest. Both show one file.
import { attempt, credentials } from "../api.js";
import { h } from "../dom.js";
import { begin, draft, forget, isEmpty, setKeys, setText, unsaved, withKeys } from "../editor/draft.js";
import { drawManual } from "../editor/manual.js";
import { shelve } from "../editor/saving.js";
import { SECTIONS, TOP } from "../editor/sections.js";
import { redraw } from "../state.js";
import { button, card, note } from "../ui/controls.js";
import { chips, drawField, wording } from "../ui/fields.js";
import { Form } from "../ui/form.js";
import { closeSheets, confirmed, openSheet } from "../ui/sheets.js";
import { toast } from "../ui/toasts.js";

/** @typedef {import("../editor/parts.js").Section} Section */

const TABS = [
  { value: "form", label: "Form" },
  { value: "text", label: "Text" },
  { value: "tutorial", label: "Tutorial" },
];

let tab = "form";

/** @param {string[]} args the id of the game to begin from, if any */
export function open([game = ""]) {
  void load(decodeURIComponent(game));
}

/** @param {View} view */
export function draw(view) {
  if (!draft.checked) return h("p.soft.loading", null, "Fetching…");
  const tabs = {
    id: "editor",
    set: (/** @type {string} */ _, /** @type {Value} */ value) => {
      tab = String(value);
      redraw();
    },
  };
  const { problem, summary } = draft.checked;
  return h(
    "div.editor",
    { class: draft.checking ? "loading" : "" },
    h("div", { role: "radiogroup", "aria-label": "Edit as" }, chips(view, tabs, "tab", TABS, tab)),
    tab === "tutorial" ? drawManual() : tab === "text" ? [drawBehind(), drawText()] : drawForm(view),
    !problem &&
      h(
        "details.card",
        null,
        h("summary", null, "How it was understood"),
        h("pre", null, summary.join("\n")),
      ),
    h(
      "div.saving",
      null,
      h("div", { role: "status" }, drawStatus(problem)),
      h(
        "div.buttons",
        null,
        draft.changed && button("Start over…", startOver),
        button("Put it on the shelf", save, {
          class: "primary",
          disabled: draft.checking || Boolean(problem),
        }),
      ),
    ),
  );
}

/** @param {string} game */
async function load(game) {
  draft.checked = null;
  const left = unsaved(game);
  const text = left ?? (game ? await fetchFile(game) : "");
  if (left) toast("This is as you left it, unsaved.");
  await begin(game, text, Boolean(left));
  tab = draft.values ? "form" : "text";
}

/** @param {string} game */
async function fetchFile(game) {
  const address = `/api/games/${encodeURIComponent(game)}/file`;
  const response = await fetch(address, { headers: credentials() }).catch(() => null);
  if (response?.ok) return response.text();
  toast("That game's file couldn't be fetched, so this is a new one.", "danger");
  return "";
}

/** @param {string | null} problem */
function drawStatus(problem) {
  if (isEmpty()) return note("Fill in the form, paste a game under Text, or follow the tutorial.");
  return problem ? note(problem, "danger", null, lineButton()) : note("It can be played.", "good");
}

function drawBehind() {
  const why =
    "The form has changes that aren't in this text yet. It can be edited once the table has written them.";
  return draft.ahead === "values" && !draft.checking && note(why, "warning");
}

function drawText() {
  return h("textarea.input.game-text", {
    "aria-label": "The game file",
    value: draft.text,
    readonly: draft.ahead === "values",
    autocapitalize: "off",
    autocomplete: "off",
    autocorrect: "off",
    spellcheck: "false",
    oninput: (/** @type {any} */ event) => setText(event.target.value),
  });
}

function lineButton() {
  const line = draft.checked?.line;
  return tab === "text" && line ? button("Show me", () => select(line)) : null;
}

/** @param {number} line from 1 */
function select(line) {
  const box = /** @type {HTMLTextAreaElement} */ (document.querySelector(".game-text"));
  const lines = draft.text.split("\n");
  const start = lines.slice(0, line - 1).join("\n").length + Number(line > 1);
  box.focus();
  box.setSelectionRange(start, start + (lines[line - 1] ?? "").length);
  box.scrollTop = (box.scrollHeight * (line - 1)) / lines.length - box.clientHeight / 2;
}

/** @param {View} view */
function drawForm(view) {
  const { values } = draft;
  if (draft.ahead === "text") return note("The form opens once the table has read the text.");
  if (!values) return note("The form opens once the text can be read. Mend it under Text.", "warning");
  const top = Object.assign(new Form(values), {
    id: "game",
    set: (/** @type {string} */ key, /** @type {Value} */ value) => setKeys({ [key]: value }),
  });
  return [
    /^\s*#/m.test(draft.text) && note("A change in the form writes the text afresh, without its # comments."),
    h(
      "div.card.form",
      null,
      TOP.map((field) => drawField(view, top, field, values[field.name], TOP)),
    ),
    SECTIONS.map((section) => drawSection(section, thingsIn(section))),
  ];
}

/** @param {Section} section @returns {Record<string, any>[]} a copy of its list */
function thingsIn(section) {
  return [draft.values?.[section.key] ?? []].flat();
}

/** @param {Section} section @param {Record<string, any>[]} things */
function drawSection(section, things) {
  return card(
    section.title,
    h(
      "div.things",
      null,
      things.map((it, at) =>
        button(wording(it.name ?? it.when ?? `The ${section.thing}`, section.about?.(it)), () =>
          edit(section, at),
        ),
      ),
      !(section.single && things.length) &&
        button(`Add a ${section.thing}`, () => edit(section, things.length), {
          icon: "plus",
          class: "quiet",
        }),
    ),
  );
}

/** @param {Section} section @param {number} at its place in the list, or the list's length for a new one */
function edit(section, at) {
  const things = thingsIn(section);
  const was = things[at];
  const form = new Form(was && (section.show?.(was) ?? was));
  const unasked = Object.fromEntries(section.fields.map((field) => [field.name, undefined]));
  /** @param {number} place @param {...Record<string, any>} kept */
  const finish = (place, ...kept) => {
    things.splice(at, 1);
    things.splice(place, 0, ...kept);
    const needed = kept[0] && section.needsInFile?.(kept[0], draft.values ?? {});
    setKeys({ ...needed, [section.key]: section.single ? things[0] : things });
    closeSheets();
  };
  /** @param {Args} values */
  const send = async (values) => {
    const keys = await attempt(async () => (section.keep ? section.keep(values, was ?? {}) : values));
    if (!keys) return;
    const thing = withKeys(was ?? {}, { ...unasked, ...keys });
    finish(at, thing, ...(section.needs?.(thing, things) ?? []));
  };
  openSheet(was ? `Change the ${section.thing}` : `Add a ${section.thing}`, (view) => [
    form.draw(view, section.fields, send),
    was &&
      h(
        "div.buttons",
        null,
        button("Remove", () => finish(at), { class: "danger" }),
        at > 0 && button("Move up", () => finish(at - 1, was)),
      ),
    h("div.sheet-foot", null, form.sendButton("Done")),
  ]);
}

async function startOver() {
  if (!(await confirmed("Start over?", h("p", null, "Your unsaved changes will be lost."), "Start over")))
    return;
  forget();
  await load(draft.source);
}

async function save() {
  const game = await shelve(new File([draft.text], "The game"), draft.source);
  if (!game) return;
  forget();
  toast(`${game.name} is on the shelf.`);
  location.hash = "#/shelf";
}
