// The forms that set a fight up. Each leads on to the next, so that a whole fight is typed in without going back.
import { h } from "../dom.js";
import { move } from "../moves.js";
import { takeSeat } from "../play/seats.js";
import { state } from "../state.js";
import { button, note } from "../ui/controls.js";
import { Form } from "../ui/form.js";
import { closeSheets, openSheet } from "../ui/sheets.js";
import { offered } from "./fighter.js";

const FEW = [1, 2, 3, 4, 5, 6];
const MORE = 0;

/** @typedef {{label: string, open: () => void}} Onward */

/** @param {View} view */
export function openParty(view) {
  const adding = offered(view, "add_units");
  openForm(view, "set_party", "Done", adding && { label: `${adding.label}…`, open: () => openUnits(view) });
}

/** @param {View} view */
export function openUnits(view) {
  openForm(view, "add_units", "Add", { label: "Add, then another", open: () => openUnits(view) });
}

/** @param {View} opened @param {string} name the action's @param {string} label @param {Onward} [onward] */
function openForm(opened, name, label, onward) {
  const form = new Form({}, JSON.stringify([opened.play, name]));
  /** @param {Args} values @param {() => void} [then] */
  const send = async ({ few, ...args }, then) => {
    if (state.sending || !(await move(name, few ? { ...args, count: few } : args))) return;
    form.forgetDraft();
    if (args.hidden) await becomeMasterIfNone();
    closeSheets();
    then?.();
  };
  openSheet(offered(opened, name)?.label ?? label, (view) => {
    const fields = offered(view, name)?.fields.flatMap(withQuickCount);
    if (!fields) return note("This can't be done just now.", "warning");
    const goOn = () => {
      const { args, missing } = form.read(fields);
      return missing ? form.pointAt(missing) : send(args, onward?.open);
    };
    return h(
      "div.fight-form",
      { "data-form": name, mounted: focusFirstBox },
      form.draw(view, fields, send),
      h("div.sheet-foot", null, onward && button(onward.label, goOn), form.sendButton(label)),
    );
  });
}

/** Or no phone would show the figures that this one has just hidden. */
async function becomeMasterIfNone() {
  const { view } = state;
  if (view?.master && !view.held.includes(view.master.id)) await takeSeat(view, view.master.id);
}

/** A few are one tap, and more are typed. @param {Field} field @returns {Field[]} */
function withQuickCount(field) {
  if (field.name !== "count" || field.kind !== "number" || field.max <= FEW.length) return [field];
  const choices = [...FEW.map((it) => ({ value: it, label: String(it) })), { value: MORE, label: "7+" }];
  return [
    { kind: "choices", name: "few", label: field.label, choices, default: 1 },
    { ...field, label: "Exactly", default: FEW.length + 1, when: { few: [MORE] } },
  ];
}

/** Once the sheet has opened, which puts the focus on its title. @param {HTMLElement} element */
function focusFirstBox(element) {
  queueMicrotask(() => element.querySelector("input")?.focus());
}
