// A game's actions as buttons, rows and forms. Each costs the taps that the engine's `Action` promises.
import { h } from "../dom.js";
import { move } from "../moves.js";
import { redraw, state } from "../state.js";
import { button, note, picture } from "../ui/controls.js";
import { draftOf, saveDraft } from "../ui/drafts.js";
import { choiceFace, choiceGrid, layoutOf, wording } from "../ui/fields.js";
import { Form } from "../ui/form.js";
import { gameIcon } from "../ui/icons.js";
import { closeSheets, confirmed, openSheet } from "../ui/sheets.js";
import { toast } from "../ui/toasts.js";
import { isOtherSeats } from "./seats.js";

const MAX_FORMS = 30;
const JUST_NOW_MS = 5000;
const MAX_NOTE = 40; // letters
const MOVED_ON = "The game has moved on, so this can't be done just now.";
const UNFOLDED = "unfolded"; // the draft that says which action's sheet is open

/** Forms that have been begun, so that one is as it was left when its action comes back. @type {Map<string, Form>} */
const forms = new Map();

/** How an action is drawn where it stands. @param {Action} action @returns {"button" | "row" | "form"} */
export function shapeOf(action) {
  if (!action.fields.length || action.folded) return "button";
  const choices = loneChoices(action)?.choices;
  if (!choices) return "form";
  return choices.length === 1 ? "button" : "row";
}

/** @param {View} view @param {Action} action */
export function drawAction(view, action) {
  const shape = shapeOf(action);
  if (shape === "button") return actionButton(view, action);
  const form = shape === "form";
  // The prompt has said what a question's answer, or a seat's own form, is for.
  const heading =
    !((view.asking || action.own) && action.primary) &&
    h("h3", null, gameIcon(view, action.icon), action.label);
  return h(
    "div.action",
    { key: action.name, class: shape, "data-action": action.name, role: "group", "aria-label": action.label },
    heading,
    action.note && h("p.soft", null, action.note),
    form ? [drawForm(view, action), !action.primary && sendButton(view, action)] : drawRow(view, action),
  );
}

/** A primary action with two short choices, as two big buttons; otherwise null. @param {View} view @param {Action} action */
export function drawPair(view, action) {
  const { choices } = /** @type {ChoicesField} */ (action.fields[0]);
  if (choices.length !== 2 || action.note || layoutOf(choices) === "as-list") return null;
  // Unless a question has said what they are for, each must say so itself.
  const named = choices.map((it) => ({
    ...it,
    label: action.label,
    note: [it.label, it.note].filter(Boolean).join(", "),
  }));
  const group = { key: action.name, "data-action": action.name, role: "group", "aria-label": action.label };
  return h("div.pair", group, choiceButtons(view, action, view.asking ? choices : named));
}

/** @param {View} view @param {Action} action */
export function sendButton(view, action) {
  return formOf(view, action).sendButton(action.label, {
    class: variantOf(view, action),
    "data-send": action.name,
  });
}

/** What tapping a piece does, or null if its action is not on offer. @param {View} view @param {Piece} piece */
export function tapOf(view, { tap }) {
  const action = view.actions.find((it) => it.name === tap?.action);
  if (!tap || !action) return null;
  return () => {
    const needsForm = action.if_untouched || new Form(tap.args).read(action.fields).missing;
    if (!needsForm) return void take(view, action, tap.args);
    for (const [name, value] of Object.entries(tap.args)) formOf(view, action).set(name, value);
    unfold(view, action);
  };
}

/** @param {Action} action */
function loneChoices({ fields }) {
  return fields.length === 1 && fields[0].kind === "choices" ? fields[0] : null;
}

/** @param {View} view @param {Action} action */
function variantOf(view, action) {
  if (action.primary && !isOtherSeats(view, action) && !view.waiting_roll) return "primary";
  return action.ends ? "danger" : "";
}

/** @param {View} view @param {Action} action */
function actionButton(view, action) {
  const folded = action.fields.length > 0 && action.folded;
  const field = folded ? null : loneChoices(action);
  const only = field?.choices[0];
  const words = withoutMyName(view, action);
  const label = only ? `${words}: ${only.label}` : folded ? words.replace(/[\p{L}\d]$/u, "$&…") : words;
  const face = [
    picture(only?.picture) ?? gameIcon(view, action.icon ?? only?.icon),
    wording(
      label,
      only?.note ?? (folded && isLong(action.note) ? undefined : action.note),
      action.warning ?? only?.warning,
    ),
  ];
  const press = () =>
    folded ? unfold(view, action) : take(view, action, field && only ? { [field.name]: only.value } : {});
  return button(face, press, {
    key: `${action.name} ${label}`,
    class: variantOf(view, action),
    "data-action": action.name,
  });
}

/** @param {View} view @param {Action} action */
function withoutMyName(view, { label, seat }) {
  const mine = `${view.seats.find((it) => it.id === view.seat)?.label}: `;
  return seat === view.seat && label.startsWith(mine) ? label.slice(mine.length) : label;
}

