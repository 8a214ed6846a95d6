import { api, attempt } from "../api.js";
import { h } from "../dom.js";
import { connect } from "../live.js";
import { mySeat, takeSeat } from "../play/seats.js";
import { canSpeak, speak } from "../speech.js";
import { CARRIED, redraw, state, storage } from "../state.js";
import { button, card, downloadButton, fileButton } from "../ui/controls.js";
import { Fetched } from "../ui/fetched.js";
import { chips } from "../ui/fields.js";
import { askFor } from "../ui/form.js";
import { icon } from "../ui/icons.js";
import { confirmed } from "../ui/sheets.js";
import { toast } from "../ui/toasts.js";
import { uploadInto } from "../ui/uploads.js";

/** @type {Fetched<Invitation>} */
const invitation = new Fetched();

export function open() {
  invitation.refresh();
}

/** @param {View} view */
export function draw(view) {
  const seats = Object.fromEntries([...view.seats.map((seat) => [seat.id, seat.label]), ["", "Everyone's"]]);
  return [
    card(
      "You",
      button(`Your name: ${state.phone?.name}`, rename, { icon: "pencil" }),
      view.seats.length > 1 &&
        setting(view, "seat", `Whose phone this is in ${view.name}`, seats, mySeat(view), (seat) =>
          takeSeat(view, seat),
        ),
    ),
    card(
      "This phone",
      setting(view, "theme", "Theme", { "": "Automatic", dark: "Dark", light: "Light" }),
      setting(view, "text", "Text size", { "": "Usual", large: "Large", largest: "Largest" }),
      canSpeak && setting(view, "speech", "Say aloud", { "": "Nothing", rolls: "Rolls", all: "Every move" }),
    ),
    location.protocol === "https:"
      ? card("Secure address", h("p.soft", null, "This phone is using it, so Table view stays awake."))
      : card("Secure address", invitation.draw("invitation", drawSecureAddress)),
    card(
      "Backup",
      h("p.soft", null, "One file holds every play, roll, box and game of your own."),
      h(
        "div.buttons",
        null,
        downloadButton("Download a backup", "backup"),
        fileButton("Restore a backup", restore),
      ),
    ),
    h(
      "p.soft",
      null,
      "Table Companion is unofficial: it is not made or endorsed by the makers of the games.",
    ),
  ];
}

/** @param {Invitation} invited */
function drawSecureAddress({ secure_url, why_not_secure }) {
  if (!secure_url) return h("p.soft", null, `The table has none. ${why_not_secure}`);
  // By this page's own host name, because the cookie that keeps the phone's place goes to no other.
  const there = Object.assign(new URL(secure_url), { hostname: location.hostname });
  there.hash = `moved&${new URLSearchParams(CARRIED.map((name) => [name, storage.get(name)]))}`;
  return [
    h("p.soft", null, "It keeps Table view awake, and hides this phone's traffic from others on the Wi-Fi."),
    h(
      "p.soft",
      null,
      "The browser warns you first, because the table signs its own certificate. Tap ",
      h("b", null, "Advanced"),
      " or ",
      h("b", null, "Show Details"),
      ", and go on to the site. You keep your place.",
    ),
    h("a.button", { href: there.href }, icon("lock"), "Use the secure address"),
  ];
}

/**
 * One choice, which takes effect at once. By default it is kept in this browser.
 * @param {View} view @param {string} name @param {string} label @param {Record<string, string>} labels by value
 * @param {string} [value] @param {(value: string) => unknown} [choose]
 */
function setting(
  view,
  name,
  label,
  labels,
  value = storage.get(name),
  choose = (chosen) => keep(name, chosen),
) {
  const choices = Object.entries(labels).map(([key, words]) => ({ value: key, label: words }));
  const form = {
    id: "settings",
    set: (/** @type {string} */ _, /** @type {Value} */ chosen) => void choose(String(chosen)),
  };
  return h(
    "fieldset.field",
    { "data-field": name },
    h("legend", null, label),
    chips(view, form, name, choices, value),
  );
}

/** @param {string} name @param {string} value */
function keep(name, value) {
  storage.set(name, value);
  if (name === "speech" && value) speak("Rolled 3 and 5.");
  redraw();
}

function rename() {
  /** @type {Field} */
  const field = {
    kind: "text",
    name: "name",
    label: "What the log calls you",
    default: state.phone?.name,
    limit: 30,
  };
  askFor("Your name", [field], "Save", (args) =>
    attempt(async () => (state.phone = await api("POST", "phone", args))),
  );
}

/** @param {File} file */
async function restore(file) {
  const text = h("p", null, `Every play, roll and box on the table is replaced by those in ${file.name}.`);
  if (!(await confirmed("Restore this backup?", text, "Restore it")) || !(await uploadInto("restore", file)))
    return;
  toast("The backup is restored.");
  connect();
}
