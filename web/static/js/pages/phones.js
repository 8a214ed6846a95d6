import { api, attempt } from "../api.js";
import { h } from "../dom.js";
import { setToken } from "../state.js";
import { button, card } from "../ui/controls.js";
import { Fetched } from "../ui/fetched.js";
import { wording } from "../ui/fields.js";
import { askFor } from "../ui/form.js";
import { icon } from "../ui/icons.js";
import { changeRoster, rosterNames } from "../ui/roster.js";
import { confirmed } from "../ui/sheets.js";
import { stampOf } from "../ui/stamps.js";
import { when } from "../words.js";
import { drawViewers, viewers } from "./viewers.js";

const REFRESH_MS = 2500; // joining is no step, so the stream doesn't tell of it

/** @type {Fetched<Invitation>} */
const invitation = new Fetched();
/** @type {Fetched<PhoneList>} */
const joined = new Fetched();
let timer = 0;

export function open() {
  void changeRoster();
  refresh();
  timer = setInterval(() => document.hidden || refresh(), REFRESH_MS);
}

export function close() {
  clearInterval(timer);
}

export function draw() {
  return [
    invitation.draw("invitation", drawInvitation),
    h(
      "div.buttons",
      null,
      button("Print this card", () => print(), { icon: "print" }),
      button("Change the code…", changeCode, { icon: "pencil" }),
    ),
    card(
      "At this table",
      joined.draw("phones", ({ phones }) => h("ul.rows", null, phones.map(drawPhone))),
    ),
    card(
      "Players",
      h("p.soft", null, "Offered whenever a game asks who is playing. They need no phone."),
      h("ul.rows", null, rosterNames().map(drawPerson)),
      button("Add a player…", addPerson, { icon: "plus" }),
    ),
    drawViewers(),
  ];
}

function refresh() {
  invitation.refresh();
  joined.refresh();
  viewers.refresh();
}

/** @param {Invitation} invited */
function drawInvitation({ address, code }) {
  return h(
    "section.card.invitation",
    null,
    h("img.logo", { src: "/static/logo.svg", alt: "" }),
    h("h2", null, "Scan to join the table"),
    // Keyed, and asked for by a name of its own, so that a new code gets a new picture.
    h("img.qr", {
      key: code,
      src: `/api/invitation.svg?at=${stampOf(code)}`,
      alt: "The QR code that joins this table",
    }),
    h("p", null, "Or, on the same Wi-Fi, open ", h("b", null, address), " and type", h("b.code", null, code)),
  );
}

/** @param {PhoneList["phones"][number]} phone */
function drawPhone(phone) {
  const name = phone.name || "No name yet";
  const facts = [
    phone.you ? "This phone" : phone.online ? "Here now" : "Away",
    `joined ${when(phone.joined_at)}`,
  ].join(" · ");
  return h(
    "li",
    { key: phone.id },
    h("div.row-link", null, icon(phone.online ? "phone" : "offline"), wording(name, facts)),
    button(phone.you ? "Leave" : "Remove", () => remove(phone, name), {
      class: "danger",
      "aria-label": phone.you ? null : `Remove ${name}`,
    }),
  );
}

/** @param {PhoneList["phones"][number]} phone @param {string} name */
async function remove(phone, name) {
  const text = phone.you
    ? "You will need the code to join again."
    : "That phone can join again with the code, unless you change it.";
  if (
    !(await confirmed(
      phone.you ? "Leave the table?" : `Remove ${name}?`,
      h("p", null, text),
      phone.you ? "Leave" : "Remove",
    ))
  )
    return;
  const removed = await attempt(() => api("DELETE", `phones/${phone.id}`));
  if (removed && phone.you) setToken("");
  refresh();
}

/** @param {string} name */
function drawPerson(name) {
  const forget = () => changeRoster("DELETE", `roster?name=${encodeURIComponent(name)}`);
  return h(
    "li",
    { key: name },
    h("div.row-link", null, icon("meeple"), wording(name)),
    button("Forget", forget, { "aria-label": `Forget ${name}` }),
  );
}

function addPerson() {
  askFor("Add a player", [{ kind: "text", name: "name", label: "Name", limit: 30 }], "Add", (args) =>
    changeRoster("POST", "roster", args),
  );
}

function changeCode() {
  /** @type {Field} */
  const field = {
    kind: "text",
    name: "code",
    label: "4 to 32 letters and digits, or nothing for a random code. Phones that have joined stay.",
    default: "",
    limit: 32,
  };
  askFor("Change the join code", [field], "Change it", async ({ code }) => {
    const changed = await attempt(() => api("POST", "invitation", code ? { code } : {}));
    refresh();
    return changed;
  });
}