/** A long note waits for the sheet that its button opens. @param {string | undefined} text */
function isLong(text = "") {
  return text.length > MAX_NOTE;
}

/** @param {View} view @param {Action} action */
function drawRow(view, action) {
  const { choices } = /** @type {ChoicesField} */ (action.fields[0]);
  return choiceGrid(choices, choiceButtons(view, action, choices));
}

/** @param {View} view @param {Action} action @param {Choice[]} choices */
function choiceButtons(view, action, choices) {
  const { name, default: usual } = /** @type {ChoicesField} */ (action.fields[0]);
  return choices.map((choice) =>
    button(choiceFace(view, choice), () => take(view, action, { [name]: choice.value }), {
      key: choice.value,
      class: choice.value === usual ? variantOf(view, action) : action.primary ? "offered" : "",
      "data-value": JSON.stringify(choice.value),
    }),
  );
}

/** @param {View} view @param {Action} action */
function drawForm(view, action) {
  return formOf(view, action).draw(view, action.fields, (args) => take(view, action, args));
}

/** Open an action in a sheet, which stays open even if someone else's move takes the action away. @param {View} opened @param {Action} action */
function unfold(opened, action) {
  saveDraft(UNFOLDED, { key: draftKey(opened, action) });
  openSheet(
    action.label,
    (now) => {
      const offered = offeredIn(now, opened, action);
      if (offered) [opened, action] = [now, offered];
      const lone = loneChoices(action);
      return h(
        "div.action.unfolded",
        { "data-action": action.name },
        !offered && !state.sending && note(MOVED_ON, "warning"),
        action.note && h("p.soft", null, action.note),
        lone && lone.label !== action.label && h("h3", null, lone.label),
        lone ? drawRow(opened, action) : drawForm(opened, action),
        !lone &&
          h(
            "div.sheet-foot",
            null,
            formOf(opened, action).sendButton(action.label, { "data-send": action.name }),
          ),
      );
    },
    () => saveDraft(UNFOLDED, null),
  );
}

/** After a reload, open the action's sheet that was open before it. @param {View} view */
export function reopenAction(view) {
  const action = view.actions.find((it) => draftKey(view, it) === draftOf(UNFOLDED).key);
  if (action) unfold(view, action);
  else saveDraft(UNFOLDED, null);
}

/**
 * Tells one form from another. Fields may come and go with others' moves, and it is still the same form; but what
 * the game waits for belongs to its question or its round.
 * @param {View} view @param {Action} action
 */
function draftKey(view, action) {
  const occasion = view.asking ? view.prompt.id : view.round;
  return JSON.stringify([view.play, action.name, action.primary && !action.own ? occasion : ""]);
}

/** The action that was opened in one view, as a later one offers it. @param {View} now @param {View} opened @param {Action} action */
function offeredIn(now, opened, action) {
  return now.actions.find((it) => draftKey(now, it) === draftKey(opened, action));
}

/** @param {View} view @param {Action} action */
function formOf(view, action) {
  const key = draftKey(view, action);
  const form = forms.get(key) ?? new Form({}, key);
  forms.delete(key);
  forms.set(key, form);
  if (forms.size > MAX_FORMS) forms.delete([...forms.keys()][0]);
  return form;
}

/** @param {Caution} caution @param {Args} args */
function applies({ when, among, ticked }, args) {
  const met = Object.entries(when).every(([name, values]) => values.includes(args[name]));
  return met && among.filter((name) => args[name]).length === ticked;
}

/** When someone says "next", two people reach for the same button. @param {View} view @param {Action} action */
function wasJustTaken({ log: [last] }, action) {
  const isOthers = Boolean(last?.who) && last.who !== state.phone?.name;
  return isOthers && action.just_taken && performance.now() - state.steppedAt < JUST_NOW_MS;
}

/** @param {View} view @param {Action} action @param {Args} args */
async function take(view, action, args) {
  const chosen = action.fields.flatMap((it) =>
    it.kind === "choices" ? it.choices.filter(({ value }) => value === args[it.name]) : [],
  );
  const warnings = [action, ...chosen].flatMap((it) => it.warning ?? []);
  if (wasJustTaken(view, action)) warnings.push(`${view.log[0].who} has only just done this.`);
  const untouched = JSON.stringify(args) === JSON.stringify(new Form().read(action.fields).args);
  if (untouched && action.if_untouched) warnings.push(action.if_untouched);
  warnings.push(...(action.cautions ?? []).filter((it) => applies(it, args)).map((it) => it.text));
  if (
    warnings.length &&
    !(await confirmed(
      "Are you sure?",
      warnings.map((it) => note(it, "warning")),
      "Do it anyway",
    ))
  )
    return;
  if (view.play !== state.shown?.play) return toast("Another game is on the table now.", "warning");
  // Round 1's form must not be taken for round 2's.
  if (action.fields.length && !offeredIn(state.shown, view, action)) return toast(MOVED_ON, "warning");
  if (!(await move(action.name, args))) return;
  formOf(view, action).forgetDraft();
  forms.delete(draftKey(view, action));
  closeSheets();
  redraw(); // or the next thing typed would go into the form that has just been dropped
}
